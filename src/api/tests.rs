//! Every call keeps to its budget of steps, on games that are built to explode.
//!
//! A loop that no meter sees makes this run on for ever, and one that charges in large lumps passes
//! the bound on steps.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::*;
use crate::loader::{File, Loader, Scope};
use crate::random::Random;
use crate::{Budget, Dictionary, Result};

const STEPS: u64 = 50_000;

fn engine() -> Engine {
    let catalog = Catalog::with_default("few", Dictionary::from_words(["aaa", "abab"]).unwrap());
    Engine::new(catalog, Settings::default(), || 0)
}

fn start(engine: &Engine, method: &str, request: &Value, budget: &Budget) -> Result<Call> {
    engine.start(method, &Input::json(request.to_string()), budget)
}

/// Drives the call until it ends or has used its steps. Returns whether it ran out.
fn runs_out(engine: &Engine, method: &str, request: &Value) -> bool {
    let turn = Turn { budget: Budget::unlimited().with_steps(STEPS), threads: 1 };
    let outcome = start(engine, method, request, &turn.budget)
        .and_then(|mut call| (0..20).try_for_each(|_| call.step(&turn).map(drop)));
    let spent = turn.budget.steps_spent();
    assert!(spent < 20 * STEPS, "{method} took {spent} steps on {request}");
    outcome.is_err_and(|error| error.is_out_of_steps())
}

fn text(random: &mut Random, letters: usize) -> String {
    let b_in = *random.pick(&[2, 20, 1000]);
    (0..letters).map(|_| if random.below(b_in) == 0 { 'b' } else { 'a' }).collect()
}

/// A board of few letters and many choices, its tiles, and words about as long as it has cells.
fn random_game(random: &mut Random) -> (Value, Vec<&'static str>, Vec<String>) {
    let (rows, columns) = *random.pick(&[(1, 44), (1, 80), (7, 7), (6, 9), (5, 5)]);
    let faces = ["a", "a", "a", "?", "a|b", "aa", "a|aa", "b"];
    let mut some = |count| Vec::from_iter((0..count).map(|_| *random.pick(&faces)));
    let (dice, tiles) = ([1, 3, 4].map(|count| json!({"faces": some(count)})), some(rows * columns));
    let grid = json!({
        "rows": rows, "columns": columns, "neighbors": random.below(4), "wrap": random.below(4) == 0,
        "straight": random.below(8) == 0,
    });
    let definition = json!({
        "grid": grid, "dice": dice, "reuseTiles": random.below(8) == 0,
        "requiredCells": Vec::from_iter((0..random.below(3)).map(|_| random.below(rows * columns))),
    });
    let words = (0..3).map(|_| rows * columns - random.below(rows * columns / 2)).collect::<Vec<_>>();
    (
        json!({"definition": definition}),
        tiles,
        words.into_iter().map(|letters| text(random, letters)).collect(),
    )
}

#[test]
fn every_call_keeps_to_its_budget() {
    let (engine, mut random) = (engine(), Random::new(1));
    let mut ran_out = BTreeMap::new();
    for seed in 0..40 {
        let (board, tiles, words) = random_game(&mut random);
        let (dictionary, typed) =
            (json!({"words": words}), tiles.iter().map(|tile| format!("[{tile}]")).collect::<String>());
        macro_rules! try_call {
            ($call:ident, $request:tt) => {
                *ran_out.entry(stringify!($call)).or_insert(0) +=
                    usize::from(runs_out(&engine, stringify!($call), &json!($request)));
            };
        }
        try_call!(Solve, {"board": board, "tiles": tiles, "dictionary": dictionary, "includeStatistics": true});
        try_call!(FindPaths, {"board": board, "tiles": tiles, "word": words[0], "limit": i32::MAX});
        try_call!(CheckBoggleable, {"board": board, "words": words});
        try_call!(ScoreBoards, {"board": board, "letters": [typed], "dictionary": dictionary});
        try_call!(CheckWords, {"board": board, "tiles": tiles, "words": words});
        let mut with_goal = board.clone();
        with_goal["definition"]["goal"] = json!(1 + seed % 2);
        let players = json!([{"plays": Vec::from_iter(words.iter().map(|word| json!({"word": word})))}]);
        try_call!(CheckRound, {"board": with_goal, "tiles": tiles, "dictionary": dictionary, "players": players});
        try_call!(FindSolutions, {"board": with_goal, "tiles": tiles, "dictionary": dictionary});
        try_call!(GenerateBoard, {"board": board, "seed": seed, "includeWords": words[..1 + seed % 2]});
        try_call!(GenerateBoard, {"board": board, "seed": seed, "dictionary": dictionary, "maximizeScore": true});
    }
    assert!(ran_out.values().all(|&times| times >= 2), "{ran_out:?}");
}

