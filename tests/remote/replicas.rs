//! Servers that share a store ask a word once between them.

use futures_util::future::join_all;

use crate::common::eventually;
use crate::database::{Database, on_both_stores};
use crate::replica::{NO, Replica, Setup, UNKNOWN, YES, distinct_words};
use crate::stand_in::{has, reply};

on_both_stores!(
    three_replicas_and_200_callers_ask_1000_words_once,
    a_dead_replica_delays_only_its_words,
    a_failed_request_is_not_repeated_by_a_waiting_replica,
);

async fn three_replicas_and_200_callers_ask_1000_words_once(database: Database) {
    /// Ten callers want each word, and every replica has some of the ten.
    async fn play(replicas: &[Replica], words: &[String]) {
        let callers = (0..200).map(async |caller| {
            let round: Vec<&String> = words.iter().cycle().skip(caller * 5).take(50).collect();
            let expected: Vec<_> = round.iter().map(|word| if has(word) { YES } else { NO }).collect();
            let replica = &replicas[caller % 3];
            assert_eq!(replica.check(&round).await, expected, "{}", replica.log());
        });
        join_all(callers).await;
    }
    let (setup, words) = (Setup::on(database, "").await, distinct_words(1000));

    let replicas = join_all([(); 3].map(|()| setup.start())).await;
    play(&replicas, &words).await;
    assert_eq!(setup.service.counts(), words.iter().map(|word| (word.clone(), 1)).collect());
    let asked = setup.service.total();
    assert_eq!(setup.database.number("SELECT month_requests FROM tilewalk_accounts").await, asked as i64);
    drop(replicas);

    play(&join_all([(); 3].map(|()| setup.start())).await, &words).await;
    assert_eq!(setup.service.total(), asked);
}

async fn a_dead_replica_delays_only_its_words(database: Database) {
    let setup = Setup::on(database, "").await;
    let (doomed, survivor) = tokio::join!(setup.start(), setup.start());
    // As many as a replica asks at once, so that waiting for them could take all of its turns.
    let leased = distinct_words(8);
    leased.iter().for_each(|word| setup.service.hold(word));
    tokio::select! {
        _ = doomed.check(&leased) => panic!("the words are held"),
        () = eventually(async || setup.service.counts().len() == 8) => {}
    }
    drop(doomed);
    setup.service.release();

    let meanwhile = async {
        assert_eq!(survivor.check(&["cat"]).await, [YES]);
        assert!(leased.iter().all(|word| setup.service.count(word) == 1));
        setup.database.end_leases().await;
    };
    let (statuses, ()) = tokio::join!(survivor.check(&leased), meanwhile);
    assert_eq!(statuses, [YES, NO].repeat(4));
    assert!(leased.iter().all(|word| setup.service.count(word) == 2));
}

async fn a_failed_request_is_not_repeated_by_a_waiting_replica(database: Database) {
    let setup = Setup::on(database, "").await;
    let (one, other) = tokio::join!(setup.start(), setup.start());
    setup.service.answer(|word| (word == "dog").then(|| reply(500)));
    setup.service.hold("dog");
    let release = async {
        eventually(async || setup.service.counts().len() == 3).await;
        setup.service.release();
    };
    let (first, second, ()) = tokio::join!(one.check(&["dog", "cat"]), other.check(&["dog", "cow"]), release);
    assert_eq!([first, second], [[UNKNOWN, YES]; 2]);
    assert_eq!(setup.service.count("dog"), 1);
}
