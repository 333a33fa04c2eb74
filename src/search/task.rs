//! One puzzle against one layer of a dictionary: what every search is given.

use super::query::Scorer;
use crate::Puzzle;
use crate::board::scoring::{Factors, PathScore, Points};
use crate::dictionary::Layer;

/// What must be known of a path to judge and score it. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DependsOn {
    /// Its number of letters.
    Length,
    /// Its word. Up to here, a word's first path is its best.
    Word,
    /// The tile of each of its letters.
    Tiles,
    /// Its cells, all together.
    Cells,
}

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub layer: &'a Layer,
    /// Which of the dictionary's layers that is.
    pub layer_number: u32,
    pub points: &'a Points,
    pub scorer: Option<&'a dyn Scorer>,
    pub min_length: usize,
    pub depends_on: DependsOn,
    /// How many cells a path must visit for the bonus, where there is one.
    pub bonus_cells: Option<usize>,
}

impl<'a> Task<'a> {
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
        (letters >= self.min_length && self.layer.shows(id as usize)).then_some(word)
    }

    /// The score of a word whose paths all score alike.
    #[inline]
    pub fn word_score(&self, word: &str) -> i64 {
        match self.depends_on {
            DependsOn::Length if word.is_ascii() => self.points.for_length(word.len()),
            _ => self.points.for_word(word),
        }
    }

    #[inline]
    pub fn factors(&self, cell: u32) -> Factors {
        Factors::of(self.puzzle.tiles.special(cell as usize))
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