#[test]
fn a_word_is_laid_in_few_steps_on_faces_that_all_fit() {
    let engine = engine();
    for columns in [44, 80] {
        let definition =
            json!({"grid": {"rows": 1, "columns": columns}, "dice": [{"faces": ["a", "?", "a|b"]}]});
        let request =
            json!({"board": {"definition": definition}, "includeWords": ["a".repeat(columns)], "seed": 1});
        // Trying each choice of faces would never end.
        let budget = Budget::unlimited().with_steps(3_000_000);
        let mut call = start(&engine, "GenerateBoard", &request, &budget).unwrap();
        assert!(matches!(call.step(&Turn { budget, threads: 1 }), Ok(Step::Reply(_))));
    }
}

#[test]
fn reading_a_large_request_is_metered() {
    let engine = engine();
    let many = |item: Value| vec![item; 50_000];
    let requests = [
        json!({"letters": "a".repeat(250_000)}),
        json!({"tiles": many(json!("a"))}),
        json!({"letters": "aaaa", "dictionary": {"words": many(json!("cat"))}}),
        json!({"letters": "aaaa", "dictionary": {"name": "few", "exclude": many(json!("cat"))}}),
        json!({"board": {"definition": {"cells": many(json!({"to": [0]}))}}}),
        json!({"board": {"definition": {"cells": [{}], "dice": [{"faces": many(json!("a"))[..2000]}]}}}),
    ];
    for (number, request) in requests.into_iter().enumerate() {
        let started = start(&engine, "Solve", &request, &Budget::unlimited().with_steps(STEPS));
        assert!(started.is_err_and(|error| error.is_out_of_steps()), "request {number}");
    }
}

#[test]
fn every_method_of_the_proto_is_in_the_table() {
    let files = ["solver", "catalog"]
        .map(|name| std::fs::read_to_string(format!("proto/tilewalk/v1/{name}.proto")).unwrap());
    let declared = files
        .iter()
        .flat_map(|file| file.lines())
        .filter_map(|line| line.strip_prefix("  rpc ")?.split_once('('));
    let declared = BTreeMap::from_iter(declared.map(|(name, rest)| (name, rest.contains("(stream "))));
    assert_eq!(
        declared,
        METHODS.iter().map(|method| (method.name, method.replies != Replies::One)).collect()
    );
}

#[test]
fn a_dictionary_that_was_not_loaded_is_named_so_that_its_host_can_load_it() {
    let mut loader = Loader::new(Default::default());
    loader.set_files([], [File::from_bytes("pets.txt", "cat"), File::from_bytes("far.yaml", "remote: {}")]);
    let mut start_with = |wanted: &[String], name: &str| {
        let catalog = Catalog::new(loader.load(Scope::All, Scope::Only(wanted)), "pets");
        let request = json!({"letters": "ca/ts", "dictionary": {"name": name}});
        start(&Engine::new(catalog, Settings::default(), || 0), "Solve", &request, &Budget::unlimited())
            .map(drop)
    };
    assert_eq!(start_with(&[], "pets").unwrap_err().unloaded(), Some("pets"));
    assert_eq!(start_with(&[], "pest").unwrap_err().unloaded(), None);
    assert_eq!(start_with(&["pets".into()], "pets"), Ok(()));
    assert!(start_with(&["far".into()], "far").unwrap_err().to_string().contains("needs the server"));
}
