//! The proof that the legal calls which cost the most memory keep a replica within its pod.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::future::{join_all, try_join_all};
use h2::client::{ResponseFuture, SendRequest};
use prost::Message;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpStream;

use crate::common::{message, proto};
use crate::process::free_addresses;
use crate::replica::Replica;
use crate::{Result, ensure};

/// 80% of the limit in the shipped manifests.
const MOST_MEGABYTES: f64 = 819.0;

/// Many calls of one kind, made at once.
struct Burst {
    name: &'static str,
    path: String,
    body: Bytes,
    connections: usize,
    /// `None` for one call that is read to its end, or else how many are left unread.
    unread_calls: Option<usize>,
}

pub async fn prove(program: &Path, seconds: u64, only: Option<&str>) -> Result {
    let (home, [address]) = (TempDir::new()?, free_addresses()?);
    let mut command = Command::new(program);
    command
        .env("TILEWALK_THREADS", "2")
        .env("TILEWALK_MEMORY_BUDGET", (((1 << 30) / 5 * 2) as u64).to_string());
    let replica = Replica::start(command, home.path(), address).await?;
    let mut bursts = bursts();
    bursts.retain(|burst| only.is_none_or(|part| burst.name.contains(part)));
    ensure!(!bursts.is_empty(), "no kind of call has that in its name");

    println!("{:<44} calls  answered  peak MB  slowest probe ms", "");
    let rounds =
        bursts.chunks(1).map(|one| (one[0].name, one)).chain([("all of these at once", &bursts[..])]);
    let mut highest: f64 = 0.0;
    for (name, bursts) in rounds {
        replica.process.take_peak_megabytes()?;
        // At once, each kind gets a share of the connections that the server allows.
        let share = 960 / bursts.len();
        let calling = try_join_all(bursts.iter().map(|burst| burst.run(address, share, seconds)));
        let mut slowest = Duration::ZERO;
        let counts = tokio::select! {
            counts = calling => counts?,
            error = probe(&replica, &mut slowest) => return error,
        };
        let (calls, answered) = counts.iter().fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
        let peak = replica.process.take_peak_megabytes()?;
        println!("{name:<44} {calls:>5} {answered:>9} {peak:>8.0} {:>17}", slowest.as_millis());
        highest = highest.max(peak);
        replica.wait_until_idle().await?;
    }
    ensure!(highest < MOST_MEGABYTES, "the replica reached {highest:.0} MB");
    Ok(())
}

/// Goes on until a probe fails.
async fn probe(replica: &Replica, slowest: &mut Duration) -> Result {
    loop {
        let asked = Instant::now();
        replica.get("/livez").await?;
        *slowest = asked.elapsed().max(*slowest);
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

fn bursts() -> Vec<Burst> {
    let mut state = 1_u64;
    let mut letters = |count: usize| -> String {
        const COMMON: &[u8] = b"eeeeaaaiioottnnssrrlldcupmghbyfvkw";
        let mut letter = || {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            char::from(COMMON[(state >> 33) as usize % COMMON.len()])
        };
        (0..count).map(|_| letter()).collect()
    };
    let million = letters(1 << 20);
    let wild = million.replace('w', "?");
    let choices: Vec<_> = (0..640_000).map(|_| format!("{}|{}", letters(2), letters(2))).collect();
    let face = |_| json!({"faces": [(0..256).map(|_| letters(3)).collect::<Vec<_>>().join("|")]});
    let dice = json!({"grid": {"rows": 4, "columns": 4}, "dice": (0..3900).map(face).collect::<Vec<_>>()});
    let long_words: Vec<_> = (0..32_000).map(|_| letters(128)).collect();
    let short_words: Vec<_> = (0..460_000).map(|_| letters(7)).collect();
    let laid_words: Vec<_> = (0..4000).map(|_| letters(8)).collect();
    let rows = json!({"rows": 100, "columns": 100, "straight": true, "steps": [{"right": 1}]});
    let wild_rows = json!({"definition": {"grid": rows, "dice": [{"faces": ["?"]}]}});
    let torus = json!({"definition": {"grid": {"rows": 1024, "columns": 1024, "wrap": true}}});
    let with_words = |words: &[String]| json!({"letters": "abcd", "dictionary": {"words": words}});
    let tool = |name: &str, arguments: Value| json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}});

    let solve = |name, request| Burst::grpc::<proto::SolveRequest>(name, "SolverService/Solve", request);
    let dice_check = |name, request| {
        Burst::grpc::<proto::CheckBoggleableRequest>(name, "SolverService/CheckBoggleable", request)
    };
    let paths =
        |name, request| Burst::grpc::<proto::FindPathsRequest>(name, "SolverService/FindPaths", request);
    let generate = |name, request| {
        Burst::grpc::<proto::GenerateBoardRequest>(name, "SolverService/GenerateBoard", request)
    };
    let unread = |burst| Burst { unread_calls: Some(200), connections: 200, ..burst };
    vec![
        solve("Solve, a million cells", json!({"letters": million})),
        solve("Solve, a million cells that wrap", json!({"letters": million, "board": torus})),
        solve("Solve, a million cells with wildcards", json!({"letters": wild})),
        solve("Solve, 640,000 either-or tiles", json!({"letters": choices.join(" ")})),
        solve("Solve, a list of 32,000 long words", with_words(&long_words)),
        solve("Solve, a list of 460,000 words", with_words(&short_words)),
        solve(
            "Solve, a million cells with no edges",
            json!({"board": {"definition": {"cells": vec![json!({}); 1 << 20]}}}),
        ),
        generate(
            "GenerateBoard, 4,000 words on wildcards",
            json!({"board": wild_rows, "include_words": laid_words}),
        ),
        paths("FindPaths, a million cells", json!({"letters": million, "word": "strength"})),
        dice_check(
            "CheckBoggleable, 1024x1024",
            json!({"board": {"name": "1024x1024"}, "dictionary": {"name": "english"}}),
        ),
        dice_check(
            "CheckBoggleable, 3,900 dice of 256 texts",
            json!({"board": {"definition": dice}, "words": ["cat"]}),
        ),
        Burst::json(
            "JSON, 4 MB of the wrong type",
            "/v1/check-words",
            json!({"words": vec![json!({"a": 0}); 500_000]}),
        ),
        Burst::json(
            "JSON, every path as one object",
            "/v1/find-paths?stream=false",
            json!({"letters": "a".repeat(25), "word": "a".repeat(10), "limit": 20_000_000}),
        ),
        Burst::json(
            "MCP, 640,000 either-or tiles",
            "/mcp",
            tool("solve_boggle", json!({"letters": choices.join(" ")})),
        ),
        Burst::json(
            "MCP, 40,000 objects",
            "/mcp",
            tool("check_words", json!({"words": vec![json!({"a": 0}); 40_000]})),
        ),
        Burst { connections: 960, ..solve("4 MB on each of 960 connections", with_words(&long_words)) },
        unread(solve("Solve, 4x4, never read", json!({"letters": "pers latg sine ters"}))),
        unread(Burst::grpc::<proto::GetBoardRequest>(
            "GetBoard, 100x100, never read",
            "CatalogService/GetBoard",
            json!({"name": "100x100"}),
        )),
    ]
}

