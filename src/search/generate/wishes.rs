//! What a board must be like, and how far one is from that.

use std::cmp::Reverse;

use crate::error::count;
use crate::{Puzzle, Result, Solver, Totals};

/// What a board must be like. Zero leaves a bound open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wishes {
    pub min_word_count: usize,
    pub max_word_count: usize,
    pub min_longest_word: usize,
    /// As the dictionary's keys.
    pub include_words: Vec<String>,
    pub use_every_tile: bool,
    pub maximize_score: bool,
    pub ignore_dice: bool,
    pub max_tries: usize,
}

/// How far a board is from the wishes.
#[derive(Clone, Debug, Default)]
pub(super) struct Appraisal {
    pub totals: Totals,
    pub too_few_words: usize,
    pub too_many_words: usize,
    pub letters_short: usize,
    pub unused_cells: Vec<usize>,
}

/// The lower the better. No score makes up for a missed wish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub shortfall: usize,
    score: Reverse<i32>,
}

impl Wishes {
    /// Appraises the puzzle, unless it turns out to rank behind `bar`.
    pub(super) fn appraise(
        &self,
        puzzle: &Puzzle,
        bar: Option<Rank>,
        solver: &mut Solver,
    ) -> Result<Option<Appraisal>> {
        let totals = solver.totals(puzzle)?;
        let most = if self.max_word_count > 0 { self.max_word_count } else { usize::MAX };
        let mut appraisal = Appraisal {
            totals,
            too_few_words: self.min_word_count.saturating_sub(totals.word_count),
            too_many_words: totals.word_count.saturating_sub(most),
            ..Appraisal::default()
        };
        // The dearer questions can only worsen the rank, so most boards are never asked them.
        let passes = |appraisal: &Appraisal| bar.is_none_or(|bar| self.rank(appraisal) <= bar);
        if self.min_longest_word > 0 && passes(&appraisal) {
            let longest = solver.solve(puzzle)?.words().map(|found| found.word().chars().count()).max();
            appraisal.letters_short = self.min_longest_word.saturating_sub(longest.unwrap_or(0));
        }
        if self.use_every_tile && passes(&appraisal) {
            let uses = solver.cell_uses(puzzle)?;
            let is_unused = |&cell: &usize| uses[cell].passing == 0 && !puzzle.tiles.is_blocked(cell);
            appraisal.unused_cells = (0..uses.len()).filter(is_unused).collect();
        }
        Ok(Some(appraisal).filter(passes))
    }

    pub(super) fn rank(&self, appraisal: &Appraisal) -> Rank {
        // In words. A missing letter or an unused tile weighs as a share of the words asked for.
        let weight = 2 + self.min_word_count / 16;
        Rank {
            shortfall: appraisal.too_few_words
                + appraisal.too_many_words
                + (appraisal.letters_short + appraisal.unused_cells.len()).saturating_mul(weight),
            score: Reverse(if self.maximize_score { appraisal.totals.score } else { 0 }),
        }
    }

    /// What a board has, and each wish that it misses.
    pub(super) fn describe(&self, appraisal: &Appraisal) -> String {
        let Self { min_word_count, max_word_count, min_longest_word, .. } = self;
        let (short, unused) = (appraisal.letters_short, appraisal.unused_cells.len());
        let misses = [
            (appraisal.too_few_words, format!(", fewer than min_word_count {min_word_count}")),
            (appraisal.too_many_words, format!(", more than max_word_count {max_word_count}")),
            (
                short,
                format!(
                    ", the longest {} short of min_longest_word {min_longest_word}",
                    count(short, "letter")
                ),
            ),
            (unused, format!(", leaving {} unused against use_every_tile", count(unused, "tile"))),
        ];
        let misses: String = misses.into_iter().filter(|(by, _)| *by > 0).map(|(_, what)| what).collect();
        format!("{}{misses}", count(appraisal.totals.word_count, "word"))
    }
}
