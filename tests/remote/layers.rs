//! Each word is asked once, and then answered by a layer above the service.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use crate::common::eventually;
use crate::database::{Database, on_both_stores};
use crate::replica::{NO, Setup, UNKNOWN, YES, distinct_words};
use crate::stand_in::has;

on_both_stores!(a_word_is_asked_once_across_callers_and_a_crash, known_answers_are_listed);

async fn a_word_is_asked_once_across_callers_and_a_crash(database: Database) {
    let setup = Setup::on(database, "").await;
    let server = setup.start().await;
    let statuses = join_all((0..50).map(|_| server.check(&["Cat", "zzq", "café"]))).await;
    assert_eq!(statuses, [[YES, NO, YES]; 50]);
    drop(server);

    assert_eq!(setup.start().await.check(&["cat", "ZZQ", "CAFE\u{301}"]).await, [YES, NO, YES]);
    assert_eq!(["cat", "zzq", "café"].map(|word| setup.service.count(word)), [1; 3]);
}

async fn known_answers_are_listed(database: Database) {
    let setup = Setup::on(database, "remember_no: 1d").await;
    let server = setup.start().await;
    assert_eq!(server.known().await.unwrap(), (vec![], vec![]));
    assert_eq!(server.check(&["été", "Cat", "zzq"]).await, [YES, YES, NO]);

    // Several pages of answers, and among them more than a page that has been kept too long.
    let words = distinct_words(10_000);
    let rows: Vec<String> = words.iter().map(|word| format!("('{word}', {})", has(word))).collect();
    let copy = format!(
        "WITH more (word, is_word) AS (VALUES {})
         INSERT INTO tilewalk_answers SELECT source, more.word, more.is_word, 0, NULL
         FROM more, tilewalk_answers WHERE tilewalk_answers.word = 'cat'",
        rows.join(", ")
    );
    setup.database.execute(&copy).await;

    let mut expected: Vec<String> = words.into_iter().filter(|word| has(word)).collect();
    expected.extend(["cat", "été"].map(String::from));
    expected.sort();
    let asked = setup.service.total();
    assert_eq!(server.known().await.unwrap(), (expected, vec!["zzq".to_owned()]));
    assert_eq!(setup.service.total(), asked);
}

#[tokio::test]
async fn metrics_show_each_layers_hits() {
    let setup = Setup::new("").await;
    let earlier = setup.start().await;
    assert_eq!(earlier.check(&["stored"]).await, [YES]);
    drop(earlier);

    let server = setup.start_with(&[("dicts/online.txt", "listed\nzebra")], &[]).await;
    setup.service.hold("new");
    let second_caller = async {
        eventually(async || setup.service.count("new") == 1).await;
        let release = async {
            // The call has joined the lookup of its first word by the time that its second is sent.
            eventually(async || setup.service.count("marker") == 1).await;
            setup.service.release();
        };
        tokio::join!(server.check(&["new", "marker"]), release).0
    };
    let (first, second) = tokio::join!(server.check(&["listed", "zebra", "stored", "new"]), second_caller);
    assert_eq!((first, second), (vec![YES; 4], vec![YES; 2]));
    assert_eq!(server.check(&["stored", "new", "marker"]).await, [YES; 3]);

    for (layer, hits) in [("list", 2), ("memory", 3), ("shared", 1), ("store", 1), ("service", 2)] {
        assert_eq!(server.metric("answers_total", layer).await, Some(hits), "{layer}");
    }
    assert_eq!(server.metric("requests_total", "yes").await, Some(3));
    assert_eq!(setup.service.counts().into_keys().collect::<Vec<_>>(), ["marker", "new", "stored"]);
}

#[tokio::test]
async fn the_first_caller_leaving_fails_no_other() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    setup.service.hold("dog");
    tokio::select! {
        _ = server.check(&["dog"]) => panic!("the word is held"),
        () = eventually(async || setup.service.count("dog") == 1) => {}
    }
    let release = async {
        eventually(async || setup.service.count("marker") == 1).await;
        setup.service.release();
    };
    assert_eq!(tokio::join!(server.check(&["dog", "marker"]), release).0, [YES, YES]);
    assert_eq!(setup.service.count("dog"), 1);
}

#[tokio::test]
async fn a_deadline_gives_what_is_known_and_spends_nothing_on_the_words_not_yet_sent() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    let mut words = distinct_words(100);
    words.iter().for_each(|word| setup.service.hold(word));
    words.push("cat".into());

    let mut expected = vec![UNKNOWN; 100];
    expected.push(YES);
    assert_eq!(server.check_within(&words, Duration::from_secs(3)).await, expected);
    setup.service.release();
    eventually(async || setup.database.answers().await >= 9).await;
    assert_eq!(server.check(&["dog"]).await, [YES]);
    assert_eq!(setup.service.counts().len(), 10);
}

#[tokio::test]
async fn only_a_word_that_passed_every_local_check_is_sent_and_it_is_escaped() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["a/b/cat", "cat?x=1", "../..", "ice cream", "c4t"]).await, [NO; 5]);
    let round = json!({"letters": "c a/f é", "words": ["café", "CAFÉ", "ca", "dog"]});
    assert_eq!(server.check_round(round).await, [YES, "REPEATED", "TOO_SHORT", "NOT_ON_BOARD"]);
    assert_eq!(setup.service.paths(), ["/entries/house", "/entries/caf%C3%A9", "/entries/zqxjkvwqzx"]);
}

#[tokio::test]
async fn every_case_of_a_word_is_one_question() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    for word in ["οδοσ", "ΟΔΟΣ", "οδος"] {
        assert_eq!(server.check(&[word]).await, [YES]);
    }
    assert_eq!(setup.service.counts(), [("οδος".to_owned(), 1)].into());
}

#[tokio::test]
async fn only_so_many_words_wait_and_memory_still_answers() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    setup.service.hold("dog");
    let round = [vec!["cat"], vec!["dog"; 9999]].concat();
    let calls = futures_util::future::select_all((0..25).map(|_| Box::pin(server.check(&round))));
    let (turned_away, _, waiting) = calls.await;
    assert_eq!(turned_away[..2], [YES, UNKNOWN]);
    assert_eq!(server.metric("unknowns_total", "crowded").await, Some(1));
    setup.service.release();
    assert!(join_all(waiting).await.iter().all(|statuses| statuses[..2] == [YES, YES]));
}

#[cfg(unix)]
#[tokio::test]
async fn stopping_answers_the_callers_and_stores_what_was_asked() {
    let setup = Setup::new("").await;
    let mut server = setup.start_with(&[], &[("TILEWALK_SHUTDOWN_DELAY", "0s")]).await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    setup.service.hold("dog");
    let stop = async {
        eventually(async || setup.service.count("dog") == 1).await;
        server.server.terminate();
    };
    assert_eq!(tokio::join!(server.check(&["cat", "dog"]), stop).0, [YES, UNKNOWN]);
    setup.service.release();
    assert!(server.server.exit_status().await.success());
    assert_eq!(setup.database.answers().await, 2);
}
