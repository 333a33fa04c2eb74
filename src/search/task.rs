//! One puzzle against one layer of a dictionary: what every search is given.

use super::strategy::{DependsOn, Plan};
use crate::Puzzle;
use crate::board::scoring::{PathScore, Points, Weights};
use crate::dictionary::Layer;

/// A caller's own scoring, in place of the board's.
///
/// Each word is given the path that scores highest. A closure is a scorer too.
///
/// ```
/// use tilewalk::{Dictionary, Game};
///
/// let game = Game::any_rectangle(&Dictionary::from_words(["moon"])?);
/// let ends_high = |_word: &str, cells: &[u32]| cells[2] as i32;
/// let solution = game.solver().solve_with(&game.puzzle("ono/omo")?, &ends_high)?;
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

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub layer: &'a Layer,
    /// Which of the dictionary's layers that is.
    pub layer_number: u32,
    pub points: &'a Points,
    pub scorer: Option<&'a dyn Scorer>,
    pub plan: Plan,
    /// How many cells a path must visit for the bonus, where there is one.
    bonus_cells: Option<usize>,
}

impl<'a> Task<'a> {
    #[inline]
    pub fn new(
        puzzle: &'a Puzzle,
        (layer_number, layer): (u32, &'a Layer),
        scorer: Option<&'a dyn Scorer>,
    ) -> Self {
        let points = &*puzzle.board.rules().points;
        let plan = Plan::choose(puzzle, &layer.index, scorer.is_some());
        let bonus_cells = (points.rules.all_tiles_bonus != 0).then(|| puzzle.tiles.open_cells());
        Self { puzzle, layer, layer_number, points, scorer, plan, bonus_cells }
    }

    /// The id of the word that ends at a node of the trie.
    #[inline]
    pub fn word_at(&self, node: u32) -> u32 {
        self.layer.index.trie.word_ids()[node as usize]
    }

    /// The text of a word, if the word counts.
    #[inline]
    pub fn word(&self, id: u32) -> Option<&'a str> {
        let word = self.layer.index.words.get(id as usize);
        let letters = if word.is_ascii() { word.len() } else { word.chars().count() };
        (letters >= self.puzzle.min_length && self.layer.shows(id as usize)).then_some(word)
    }

    /// The score of a word whose paths all score alike.
    #[inline]
    pub fn word_score(&self, word: &str) -> i64 {
        match self.plan.depends_on {
            DependsOn::Length if word.is_ascii() => self.points.for_length(word.len()),
            _ => self.points.for_word(word),
        }
    }

    #[inline]
    pub fn weights(&self, cell: u32) -> Weights {
        Weights::of(self.puzzle.tiles.special(cell as usize))
    }

    /// The score of `word` along `cells`, whose letters come to `letters`.
    pub fn path_score(&self, word: &str, cells: &[u32], letters: PathScore) -> i64 {
        if let Some(scorer) = self.scorer {
            return scorer.score(word, cells).into();
        }
        let distinct = || (0..cells.len()).filter(|&at| !cells[..at].contains(&cells[at])).count();
        self.points
            .total(letters, self.bonus_cells.is_some_and(|open| cells.len() >= open && distinct() == open))
    }
}
