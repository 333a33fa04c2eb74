//! Memory is admitted as work is.

use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tonic::Code;

use crate::common::{Home, Server, all, eventually, http, message, proto};
use crate::{BOARD, assert_refused, endless, flood};

const RESERVED: &str = "tilewalk_memory_reserved_bytes";

async fn post(server: &Server, path: &str, body: Value) -> (u16, String) {
    let call = http().post(server.url(path)).header("accept", "application/json, text/event-stream");
    let response =
        call.header("content-type", "application/json").body(body.to_string()).send().await.unwrap();
    (response.status().as_u16(), response.text().await.unwrap())
}

fn tool(name: &str, arguments: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}})
}

/// A small board with a list of its own, of about this many bytes.
fn with_list(bytes: usize) -> Value {
    json!({"letters": BOARD, "dictionary": {"words": vec!["triplets"; bytes / 10]}})
}

#[tokio::test]
async fn a_call_that_could_never_fit_is_told_which_option_to_raise() {
    let server = Home::new().serve(&["--memory-budget", "16MiB"]).await;
    let idle = server.metric(RESERVED).await;
    // It costs too much to decode; it decodes cheaply, but its search does not fit.
    for request in [with_list(1_000_000), json!({"letters": "?".repeat(40_000)})] {
        let status = server.solve(request).await.unwrap_err();
        assert_eq!(status.metadata().get("grpc-retry-pushback-ms").unwrap(), "-1");
        assert_refused(Err::<(), _>(status), Code::ResourceExhausted, "--memory-budget");
    }
    let (status, text) = post(&server, "/v1/find-paths?stream=false", json!(flood())).await;
    assert!(status == 429 && text.contains("--memory-budget"), "{status}");
    assert_eq!(server.solve(json!({"letters": BOARD})).await.unwrap().words.len(), 293);
    eventually(async || server.metric(RESERVED).await == idle).await;
}

/// Begins a request of this length, which holds memory until it is dropped.
async fn half_sent(server: &Server, bytes: usize) -> TcpStream {
    let before = server.metric(RESERVED).await;
    let mut peer = TcpStream::connect(&server.address).await.unwrap();
    let head = format!("POST /v1/solve HTTP/1.1\r\nhost: a\r\ncontent-length: {bytes}\r\n\r\n{{");
    peer.write_all(head.as_bytes()).await.unwrap();
    eventually(async || server.metric(RESERVED).await >= before + bytes as f64).await;
    peer
}

#[tokio::test]
async fn large_calls_wait_for_memory_or_are_refused_while_small_ones_go_on() {
    let arguments =
        ["--memory-budget", "32MiB", "--max-queue", "1", "--threads", "1", "--stall-timeout", "1h"];
    let server = Home::new().serve(&arguments).await;
    let mut holders = Vec::new();
    for _ in 0..6 {
        holders.push(half_sent(&server, 4_000_000).await);
    }
    let mut solver = server.solver();
    let request = message::<proto::SolveRequest>(with_list(300_000));
    let waiting = tokio::spawn(async move { all(solver.solve(request).await).await });
    eventually(async || server.metric("tilewalk_queue_depth").await == 1.0).await;
    eventually(async || server.metric("tilewalk_busy_workers").await == 0.0).await;

    assert_refused(server.solve(with_list(300_000)).await, Code::ResourceExhausted, "full (memory)");
    holders.push(half_sent(&server, 3_000_000).await);
    assert_refused(server.solve(with_list(3_000_000)).await, Code::ResourceExhausted, "full (uploads)");
    let (status, text) = post(&server, "/v1/solve", with_list(3_000_000)).await;
    assert!(status == 429 && text.contains("full (uploads)"), "{text}");
    assert_eq!(server.solve(with_list(10)).await.unwrap().words.len(), 1);
    assert!(!waiting.is_finished());
    drop(holders);
    assert_eq!(waiting.await.unwrap().unwrap()[0].words[0].word, "triplets");
}

#[tokio::test]
async fn a_large_request_is_read_in_the_long_queue_whatever_its_transport() {
    let server = Home::new().serve(&["--threads", "1", "--max-queue", "0", "--work-limit", "1h"]).await;
    let mut solver = server.solver();
    let mut heavy = endless();
    heavy["dictionary"]["exclude"] = json!(vec!["b".repeat(100); 3000]);
    let _heavy = tokio::spawn(async move { solver.solve(message::<proto::SolveRequest>(heavy)).await });
    eventually(async || server.metric("tilewalk_busy_workers").await == 1.0).await;
    assert_refused(server.solve(with_list(300_000)).await, Code::ResourceExhausted, "full (queue)");
    let (status, text) =
        post(&server, "/mcp", tool("solve_boggle", json!({"letters": "e".repeat(360_000)}))).await;
    assert!(status == 429 && text.contains("full (queue)"), "{text}");
    assert!(server.solve(json!({"letters": "tilewalkersnodes".repeat(25)})).await.is_ok());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_reply_that_is_not_read_does_not_pile_up_in_the_kernel() {
    let server = Home::new().serve(&["--stall-timeout", "1s"]).await;
    let peer = crate::unread_flood(&server).await;
    // By the time that the server gives up, it has written all that it could.
    eventually(async || server.metric("tilewalk_calls_total{method=\"FindPaths\"").await == 1.0).await;
    let unsent = crate::common::socket_bytes(peer.peer_addr().unwrap().port());
    assert!((1..200_000).contains(&unsent), "{unsent}");
}

#[tokio::test]
async fn mcp_counts_a_bodys_values_before_it_parses_them() {
    let server = Home::new().serve(&[]).await;
    let (status, text) =
        post(&server, "/mcp", tool("check_words", json!({"words": vec![json!({"a": 0}); 50_000]}))).await;
    assert!(status == 400 && text.contains("too many values"), "{text}");
    let (status, text) =
        post(&server, "/mcp", tool("check_words", json!({"words": vec!["cat"; 10_000]}))).await;
    assert!(status == 200 && text.contains(r#""isError":false"#));
}
