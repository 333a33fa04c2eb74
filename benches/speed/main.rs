//! Every figure in `docs/performance.md`, as rows of its tables.
//!
//! `cargo bench` runs all the parts. Names after `--` pick some: kernels, service, footprint,
//! explosive, generate, making, goals, clearing, moves. `WORDS` and `GERMAN` name word lists.

#![allow(clippy::print_stdout, reason = "the output is the point")]

mod backtracking;
mod baseline;
mod clearing;
#[path = "../../tests/common/mod.rs"]
mod common;
mod footprint;
mod goals;
mod hard;
mod kernels;
mod making;
mod moves;
mod service;
mod trie;

use std::time::Instant;

use tilewalk::{Board, Dictionary, Game, Puzzle};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let parts: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    let list = std::fs::canonicalize(std::env::var("WORDS").unwrap_or_else(|_| "dicts/yawl.txt".to_owned()))
        .unwrap();
    let (dictionary, list) = (read(&list), list.to_str().unwrap());

    if wants("kernels") {
        kernels::run(&dictionary, std::env::var("GERMAN").ok().map(read).as_ref());
    }
    if wants("service") {
        service::run(&dictionary, list).await;
    }
    if wants("footprint") {
        footprint::run().await;
    }
    if wants("explosive") {
        hard::explosive();
    }
    if wants("generate") {
        hard::generate(list).await;
    }
    if wants("making") {
        making::run().await;
    }
    if wants("goals") {
        goals::run();
    }
    if wants("moves") {
        moves::run(&dictionary);
    }
    if wants("clearing") {
        clearing::run();
    }
}

fn read(path: impl AsRef<std::path::Path>) -> Dictionary {
    Dictionary::from_reader(std::fs::File::open(path).unwrap()).unwrap()
}

/// The seconds of the fastest run, and its result.
fn best_of<T>(runs: usize, mut run: impl FnMut() -> T) -> (f64, T) {
    let timed = (0..runs).map(|_| {
        let started = Instant::now();
        let result = run();
        (started.elapsed().as_secs_f64(), result)
    });
    timed.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

fn span(seconds: f64) -> String {
    let (scale, unit) =
        [(1.0, "s"), (1e-3, "ms")].into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-6, "µs"));
    format!("{:.*} {unit}", usize::from(seconds / scale < 100.0), seconds / scale)
}

fn rolls(board: &Board, count: u64) -> Vec<Puzzle> {
    let game = Game::new(board, &Dictionary::english());
    (0..count).map(|seed| game.roll(seed).unwrap()).collect()
}

/// As a program would send it: a letter a cell, with `q` for Qu.
fn typed(puzzle: &Puzzle) -> String {
    puzzle.tiles().filter_map(|tile| tile.chars().next()).collect()
}

fn header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
