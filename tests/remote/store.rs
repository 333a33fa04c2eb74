//! Where the store is, what happens while it is down, and its format.

use crate::common::{Home, eventually, program};
use crate::database::{Database, on_both_stores};
use crate::replica::{NO, Replica, Setup, UNKNOWN, YES, settings_for};
use crate::stand_in::{KEY, NON_WORD};

on_both_stores!(
    while_the_store_is_down_memory_answers_and_nothing_is_spent,
    an_answer_is_not_returned_until_it_is_stored,
    a_newer_schema_is_refused_and_left_alone,
);

async fn while_the_store_is_down_memory_answers_and_nothing_is_spent(database: Database) {
    let setup = Setup::on(database, "").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat", "zzq"]).await, [YES, NO]);
    let asked = setup.service.total();

    setup.database.go_down().await;
    assert_eq!(server.check(&["cat", "zzq", "dog"]).await, [YES, NO, UNKNOWN]);
    assert_eq!(server.metric("unknowns_total", "store").await, Some(1));
    server.assert_probes_pass().await;
    let newcomer = setup.start().await;
    assert_eq!(newcomer.check(&["cow"]).await, [UNKNOWN]);
    newcomer.assert_probes_pass().await;
    assert_eq!(setup.service.total(), asked);

    setup.database.come_up().await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
    eventually(async || newcomer.check(&["cow"]).await == [YES]).await;
}

async fn an_answer_is_not_returned_until_it_is_stored(database: Database) {
    let setup = Setup::on(database, "").await;
    let server = setup.start().await;
    setup.service.hold(NON_WORD);
    let outage = async {
        eventually(async || setup.service.count(NON_WORD) == 1).await;
        setup.database.go_down().await;
        setup.service.release();
    };
    assert_eq!(tokio::join!(server.check(&["dog", "cow"]), outage).0, [UNKNOWN; 2]);

    setup.database.come_up().await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
    // The other is stored though nobody wants it again.
    eventually(async || setup.database.answers().await == 2).await;
    assert_eq!(["dog", "cow"].map(|word| setup.service.count(word)), [1, 1]);
}

async fn a_newer_schema_is_refused_and_left_alone(database: Database) {
    let setup = Setup::on(database, "").await;
    assert_eq!(setup.start().await.check(&["cat"]).await, [YES]);
    setup.database.execute("UPDATE tilewalk_schema SET version = 99").await;

    let (asked, server) = (setup.service.total(), setup.start().await);
    assert_eq!(server.check(&["cat", "dog"]).await, [UNKNOWN; 2]);
    assert!(server.known().await.unwrap_err().contains("the store"));
    eventually(async || server.log().contains("its schema is version 99")).await;
    assert_eq!(setup.service.total(), asked);
    assert_eq!(setup.database.number("SELECT version FROM tilewalk_schema").await, 99);
}

/// The fixture is never remade: every later release must read it as it is.
#[tokio::test]
async fn a_store_of_version_1_still_opens() {
    let setup = Setup::on(Database::sqlite_holding(include_bytes!("../fixtures/store-v1.sqlite")), "").await;
    // Answers belong to a URL, which here must be the same on every run. So the stand-in is its proxy.
    let file = settings_for("http://dictionary.invalid/entries/{word}", "requests_per_month: 100");
    let server =
        setup.start_with(&[("dicts/online.yaml", &file)], &[("HTTP_PROXY", &setup.service.origin)]).await;
    assert_eq!(server.check(&["cat", "café", "zzq"]).await, [YES, YES, NO]);
    assert_eq!(setup.service.total(), 0);
    assert_eq!(server.check(&["zexpired"]).await, [NO]);
    assert_eq!(setup.service.count("zexpired"), 1);

    server.write("dicts/online.yaml", &format!("{file}\n  word_at: [/word, /forms/*]"));
    eventually(async || server.known().await.unwrap() == (vec!["dog".to_owned()], vec![])).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_default_store_is_made_on_first_need() {
    let setup = Setup::new("").await;
    let home = Home::with(&[("dicts/online.yaml", &setup.file())]);
    let server = home.serve_with(&[], &[("TILEWALK_SECRET_KEY", KEY), ("NO_PROXY", "127.0.0.1")]).await;
    let server = Replica { server, home };
    assert!(!server.home.path("data").exists());
    assert_eq!(server.check(&["cat"]).await, [YES]);
    assert!(server.home.path("data/tilewalk/store.sqlite").is_file());
}

#[test]
fn a_store_that_cannot_be_one_stops_the_start() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("words.txt"), "cat").unwrap();
    for (store, cause) in [
        ("missing/store.sqlite", "directory does not exist"),
        (".", "not a file"),
        ("words.txt", "not a SQLite database"),
        ("postgres://me:hush@127.0.0.1:port/words", "`port`"),
        ("host=127.0.0.1 dbname=words password=hush", "such as postgres://"),
        ("dbname=words", "such as postgres://"),
        ("localhost:5432", "such as postgres://"),
        ("postgres://me:hush@/words", "no host"),
        ("postgres://me:hush?hush=1@127.0.0.1/words", "`port`"),
        ("postgres://127.0.0.1/words?password=a&hush=1", "as %40"),
        ("postgres://me:hush@127.0.0.1/words?sslmode=hush", "\"sslmode\" (or PGSSLMODE)"),
        ("postgres://me:hush@127.0.0.1/words?sslmode=verify-ca", "needs sslrootcert"),
        ("postgres://me:hush@127.0.0.1/words?port=1", "HOST:PORT"),
        ("postgres://me:hush@127.0.0.1/words?sslrootcert=words.txt", "no certificate"),
        ("postgres://me:hush@127.0.0.1/words?sslrootcert=missing.crt", "sslrootcert missing.crt"),
        (
            "postgres://me:hush@127.0.0.1/words?sslcrl=revoked.crl",
            "\"sslcrl\" (or PGSSLCRL) is not supported",
        ),
    ] {
        let output = program()
            .args(["serve", "--listen", "127.0.0.1:0", "--store", store])
            .current_dir(&directory)
            .output()
            .unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause) && !message.contains("hush"), "{store}: {message}");
        assert_eq!(output.status.code(), Some(2));
    }
}

#[test]
fn a_variable_that_would_be_ignored_stops_the_start() {
    let arguments = ["serve", "--listen", "127.0.0.1:0", "--store", "postgres://127.0.0.1/words"];
    for (variable, cause) in [("PGSSLCRL", "(or PGSSLCRL) is not supported"), ("PGPORT", "HOST:PORT")] {
        let output = program().args(arguments).env(variable, "1").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert_eq!(output.status.code(), Some(2));
    }
}
