//! What every rolled or generated board of a game has. A typed board need not.

use std::collections::BTreeMap;
use std::fmt;

use crate::error::{count, ensure, quote};
use crate::tiles::Tile;
use crate::{Error, Limits, Result, text};

/// What every rolled or generated board of a game has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deal {
    /// No two cells have the same tile.
    pub distinct_tiles: bool,
    /// Some word visits every open cell.
    pub pangram: bool,
    /// The board has at least this many words.
    pub min_words: usize,
    /// How many tiles get each multiplier. No tile gets two, and no count is zero.
    pub multipliers: BTreeMap<Multiplier, usize>,
}

/// What a tile multiplies. It is shown as `2l` or `3w`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Multiplier {
    /// The values of its own letters.
    Letter(u32),
    /// The values of all the letters on a path.
    Word(u32),
}

impl Deal {
    /// Asks for a multiplier, written as `2l` or `3w`, on so many tiles.
    ///
    /// # Errors
    /// If it is not a multiplier, or has been asked for already.
    pub fn add_multiplier(&mut self, written: &str, tiles: usize) -> Result<()> {
        let multiplier = Multiplier::parse(written)?;
        ensure!(!self.multipliers.contains_key(&multiplier), "the multiplier {multiplier} has two counts");
        self.multipliers.extend((tiles > 0).then_some((multiplier, tiles)));
        Ok(())
    }

    /// Refuses multipliers that the board has no room or no use for.
    pub(crate) fn check(&self, cells: usize, has_letter_values: bool) -> Result<()> {
        let tiles = self.multipliers.values().fold(0, |sum: usize, &tiles| sum.saturating_add(tiles));
        ensure!(
            tiles == 0 || has_letter_values,
            "the deal has multipliers, and the board's scoring has no letter values to multiply"
        );
        ensure!(
            tiles <= cells,
            "the deal has {}, and the board has {}",
            count(tiles, "multiplier"),
            count(cells, "cell")
        );
        Ok(())
    }
}

impl Multiplier {
    /// It is written as on a tile, after the colon.
    fn parse(written: &str) -> Result<Self> {
        let tile = Tile::parse_face(&format!("?:{}", text::trim(written)), &Limits::DEFAULT);
        match tile.map(|tile| (tile.letter_multiplier, tile.word_multiplier)) {
            Ok((factor @ 2.., 1)) => Ok(Self::Letter(factor)),
            Ok((1, factor @ 2..)) => Ok(Self::Word(factor)),
            _ => Err(Error::invalid(format!(
                "{} is not a multiplier: write a factor of 2 or more, then l or w, as in 2l or 3w",
                quote(written)
            ))),
        }
    }
}

impl fmt::Display for Multiplier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(factor) => write!(f, "{factor}l"),
            Self::Word(factor) => write!(f, "{factor}w"),
        }
    }
}
