//! Words with their paths, as a search gathers them.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use crate::board::scoring;
use crate::dictionary::WordRef;
use crate::{Dictionary, Result};

/// How many words a puzzle has, and their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Each word counts once, however many paths it has.
    pub word_count: usize,
    /// The sum of the words' best scores.
    pub score: i32,
}

/// What a search of one layer found.
pub(super) enum LayerWords {
    /// The number of words and their points, where nothing else was asked for.
    Totals(usize, i64),
    Listed(WordPaths),
}

/// Words and their paths in two allocations.
#[derive(Clone, Debug, Default)]
pub(super) struct WordPaths {
    pub words: Vec<TracedWord>,
    pub cells: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct TracedWord {
    pub word: WordRef,
    pub score: i64,
    pub cells: Range<u32>,
}

impl TracedWord {
    /// Its layer is set when the words are sorted.
    #[inline]
    pub fn new(id: u32, score: i64, cells: Range<u32>) -> Self {
        Self { word: WordRef { layer: 0, id }, score, cells }
    }

    /// For when its cells are copied to the end of so many others.
    pub fn moved(&self, cells: usize) -> Self {
        Self { cells: self.cells.start + cells as u32..self.cells.end + cells as u32, ..*self }
    }
}

impl WordPaths {
    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.cells.clear();
    }

    pub fn capacity(&self) -> usize {
        self.words.capacity()
    }

    #[inline]
    pub fn push(&mut self, id: u32, score: i64, cells: &[u32]) {
        let cells = self.store(cells);
        self.words.push(TracedWord::new(id, score, cells));
    }

    /// Keeps the words for which `score` gives one, from their id and their score so far.
    pub fn rescore(&mut self, score: impl Fn(u32, i64) -> Option<i64>) {
        self.words
            .retain_mut(|found| score(found.word.id, found.score).map(|score| found.score = score).is_some());
    }

    /// Gives the word at `index` this path, if it scores more, or as much and is first in cell order.
    pub fn improve(&mut self, index: usize, score: i64, cells: &[u32]) {
        let known = &self.words[index];
        if (Reverse(score), cells) >= (Reverse(known.score), self.cells_of(known)) {
            return;
        }
        let Range { start, end } = known.cells;
        if cells.len() <= (end - start) as usize {
            self.cells[start as usize..][..cells.len()].copy_from_slice(cells);
            self.words[index].cells.end = start + cells.len() as u32;
        } else {
            self.words[index].cells = self.store(cells);
        }
        self.words[index].score = score;
    }

    /// Adds other words, which are likely to be few. Both must be in alphabetical order.
    pub fn interleave(&mut self, other: &Self, dictionary: &Dictionary) {
        if other.words.is_empty() {
            return;
        }
        let mut rest = &self.words[..];
        let mut all = Vec::with_capacity(rest.len() + other.len());
        for found in &other.words {
            let text = dictionary.word(found.word);
            let before;
            (before, rest) = rest.split_at(rest.partition_point(|own| dictionary.word(own.word) < text));
            all.extend_from_slice(before);
            all.push(found.moved(self.cells.len()));
        }
        all.extend_from_slice(rest);
        self.words = all;
        self.cells.extend_from_slice(&other.cells);
    }

    pub fn totals(&self) -> Result<Totals> {
        // A score fits if adding half of the range leaves its upper half clear.
        let (mut score, mut upper) = (0_i64, 0);
        for word in &self.words {
            score = score.wrapping_add(word.score);
            upper |= word.score.wrapping_sub(i32::MIN.into());
        }
        let score = if upper >> u32::BITS == 0 { score } else { i64::MAX };
        Ok(Totals { word_count: self.len(), score: scoring::fit(score)? })
    }

    #[inline]
    fn store(&mut self, cells: &[u32]) -> Range<u32> {
        let start = self.cells.len() as u32;
        self.cells.extend_from_slice(cells);
        start..self.cells.len() as u32
    }

    #[inline]
    pub fn cells_of(&self, word: &TracedWord) -> &[u32] {
        &self.cells[word.cells.start as usize..word.cells.end as usize]
    }
}

/// The words of several searches of one layer, each with the best of the paths that they found.
#[derive(Debug, Default)]
pub(super) struct Union {
    pub found: WordPaths,
    /// Where each word is in `found`, by its id.
    indices: HashMap<u32, usize>,
}

impl Union {
    pub fn add(&mut self, other: &WordPaths) {
        for word in &other.words {
            let cells = other.cells_of(word);
            match *self.indices.entry(word.word.id).or_insert(self.found.len()) {
                new if new == self.found.len() => self.found.push(word.word.id, word.score, cells),
                known => self.found.improve(known, word.score, cells),
            }
        }
    }

    pub fn of<'a>(first: &'a WordPaths, others: impl ExactSizeIterator<Item = &'a WordPaths>) -> WordPaths {
        if others.len() == 0 {
            return first.clone();
        }
        let mut union = Self::default();
        [first].into_iter().chain(others).for_each(|found| union.add(found));
        union.found
    }
}
