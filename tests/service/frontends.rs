//! JSON, gRPC-Web, reflection and MCP give the answers that gRPC gives.

use prost::Message;
use serde_json::{Value, json};
use tonic_reflection::pb::v1::server_reflection_client::ServerReflectionClient;
use tonic_reflection::pb::v1::server_reflection_request::MessageRequest;
use tonic_reflection::pb::v1::{ServerReflectionRequest, server_reflection_response::MessageResponse};

use crate::BOARD;
use crate::common::{Home, Server, http, message, proto};

async fn post(server: &Server, path: &str, body: String) -> (u16, Vec<Value>) {
    let response = http().post(server.url(path)).body(body).send().await.unwrap();
    (
        response.status().as_u16(),
        response.text().await.unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
    )
}

#[tokio::test]
async fn json_is_a_message_a_line() {
    let server = Home::new().serve(&[]).await;
    let request = json!({"letters": "l?to epro st?e nesi"});
    let (status, lines) = post(&server, "/v1/solve", request.to_string()).await;
    assert!(status == 200 && lines.len() > 1);
    let words: Vec<_> =
        lines.into_iter().flat_map(|line| message::<proto::SolveResponse>(line).words).collect();
    assert_eq!(words, server.solve(request).await.unwrap().words);
    let (_, loose) = post(
        &server,
        "/v1/solve",
        json!({"letters": BOARD, "tiles": null, "order": null, "limit": 2.0}).to_string(),
    )
    .await;
    assert_eq!(loose[0]["words"].as_array().unwrap().len(), 2);
    let (status, board) = server.get("/v1/boards/2x3").await;
    assert_eq!(
        (status, serde_json::from_str::<proto::GetBoardResponse>(&board).unwrap().cells.len()),
        (200, 6)
    );
}

#[tokio::test]
async fn json_errors_have_a_status_and_a_body() {
    let server = Home::new().serve(&["--max-request-bytes", "200000"]).await;
    let cases = [
        ("/v1/solve", json!({"letters": "abcde"}).to_string(), 400, "read 5 tiles"),
        ("/v1/solve", json!({"leters": "abcd"}).to_string(), 400, "unknown field `leters`"),
        ("/v1/solve", json!({"limit": 1.5}).to_string(), 400, "limit: expected a whole number"),
        ("/v1/solve", json!({"board": "big"}).to_string(), 400, "found a string; its fields are \"name\""),
        ("/v1/solve", "{".to_owned(), 400, "not the JSON form"),
        ("/v1/solve", " ".repeat(200_001), 413, "limit of 200000 bytes"),
        ("/v1/find-paths", json!({"board": {"name": "nope"}}).to_string(), 404, "no board is named"),
        ("/v1/list-known-words", json!({"name": "english"}).to_string(), 400, "not a remote dictionary"),
        ("/v1/solve?limit=1", json!({"letters": BOARD}).to_string(), 400, "limit: the only query parameter"),
        ("/v1/check-words?Stream=false", "{}".to_owned(), 400, "Stream: the only query parameter"),
        ("/v1/boards", String::new(), 405, "listings are GET"),
        ("/v2", String::new(), 404, "nothing at"),
    ];
    for (path, body, expected, cause) in cases {
        let (status, lines) = post(&server, path, body).await;
        assert!(
            status == expected && lines[0]["error"]["message"].as_str().unwrap().contains(cause),
            "{status} {lines:?}"
        );
    }
    let letters = [vec!["abcdefghijklmnop"; 9000], vec!["abcde"]].concat();
    let (status, lines) = post(&server, "/v1/score-boards", json!({"letters": letters}).to_string()).await;
    assert!(
        status == 200
            && lines[0]["scores"].is_array()
            && lines.last().unwrap()["error"]["status"] == "INVALID_ARGUMENT"
    );
}

#[tokio::test]
async fn grpc_web_carries_the_message_and_its_status() {
    let server = Home::new().serve(&[]).await;
    let request = message::<proto::SolveRequest>(json!({"letters": BOARD})).encode_to_vec();
    let call = http()
        .post(server.url("/tilewalk.v1.SolverService/Solve"))
        .header("content-type", "application/grpc-web+proto");
    let reply = call
        .body([&[0, 0, 0, 0, request.len() as u8], &request[..]].concat())
        .send()
        .await
        .unwrap()
        .bytes()
        .await
        .unwrap();
    let (message, trailers) =
        reply[5..].split_at(u32::from_be_bytes(reply[1..5].try_into().unwrap()) as usize);
    assert_eq!(
        proto::SolveResponse::decode(message).unwrap(),
        server.solve(json!({"letters": BOARD})).await.unwrap()
    );
    assert!(trailers.ends_with(b"grpc-status:0\r\n"));
}

