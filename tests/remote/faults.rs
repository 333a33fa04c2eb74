//! A service that fails makes words unknown, never a no, and is left alone for a while.

use hyper::Response;
use hyper::body::Bytes;

use crate::common::eventually;
use crate::database::{Database, on_both_stores};
use crate::replica::{NO, Setup, UNKNOWN, YES, distinct_words};
use crate::stand_in::{KNOWN_WORD, reply, reply_with_header};

on_both_stores!(retry_after_binds_every_replica);

/// Fails a word on a service that had been well, and sees it recover.
async fn fails_and_recovers(outcome: &str, fault: impl Fn() -> Response<Bytes> + Send + 'static) {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    setup.service.answer(move |_| Some(fault()));

    assert_eq!(server.check(&["dog", "cat"]).await, [UNKNOWN, YES]);
    assert_eq!(server.metric("requests_total", outcome).await, Some(1));
    assert_eq!(server.metric("unknowns_total", "fault").await, Some(1));
    assert_eq!(setup.database.answers().await, 1);
    server.assert_probes_pass().await;

    setup.service.recover();
    setup.database.end_leases().await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
    assert_eq!(setup.service.count("dog"), 2);
}

#[tokio::test]
async fn a_refusal_or_an_error_is_unknown() {
    let cases = [(401, "denied"), (429, "throttled"), (500, "bad_status"), (204, "bad_status")];
    let cases = cases.map(|(status, outcome)| fails_and_recovers(outcome, move || reply(status)));
    futures_util::future::join_all(cases).await;
}

#[tokio::test]
async fn a_403_for_some_words_holds_up_no_other() {
    let setup = Setup::new("").await;
    setup.service.answer(|word| word.starts_with('d').then(|| reply(403)));
    let server = setup.start().await;
    for word in ["dog", "den", "dip", "dam"] {
        assert_eq!(server.check(&[word]).await, [UNKNOWN]);
    }
    assert_eq!(setup.service.count(KNOWN_WORD), 1 + 4);
    assert_eq!(server.check(&["cat", "zzq"]).await, [YES, NO]);
    assert_eq!(server.metric("unknowns_total", "backoff").await, None);
    assert_eq!(setup.database.answers().await, 2);
}

#[tokio::test]
async fn a_403_for_the_known_word_too_pauses_the_dictionary() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    setup.service.answer(|_| Some(reply(403)));
    assert_eq!(server.check(&distinct_words(1000)).await, [UNKNOWN; 1000]);
    // Only the eight that were under way together.
    assert!(setup.service.counts().len() <= 1 + 8, "{:?}", setup.service.counts());

    setup.service.recover();
    setup.database.end_leases().await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
}

#[tokio::test]
async fn with_no_known_word_one_403_pauses_nothing() {
    let setup = Setup::new("").await;
    setup.service.answer(|word| (word == "dog").then(|| reply(403)));
    let file = setup.file().replace("known_word", "# known_word");
    let server = setup.start_with(&[("dicts/online.yaml", &file)], &[]).await;
    assert_eq!(server.check(&["dog"]).await, [UNKNOWN]);
    assert_eq!(server.check(&["cat"]).await, [YES]);
}

#[tokio::test]
async fn an_oversized_reply_is_unknown() {
    let cases = [200, 404].map(|status| {
        fails_and_recovers("bad_reply", move || reply(status).map(|_| vec![b' '; (1 << 20) + 1].into()))
    });
    futures_util::future::join_all(cases).await;
}

#[tokio::test]
async fn a_word_that_times_out_holds_up_no_other() {
    let setup = Setup::new("timeout: 2s").await;
    let server = setup.start().await;
    setup.service.hold("dog");
    assert_eq!(server.check(&["dog", "cat"]).await, [UNKNOWN, YES]);
    assert_eq!(server.check(&["cow"]).await, [YES]);
    assert_eq!(server.metric("requests_total", "timeout").await, Some(1));
    setup.service.release();
    setup.database.end_leases().await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
}

#[tokio::test]
async fn a_no_is_not_believed_until_the_known_word_has_had_its_yes() {
    let setup = Setup::new("").await;
    setup.service.answer(|_| Some(reply(404)));
    let server = setup.start().await;
    assert_eq!(server.check(&["dog", "zzq"]).await, [UNKNOWN; 2]);
    assert_eq!((setup.database.answers().await, setup.service.counts().len()), (0, 0));
    eventually(async || server.log().contains("known_word")).await;

    setup.service.recover();
    eventually(async || server.check(&["dog", "zzq"]).await == [YES, NO]).await;
}

#[tokio::test]
async fn a_service_that_comes_back_from_a_pause_must_prove_itself_again() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    setup.service.answer(|_| Some(reply(429)));
    assert_eq!(server.check(&["cow"]).await, [UNKNOWN]);

    setup.service.answer(|_| Some(reply(404)));
    eventually(async || {
        assert_eq!(server.check(&["dog"]).await, [UNKNOWN]);
        setup.service.count(KNOWN_WORD) == 2
    })
    .await;
}

#[tokio::test]
async fn a_failing_service_is_spared_the_rest_of_a_round() {
    let setup = Setup::new("").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    setup.service.answer(|_| Some(reply(503)));
    assert_eq!(server.check(&distinct_words(10_000)).await, [UNKNOWN; 10_000]);
    // Eight were under way together, and the first two faults let two more through.
    assert!(setup.service.counts().len() <= 1 + 8 + 2, "{:?}", setup.service.counts());
}

async fn retry_after_binds_every_replica(database: Database) {
    let setup = Setup::on(database, "").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [YES]);
    setup.service.answer(|_| Some(reply_with_header(429, "retry-after", "3600")));
    assert_eq!(server.check(&["dog"]).await, [UNKNOWN]);
    setup.service.recover();

    let (asked, other) = (setup.service.total(), setup.start().await);
    assert_eq!(server.check(&["cow", "cat"]).await, [UNKNOWN, YES]);
    assert_eq!(other.check(&["cow", "cat"]).await, [UNKNOWN, YES]);
    assert_eq!(other.metric("unknowns_total", "backoff").await, Some(1));
    assert_eq!(setup.service.total(), asked);

    setup.database.execute("UPDATE tilewalk_accounts SET paused_until = paused_until - 3600000").await;
    eventually(async || other.check(&["cow"]).await == [YES]).await;
}
