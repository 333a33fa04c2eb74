//! A service that gives every word the same answer is not believed.

use crate::common::eventually;
use crate::replica::{NO, Replica, Setup, UNKNOWN, YES, distinct_words};
use crate::stand_in::{KNOWN_WORD, NON_WORD, reply};

async fn start_without_known_word(setup: &Setup) -> Replica {
    let file = setup.file().replace("known_word", "# known_word");
    setup.start_with(&[("dicts/online.yaml", &file)], &[]).await
}

#[tokio::test]
async fn a_spell_of_one_answer_leaves_no_trace() {
    let spell = async |(status, is_warm, has_known_word)| {
        let setup = Setup::new("").await;
        let server =
            if has_known_word { setup.start().await } else { start_without_known_word(&setup).await };
        if is_warm {
            assert_eq!(server.check(&["cat", "zzz"]).await, [YES, NO]);
        }
        setup.service.answer(move |_| Some(reply(status)));
        assert_eq!(server.check(&["dog", "zzq"]).await, [UNKNOWN; 2]);
        assert_eq!(setup.database.answers().await, if is_warm { 2 } else { 0 });
        let cause = if status == 200 { "yes to a non-word" } else { "no to a word that it should have" };
        eventually(async || server.log().contains(cause)).await;

        setup.service.recover();
        setup.database.end_leases().await;
        eventually(async || server.check(&["dog", "zzq"]).await == [YES, NO]).await;
    };
    let cases =
        [(200, false, true), (200, true, true), (404, true, true), (404, false, false), (404, true, false)];
    futures_util::future::join_all(cases.map(spell)).await;
}

#[tokio::test]
async fn no_word_is_sent_until_a_failed_probe_has_passed() {
    let setup = Setup::new("").await;
    setup.service.answer(|_| Some(reply(200)));
    let server = setup.start().await;
    assert_eq!(server.check(&["cat"]).await, [UNKNOWN]);
    eventually(async || server.check(&["dog"]).await == [UNKNOWN] && setup.service.count(NON_WORD) == 2)
        .await;
    assert_eq!(setup.service.count("dog"), 0);
}

#[tokio::test]
async fn many_words_need_few_probes() {
    let setup = Setup::new("").await;
    let statuses = setup.start().await.check(&distinct_words(200)).await;
    assert_eq!(statuses, [YES, NO].repeat(100));
    assert!(setup.service.counts().values().all(|&count| count == 1));
    assert!(setup.service.total() <= 220, "{}", setup.service.total());
}

#[tokio::test]
async fn a_service_that_refuses_the_non_word_is_believed() {
    let setup = Setup::new("").await;
    setup.service.answer(|word| (word == NON_WORD).then(|| reply(400)));
    assert_eq!(setup.start().await.check(&["cat"]).await, [YES]);
}

#[tokio::test]
async fn without_a_known_word_an_earlier_yes_stands_in() {
    let setup = Setup::new("").await;
    setup.service.answer(|word| (word == KNOWN_WORD).then(|| reply(404)));
    assert_eq!(start_without_known_word(&setup).await.check(&["chat"]).await, [YES]);
    let server = start_without_known_word(&setup).await;
    for word in ["zzq", "zzz"] {
        assert_eq!(server.check(&[word]).await, [NO]);
    }
    assert_eq!([KNOWN_WORD, "chat"].map(|word| setup.service.count(word)), [1, 3]);
}
