//! The sets of words that meet a board's goal.

use std::collections::HashSet;

use super::Game;
use crate::budget::Meter;
use crate::error::{Reason, count, quote};
use crate::goal::GoalSearch;
use crate::{Error, Goal, PlacedWord, Puzzle, Result, WordStatus};

/// Which solutions are wanted. The default is all those that have the fewest words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolutionFilter {
    /// The most words in a solution. `None`: only those with the fewest.
    pub max_words: Option<usize>,
    /// Words that every solution has, such as those that a player has found.
    pub include_words: Vec<String>,
}

/// Words that meet a board's [`Goal`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A chain's in order of play, and a cover's in alphabetical order.
    pub words: Vec<PlacedWord>,
}

/// A puzzle's solutions, found as they are asked for. It ends after an error.
#[derive(Debug)]
pub struct Solutions<'a> {
    search: Option<GoalSearch>,
    meter: Meter<'a>,
}

impl Game {
    /// The chains or covers that meet the board's goal, fewest words first, in the same order on every
    /// machine. Each comes once, however many ways its words can lie. If none comes, there is none.
    ///
    /// ```
    /// use tilewalk::{Board, Dictionary, Game, SolutionFilter};
    ///
    /// let game = Game::new(&Board::built_in("box")?, &Dictionary::from_words(["growly", "beholding"])?);
    /// let puzzle = game.puzzle("gwhoeirlnbyd")?;
    /// let chain = game.find_solutions(&puzzle, &SolutionFilter::default())?.next().unwrap()?;
    /// assert!(chain.words.iter().map(|placed| &placed.word).eq(["beholding", "growly"]));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board has no goal, an included word cannot be played, or the budget runs out.
    pub fn find_solutions(&self, puzzle: &Puzzle, filter: &SolutionFilter) -> Result<Solutions<'_>> {
        Ok(Solutions { search: Some(self.goal_search(puzzle, filter)?), meter: self.meter() })
    }

    /// [`Self::find_solutions`], to be driven under any budget.
    pub(crate) fn goal_search(&self, puzzle: &Puzzle, filter: &SolutionFilter) -> Result<GoalSearch> {
        let (goal, puzzle) = (puzzle.goal()?, puzzle.folded(self.dictionary.folding()));
        let included = self.playable_keys(&puzzle, &filter.include_words)?;
        let (words, is_included) = (self.solve(&puzzle)?, |word: &str| included.contains(word));
        GoalSearch::new(&puzzle, goal, words, is_included, filter.max_words, &mut self.meter())
    }

    fn playable_keys(&self, puzzle: &Puzzle, words: &[String]) -> Result<HashSet<String>> {
        self.limits.check_words("include_words", words, &mut self.meter())?;
        let checked = if words.is_empty() { Vec::new() } else { self.check_words(Some(puzzle), words)? };
        let keys = checked.into_iter().enumerate().map(|(index, checked)| {
            let fault = match checked.status {
                WordStatus::TooShort => format!("has fewer than {}", count(puzzle.min_length, "letter")),
                WordStatus::NotOnBoard => "has no path on the board".to_owned(),
                WordStatus::NotAWord => "is not in the dictionary".to_owned(),
                _ => return Ok(checked.key),
            };
            let error =
                Error::precondition(format!("{} {fault}, so no solution has it", quote(&words[index])));
            Err(error.because(Reason::Unsatisfiable).in_field(format_args!("include_words[{index}]")))
        });
        keys.collect()
    }
}

impl Puzzle {
    pub(crate) fn goal(&self) -> Result<Goal> {
        self.board.goal().ok_or_else(|| {
            let message =
                "it has no goal, so each word stands alone; name a board whose goal is a chain or a cover";
            Error::precondition(message).in_field("board")
        })
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        let solution = self.search.as_mut()?.next(&mut self.meter).transpose()?.map(|words| {
            let words =
                words.into_iter().map(|(found, path)| PlacedWord { word: found.word().to_owned(), path });
            Solution { words: words.collect() }
        });
        self.search.take_if(|_| solution.is_err());
        Some(solution)
    }
}
