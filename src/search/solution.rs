//! The words that a search found.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use crate::board::scoring;
use crate::dictionary::WordId;
use crate::{Dictionary, Result};

/// Words and their paths in two allocations.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    words: Vec<Finding>,
    cells: Vec<u32>,
}

#[derive(Clone, Debug)]
struct Finding {
    id: WordId,
    score: i64,
    cells: Range<u32>,
}

impl Findings {
    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.cells.clear();
    }

    pub fn score(&self, place: usize) -> i64 {
        self.words[place].score
    }

    pub fn capacity(&self) -> usize {
        self.words.capacity()
    }

    #[inline]
    pub fn push(&mut self, rank: u32, score: i64, cells: &[u32]) {
        self.push_with(rank, score, |all| all.extend_from_slice(cells));
    }

    /// `path` appends the word's cells.
    #[inline]
    pub fn push_with(&mut self, rank: u32, score: i64, path: impl FnOnce(&mut Vec<u32>)) {
        let start = self.cells.len() as u32;
        path(&mut self.cells);
        self.words.push(Finding {
            id: WordId { layer: 0, rank },
            score,
            cells: start..self.cells.len() as u32,
        });
    }

    /// Gives each word the score that its rank has, and drops those that have none.
    pub fn rescore(&mut self, score: impl Fn(u32) -> Option<i64>) {
        self.words.retain_mut(|word| score(word.id.rank).map(|score| word.score = score).is_some());
    }

    /// Gives the word at `place` this path, if it scores more, or as much and is first in cell order.
    pub fn improve(&mut self, place: usize, score: i64, cells: &[u32]) {
        let known = &self.words[place];
        if (Reverse(score), cells) >= (Reverse(known.score), self.cells_of(known)) {
            return;
        }
        let Range { start, end } = known.cells;
        if cells.len() <= (end - start) as usize {
            self.cells[start as usize..][..cells.len()].copy_from_slice(cells);
            self.words[place].cells.end = start + cells.len() as u32;
        } else {
            self.words[place].cells = self.store(cells);
        }
        self.words[place].score = score;
    }

    pub fn append(&mut self, other: &Self) {
        let shift = self.cells.len() as u32;
        self.cells.extend_from_slice(&other.cells);
        self.words.extend(
            other
                .words
                .iter()
                .map(|word| Finding { cells: word.cells.start + shift..word.cells.end + shift, ..*word }),
        );
    }

    /// What several threads found, with the best path of a word that more than one has.
    pub fn merged<'a>(own: &Self, others: impl Iterator<Item = &'a Self>) -> Self {
        let (mut all, mut others) = (own.clone(), others.peekable());
        if others.peek().is_none() {
            return all;
        }
        let mut places: HashMap<u32, usize> = all.words.iter().map(|word| word.id.rank).zip(0..).collect();
        for other in others {
            for word in &other.words {
                match *places.entry(word.id.rank).or_insert(all.len()) {
                    new if new == all.len() => all.push(word.id.rank, word.score, other.cells_of(word)),
                    known => all.improve(known, word.score, other.cells_of(word)),
                }
            }
        }
        all
    }

    pub fn set_layer(&mut self, layer: u32) {
        self.words.iter_mut().for_each(|word| word.id.layer = layer);
    }

    pub fn totals(&self) -> Result<Totals> {
        let mut score = 0;
        for word in &self.words {
            score += i64::from(scoring::fit(word.score)?);
        }
        Ok(Totals { word_count: self.len(), score: scoring::fit(score)? })
    }

    #[inline]
    fn store(&mut self, cells: &[u32]) -> Range<u32> {
        let start = self.cells.len() as u32;
        self.cells.extend_from_slice(cells);
        start..self.cells.len() as u32
    }

    #[inline]
    fn cells_of(&self, word: &Finding) -> &[u32] {
        &self.cells[word.cells.start as usize..word.cells.end as usize]
    }
}

/// How many words a puzzle has, and their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Each word counts once, however many paths it has.
    pub word_count: usize,
    /// The sum of the words' best scores.
    pub score: i32,
}

/// An order for the words of a [`Solution`]. Ties are alphabetical, by code point.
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

