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
mod moves;
mod properties;
mod ranks;
mod reference;
mod rounds;
mod shipped_lists;
mod straight;
mod strategies;
mod survey;
mod tables;
mod typed;
mod whole_job;

use tilewalk::{Board, Dictionary, DictionaryBuilder, FoundWords, Game};

fn solve(board: &str, letters: &str, words: &[&str]) -> FoundWords {
    let game = Game::new(&Board::built_in(board).unwrap(), &Dictionary::from_words(words).unwrap());
    game.solve(&game.puzzle(letters).unwrap()).unwrap()
}

/// Solves letters on the rectangle that they form.
fn solve_rectangle(dictionary: &Dictionary, letters: &str) -> FoundWords {
    let game = Game::any_rectangle(dictionary);
    game.solve(&game.puzzle(letters).unwrap()).unwrap()
}

/// A game for questions that no word list bears on.
fn wordless(board: &Board) -> Game {
    Game::new(board, &DictionaryBuilder::new().build().unwrap())
}

fn scores(solution: &FoundWords) -> Vec<(&str, i32)> {
    solution.words().map(|found| (found.word(), found.score())).collect()
}
