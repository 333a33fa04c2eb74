//! What a word is worth.

use std::collections::BTreeMap;

use crate::error::{ensure, quote};
use crate::text;
use crate::{Error, Result};

/// A game's points. Sums saturate, and [`fit`] then refuses what is too large.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scoring {
    /// Each entry holds up to the next one.
    pub by_length: BTreeMap<usize, i32>,
    pub each_further_letter: i32,
    pub letter_values: BTreeMap<char, i32>,
    pub all_tiles_bonus: i32,
}

impl Scoring {
    pub fn length_points(&self, letters: usize) -> i64 {
        let listed = self.by_length.range(..=letters).next_back().map_or(0, |(_, &points)| points);
        let further = letters.saturating_sub(self.by_length.last_key_value().map_or(0, |(&last, _)| last));
        i64::from(listed) + further as i64 * i64::from(self.each_further_letter)
    }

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
pub(crate) struct Points {
    pub rules: Scoring,
    by_length: [i64; Self::TABLED_LENGTHS],
    ascii_values: [i32; 128],
}

impl Points {
    const TABLED_LENGTHS: usize = 32;

    pub fn new(rules: Scoring) -> Self {
        Self {
            by_length: std::array::from_fn(|letters| rules.length_points(letters)),
            ascii_values: std::array::from_fn(|code| {
                rules.letter_values.get(&char::from(code as u8)).copied().unwrap_or(0)
            }),
            rules,
        }
    }

    #[inline]
    pub fn for_length(&self, letters: usize) -> i64 {
        self.by_length.get(letters).copied().unwrap_or_else(|| self.rules.length_points(letters))
    }

    #[inline]
    pub fn for_short_lengths(&self) -> &[i64; Self::TABLED_LENGTHS] {
        &self.by_length
    }

    #[inline]
    pub fn for_letter(&self, letter: char) -> i64 {
        self.ascii_values
            .get(letter as usize)
            .or_else(|| self.rules.letter_values.get(&letter))
            .map_or(0, |&value| value.into())
    }

    pub fn has_letter_values(&self) -> bool {
        !self.rules.letter_values.is_empty()
    }

    /// A path's score, from its tiles' values and the product of its word multipliers.
    #[inline]
    pub fn total(&self, value: i64, multiplier: i64, letters: usize, all_tiles: bool) -> i64 {
        let bonus = if all_tiles { self.rules.all_tiles_bonus } else { 0 };
        value.saturating_mul(multiplier).saturating_add(self.for_length(letters) + i64::from(bonus))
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
