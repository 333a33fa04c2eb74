//! The habits of HTTP/1.1, HTTP/2 and gRPC that clients and balancers rely on.

use std::io::Write;

use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tonic::Code;
use tonic::codec::CompressionEncoding;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::common::{Home, Server, TIMEOUT, all, eventually, http, message, proto};
use crate::{BOARD, assert_refused, flood};

const DATA: u8 = 0;
const HEADERS: u8 = 1;
const RESET: u8 = 3;
const SETTINGS: u8 = 4;
const GO_AWAY: u8 = 7;

fn frame(kind: u8, flags: u8, stream: u32, payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32).to_be_bytes()[1..], &[kind, flags], &stream.to_be_bytes(), payload].concat()
}

/// Sends the frames in one write, and says whether the server answers before it closes the connection.
async fn is_answered_after(server: &Server, frames: Vec<u8>, stream: u32) -> bool {
    let get_livez = frame(HEADERS, 5, stream, b"\x82\x86\x04\x06/livez");
    let all = [b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".to_vec(), frame(SETTINGS, 0, 0, &[]), frames, get_livez];
    let mut peer = TcpStream::connect(&server.address).await.unwrap();
    peer.write_all(&all.concat()).await.unwrap();
    let mut head = [0; 9];
    while peer.read_exact(&mut head).await.is_ok() && head[3] != GO_AWAY {
        if head[3] == DATA && head[5..] == stream.to_be_bytes() {
            return true;
        }
        let length = u32::from_be_bytes([0, head[0], head[1], head[2]]);
        peer.read_exact(&mut vec![0; length as usize]).await.unwrap();
    }
    false
}

#[tokio::test]
async fn calls_that_are_cancelled_together_spare_their_connection() {
    let server = Home::new().serve(&[]).await;
    // As a paused server finds them: each has arrived and timed out before it is looked at.
    let cancelled = (1..10_000).step_by(2).flat_map(|stream| {
        let post_solve = frame(HEADERS, 4, stream, b"\x83\x86\x04\x09/v1/solve");
        [post_solve, frame(DATA, 0, stream, b"{}"), frame(RESET, 0, stream, &8_u32.to_be_bytes())].concat()
    });
    assert!(is_answered_after(&server, cancelled.collect(), 10_001).await);

    assert!(!is_answered_after(&server, frame(DATA, 0, 0, b"no stream"), 1).await);
    eventually(async || server.log().contains("was closed with its calls")).await;
}

#[tokio::test]
async fn a_stream_that_is_never_read_is_reset_and_holds_nothing() {
    let server = Home::new().serve(&["--stall-timeout", "2s"]).await;
    let idle = server.metric("tilewalk_memory_reserved_bytes").await;
    let socket = TcpStream::connect(&server.address).await.unwrap();
    let mut builder = h2::client::Builder::new();
    let (mut client, connection) =
        builder.initial_connection_window_size(1 << 24).handshake::<_, Bytes>(socket).await.unwrap();
    tokio::spawn(connection);
    // One that could go on for long, and one whose only reply is made but does not fit the window.
    let mut unread = Vec::new();
    for (method, path, body) in
        [("POST", "/v1/find-paths", json!(flood())), ("GET", "/v1/boards/40x40", json!({}))]
    {
        let request = hyper::Request::builder().method(method).uri(server.url(path)).body(()).unwrap();
        let (response, mut upload) = client.send_request(request, false).unwrap();
        upload.send_data(body.to_string().into(), true).unwrap();
        unread.push(response.await.unwrap().into_body());
    }
    eventually(async || server.metric("tilewalk_memory_reserved_bytes").await == idle).await;
    assert_eq!(
        server.metric("tilewalk_calls_total{method=\"FindPaths\",status=\"DEADLINE_EXCEEDED\"}").await,
        1.0
    );
    for mut body in unread {
        let error = loop {
            if let Err(error) = body.data().await.unwrap() {
                break error;
            }
        };
        assert_eq!(error.reason(), Some(h2::Reason::CANCEL));
    }
    let (response, _) =
        client.send_request(hyper::Request::get(server.url("/livez")).body(()).unwrap(), true).unwrap();
    assert_eq!(response.await.unwrap().status(), 200);
}

/// Asks for `/livez` on an open HTTP/1.1 connection.
async fn ask(peer: &mut TcpStream) -> String {
    peer.write_all(b"GET /livez HTTP/1.1\r\nhost: a\r\n\r\n").await.unwrap();
    let mut response = Vec::new();
    while !response.ends_with(b"live\n") {
        response.push(peer.read_u8().await.unwrap());
    }
    String::from_utf8(response).unwrap()
}

#[tokio::test]
async fn an_idle_http_1_connection_is_closed_only_by_its_own_timeout() {
    let server = Home::new().serve(&["--stall-timeout", "2s", "--max-connection-age", "1s"]).await;
    let mut peer = TcpStream::connect(&server.address).await.unwrap();
    // On a slow machine a connection can age out before its first reply.
    eventually(async || {
        peer = TcpStream::connect(&server.address).await.unwrap();
        !ask(&mut peer).await.contains("connection: close")
    })
    .await;
    // A later request that never arrives shows when the stall timeout and the age have both passed.
    let mut stalled = TcpStream::connect(&server.address).await.unwrap();
    stalled.write_all(b"POST /v1/solve HTTP/1.1\r\nhost: a\r\ncontent-length: 9\r\n\r\n").await.unwrap();
    let mut status = [0; 12];
    stalled.read_exact(&mut status).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 504");
    assert!(ask(&mut peer).await.contains("connection: close"), "it has aged out, and is told so");

    let server = Home::new().serve(&["--idle-timeout", "2s", "--stall-timeout", "1h"]).await;
    let mut peer = TcpStream::connect(&server.address).await.unwrap();
    assert!(!ask(&mut peer).await.contains("connection: close"));
    assert!(tokio::time::timeout(TIMEOUT, peer.read_to_end(&mut Vec::new())).await.is_ok());
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[tokio::test]
async fn gzip_requests_are_read_and_limited_after_inflating() {
    let server = Home::new().serve(&["--max-request-bytes", "600000"]).await;
    let request = |words: usize| json!({"letters": BOARD, "dictionary": {"words": vec!["triplets"; words]}});
    let mut solver = server.solver().send_compressed(CompressionEncoding::Gzip);
    for words in [1, 50_000] {
        let replies = all(solver.solve(message::<proto::SolveRequest>(request(words))).await).await.unwrap();
        assert_eq!(replies[0].words[0].word, "triplets");
    }
    let too_large = solver.solve(message::<proto::SolveRequest>(request(70_000))).await;
    assert_refused(too_large, Code::OutOfRange, "limit of 600000 bytes");

    let tool = json!({"name": "solve_boggle", "arguments": {"letters": BOARD}});
    let tool = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": tool});
    let cases = [
        ("/v1/solve", "gzip", gzip(&request(500).to_string()), 200, "triplets"),
        ("/mcp", "gzip", gzip(&tool.to_string()), 200, "triplets"),
        ("/v1/solve", "gzip", gzip(&request(70_000).to_string()), 413, "limit of 600000 bytes"),
        ("/v1/solve", "gzip", gzip(&request(500).to_string())[..40].to_vec(), 400, "cannot be read"),
        ("/v1/solve", "br", Vec::new(), 415, "not gzip or identity"),
    ];
    for (path, encoding, body, status, text) in cases {
        let call = http().post(server.url(path)).header("content-encoding", encoding).body(body);
        let call = call
            .header("content-type", "application/json")
            .header("accept", "application/json, text/event-stream");
        let response = call.send().await.unwrap();
        assert_eq!(response.status(), status, "{text}");
        assert!(response.text().await.unwrap().contains(text), "{text}");
    }
}

#[tokio::test]
async fn a_grpc_route_refuses_other_content_types() {
    let server = Home::new().serve(&[]).await;
    for path in ["/tilewalk.v1.SolverService/Solve", "/grpc.health.v1.Health/Check"] {
        let call = http().post(server.url(path)).header("content-type", "application/json").body("{}");
        assert_eq!(call.send().await.unwrap().status(), 415, "{path}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn watches_and_reflection_stay_open_until_shutdown_and_do_not_hold_it() {
    use futures_util::stream;
    use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;

    let mut server = Home::new().serve(&["--shutdown-delay", "0", "--shutdown-timeout", "1h"]).await;
    let (mut health, unknown) =
        (HealthClient::new(server.channel()), HealthCheckRequest { service: "none".into() });
    assert_refused(health.check(unknown.clone()).await, Code::NotFound, "none");
    let mut watch = health.watch(unknown).await.unwrap().into_inner();
    assert_eq!(watch.message().await.unwrap().unwrap().status(), ServingStatus::ServiceUnknown);
    let reflection =
        ServerReflectionClient::new(server.channel()).server_reflection_info(stream::pending()).await;
    let ended = tokio::spawn(async move { watch.message().await.unwrap() });
    assert!(server.solve(json!({"letters": BOARD})).await.is_ok() && !ended.is_finished());

    server.terminate();
    assert!(server.exit_status().await.success());
    assert_eq!(ended.await.unwrap(), None);
    assert!(all(reflection).await.unwrap().is_empty());
}

#[tokio::test]
async fn stream_false_gives_one_object() {
    let server = Home::new().serve(&[]).await;
    let post = async |path: &str, request: &Value| {
        let response = http().post(server.url(path)).body(request.to_string()).send().await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap())
    };
    let request = json!({"letters": "l?to epro st?e nesi"});
    let whole: proto::SolveResponse =
        serde_json::from_str(&post("/v1/solve?stream=false", &request).await.1).unwrap();
    assert!(post("/v1/solve?stream=true", &request).await.1.lines().count() > 1);
    assert_eq!(whole, server.solve(request).await.unwrap());

    let request = json!({"seed": 1, "maximize_score": true, "max_tries": 200});
    let (_, lines) = post("/v1/generate-board", &request).await;
    assert!(lines.lines().count() > 1);
    assert_eq!(
        post("/v1/generate-board?stream=False", &request).await.1.trim(),
        lines.lines().last().unwrap()
    );

    let (status, none) = post("/v1/solve?stream=false", &json!({"letters": "zzzz"})).await;
    assert_eq!((status, serde_json::from_str::<Value>(&none).unwrap()["words"].take()), (200, json!([])));
    let late_fault = json!({"letters": ([vec!["abcdefghijklmnop"; 9000], vec!["abcde"]].concat())});
    assert_eq!(post("/v1/score-boards?stream=false", &late_fault).await.0, 400);
    assert_eq!(post("/v1/solve?stream=no", &json!({"letters": BOARD})).await.0, 400);
}
