//! The words that a search found.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::query::{Query, WordOrder};
use super::word_paths::{Totals, TracedWord, WordPaths};
use crate::{Dictionary, Footprint, Result};

/// The words of a puzzle, each with its best path.
#[derive(Clone, Debug)]
pub struct FoundWords {
    /// With the layers of any bonus dictionary after its own.
    dictionary: Dictionary,
    found: WordPaths,
    /// How many of the words are within the query's limit.
    listed: usize,
    totals: Totals,
    /// How many layers and words the dictionary has of its own.
    own_layers: u32,
    own_words: usize,
}

impl FoundWords {
    /// The words must be in alphabetical order.
    #[inline]
    pub(super) fn new(dictionary: &Dictionary, found: WordPaths) -> Result<Self> {
        Ok(Self {
            totals: found.totals()?,
            dictionary: dictionary.clone(),
            listed: found.len(),
            found,
            own_layers: dictionary.layers().len() as u32,
            own_words: dictionary.len(),
        })
    }

    /// Adds the words of another dictionary that this one's lacks. Both must be in alphabetical order.
    pub(super) fn add_bonus(&mut self, Self { dictionary: bonus, mut found, .. }: Self) {
        found.words.retain(|found| self.dictionary.find(bonus.word(found.word)).is_none());
        found.words.iter_mut().for_each(|found| found.word.layer += self.own_layers);
        self.dictionary = self.dictionary.stacked(&bonus);
        self.found.interleave(&found, &self.dictionary);
    }

    /// Goes from alphabetical order to the query's, and lists no more than its limit.
    #[inline]
    pub(super) fn arrange(&mut self, query: &Query) {
        let (words, dictionary) = (&mut self.found.words, &self.dictionary);
        match query.order {
            WordOrder::Alphabetical => {}
            WordOrder::HighestScore => words.sort_by_key(|found| Reverse(found.score)),
            WordOrder::Longest => {
                words.sort_by_cached_key(|found| Reverse(dictionary.word(found.word).chars().count()))
            }
        }
        self.listed = words.len().min(query.limit.unwrap_or(usize::MAX));
    }

    /// The number of words and their sum, with those past the limit and without bonus words.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// How many words only the bonus dictionary has, with those past the limit.
    pub fn bonus_word_count(&self) -> usize {
        self.found.len() - self.totals.word_count
    }

    /// The words, in the query's order and up to its limit.
    #[inline]
    pub fn words(&self) -> impl ExactSizeIterator<Item = FoundWord<'_>> {
        self.slice(0..self.listed)
    }

    /// Some of [`Self::words`].
    ///
    /// # Panics
    /// If the range goes past them.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = FoundWord<'_>> + Clone {
        self.found.words[..self.listed][range].iter().map(|path| FoundWord { all: self, path })
    }

    /// Looks for one word, in any case.
    pub fn get(&self, word: &str) -> Option<FoundWord<'_>> {
        let word = self.dictionary.find(&self.dictionary.folding().key(word))?;
        self.words().find(|found| found.path.word == word)
    }

    /// How many of the words in the [totals](Self::totals) have each length in letters.
    pub fn words_by_length(&self) -> BTreeMap<usize, usize> {
        let mut counts = BTreeMap::new();
        self.counted().for_each(|found| *counts.entry(found.word().chars().count()).or_default() += 1);
        counts
    }

    /// How hard the puzzle is: the middle [rank](FoundWord::rank) of the words in the
    /// [totals](Self::totals), or the lower of the two. A word with no rank comes after all others, and
    /// counts as the size of the dictionary. `None` if there are no words, or the dictionary has no ranks.
    pub fn median_rank(&self) -> Option<u32> {
        let middle = self.totals.word_count.checked_sub(1).filter(|_| self.dictionary.has_ranks())? / 2;
        let mut ranks: Vec<u32> = self.counted().filter_map(FoundWord::rank).collect();
        Some(if middle < ranks.len() { *ranks.select_nth_unstable(middle).1 } else { self.own_words as u32 })
    }

    fn counted(&self) -> impl Iterator<Item = FoundWord<'_>> {
        self.found.words.iter().map(|path| FoundWord { all: self, path }).filter(|found| !found.is_bonus())
    }
}

impl Footprint for FoundWords {
    fn footprint(&self) -> usize {
        size_of::<TracedWord>() * self.found.capacity() + size_of::<u32>() * self.found.cells.capacity()
    }
}

type Padded<'a, T, const N: usize> = (&'a [T; N], usize);

/// One word of a [`FoundWords`].
#[derive(Clone, Copy)]
pub struct FoundWord<'a> {
    all: &'a FoundWords,
    path: &'a TracedWord,
}

impl<'a> FoundWord<'a> {
    /// The word as the tiles spell it, in lower case.
    #[inline]
    pub fn word(self) -> &'a str {
        self.all.dictionary.word(self.path.word)
    }

    /// Its highest-scoring path; among equals, the first in cell order.
    #[inline]
    pub fn cells(self) -> &'a [u32] {
        self.all.found.cells_of(self.path)
    }

    /// The word's bytes and its cells, with their lengths, if both are short. Whatever follows them
    /// in memory fills out the arrays, so that they can be copied without a loop or a branch.
    #[inline]
    pub fn padded<const N: usize>(self) -> Option<(Padded<'a, u8, N>, Padded<'a, u32, N>)> {
        fn pad<T, const N: usize>(all: &[T], part: Range<u32>) -> Option<Padded<'_, T, N>> {
            all[part.start as usize..]
                .first_chunk()
                .filter(|_| part.len() <= N)
                .map(|items| (items, part.len()))
        }
        let words = &self.all.dictionary.layers()[self.path.word.layer as usize].index.words;
        let bounds = &words.bounds()[self.path.word.id as usize..];
        pad(words.text().as_bytes(), bounds[0]..bounds[1])
            .zip(pad(&self.all.found.cells, self.path.cells.clone()))
    }

    /// What that path scores.
    #[inline]
    pub fn score(self) -> i32 {
        self.path.score as i32
    }

    /// One more than the number of words that its dictionary counts higher, if it has a count.
    #[inline]
    pub fn rank(self) -> Option<u32> {
        Some(self.all.dictionary.rank_of(self.path.word)).filter(|&rank| rank > 0)
    }

    /// Whether only the [bonus dictionary](Query::bonus) has it.
    #[inline]
    pub fn is_bonus(self) -> bool {
        self.path.word.layer >= self.all.own_layers
    }

    /// All the ways that the dictionary writes it. Empty where the only one is [`Self::word`].
    #[inline]
    pub fn spellings(self) -> impl Iterator<Item = &'a str> {
        self.all.dictionary.spellings(self.path.word)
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
