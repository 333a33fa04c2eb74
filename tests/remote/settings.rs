//! What the file's keys do, and what changing them does.

use crate::common::{eventually, program};
use crate::database::{Database, on_both_stores};
use crate::replica::{NO, Setup, UNKNOWN, YES, settings_for};
use crate::stand_in::reply;

on_both_stores!(an_answer_expires_and_is_deleted);

#[tokio::test]
async fn another_url_does_not_get_the_first_ones_answers() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    let listing = server.get("/v1/dictionaries").await;

    setup.service.answer(|word| (word == "cat").then(|| reply(404)));
    server
        .write("dicts/online.yaml", &settings_for(&format!("{}/french/{{word}}", setup.service.origin), ""));
    eventually(async || server.check(&["cat"]).await == [NO]).await;
    assert_eq!(server.known().await.unwrap(), (vec![], vec!["cat".to_owned()]));
    assert_ne!(server.get("/v1/dictionaries").await, listing, "the version follows the URL");

    server.write("dicts/online.yaml", &setup.file());
    eventually(async || server.check(&["cat"]).await == [YES]).await;
    assert_eq!(server.get("/v1/dictionaries").await, listing);
    assert_eq!(setup.service.count("cat"), 2);
}

#[tokio::test]
async fn a_near_match_is_a_no() {
    let setup = Setup::new("word_at: /*/word").await;
    setup.service.answer(|word| {
        let body = match word {
            "house" => r#"[{"word": "House"}]"#,
            "cat" | "cta" => r#"[{"word": "cats"}, {"word": "cat"}]"#,
            "dgo" => r#"["dog", "ego"]"#,
            _ => "<html>Sign in to this network</html>",
        };
        Some(reply(200).map(|_| body.into()))
    });
    assert_eq!(setup.start().await.check(&["cat", "cta", "dgo", "cow"]).await, [YES, NO, NO, UNKNOWN]);
}

#[tokio::test]
async fn a_span_of_zero_keeps_nothing() {
    let setup = Setup::new("remember_yes: 0s").await;
    let server = setup.start().await;
    for _ in 0..2 {
        assert_eq!(server.check(&["cat", "zzq"]).await, [YES, NO]);
    }
    assert_eq!(["cat", "zzq"].map(|word| setup.service.count(word)), [2, 1]);
    assert_eq!(setup.database.answers().await, 1);
    assert_eq!(setup.database.number("SELECT count(*) FROM tilewalk_leases").await, 0);
}

async fn an_answer_expires_and_is_deleted(database: Database) {
    let setup = Setup::on(database, "remember_no: 1s").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat", "zzq", "zebra"]).await, [YES, NO, NO]);
    setup.service.answer(|word| (word == "zebra").then(|| reply(200)));
    eventually(async || server.check(&["cat", "zebra"]).await == [YES, YES]).await;
    assert_eq!(["cat", "zebra"].map(|word| setup.service.count(word)), [1, 2]);

    // A server sweeps when it first uses a dictionary.
    eventually(async || server.known().await.unwrap().1.is_empty()).await;
    let restarted = setup.start().await;
    assert_eq!(restarted.check(&["zebra"]).await, [YES]);
    eventually(async || setup.database.answers().await == 2).await;
}

#[tokio::test]
async fn the_documented_settings_load() {
    let page = include_str!("../../docs/dictionaries.md");
    let examples: Vec<_> = page
        .split("```yaml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .filter(|yaml| yaml.starts_with("remote:"))
        .collect();
    assert_eq!(examples.len(), 1);
    for example in examples {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("online.yaml");
        std::fs::write(&path, example).unwrap();
        let output = program()
            .arg("check")
            .arg(path)
            .envs(["TILEWALK_SECRET_KEY", "TILEWALK_SECRET_ID"].map(|name| (name, "example")))
            .output()
            .unwrap();
        assert!(output.status.success(), "{example}: {output:?}");
    }
}