/// Every word of a puzzle, each with its best path, in alphabetical order until sorted.
#[derive(Clone, Debug)]
pub struct Solution {
    dictionary: Dictionary,
    findings: Findings,
    /// The places in `findings`, as they are to be listed.
    order: Vec<u32>,
    totals: Totals,
}

impl Solution {
    pub(super) fn new(dictionary: &Dictionary, findings: Findings) -> Result<Self> {
        let mut solution =
            Self { dictionary: dictionary.clone(), totals: findings.totals()?, findings, order: Vec::new() };
        solution.sort(WordOrder::Alphabetical);
        Ok(solution)
    }

    /// The number of words, and their sum.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// The words, in the current order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = FoundWord<'_>> {
        self.slice(0..self.order.len())
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = FoundWord<'_>> {
        self.order[range].iter().map(|&place| self.found(place))
    }

    /// Looks for one word, in any case.
    pub fn get(&self, word: &str) -> Option<FoundWord<'_>> {
        let id = self.dictionary.find(&self.dictionary.folding().key(word))?;
        self.words().find(|found| found.finding.id == id)
    }

    /// Puts the words in another order.
    pub fn sort(&mut self, order: WordOrder) {
        // A rank and a place in one number sort several times faster than the words do.
        let mut keys: Vec<u64> = (0..)
            .zip(&self.findings.words)
            .map(|(place, word)| u64::from(word.id.rank) << 32 | place)
            .collect();
        keys.sort_unstable();
        let mut places: Vec<u32> = keys.iter().map(|&key| key as u32).collect();
        if self.dictionary.layers().len() > 1 {
            places.sort_by_key(|&place| self.found(place).word());
        }
        match order {
            WordOrder::Alphabetical => {}
            WordOrder::HighestScore => places.sort_by_key(|&place| Reverse(self.found(place).score())),
            WordOrder::Longest => {
                places.sort_by_cached_key(|&place| Reverse(self.found(place).word().chars().count()))
            }
        }
        self.order = places;
    }

    #[inline]
    fn found(&self, place: u32) -> FoundWord<'_> {
        FoundWord { solution: self, finding: &self.findings.words[place as usize] }
    }
}

type Padded<'a, T, const N: usize> = (&'a [T; N], usize);

/// One word of a [`Solution`].
#[derive(Clone, Copy)]
pub struct FoundWord<'a> {
    solution: &'a Solution,
    finding: &'a Finding,
}

impl<'a> FoundWord<'a> {
    /// The word as the tiles spell it, in lower case.
    #[inline]
    pub fn word(self) -> &'a str {
        self.solution.dictionary.word(self.finding.id)
    }

    /// Its highest-scoring path; among equals, the first in cell order.
    #[inline]
    pub fn cells(self) -> &'a [u32] {
        self.solution.findings.cells_of(self.finding)
    }

    /// The word's bytes and its cells, with their lengths, if both are short. Whatever follows them
    /// in memory fills out the arrays, so that they can be copied without a loop or a branch.
    #[inline]
    pub(crate) fn padded<const N: usize>(self) -> Option<(Padded<'a, u8, N>, Padded<'a, u32, N>)> {
        fn pad<T, const N: usize>(all: &[T], part: Range<u32>) -> Option<Padded<'_, T, N>> {
            all[part.start as usize..]
                .first_chunk()
                .filter(|_| part.len() <= N)
                .map(|items| (items, part.len()))
        }
        let words = &self.solution.dictionary.layers()[self.finding.id.layer as usize].index.words;
        let bounds = &words.bounds()[self.finding.id.rank as usize..];
        pad(words.text().as_bytes(), bounds[0]..bounds[1])
            .zip(pad(&self.solution.findings.cells, self.finding.cells.clone()))
    }

    /// What that path scores.
    #[inline]
    pub fn score(self) -> i32 {
        self.finding.score as i32
    }

    /// All the ways that the dictionary writes it. Empty where the only one is [`Self::word`].
    #[inline]
    pub fn spellings(self) -> impl Iterator<Item = &'a str> {
        self.solution.dictionary.spellings(self.finding.id)
    }
}

impl std::fmt::Debug for FoundWord<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FoundWord")
            .field("word", &self.word())
            .field("cells", &self.cells())
            .field("score", &self.score())
            .finish()
    }
}
