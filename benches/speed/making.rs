//! How long a year of each daily puzzle takes to make, on one core.

use std::time::Instant;

use tilewalk::{Board, Constraints, Dictionary, Game};

use crate::{header, span};

const DAYS: usize = 365;
const TARGET_SECONDS: f64 = 30.0;

pub async fn run() {
    header(&["Daily", "Dictionary", "A year", "Slowest day", "Days with a warning"]);
    for (name, board, constraints) in dailies() {
        for dictionary in ["english-common", "english"] {
            let game =
                Game::new(&Board::built_in(board).unwrap(), &Dictionary::built_in(dictionary).unwrap());
            let mut season = game.season(&constraints, 1);
            let (mut year, mut slowest, mut warned) = (0.0, 0.0_f64, 0);
            for _ in 0..DAYS {
                let started = Instant::now();
                warned += usize::from(!season.next().unwrap().unwrap().warnings.is_empty());
                let seconds = started.elapsed().as_secs_f64();
                (year, slowest) = (year + seconds, slowest.max(seconds));
            }
            let verdict = if year < TARGET_SECONDS { "" } else { ", past the target" };
            println!("| {name} | `{dictionary}` | {}{verdict} | {} | {warned} |", span(year), span(slowest));
        }
    }
}

fn dailies() -> impl Iterator<Item = (&'static str, &'static str, Constraints)> {
    let mut hunt = Constraints::default();
    (hunt.min_word_count, hunt.use_every_tile) = (150, true);
    let games = ["bee", "box", "strands", "word-search", "falling"]
        .map(|board| (board, board, Constraints::default()));
    [("4x4 of 150 words or more, every tile used", "classic", hunt)].into_iter().chain(games)
}
