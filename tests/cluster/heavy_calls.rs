//! The calls that cost a server the most memory.

use serde_json::{Value, json};

use crate::burst::{Burst, Reading};
use crate::common::proto;

pub fn bursts() -> Vec<Burst> {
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
    let cover = json!({"definition": {"grid": {"rows": 1024, "columns": 1024}, "goal": "GOAL_COVER"}});
    let players = vec![json!({"plays": [{"word": "tea"}]}); 10_000];
    let flood = json!({"letters": "a".repeat(25), "word": "a".repeat(10), "limit": 20_000_000});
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
    let unread = |burst| Burst { reading: Reading::NoStreams(256), connections: 960, ..burst };
    vec![
        solve("Solve, a million cells", json!({"letters": million})),
        solve("Solve, a million cells that wrap", json!({"letters": million, "board": torus})),
        solve("Solve, a million cells with wildcards", json!({"letters": wild})),
        solve("Solve, 640,000 either-or tiles", json!({"letters": choices.join(" ")})),
        solve("Solve, a list of 32,000 long words", with_words(&long_words)),
        solve("Solve, a list of 460,000 words", with_words(&short_words)),
        solve(
            "Solve, a million cells with no edges",
            json!({"letters": million, "board": {"definition": {"cells": vec![json!({}); 1 << 20]}}}),
        ),
        Burst::grpc::<proto::SolveBoardsRequest>(
            "SolveBoards, 4x4 of wildcards",
            "SolverService/SolveBoards",
            json!({"letters": vec!["?".repeat(16); 200_000]}),
        ),
        Burst::grpc::<proto::ScoreBoardsRequest>(
            "ScoreBoards, three of a million cells",
            "SolverService/ScoreBoards",
            json!({"letters": [million, million, million]}),
        ),
        Burst::grpc::<proto::FindBestMovesRequest>(
            "FindBestMoves, 700x700",
            "SolverService/FindBestMoves",
            json!({"letters": million[..700 * 700], "swaps": 3, "limit": 1000}),
        ),
        Burst::grpc::<proto::FindSolutionsRequest>(
            "FindSolutions, a million cells",
            "SolverService/FindSolutions",
            json!({"letters": million, "board": cover}),
        ),
        Burst::grpc::<proto::CheckRoundRequest>(
            "CheckRound, 10,000 players",
            "SolverService/CheckRound",
            json!({"letters": million, "board": cover, "players": players}),
        ),
        Burst::grpc::<proto::CheckWordsRequest>(
            "CheckWords, a million cells",
            "SolverService/CheckWords",
            json!({"letters": million, "words": short_words[..10_000]}),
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
        Burst::json("JSON, every path as one object", "/v1/find-paths?stream=false", flood.clone()),
        Burst {
            connections: 960,
            reading: Reading::NoSocket,
            ..Burst::json("JSON, every path, never read", "/v1/find-paths", flood)
        },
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
        Burst { connections: 960, ..solve("4 MB on every connection", with_words(&long_words)) },
        unread(solve("Solve, 4x4, never read", json!({"letters": "pers latg sine ters"}))),
        unread(Burst::grpc::<proto::GetBoardRequest>(
            "GetBoard, 100x100, never read",
            "CatalogService/GetBoard",
            json!({"name": "100x100"}),
        )),
    ]
}
