//! The quota holds across replicas and restarts. Time passes by editing the store.

use crate::common::eventually;
use crate::database::{Database, on_both_stores};
use crate::replica::{Setup, UNKNOWN, YES, distinct_words};

on_both_stores!(replicas_share_the_months_quota, the_minutes_quota_comes_back);

async fn replicas_share_the_months_quota(database: Database) {
    let setup = Setup::on(database, "requests_per_month: 20").await;
    let (one, other) = tokio::join!(setup.start(), setup.start());
    assert_eq!(one.check(&["cat"]).await, [YES]);
    eventually(async || one.metric("quota_left", "month").await == Some(18)).await;

    let words = distinct_words(100);
    let (first, second) = tokio::join!(one.check(&words[..50]), other.check(&words[50..]));
    let answered = first.iter().chain(&second).filter(|&&status| status != UNKNOWN).count();
    assert_eq!((setup.service.total(), answered + 1), (20, setup.service.counts().len()));
    drop((one, other));

    let server = setup.start().await;
    assert_eq!(server.check(&["cat", "dog"]).await, [YES, UNKNOWN]);
    assert_eq!(server.metric("quota_left", "month").await, Some(0));
    assert_eq!(server.metric("unknowns_total", "quota").await, Some(1));
    assert_eq!(setup.service.total(), 20);
    assert!(server.log().contains("quota is spent"));
    server.assert_probes_pass().await;

    setup.database.execute("UPDATE tilewalk_accounts SET month = '1999-12'").await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
    assert_eq!(server.metric("quota_left", "month").await, Some(18));
}

async fn the_minutes_quota_comes_back(database: Database) {
    let setup = Setup::on(database, "requests_per_minute: 3").await;
    let server = setup.start().await;
    assert_eq!(server.check(&["cat", "cow"]).await, [YES, YES]);
    assert_eq!(server.check(&["dog"]).await, [UNKNOWN]);
    assert_eq!((setup.service.total(), server.metric("quota_left", "minute").await), (3, Some(0)));

    setup.database.execute("UPDATE tilewalk_recent_requests SET second = second - 61").await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
    assert_eq!(server.metric("quota_left", "minute").await, Some(2));
    assert_eq!(setup.database.number("SELECT count(*) FROM tilewalk_recent_requests").await, 1);
}
