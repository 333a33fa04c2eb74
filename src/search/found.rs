//! The words that a search found.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::findings::{Finding, Findings};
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

/// An order for the words of a [`FoundWords`]. Ties are alphabetical, by code point.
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
pub struct FoundWords {
    dictionary: Dictionary,
    findings: Findings,
    order: WordOrder,
    totals: Totals,
    /// The words of this layer of the dictionary, and of later ones, are bonus words.
    first_bonus_layer: u32,
}

impl FoundWords {
    /// The findings must be in alphabetical order.
    #[inline]
    pub(super) fn new(dictionary: &Dictionary, findings: Findings) -> Result<Self> {
        let totals = findings.totals()?;
        Ok(Self {
            dictionary: dictionary.clone(),
            findings,
            order: WordOrder::Alphabetical,
            totals,
            first_bonus_layer: u32::MAX,
        })
    }

    /// Adds the words of another dictionary that this one's lacks. Neither may have been sorted.
    pub(crate) fn with_bonus(mut self, mut bonus: Self) -> Self {
        self.first_bonus_layer = self.dictionary.layers().len() as u32;
        bonus
            .findings
            .words
            .retain(|found| self.dictionary.find(bonus.dictionary.word(found.word)).is_none());
        bonus.findings.words.iter_mut().for_each(|found| found.word.layer += self.first_bonus_layer);
        self.dictionary = self.dictionary.stacked(&bonus.dictionary);
        self.findings.interleave(&bonus.findings, &self.dictionary);
        self
    }

    /// The number of words, and their sum.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// The words, in the current order.
    #[inline]
    pub fn words(&self) -> impl ExactSizeIterator<Item = FoundWord<'_>> {
        self.slice(0..self.findings.len())
    }

    #[inline]
    pub(crate) fn slice(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = FoundWord<'_>> + Clone {
        self.findings.words[range].iter().map(|finding| FoundWord { solution: self, finding })
    }

    /// Looks for one word, in any case.
    pub fn get(&self, word: &str) -> Option<FoundWord<'_>> {
        let word = self.dictionary.find(&self.dictionary.folding().key(word))?;
        self.words().find(|found| found.finding.word == word)
    }

    /// Puts the words in another order.
    pub fn sort(&mut self, order: WordOrder) {
        let (words, dictionary) = (&mut self.findings.words, &self.dictionary);
        if std::mem::replace(&mut self.order, order) != WordOrder::Alphabetical {
            words.sort_unstable_by_key(|found| dictionary.word(found.word));
        }
        match order {
            WordOrder::Alphabetical => {}
            WordOrder::HighestScore => words.sort_by_key(|found| Reverse(found.score)),
            WordOrder::Longest => {
                words.sort_by_cached_key(|found| Reverse(dictionary.word(found.word).chars().count()))
            }
        }
    }

    /// How many words there are of each length in letters.
    pub(crate) fn words_by_length(&self) -> BTreeMap<usize, usize> {
        let mut counts = BTreeMap::new();
        self.words()
            .filter(|found| !found.is_bonus())
            .for_each(|found| *counts.entry(found.word().chars().count()).or_default() += 1);
        counts
    }

    /// The bytes that it holds.
    #[cfg(feature = "service")]
    pub(crate) fn memory(&self) -> usize {
        size_of::<Finding>() * self.findings.capacity() + size_of::<u32>() * self.findings.cells.capacity()
    }
}

#[cfg(feature = "service")]
type Padded<'a, T, const N: usize> = (&'a [T; N], usize);

/// One word of a [`FoundWords`].
#[derive(Clone, Copy)]
pub struct FoundWord<'a> {
    solution: &'a FoundWords,
    finding: &'a Finding,
}

impl<'a> FoundWord<'a> {
    /// The word as the tiles spell it, in lower case.
    #[inline]
    pub fn word(self) -> &'a str {
        self.solution.dictionary.word(self.finding.word)
    }

    /// Its highest-scoring path; among equals, the first in cell order.
    #[inline]
    pub fn cells(self) -> &'a [u32] {
        self.solution.findings.cells_of(self.finding)
    }

    /// The word's bytes and its cells, with their lengths, if both are short. Whatever follows them
    /// in memory fills out the arrays, so that they can be copied without a loop or a branch.
    #[cfg(feature = "service")]
    #[inline]
    pub(crate) fn padded<const N: usize>(self) -> Option<(Padded<'a, u8, N>, Padded<'a, u32, N>)> {
        fn pad<T, const N: usize>(all: &[T], part: Range<u32>) -> Option<Padded<'_, T, N>> {
            all[part.start as usize..]
                .first_chunk()
                .filter(|_| part.len() <= N)
                .map(|items| (items, part.len()))
        }
        let words = &self.solution.dictionary.layers()[self.finding.word.layer as usize].index.words;
        let bounds = &words.bounds()[self.finding.word.id as usize..];
        pad(words.text().as_bytes(), bounds[0]..bounds[1])
            .zip(pad(&self.solution.findings.cells, self.finding.cells.clone()))
    }

    /// What that path scores.
    #[inline]
    pub fn score(self) -> i32 {
        self.finding.score as i32
    }

    /// One more than the number of words that its dictionary counts higher, if it has a count.
    #[inline]
    pub fn rank(self) -> Option<u32> {
        Some(self.solution.dictionary.rank_of(self.finding.word)).filter(|&rank| rank > 0)
    }

    /// Whether only the [bonus dictionary](crate::Game::solve_with_bonus) has it.
    #[inline]
    pub fn is_bonus(self) -> bool {
        self.finding.word.layer >= self.solution.first_bonus_layer
    }

    /// All the ways that the dictionary writes it. Empty where the only one is [`Self::word`].
    #[inline]
    pub fn spellings(self) -> impl Iterator<Item = &'a str> {
        self.solution.dictionary.spellings(self.finding.word)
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
