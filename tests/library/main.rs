//! The library through its public API alone. It needs no default features, so CI also runs it on Arm.

mod board_files;
mod dice;
mod dictionaries;
mod explosive;
mod games;
mod goals;
mod hunspell;
mod languages;
mod making;
mod properties;
mod ranks;
mod reference;
mod rounds;
mod straight;
mod strategies;
mod typed;
mod whole_job;

use tilewalk::{Board, Dictionary, FoundWords, Puzzle, Solver};

fn solve(board: &str, letters: &str, words: &[&str]) -> FoundWords {
    let puzzle = Puzzle::on(&Board::built_in(board).unwrap(), letters).unwrap();
    Solver::new(&Dictionary::from_words(words).unwrap()).solve(&puzzle).unwrap()
}

fn scores(solution: &FoundWords) -> Vec<(&str, i32)> {
    solution.words().map(|found| (found.word(), found.score())).collect()
}
