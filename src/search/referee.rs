//! Decides whether a path counts, and what it scores.

use crate::Puzzle;
use crate::board::scoring::Points;
use crate::tiles::{Face, Tile};

/// A caller's own scoring, in place of the board's.
///
/// Each word is given the path that scores highest. A closure is a scorer too.
///
/// ```
/// use tilewalk::{Dictionary, Puzzle, Solver};
///
/// let dictionary = Dictionary::from_words(["moon"])?;
/// let ends_high = |_word: &str, cells: &[u32]| cells[2] as i32;
/// let solution = Solver::new(&dictionary).solve_with(&Puzzle::parse("ono/omo")?, &ends_high)?;
/// assert_eq!(solution.get("moon").unwrap().cells(), [4, 2, 5, 1]);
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

/// What a tile's letter values are multiplied by.
pub(super) fn letter_weight(tile: &Tile) -> i64 {
    if tile.face == Face::Wildcard { 0 } else { tile.letter_multiplier.into() }
}

#[derive(Clone, Copy)]
pub(super) struct Referee<'a> {
    pub puzzle: &'a Puzzle,
    pub points: &'a Points,
    pub scorer: Option<&'a dyn Scorer>,
    /// How many cells a path must visit for the bonus, where there is one.
    bonus_cells: Option<usize>,
}

impl<'a> Referee<'a> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle, scorer: Option<&'a dyn Scorer>) -> Self {
        let points = &*puzzle.board.rules().points;
        Self {
            puzzle,
            points,
            scorer,
            bonus_cells: (points.rules.all_tiles_bonus != 0).then(|| puzzle.tiles.open_cells()),
        }
    }

    /// Whether the first path that a sweep finds for a word is the one to report.
    #[inline]
    pub fn first_path_wins(&self) -> bool {
        let changes_score = |tile: &Tile| {
            self.points.has_letter_values() && (tile.has_multiplier() || tile.face == Face::Wildcard)
        };
        self.only_tiles_decide() && !self.puzzle.tiles.specials().iter().any(changes_score)
    }

    /// Whether every path counts, scores by its tiles alone, and is swept in cell order.
    #[inline]
    pub fn only_tiles_decide(&self) -> bool {
        // Where one choice starts another, as in `a|ab`, a sweep's order is not cell order.
        let changes_order = |tile: &Tile| {
            tile.texts().len() > 1 && tile.texts().iter().any(|text| text.chars().nth(1).is_some())
        };
        self.scorer.is_none()
            && self.bonus_cells.is_none()
            && self.puzzle.board.rules().required_cells.is_empty()
            && !self.puzzle.tiles.specials().iter().any(changes_order)
    }

    /// The score of a word whose paths all score alike.
    #[inline]
    pub fn plain_score(&self, word: &str, letters: usize) -> i64 {
        let value = if self.points.has_letter_values() {
            word.chars().map(|letter| self.points.for_letter(letter)).sum()
        } else {
            0
        };
        self.points.total(value, 1, letters, false)
    }

    pub fn allows(&self, cells: &[u32]) -> bool {
        self.puzzle.board.rules().required_cells.iter().all(|required| cells.contains(required))
    }

    /// The score of one path. `letters` pairs each letter of the word with its cell, in any order.
    pub fn score(&self, word: &str, cells: &[u32], letters: impl Iterator<Item = (char, u32)>) -> i64 {
        if let Some(scorer) = self.scorer {
            return scorer.score(word, cells).into();
        }
        let special = |cell: u32| self.puzzle.tiles.special(cell as usize);
        let (length, value) = letters.fold((0, 0_i64), |(length, value), (letter, cell)| {
            (
                length + 1,
                value.saturating_add(self.points.for_letter(letter) * special(cell).map_or(1, letter_weight)),
            )
        });
        let multiplier = cells
            .iter()
            .filter_map(|&cell| special(cell))
            .fold(1_i64, |product, tile| product.saturating_mul(tile.word_multiplier.into()));
        let distinct = || (0..cells.len()).filter(|&at| !cells[..at].contains(&cells[at])).count();
        let all_tiles = self.bonus_cells.is_some_and(|open| cells.len() >= open && distinct() == open);
        self.points.total(value, multiplier, length, all_tiles)
    }
}
