//! The quota holds across replicas and restarts, probes included. Time passes by editing the store.

use crate::common::eventually;
use crate::database::{Database, on_both_stores};
use crate::replica::{Setup, UNKNOWN, YES, distinct_words};

on_both_stores!(replicas_share_the_months_quota, the_minutes_quota_comes_back);

async fn replicas_share_the_months_quota(database: Database) {
    let setup = Setup::on(database, "requests_per_month: 20").await;
    let (one, other) = tokio::join!(setup.start(), setup.start());
    assert_eq!(one.check(&["cat"]).await, [YES]);
    eventually(async || one.metric("quota_left", "month").await == Some(17)).await;

    let words = distinct_words(100);
    tokio::join!(one.check(&words[..50]), other.check(&words[50..]));
    let asked = setup.service.total();
    assert!((18..=20).contains(&asked), "{asked}");
    drop((one, other));

    let server = setup.start().await;
    assert_eq!(server.check(&["cat", "dog"]).await, [YES, UNKNOWN]);
    assert_eq!(server.metric("unknowns_total", "quota").await, Some(1));
    let counted = setup.database.number("SELECT month_requests FROM tilewalk_accounts").await;
    assert!(counted <= 20 && counted == setup.service.total() as i64 && setup.service.count("dog") == 0);
    eventually(async || server.log().contains("quota is spent")).await;
    server.assert_probes_pass().await;

    setup.database.execute("UPDATE tilewalk_accounts SET month = '1999-12'").await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
}

async fn the_minutes_quota_comes_back(database: Database) {
    let setup = Setup::on(database, "requests_per_minute: 5").await;
    let server = setup.start().await;
    // Two requests are kept for probes, so that no word is paid for and then not believed.
    let mut statuses = server.check(&["cat", "cow", "hen"]).await;
    statuses.sort_unstable();
    assert_eq!((statuses, setup.service.counts().len()), (vec![UNKNOWN, YES, YES], 2));
    assert_eq!(server.check(&["dog"]).await, [UNKNOWN]);

    setup.database.execute("UPDATE tilewalk_recent_requests SET second = second - 61").await;
    eventually(async || server.check(&["dog"]).await == [YES]).await;
    assert_eq!(server.metric("quota_left", "minute").await, Some(3));
    let kept = "SELECT CAST(sum(requests) AS BIGINT) FROM tilewalk_recent_requests";
    assert_eq!(setup.database.number(kept).await, 2);
}
