//! What the searches for chains, covers and clearings have in common.

use std::fmt::Debug;

use super::progress::Progress;
use crate::budget::Meter;
use crate::{Error, ErrorKind, Path, Result};

/// A word, and the path that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedWord {
    /// The word as the tiles spell it, in lower case.
    pub word: String,
    /// Where it lies, and what it scores there.
    pub path: Path,
}

/// A search for the ways to meet a goal in a given number of words.
pub(super) trait LayoutSearch: Debug + Send + Sync {
    /// No solution needs more words than this.
    fn most_words(&self) -> usize;

    /// Whether the same words may be found again, on other paths or in another order.
    fn may_repeat(&self) -> bool;

    /// Turns to the ways to go on `from` there in so many `words`. The last ways must have run out.
    fn start(&mut self, from: &Progress, words: usize, meter: &mut Meter) -> Result<()>;

    /// The next way. If the meter runs out, this can be called again and loses nothing.
    fn next(&mut self, memory: &mut MemoryLeft, meter: &mut Meter) -> Result<Option<Vec<PlacedWord>>>;
}

/// The bytes that a search may still take. How many it needs cannot be told beforehand.
#[derive(Clone, Debug)]
pub(super) struct MemoryLeft(pub usize);

impl MemoryLeft {
    pub const BYTES: usize = 24 << 20;

    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(|| {
            let message = format!(
                "the words can lie in so many ways that the search is past its limit of {} MiB; \
                 use fewer words or wildcards, or ask for fewer solutions",
                Self::BYTES >> 20
            );
            Error::new(ErrorKind::Exhausted, message)
        })?;
        Ok(())
    }
}
