//! Picks words at random, from a maker's pool or a dictionary's common ones.

use std::ops::RangeInclusive;

use super::letters::{Cutter, letter_bits};
use crate::budget::Meter;
use crate::dictionary::WordRef;
use crate::random::Random;
use crate::{Dictionary, Footprint, Result};

/// Words of these lengths make the best puzzles.
pub(super) const USUAL_CELLS: RangeInclusive<usize> = 4..=8;

/// What decides whether a word could be laid somewhere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traits {
    /// As [`letter_bits`] gives them.
    pub letters: u128,
    pub first: char,
    pub last: char,
    pub cells: usize,
}

impl Traits {
    pub fn of(word: &str, cutter: &Cutter) -> Self {
        let (first, last) =
            (word.chars().next().unwrap_or_default(), word.chars().next_back().unwrap_or_default());
        Self { letters: letter_bits(word.chars()), first, last, cells: cutter.cells(word) }
    }
}

#[derive(Debug)]
pub(super) struct Picker {
    /// It has the words that are picked, and perhaps others.
    pub dictionary: Dictionary,
    /// In alphabetical order, so that a pick does not depend on how the words were supplied.
    words: Vec<(WordRef, Traits)>,
    /// The fewest and the most cells that one of them takes.
    cells: RangeInclusive<usize>,
}

/// A [`Picker`] of up to so many words.
pub(super) struct PickerOf(pub usize);

impl Footprint for PickerOf {
    fn footprint(&self) -> usize {
        2 * size_of::<(WordRef, Traits)>() * self.0
    }
}

impl Picker {
    /// Picks among the words that `suits` allows.
    pub fn new(
        dictionary: Dictionary,
        cutter: &Cutter,
        suits: impl Fn(&str, &Traits) -> bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (mut cursor, mut words) = (dictionary.cursor(), Vec::new());
        while let Some(word) = cursor.next(&dictionary) {
            let text = dictionary.word(word);
            meter.spend(16 + 2 * text.len())?;
            let traits = Traits::of(text, cutter);
            words.extend(suits(text, &traits).then_some((word, traits)));
        }
        let lengths = words.iter().map(|(_, traits)| traits.cells);
        let cells = lengths.clone().min().unwrap_or(1)..=lengths.max().unwrap_or(0);
        Ok(Self { dictionary, words, cells })
    }

    pub fn words(&self) -> impl ExactSizeIterator<Item = (&str, &Traits)> {
        self.words.iter().map(|(word, traits)| (self.dictionary.word(*word), traits))
    }

    /// A word that `suits` allows, and that is not `taken`.
    pub fn pick(
        &self,
        suits: impl Fn(&Traits) -> bool,
        taken: &[String],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<String>> {
        for index in shuffled(self.words.len(), random) {
            let (word, traits) = &self.words[index];
            meter.spend(1)?;
            if suits(traits) {
                meter.spend(taken.len())?;
                let word = self.dictionary.word(*word);
                if taken.iter().all(|other| other != word) {
                    return Ok(Some(word.to_owned()));
                }
            }
        }
        Ok(None)
    }

    /// Whether there are so many words that any one can be done without, which is seldom so of a pool.
    pub fn has_plenty(&self) -> bool {
        self.words.len() >= 1000
    }

    /// As [`Self::pick`], with one of the `preferred` lengths if there are plenty of words.
    pub fn pick_preferring(
        &self,
        preferred: RangeInclusive<usize>,
        suits: impl Fn(&Traits) -> bool,
        taken: &[String],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<String>> {
        let is_preferred = |word: &Traits| preferred.contains(&word.cells) && suits(word);
        if self.has_plenty()
            && let Some(word) = self.pick(is_preferred, taken, random, meter)?
        {
            return Ok(Some(word));
        }
        self.pick(suits, taken, random, meter)
    }

    /// Whether `count` more words, or any number if it is `None`, might take just so many cells.
    pub fn may_fill(&self, cells: usize, count: Option<usize>) -> bool {
        let (shortest, longest) = (*self.cells.start(), *self.cells.end());
        match count {
            Some(count) => (count.saturating_mul(shortest)..=count.saturating_mul(longest)).contains(&cells),
            None => cells == 0 || cells >= shortest,
        }
    }
}

/// Each number below `bound`, once, in a random order.
pub(super) fn shuffled(bound: usize, random: &mut Random) -> impl Iterator<Item = usize> + use<> {
    fn greatest_common_divisor(a: usize, b: usize) -> usize {
        if b == 0 { a } else { greatest_common_divisor(b, a % b) }
    }
    // A stride that shares no factor with the size comes to every number, with no list to shuffle.
    let size = bound.max(1);
    let (mut number, mut stride) = (random.below(size), random.below(size));
    while greatest_common_divisor(stride, size) != 1 {
        stride = random.below(size);
    }
    (0..bound).map(move |_| {
        number = if number >= size - stride { number - (size - stride) } else { number + stride };
        number
    })
}
