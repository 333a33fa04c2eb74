//! The most that a word could score, if it met every multiplier at its best.

use crate::Puzzle;
use crate::board::scoring::{PathScore, Points};
use crate::tiles::Tile;

/// The values of some letters, with those below zero left out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Values {
    /// Its greatest value stands for any that is greater.
    sum: u32,
    highest: u32,
}

impl Values {
    #[inline]
    pub fn with(self, value: i64) -> Self {
        let value = value.max(0) as u32;
        Self { sum: self.sum.saturating_add(value), highest: self.highest.max(value) }
    }

    /// For the paths on which no letter that is worth more than `value` is multiplied.
    pub fn multiplying_at_most(self, value: i64) -> Self {
        Self { highest: value.max(0) as u32, ..self }
    }
}

pub(super) struct Ceilings<'a> {
    pub points: &'a Points,
    pub open_cells: usize,
    /// The sum of every tile's [`extra_letters`].
    pub extra_letters: i64,
    highest_letter_factor: i64,
    /// The product of the highest word multipliers: of none, of one, and so on to all.
    word_factors: Vec<i64>,
}

/// How many more times a tile's letters count, all together, because of its letter multiplier.
pub(super) fn extra_letters(tile: &Tile) -> i64 {
    let letters = tile.texts().iter().map(|text| text.chars().count()).max().unwrap_or(1);
    i64::from(tile.letter_multiplier - 1) * letters as i64
}

impl<'a> Ceilings<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let tiles = (0..puzzle.tiles.len()).filter_map(|cell| puzzle.tiles.special(cell));
        let tiles = tiles.filter(|tile| tile.has_multiplier());
        let mut word_factors = Vec::from_iter(tiles.clone().map(|tile| i64::from(tile.word_multiplier)));
        word_factors.sort_unstable_by(|a, b| b.cmp(a));
        word_factors.insert(0, 1);
        (1..word_factors.len())
            .for_each(|at| word_factors[at] = word_factors[at].saturating_mul(word_factors[at - 1]));
        Self {
            points: &puzzle.board.rules().points,
            open_cells: puzzle.tiles.open_cells(),
            extra_letters: tiles.clone().map(extra_letters).sum(),
            highest_letter_factor: tiles.map(|tile| tile.letter_multiplier.into()).max().unwrap_or(1),
            word_factors,
        }
    }

    /// For a word of so many letters, on any path.
    #[inline]
    pub fn of_word(&self, letters: usize, values: Values) -> i64 {
        self.of_path(PathScore::EMPTY, letters, values, self.extra_letters)
    }

    /// For a word of so many letters whose path has come to `start`. `rest` is the letters to come, and
    /// `extra_letters` those of the tiles that are left.
    #[inline]
    pub fn of_path(&self, start: PathScore, letters: usize, rest: Values, extra_letters: i64) -> i64 {
        let word_factor = |tiles: usize| self.word_factors[tiles.min(self.word_factors.len() - 1)];
        let value = start.value.saturating_add(self.best_value(rest, extra_letters));
        let multiplier = match value {
            1.. => word_factor(letters)
                .min(start.multiplier.saturating_mul(word_factor(letters - start.letters))),
            _ => start.multiplier,
        };
        self.total(PathScore { value, multiplier, letters })
    }

    /// For a word of so many letters, on the paths that meet no word multiplier.
    pub fn of_unmultiplied_word(&self, letters: usize, values: Values) -> i64 {
        self.total(PathScore { value: self.best_value(values, self.extra_letters), multiplier: 1, letters })
    }

    #[inline]
    fn best_value(&self, values: Values, extra_letters: i64) -> i64 {
        let sum = if values.sum == u32::MAX { i64::MAX } else { values.sum.into() };
        let extra = i64::from(values.highest).saturating_mul(extra_letters);
        sum.saturating_add(extra).min(sum.saturating_mul(self.highest_letter_factor))
    }

    #[inline]
    fn total(&self, path: PathScore) -> i64 {
        self.points.total(path, self.points.rules.all_tiles_bonus > 0 && path.letters >= self.open_cells)
    }
}