#[tokio::test]
async fn a_malformed_grpc_request_is_the_callers_fault_and_is_counted() {
    let server = Home::new().serve(&["--max-request-bytes", "100"]).await;
    let empty: &[u8] = &[0; 5];
    let cases: [(&[u8], _, _); 7] = [
        (&[], None, "3"),
        (&[0, 0, 0, 0, 9, 1], None, "3"),
        (&[0; 10], None, "3"),
        (&[0, 0, 0, 1, 0], None, "11"),
        (empty, Some(("grpc-timeout", "5s")), "3"),
        (empty, Some(("grpc-encoding", "snappy")), "12"),
        (empty, Some(("grpc-timeout", "0n")), "4"),
    ];
    for (body, header, code) in cases {
        let call = http().post(server.url("/tilewalk.v1.CatalogService/ListBoards")).body(body);
        let headers = [("content-type", "application/grpc-web+proto")].into_iter().chain(header);
        let reply = headers.fold(call, |call, (name, value)| call.header(name, value)).send().await.unwrap();
        assert_eq!(reply.headers()["grpc-status"], code, "{body:?} with {header:?}");
    }
    assert_eq!(server.metric("tilewalk_calls_total").await, cases.len() as f64);
}

#[tokio::test]
async fn reflection_lists_the_services() {
    let server = Home::new().serve(&[]).await;
    let request = ServerReflectionRequest {
        host: String::new(),
        message_request: Some(MessageRequest::ListServices(String::new())),
    };
    let mut replies = ServerReflectionClient::new(server.channel())
        .server_reflection_info(futures_util::stream::iter([request]))
        .await
        .unwrap()
        .into_inner();
    let Some(MessageResponse::ListServicesResponse(listing)) =
        replies.message().await.unwrap().unwrap().message_response
    else {
        panic!("no listing")
    };
    for name in ["tilewalk.v1.SolverService", "tilewalk.v1.CatalogService", "grpc.health.v1.Health"] {
        assert!(listing.service.iter().any(|service| service.name == name), "{name}");
    }
}

async fn mcp(server: &Server, method: &str, params: Value) -> Value {
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let request = http().post(server.url("/mcp")).header("content-type", "application/json");
    let reply = request.header("accept", "application/json, text/event-stream").body(body.to_string()).send();
    serde_json::from_str::<Value>(&reply.await.unwrap().text().await.unwrap()).unwrap()["result"].take()
}

#[tokio::test]
async fn mcp_offers_no_version_that_needs_batches_and_has_a_tool_for_each_solver_call() {
    let server = Home::new().serve(&[]).await;
    for (asked, given) in [("2025-03-26", "2025-11-25"), ("2025-06-18", "2025-06-18")] {
        let hello = json!({"protocolVersion": asked, "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}});
        assert_eq!(mcp(&server, "initialize", hello).await["protocolVersion"], given);
    }
    let calls = tilewalk::api::METHODS.iter().filter(|method| method.service.ends_with("SolverService"));
    let tools = mcp(&server, "tools/list", json!({})).await;
    assert_eq!(tools["tools"].as_array().unwrap().len(), calls.count() + 1, "and list_boards");
}

#[tokio::test]
async fn mcp_tools_take_each_others_letters() {
    let server = Home::new().serve(&[]).await;
    let call = async |name: &str, arguments: Value| {
        mcp(&server, "tools/call", json!({"name": name, "arguments": arguments})).await
    };
    let own = json!({"word": "KIZ", "dictionary": {"words": ["kız"], "language": "tr"}});
    let placements = call("is_boggleable", own).await["structuredContent"]["placements"].take();
    assert_eq!(placements[1]["face"], "ı", "the dice are the dictionary's");
    for (seed, board) in (0..).zip(["classic", "super-big", "hunt", "donut", "bee"].repeat(6)) {
        let made =
            call("generate_board", json!({"board": board, "seed": seed})).await["structuredContent"].take();
        let solved = call("solve_boggle", json!({"board": board, "letters": made["letters"]})).await["structuredContent"].take();
        assert!(
            made["score"].is_number()
                && (&solved["letters"], &solved["score"]) == (&made["letters"], &made["score"]),
            "{made} {solved}"
        );
        assert_eq!(solved["truncated"], made["word_count"].as_i64() > Some(100));
    }
    let faults = [
        (json!({"letters": "abcde"}), "letters: read 5"),
        (json!({"size": "big"}), "size: use a whole number"),
        (json!({"leters": BOARD}), "`leters`"),
        (json!({"letters": BOARD, "dictionary": {"words": []}}), "neither a name nor words"),
        (
            json!({"letters": BOARD, "bonus_dictionary": {"name": "", "words": []}}),
            "neither a name nor words",
        ),
    ];
    for (arguments, cause) in faults {
        let result = call("solve_boggle", arguments).await;
        assert!(result["isError"] == true && result["content"].to_string().contains(cause), "{result}");
    }
    assert_eq!(call("solve_boggle", json!({"letters": null, "size": 4.0})).await["isError"], false);
}
