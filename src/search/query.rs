//! What a caller asks of a search.

use std::fmt;

use crate::Dictionary;

/// Which of a puzzle's words are wanted, and in what order. The default is all, alphabetically.
///
/// ```
/// use tilewalk::{Dictionary, Game, Query, WordOrder};
///
/// let game = Game::any_rectangle(&Dictionary::from_words(["act", "cat", "cats"])?);
/// let mut query = Query::default();
/// (query.order, query.limit) = (WordOrder::Longest, Some(2));
/// let found = game.query(&game.puzzle("ca/ts")?, &query)?;
/// assert!(found.words().map(|found| found.word()).eq(["cats", "act"]));
/// assert_eq!(found.totals().word_count, 3);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Query<'a> {
    /// The fewest letters in a word, in place of the puzzle's own rule.
    pub min_length: Option<usize>,
    /// The order of the words.
    pub order: WordOrder,
    /// How many words to list, from the start of that order. The totals still count all.
    pub limit: Option<usize>,
    /// Scoring in place of the board's.
    pub scorer: Option<&'a dyn Scorer>,
    /// The words that only this dictionary has are listed too. They are
    /// [marked](crate::FoundWord::is_bonus), and count in no total.
    pub bonus: Option<&'a Dictionary>,
}

/// An order for words. Ties are alphabetical, by code point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordOrder {
    /// By code point.
    #[default]
    Alphabetical,
    /// The highest score first.
    HighestScore,
    /// The most letters first.
    Longest,
}

/// A caller's own scoring, in place of the board's.
///
/// Each word is given the path that scores highest. A closure is a scorer too.
///
/// ```
/// use tilewalk::{Dictionary, Game, Query};
///
/// let game = Game::any_rectangle(&Dictionary::from_words(["moon"])?);
/// let third_cell = |_word: &str, cells: &[u32]| cells[2] as i32;
/// let mut query = Query::default();
/// query.scorer = Some(&third_cell);
/// let found = game.query(&game.puzzle("ono/omo")?, &query)?;
/// assert_eq!(found.get("moon").unwrap().cells(), [4, 2, 5, 1]);
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub trait Scorer: Sync {
    /// The points for spelling `word` along `cells`.
    fn score(&self, word: &str, cells: &[u32]) -> i32;
}

impl<F: Fn(&str, &[u32]) -> i32 + Sync> Scorer for F {
    fn score(&self, word: &str, cells: &[u32]) -> i32 {
        self(word, cells)
    }
}

impl fmt::Debug for dyn Scorer + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scorer")
    }
}
