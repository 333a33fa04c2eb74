//! Every path of one word.

use std::borrow::Cow;

use super::tracer::Tracer;
use crate::board::scoring;
use crate::budget::Meter;
use crate::error::ensure;
use crate::{Budget, Footprint, Limits, Puzzle, Result, text};

/// One way to spell a word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The cells, in the order that they are visited.
    pub cells: Vec<u32>,
    /// What the board's scoring gives for it.
    pub score: i32,
}

/// The paths of a word, found as they are asked for. It ends after an error.
#[derive(Debug)]
pub struct Paths<'a> {
    puzzle: Cow<'a, Puzzle>,
    tracer: Option<Tracer>,
    meter: Meter<'a>,
}

impl<'a> Paths<'a> {
    pub(crate) fn new(puzzle: Cow<'a, Puzzle>, word: &str, limits: &Limits) -> Result<Self> {
        let word = puzzle.folding.key(text::trim(word));
        ensure!(!word.is_empty(), "the word is empty");
        limits.check_word(&word)?;
        let mut tracer = Tracer::new(&puzzle);
        // Not even a wildcard spells what is not a letter.
        if puzzle.folding.is_playable(&word) {
            tracer.start(&puzzle, &word);
        }
        Ok(Self { puzzle, tracer: Some(tracer), meter: Meter::unlimited() })
    }

    /// The next path, for a caller that has its own meter.
    ///
    /// # Errors
    /// If its score does not fit an `i32`, or the meter runs out. After that it can be called again, and
    /// loses nothing.
    pub fn next_within(&mut self, meter: &mut Meter) -> Result<Option<Path>> {
        let Some(tracer) = &mut self.tracer else { return Ok(None) };
        let Some(score) = tracer.next(&self.puzzle, None, meter)? else { return Ok(None) };
        Ok(Some(Path { cells: tracer.cells().to_vec(), score: scoring::fit(score)? }))
    }

    /// Stops the search, with an error, when the budget runs out.
    #[must_use]
    pub fn with_budget(self, budget: &'a Budget) -> Self {
        Self { meter: budget.meter(), ..self }
    }
}

/// The most that it can come to hold, with its puzzle.
impl Footprint for Paths<'_> {
    fn footprint(&self) -> usize {
        self.puzzle.footprint() + self.tracer.footprint()
    }
}

impl Iterator for Paths<'_> {
    type Item = Result<Path>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut meter = std::mem::replace(&mut self.meter, Meter::unlimited());
        let path = self.next_within(&mut meter).transpose()?;
        self.meter = meter;
        if path.is_err() {
            self.tracer = None;
        }
        Some(path)
    }
}
