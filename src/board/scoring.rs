//! What a path is worth. Every search adds up its paths with [`PathScore`].

use std::collections::BTreeMap;

use super::Origin;
use crate::error::{ensure, quote};
use crate::text;
use crate::tiles::{Face, Tile};
use crate::{Error, Result};

/// A game's points. A score that does not fit an `i32` is an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scoring {
    /// Points by length in letters. Each entry holds up to the next one.
    pub by_length: BTreeMap<usize, i32>,
    /// Added for each letter past the last entry of `by_length`.
    pub each_further_letter: i32,
    /// A letter with no entry is worth nothing.
    pub letter_values: BTreeMap<char, i32>,
    /// Where the letter values come from.
    pub values_origin: Origin,
    /// For a path that visits every open cell.
    pub all_tiles_bonus: i32,
}

impl Scoring {
    pub(crate) fn length_points(&self, letters: usize) -> i64 {
        let listed = self.by_length.range(..=letters).next_back().map_or(0, |(_, &points)| points);
        let further = letters.saturating_sub(self.by_length.last_key_value().map_or(0, |(&last, _)| last));
        i64::from(listed) + further as i64 * i64::from(self.each_further_letter)
    }

    /// Gives a letter, in any case, its value.
    ///
    /// # Errors
    /// If it is not one letter, or has a value already.
    pub fn set_letter_value(&mut self, written: &str, value: i32) -> Result<()> {
        let letter = text::normalize(written).parse().ok().filter(|&letter| text::is_letter(letter));
        let letter = letter.ok_or_else(|| {
            Error::invalid(format!(
                "{} is not one letter; a longer tile is worth the sum of its letters",
                quote(written)
            ))
        })?;
        ensure!(self.letter_values.insert(letter, value).is_none(), "the letter {letter} has two values");
        Ok(())
    }
}

/// [`Scoring`] in tables, for the searches.
#[derive(Debug)]
pub struct Points {
    /// What the tables were made from.
    pub rules: Scoring,
    by_length: [i64; Self::TABLED_LENGTHS],
    ascii_values: [i32; 128],
}

impl Points {
    const TABLED_LENGTHS: usize = 32;

    /// Makes the tables.
    pub fn new(rules: Scoring) -> Self {
        Self {
            by_length: std::array::from_fn(|letters| rules.length_points(letters)),
            ascii_values: std::array::from_fn(|code| {
                rules.letter_values.get(&char::from(code as u8)).copied().unwrap_or(0)
            }),
            rules,
        }
    }

    /// The score of any path of so many letters, in a game where nothing else counts.
    #[inline]
    pub(crate) fn for_length(&self, letters: usize) -> i64 {
        self.by_length.get(letters).copied().unwrap_or_else(|| self.rules.length_points(letters))
    }

    /// [`Self::for_length`] as a table.
    #[inline]
    pub(crate) fn for_short_lengths(&self) -> &[i64; Self::TABLED_LENGTHS] {
        &self.by_length
    }

    #[inline]
    pub(crate) fn for_letter(&self, letter: char) -> i64 {
        self.ascii_values
            .get(letter as usize)
            .or_else(|| self.rules.letter_values.get(&letter))
            .map_or(0, |&value| value.into())
    }

    pub(crate) fn has_letter_values(&self) -> bool {
        !self.rules.letter_values.is_empty() || self.rules.values_origin == Origin::Words
    }

    /// The score of a whole path, which may have visited `all_tiles` that are open.
    #[inline]
    pub(crate) fn total(&self, path: PathScore, all_tiles: bool) -> i64 {
        let bonus = if all_tiles { self.rules.all_tiles_bonus } else { 0 };
        let tiles = path.value.saturating_mul(path.multiplier);
        tiles.saturating_add(self.for_length(path.letters) + i64::from(bonus))
    }

    /// The score of a word on tiles that change nothing.
    #[inline]
    pub(crate) fn for_word(&self, word: &str) -> i64 {
        self.total(self.add_tile(PathScore::EMPTY, word, Factors::NONE), false)
    }

    /// `path` after one more tile, which spells `text`.
    #[inline]
    pub(crate) fn add_tile(&self, path: PathScore, text: &str, factors: Factors) -> PathScore {
        text.char_indices()
            .fold(path, |path, (at, letter)| path.add(self.for_letter(letter), factors, at == 0))
    }
}

/// What a tile multiplies the value of its own letters by, and that of the whole word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Factors {
    pub letter: u32,
    pub word: u32,
}

impl Factors {
    pub const NONE: Self = Self { letter: 1, word: 1 };

    /// `None` stands for a plain letter.
    #[inline]
    pub fn of(tile: Option<&Tile>) -> Self {
        tile.map_or(Self::NONE, |tile| Self {
            letter: if tile.face == Face::Wildcard { 0 } else { tile.letter_multiplier },
            word: tile.word_multiplier,
        })
    }
}

/// What some letters of a path come to. They may be added in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PathScore {
    pub value: i64,
    pub multiplier: i64,
    pub letters: usize,
}

impl PathScore {
    pub const EMPTY: Self = Self { value: 0, multiplier: 1, letters: 0 };

    /// With one more letter. `is_new_tile` must hold for exactly one letter of each tile.
    #[inline]
    pub fn add(self, letter_value: i64, factors: Factors, is_new_tile: bool) -> Self {
        Self {
            value: self.value.saturating_add(letter_value * i64::from(factors.letter)),
            multiplier: self.multiplier.saturating_mul(if is_new_tile { factors.word.into() } else { 1 }),
            letters: self.letters + 1,
        }
    }
}

/// A score as every front end reports it.
#[inline]
pub(crate) fn fit(score: i64) -> Result<i32> {
    i32::try_from(score).map_err(|_| too_large())
}

#[cold]
fn too_large() -> Error {
    Error::invalid(format!(
        "a score does not fit the limit of {}; use smaller points or multipliers",
        i32::MAX
    ))
}
