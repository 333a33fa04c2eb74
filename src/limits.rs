//! What input is taken.

use crate::budget::Meter;
use crate::error::{ensure, quote};
use crate::{Result, text};

/// The sizes past which input is refused, and the encoding that it must be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Cells in a board.
    pub cells: usize,
    /// Letters in a word or a tile.
    pub word_letters: usize,
    /// Words in a dictionary.
    pub dictionary_words: usize,
    /// Bytes in a board file, word list or puzzle, after any decompression.
    pub file_bytes: usize,
    /// The bytes that loading one file may hold. Only the catalog sets this.
    pub(crate) memory_bytes: usize,
    /// For a text file that does not name its own. `None` is UTF-8.
    pub(crate) encoding: Option<&'static encoding_rs::Encoding>,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        cells: 1 << 20,
        word_letters: 128,
        dictionary_words: 5_000_000,
        file_bytes: 256 << 20,
        memory_bytes: usize::MAX,
        encoding: None,
    };

    pub(crate) fn check_word(&self, word: &str) -> Result<()> {
        let most = self.word_letters;
        ensure!(
            word.len() <= most || word.chars().count() <= most,
            "{} is past the limit of {most} letters in a word",
            quote(word)
        );
        Ok(())
    }

    /// Refuses a list in which a word is past the limit, and charges for reading and indexing it.
    ///
    /// # Errors
    /// For the first such word, or if the budget runs out.
    pub fn check_words(&self, field: &str, words: &[impl AsRef<str>], meter: &mut Meter) -> Result<()> {
        words.iter().enumerate().try_for_each(|(index, word)| {
            meter.spend(Self::steps_to_index(word.as_ref()))?;
            let checked = self.check_word(&text::normalize(text::trim(word.as_ref())));
            checked.map_err(|error| error.in_field(format_args!("{field}[{index}]")))
        })
    }

    /// What putting a word in a dictionary costs, in a budget's steps.
    pub fn steps_to_index(word: &str) -> usize {
        32 + 8 * word.len()
    }

    /// Asked before loading a file comes to hold `bytes`.
    pub(crate) fn check_memory(&self, bytes: usize) -> Result<()> {
        ensure!(
            bytes <= self.memory_bytes,
            "loading it would take more than the {} MB that the container's memory limit leaves for it",
            self.memory_bytes >> 20
        );
        Ok(())
    }

    /// The limits that are left while `bytes` are held.
    pub(crate) fn holding(&self, bytes: usize) -> Self {
        Self { memory_bytes: self.memory_bytes.saturating_sub(bytes), ..*self }
    }

    /// Edges in a board: enough for the largest board to be as dense as a cube.
    pub(crate) fn edges(&self) -> usize {
        self.cells.max(Self::DEFAULT.cells).saturating_mul(32).min(u32::MAX as usize)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
