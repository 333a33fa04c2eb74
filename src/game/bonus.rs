//! Words that a player may find, and that a puzzle does not ask for.

use super::Game;
use crate::{Dictionary, FoundWords, Puzzle, Query, Result};

impl Game {
    /// [`Self::solve`], and also the words that only `bonus` has. Those are
    /// [marked](crate::FoundWord::is_bonus), and count in no total.
    ///
    /// ```
    /// use tilewalk::{Dictionary, Game};
    ///
    /// let game = Game::any_rectangle(&Dictionary::from_words(["cat"])?);
    /// let solution = game.solve_with_bonus(&game.puzzle("ca/to")?, &Dictionary::from_words(["cat", "coat"])?)?;
    /// assert!(solution.words().map(|found| (found.word(), found.is_bonus())).eq([("cat", false), ("coat", true)]));
    /// assert_eq!(solution.totals().word_count, 1);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::solve`], or if the two dictionaries would read a word of `bonus` differently.
    pub fn solve_with_bonus(&self, puzzle: &Puzzle, bonus: &Dictionary) -> Result<FoundWords> {
        self.query(puzzle, &Query { bonus: Some(bonus), ..Query::default() })
    }
}