impl Burst {
    fn grpc<M: Message + serde::de::DeserializeOwned>(
        name: &'static str,
        method: &str,
        request: Value,
    ) -> Self {
        let request = message::<M>(request).encode_to_vec();
        let body = [&[0], &(request.len() as u32).to_be_bytes()[..], &request].concat();
        Self {
            name,
            path: format!("/tilewalk.v1.{method}"),
            body: body.into(),
            connections: 40,
            unread_calls: None,
        }
    }

    fn json(name: &'static str, path: &str, request: Value) -> Self {
        Self {
            name,
            path: path.to_owned(),
            body: request.to_string().into(),
            connections: 40,
            unread_calls: None,
        }
    }

    /// How many calls were made, and how many of them got a result.
    async fn run(
        &self,
        address: SocketAddr,
        most_connections: usize,
        seconds: u64,
    ) -> Result<(usize, usize)> {
        let mut builder = h2::client::Builder::new();
        if self.unread_calls.is_some() {
            // So that the replies stay with the server.
            builder.initial_window_size(1 << 10).initial_connection_window_size(1 << 24);
        }
        let on_one_connection = async |_| {
            let (mut client, connection) = builder.handshake(TcpStream::connect(address).await?).await?;
            let calling = async {
                let mut calls = Vec::new();
                for _ in 0..self.unread_calls.unwrap_or(1) {
                    calls.push(self.send(&mut client, seconds)?);
                }
                let is_read = self.unread_calls.is_none();
                Ok(join_all(calls.into_iter().map(|call| is_answered(call, is_read, seconds))).await)
            };
            let outcomes: Result<Vec<bool>> = tokio::select! {
                outcomes = calling => outcomes,
                ended = connection => Err(format!("{}: the connection ended: {ended:?}", self.name).into()),
            };
            outcomes
        };
        let outcomes =
            try_join_all((0..self.connections.min(most_connections)).map(on_one_connection)).await?.concat();
        Ok((outcomes.len(), outcomes.iter().filter(|&&is_answered| is_answered).count()))
    }

    fn send(&self, client: &mut SendRequest<Bytes>, seconds: u64) -> Result<ResponseFuture> {
        let is_grpc = self.path.starts_with("/tilewalk");
        let request = hyper::Request::post(format!("http://localhost{}", self.path))
            .header("content-type", if is_grpc { "application/grpc" } else { "application/json" })
            .header("accept", "application/json, text/event-stream")
            .header("grpc-timeout", format!("{seconds}S"));
        let (response, mut upload) = client.send_request(request.body(())?, false)?;
        upload.send_data(self.body.clone(), true)?;
        Ok(response)
    }
}

/// Whether a result began to come. One that is not read is held open for `seconds`.
async fn is_answered(call: ResponseFuture, is_read: bool, seconds: u64) -> bool {
    let Ok(response) = call.await else { return false };
    let is_answered = response.status() == 200 && !response.headers().contains_key("grpc-status");
    let mut body = response.into_body();
    if !is_read {
        tokio::time::sleep(Duration::from_secs(seconds)).await;
    }
    while is_read && let Some(Ok(data)) = body.data().await {
        drop(body.flow_control().release_capacity(data.len()));
    }
    is_answered
}
