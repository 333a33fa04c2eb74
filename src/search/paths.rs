//! Every path of one word.

use super::tracer::Tracer;
use crate::board::scoring;
use crate::budget::Meter;
use crate::error::ensure;
use crate::{Budget, Limits, Puzzle, Result, text};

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
    puzzle: &'a Puzzle,
    tracer: Option<Tracer>,
    meter: Meter<'a>,
}

impl Puzzle {
    /// Every path that spells `word`, in cell order, whether or not a dictionary has it.
    ///
    /// ```
    /// let puzzle = tilewalk::Puzzle::parse("ono/omo")?;
    /// assert_eq!(puzzle.paths("moon")?.next().unwrap()?.cells, [4, 0, 3, 1]);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the word is empty, or past the default limit.
    pub fn paths(&self, word: &str) -> Result<Paths<'_>> {
        let tracer = Some(self.tracer_for(word, &Limits::DEFAULT)?);
        Ok(Paths { puzzle: self, tracer, meter: Meter::unlimited() })
    }

    pub(crate) fn tracer_for(&self, word: &str, limits: &Limits) -> Result<Tracer> {
        let word = text::normalize(text::trim(word));
        ensure!(!word.is_empty(), "the word is empty");
        limits.check_word(&word)?;
        let mut tracer = Tracer::new(self);
        // Not even a wildcard spells what is not a letter.
        if text::is_word(&word) {
            tracer.start(self, &word);
        }
        Ok(tracer)
    }
}

impl<'a> Paths<'a> {
    /// Stops the search, with an error, when the budget runs out.
    #[must_use]
    pub fn with_budget(self, budget: &'a Budget) -> Self {
        Self { meter: budget.meter(), ..self }
    }
}

impl Iterator for Paths<'_> {
    type Item = Result<Path>;

    fn next(&mut self) -> Option<Self::Item> {
        let tracer = self.tracer.as_mut()?;
        let score = tracer.next(self.puzzle, None, &mut self.meter).transpose()?;
        let path = score.and_then(scoring::fit).map(|score| Path { cells: tracer.cells().to_vec(), score });
        if path.is_err() {
            self.tracer = None;
        }
        Some(path)
    }
}
