//! What a puzzle's author wants to know.

use std::collections::BTreeMap;

use super::Game;
use crate::{CellUse, FoundWords, Puzzle, Query, Result};

/// Counts of a puzzle's words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// How many words there are of each length in letters.
    pub words_by_length: BTreeMap<usize, usize>,
    /// For each cell, how many words have a path that starts there.
    pub words_starting: Vec<usize>,
    /// For each cell, how many words have a path that visits it.
    pub words_through: Vec<usize>,
}

impl Game {
    /// The words that `query` asks for, each with its best path.
    ///
    /// # Errors
    /// As [`Self::solve`], or if the two dictionaries would read a bonus word differently.
    pub fn query(&self, puzzle: &Puzzle, query: &Query) -> Result<FoundWords> {
        self.solver().query(puzzle, query)
    }

    /// How many of the words in a query's totals can use each cell. This visits every path of every word.
    ///
    /// # Errors
    /// If the budget runs out, or there are too many paths to keep count of.
    pub fn cell_uses(&self, puzzle: &Puzzle, query: &Query) -> Result<Vec<CellUse>> {
        self.solver().cell_uses_in(puzzle, query)
    }

    /// Counts the words by length and by cell. This visits every path of every word.
    ///
    /// # Errors
    /// If the budget runs out, or there are too many paths to keep count of.
    pub fn statistics(&self, puzzle: &Puzzle) -> Result<Statistics> {
        self.with_cell_counts(self.solve(puzzle)?.words_by_length(), puzzle)
    }

    /// Completes the statistics of a puzzle that has been solved.
    pub(crate) fn with_cell_counts(
        &self,
        words_by_length: BTreeMap<usize, usize>,
        puzzle: &Puzzle,
    ) -> Result<Statistics> {
        let uses = self.solver().cell_uses(puzzle)?;
        let (words_starting, words_through) = uses.iter().map(|cell| (cell.starting, cell.passing)).unzip();
        Ok(Statistics { words_by_length, words_starting, words_through })
    }
}
