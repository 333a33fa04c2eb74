//! More work than there is room for, and callers that do not play along.

use std::time::Duration;

use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tonic::Code;

use crate::common::{Home, Server, TIMEOUT, all, eventually, http, message, proto};
use crate::{BOARD, assert_refused, endless, flood};

fn start_endless(server: &Server) -> tokio::task::JoinHandle<()> {
    let mut solver = server.solver();
    tokio::spawn(
        async move { drop(all(solver.solve(message::<proto::SolveRequest>(endless())).await).await) },
    )
}

async fn reaches(server: &Server, metric: &str, value: f64) {
    eventually(async || server.metric(metric).await == value).await;
}

#[tokio::test]
async fn heavy_calls_queue_are_refused_and_starve_nothing() {
    let server = Home::new().serve(&["--threads", "1", "--max-queue", "2", "--work-limit", "1h"]).await;
    let mut heavy = Vec::new();
    for waiting in [0.0, 1.0, 2.0] {
        heavy.push(start_endless(&server));
        // In the long queue: the brief one has let it go, and a medium call passes through again.
        eventually(async || {
            server.solve(json!({"letters": "?nto ?pro stie nesi"})).await.is_ok()
                && server.metric("tilewalk_queue_depth").await == waiting
        })
        .await;
    }
    eventually(async || {
        let full = tokio::time::timeout(Duration::from_secs(2), server.solve(endless())).await;
        full.is_ok_and(|outcome| {
            outcome.is_err_and(|status| {
                status.code() == Code::ResourceExhausted && status.message().contains("full")
            })
        })
    })
    .await;
    assert!(server.metric("tilewalk_refusals_total{reason=\"queue\"}").await >= 1.0);
    assert_eq!(server.solve(json!({"letters": BOARD})).await.unwrap().words.len(), 293);
    assert_eq!(server.get("/readyz").await.0, 200);

    heavy.iter().for_each(tokio::task::JoinHandle::abort);
    reaches(&server, "tilewalk_busy_workers", 0.0).await;
    reaches(&server, "tilewalk_queue_depth", 0.0).await;
}

#[tokio::test]
async fn a_deadline_stops_work_that_is_running_or_waiting() {
    let server = Home::new().serve(&["--threads", "1", "--work-limit", "1h"]).await;
    let call = async || {
        http()
            .post(server.url("/v1/solve"))
            .header("grpc-timeout", "700m")
            .body(endless().to_string())
            .send()
            .await
            .unwrap()
            .status()
    };
    assert_eq!(
        tokio::join!(call(), call(), call()),
        (504.try_into().unwrap(), 504.try_into().unwrap(), 504.try_into().unwrap())
    );
    reaches(&server, "tilewalk_busy_workers", 0.0).await;
}

#[tokio::test]
async fn the_work_limit_ends_a_call_with_an_error_and_no_retry() {
    let server = Home::new().serve(&["--work-limit", "200ms"]).await;
    let status = server.solve(endless()).await.unwrap_err();
    assert_eq!(status.metadata().get("grpc-retry-pushback-ms").unwrap(), "-1");
    assert_refused(Err::<(), _>(status), Code::ResourceExhausted, "work limit of 0.2 seconds");
    assert_refused(
        all(server.solver().find_paths(flood()).await).await.map(drop),
        Code::ResourceExhausted,
        "work limit",
    );
}

#[tokio::test]
async fn a_stalled_reader_holds_no_worker_and_is_timed_out() {
    let server = Home::new().serve(&["--threads", "1", "--max-streams", "1", "--stall-timeout", "3s"]).await;
    let stalled = server.solver().find_paths(flood()).await;
    assert_refused(server.solver().find_paths(flood()).await, Code::ResourceExhausted, "full (streams)");
    assert!(server.solve(json!({"letters": BOARD})).await.is_ok());
    reaches(&server, "tilewalk_open_streams", 0.0).await;
    assert_refused(all(stalled).await.map(drop), Code::DeadlineExceeded, "read nothing");
}

#[tokio::test]
async fn a_peer_that_reads_no_more_loses_its_connection() {
    let server = Home::new().serve(&["--stall-timeout", "1s"]).await;
    let mut peer = crate::unread_flood(&server).await;
    reaches(&server, "tilewalk_calls_total{method=\"FindPaths\"", 1.0).await;
    // Only that of the scrape itself is left.
    reaches(&server, "tilewalk_connections", 1.0).await;
    let mut received = Vec::new();
    drop(peer.read_to_end(&mut received).await);
    assert!(received.starts_with(b"HTTP/1.1 200") && !received.ends_with(b"0\r\n\r\n"));
}

#[tokio::test]
async fn a_request_that_never_arrives_ends_at_its_deadline_or_the_timeout() {
    for (path, header, timeout) in [("/v1/solve", "grpc-timeout: 100m", "1h"), ("/mcp", "accept: */*", "1s")]
    {
        let server = Home::new().serve(&["--stall-timeout", timeout]).await;
        let mut peer = TcpStream::connect(&server.address).await.unwrap();
        let opening =
            format!("POST {path} HTTP/1.1\r\nhost: localhost\r\n{header}\r\ncontent-length: 9\r\n\r\n{{");
        peer.write_all(opening.as_bytes()).await.unwrap();
        let mut start = [0; 12];
        tokio::time::timeout(TIMEOUT, peer.read_exact(&mut start)).await.unwrap().unwrap();
        assert_eq!(&start, b"HTTP/1.1 504", "{path}");
    }
}

#[tokio::test]
async fn silent_and_half_spoken_peers_are_dropped() {
    let server = Home::new().serve(&["--stall-timeout", "500ms"]).await;
    let openings = [
        "",
        "PRI * HTTP/2.0\r\n",
        "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
        "GET /livez HTTP/1.1\r\n",
        "POST /v1/solve HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\n\r\n{",
    ];
    for opening in openings {
        let mut peer = TcpStream::connect(&server.address).await.unwrap();
        peer.write_all(opening.as_bytes()).await.unwrap();
        assert!(
            tokio::time::timeout(TIMEOUT, peer.read_to_end(&mut Vec::new())).await.is_ok(),
            "{opening:?}"
        );
    }
}

#[tokio::test]
async fn connections_are_limited_and_the_probe_port_stays_open() {
    let server = Home::new().serve(&["--max-connections", "2", "--probe-listen", "127.0.0.1:0"]).await;
    let connect = async || TcpStream::connect(&server.address).await.unwrap();
    let (held, mut refused) = ([connect().await, connect().await], connect().await);
    assert_eq!(refused.read(&mut [0]).await.unwrap_or(0), 0);
    let probes = server.events("probes are open")[0]["address"].as_str().unwrap().to_owned();
    let metrics = http().get(format!("http://{probes}/metrics")).send().await.unwrap().text().await.unwrap();
    assert!(metrics.contains("tilewalk_refusals_total{reason=\"connections\"} 1"), "{metrics}");
    drop(held);
    eventually(async || server.solve(json!({"letters": BOARD})).await.is_ok()).await;
}
