//! The real program, as its callers and operators meet it.

#[path = "../common/mod.rs"]
mod common;

mod access;
mod boards;
mod calls;
mod command_line;
mod errors;
mod frontends;
mod games;
mod in_process;
mod languages;
mod lifecycle;
mod memory;
mod openapi;
mod overload;
mod protocols;
mod reloading;
mod schemas;
mod word_lists;

use common::{Server, proto};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tonic::{Code, Status};

const BOARD: &str = "lnto epro stie nesi";

/// A search that cannot end: a path through a chessboard that lacks two opposite corners.
fn endless() -> Value {
    let mask: Vec<&str> = [".xxxxxxx"].into_iter().chain(["xxxxxxxx"; 6]).chain(["xxxxxxx."]).collect();
    let grid = json!({"rows": 8, "columns": 8, "neighbors": "NEIGHBORS_ROOK", "mask": mask});
    json!({"board": {"definition": {"grid": grid}}, "letters": "a".repeat(62), "dictionary": {"words": ["a".repeat(62)]}})
}

/// Thirteen million paths.
fn flood() -> proto::FindPathsRequest {
    common::message(json!({"letters": "a".repeat(25), "word": "a".repeat(10), "limit": 20_000_000}))
}

/// Asks for the [`flood`] over HTTP/1.1, and reads none of it.
async fn unread_flood(server: &Server) -> TcpStream {
    let request = serde_json::to_string(&flood()).unwrap();
    let mut peer = TcpStream::connect(&server.address).await.unwrap();
    let head = format!("POST /v1/find-paths HTTP/1.1\r\nhost: a\r\ncontent-length: {}", request.len());
    peer.write_all(format!("{head}\r\n\r\n{request}").as_bytes()).await.unwrap();
    peer
}

/// The words of a dictionary that are on `cat/sod`.
async fn words_of(server: &Server, dictionary: &str) -> Result<Vec<String>, Code> {
    let solved = server.solve(json!({"letters": "cat/sod", "dictionary": {"name": dictionary}})).await;
    solved
        .map(|solution| solution.words.into_iter().map(|found| found.word).collect())
        .map_err(|status| status.code())
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, Status>, code: Code, cause: &str) {
    let status = outcome.unwrap_err();
    assert!(
        status.code() == code && status.message().contains(cause),
        "expected {code:?} with {cause:?}, and got {status:?}"
    );
}
