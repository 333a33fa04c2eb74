//! Inputs that explode, and the search for the best board.

use std::time::Instant;

use serde_json::json;
use tilewalk::{Board, Dictionary, Game, Verdict};

use crate::common::{Home, all, message, proto};
use crate::{best_of, header, span};

pub fn explosive() {
    header(&["Input", "Time", "Answer"]);
    let row =
        |name: &str, (seconds, answer): (f64, String)| println!("| {name} | {} | {answer} |", span(seconds));
    let solve = |game: Game, letters: &str| {
        let puzzle = game.puzzle(letters).unwrap();
        best_of(1, || format!("{} words", game.solve(&puzzle).unwrap().totals().word_count))
    };
    let a_words = |lengths: std::ops::RangeInclusive<usize>| {
        Dictionary::from_words(lengths.map(|length| "a".repeat(length))).unwrap()
    };
    let english = Dictionary::english();

    row(
        "4x4 of `a`, with words of 3 to 25 `a`s",
        solve(Game::any_rectangle(&a_words(3..=25)), &"a".repeat(16)),
    );
    let complete = Board::from_successors(vec![0..25; 25]).unwrap();
    row("25 cells that all touch", solve(Game::new(&complete, &english), "ligdrmanesietildsracsepes"));
    row("4x4 of wildcards", solve(Game::any_rectangle(&english), &"?".repeat(16)));
    let mutilated = Board::from_yaml("grid: {rows: 6, columns: 6, neighbors: rook, mask: [.xxxxx, xxxxxx, xxxxxx, xxxxxx, xxxxxx, xxxxx.]}").unwrap();
    row(
        "6x6 rook's grid of `a`, less two opposite corners, and a word of 34",
        solve(Game::new(&mutilated, &a_words(34..=34)), &"a".repeat(34)),
    );
    let game = Game::any_rectangle(&english);
    let all_a = game.puzzle(&"a".repeat(25)).unwrap();
    row(
        "Every path of ten `a`s on a 5x5 of `a`",
        best_of(1, || format!("{} paths", game.paths(&all_a, &"a".repeat(10)).unwrap().count())),
    );
    let dice = Board::from_yaml(&format!(
        "grid: {{rows: 4, columns: 4}}\ndice: [{}\"b c\"]",
        "\"a aa\", ".repeat(15)
    ))
    .unwrap();
    let check =
        || Game::new(&dice, &english).dice_checker().unwrap().check(&("a".repeat(22) + "bc")).unwrap();
    row(
        "22 `a`s and `bc`, from 15 dice of `a aa` and one of `b c`",
        best_of(1, || matches!(check(), Verdict::No(_)).then_some("no").unwrap().to_owned()),
    );
}

/// The records are for the ENABLE2K list. With another, only the scores found mean anything.
pub async fn generate(list: &str) {
    header(&["Board", "Record", "Seeds 1 to 10 that reach it", "Lowest, highest", "Time for one"]);
    let server = Home::new().serve(&["--dict", list]).await;
    for (board, record) in [("3x3", 545), ("3x4", 1651), ("4x4", 3625), ("5x5", 10_406)] {
        let (started, mut scores) = (Instant::now(), Vec::new());
        for seed in 1..=10 {
            let request =
                json!({"board": {"name": board}, "seed": seed, "maximizeScore": true, "ignoreDice": true});
            scores.push(
                all(server.solver().generate_board(message::<proto::GenerateBoardRequest>(request)).await)
                    .await
                    .unwrap()
                    .last()
                    .unwrap()
                    .score,
            );
        }
        scores.sort_unstable();
        let reached = scores.iter().filter(|&&score| score >= record).count();
        println!(
            "| {board} | {record} | {reached} | {}, {} | {} |",
            scores[0],
            scores[9],
            span(started.elapsed().as_secs_f64() / 10.0)
        );
    }
}
