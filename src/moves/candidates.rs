//! The words that might fit a board, each with a ceiling on its score.

use std::cmp::Ordering;

use super::ceiling::{Ceilings, Values};
use super::reach::Reachability;
use super::sieve::PrefixSieve;
use crate::budget::Meter;
use crate::dictionary::WordRef;
use crate::{Dictionary, Result};

/// These compare by their ceilings alone.
#[derive(Clone, Copy)]
pub(super) struct CandidateWord {
    pub ceiling: i64,
    pub word: WordRef,
}

impl Ord for CandidateWord {
    fn cmp(&self, other: &Self) -> Ordering {
        self.ceiling.cmp(&other.ceiling)
    }
}

impl PartialOrd for CandidateWord {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for CandidateWord {
    fn eq(&self, other: &Self) -> bool {
        self.ceiling == other.ceiling
    }
}

impl Eq for CandidateWord {}

pub(super) fn list(
    dictionary: &Dictionary,
    reach: &Reachability,
    ceilings: &Ceilings,
    swaps: usize,
    min_length: usize,
    meter: &mut Meter,
) -> Result<Vec<CandidateWord>> {
    let mut candidates = Vec::with_capacity(dictionary.len());
    for (number, layer) in (0..).zip(dictionary.layers()) {
        let mut offer = |id: u32, letters: usize, values: Values| {
            if letters >= min_length && layer.shows(id as usize) {
                let word = WordRef { layer: number, id };
                candidates.push(CandidateWord { ceiling: ceilings.of_word(letters, values), word });
            }
        };
        if reach.open.len() == 1 {
            PrefixSieve::new(&layer.index, reach, ceilings.points).run(swaps, &mut offer, meter)?;
            continue;
        }
        // On a larger board most prefixes fit somewhere, so sifting costs more than it saves.
        for (id, word) in (0..).zip(layer.index.words.iter()) {
            meter.spend(4 + word.len())?;
            let values = word
                .chars()
                .fold(Values::default(), |values, letter| values.with(ceilings.points.for_letter(letter)));
            offer(id, word.chars().count(), values);
        }
    }
    Ok(candidates)
}

pub(super) fn most_bytes(dictionary: &Dictionary) -> usize {
    let sieves = dictionary.layers().iter().map(|layer| PrefixSieve::most_bytes(&layer.index));
    size_of::<CandidateWord>() * dictionary.len() + sieves.max().unwrap_or(0)
}
