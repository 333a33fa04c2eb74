//! The words that might fit a board, each with a ceiling on its score.

use std::array;
use std::cmp::Reverse;
use std::ops::Range;

use super::ceiling::{Ceilings, Values};
use super::reach::{self, Block, LANES, Reach};
use crate::budget::Meter;
use crate::dictionary::alphabet::{ESCAPE, SYMBOLS};
use crate::dictionary::trie::Trie;
use crate::dictionary::{Layer, WordRef};
use crate::{Dictionary, Result};

/// The greatest has the highest ceiling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub ceiling: i64,
    pub word: Reverse<WordRef>,
}

pub(super) fn list(
    dictionary: &Dictionary,
    reach: &Reach,
    ceilings: &Ceilings,
    swaps: usize,
    min_length: usize,
    meter: &mut Meter,
) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::with_capacity(dictionary.len());
    for (number, layer) in (0..).zip(dictionary.layers()) {
        let mut offer = |id: u32, letters: usize, values: Values| {
            if letters >= min_length && layer.shows(id as usize) {
                let word = Reverse(WordRef { layer: number, id });
                candidates.push(Candidate { ceiling: ceilings.of_word(letters, values), word });
            }
        };
        if reach.open.len() == 1 {
            Sieve::new(layer, reach, ceilings).run(swaps, &mut offer, meter)?;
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
    let waiting = dictionary.layers().iter().map(|Layer { index, .. }| {
        (BATCH * index.alphabet.letters().len() * index.longest_bytes).min(index.trie.nodes().len())
    });
    size_of::<Candidate>() * dictionary.len() + 2 * size_of::<Prefix>() * waiting.max().unwrap_or(0)
}

/// How many prefixes are extended together. They are neighbours in the trie, and their children fit the cache.
const BATCH: usize = 256;

#[derive(Clone, Copy)]
struct Prefix {
    /// Where its last letter could lie.
    ends: Block,
    values: Values,
    node: u32,
}

/// Walks the trie once, and drops each prefix that has nowhere to end. For a board of one block.
struct Sieve<'a> {
    layer: &'a Layer,
    reach: &'a Reach,
    /// For each symbol, the cells that show its letter, and that letter's value. An escape stands for the
    /// best of all the rare letters.
    symbols: [(u32, i64); SYMBOLS as usize + 1],
    /// The prefixes that wait to be extended, the longest last.
    prefixes: Vec<Prefix>,
    /// No node is visited twice, unless a forged file has a cycle.
    visits_left: usize,
}

impl<'a> Sieve<'a> {
    fn new(layer: &'a Layer, reach: &'a Reach, ceilings: &Ceilings) -> Self {
        let (alphabet, mut symbols) = (&layer.index.alphabet, [(0, 0); SYMBOLS as usize + 1]);
        for &letter in alphabet.letters() {
            let (showing, value) = &mut symbols[usize::from(alphabet.single(letter).unwrap_or(ESCAPE))];
            *showing |= reach.showing(letter);
            *value = ceilings.points.for_letter(letter).max(*value);
        }
        Self { layer, reach, symbols, prefixes: Vec::new(), visits_left: layer.index.trie.nodes().len() }
    }

    /// Calls `offer` with the id, the length and the values of each word that is left.
    fn run(
        &mut self,
        swaps: usize,
        offer: &mut impl FnMut(u32, usize, Values),
        meter: &mut Meter,
    ) -> Result<()> {
        // Swaps that are not allowed count as spent, so the last lane is always the one that matters.
        let starts = array::from_fn(|lane| if lane + swaps >= LANES - 1 { self.reach.open[0] } else { 0 });
        self.push_children(Trie::ROOT as u32, Values::default(), starts);
        self.extend(0..self.prefixes.len(), 1, offer, meter)
    }

    /// Goes through these prefixes, which are the last that wait, and all that start with them.
    fn extend(
        &mut self,
        waiting: Range<usize>,
        letters: usize,
        offer: &mut impl FnMut(u32, usize, Values),
        meter: &mut Meter,
    ) -> Result<()> {
        let index = &self.layer.index;
        if letters > index.longest_bytes || waiting.len() > self.visits_left {
            return Ok(());
        }
        self.visits_left -= waiting.len();
        for start in waiting.clone().step_by(BATCH) {
            let batch = start..waiting.end.min(start + BATCH);
            meter.spend(8 * batch.len())?;
            for at in batch {
                let Prefix { ends, values, node } = self.prefixes[at];
                if index.trie.nodes()[node as usize].ends_word() {
                    offer(index.trie.word_ids()[node as usize], letters, values);
                }
                self.push_children(node, values, self.reach.successors(ends));
            }
            self.extend(waiting.end..self.prefixes.len(), letters + 1, offer, meter)?;
            self.prefixes.truncate(waiting.end);
        }
        Ok(())
    }

    /// `next_cells` is where the children's letters could lie.
    #[inline(always)]
    fn push_children(&mut self, node: u32, values: Values, next_cells: Block) {
        let digits = self.layer.index.alphabet.digits();
        for (symbol, child) in children(&self.layer.index.trie, node) {
            let (showing, value) = self.symbols[symbol as usize];
            let prefix = Prefix {
                ends: reach::spelling(next_cells, showing),
                values: values.with(value),
                node: child,
            };
            let fits = prefix.ends[LANES - 1] != 0;
            if digits == 0 || symbol != u32::from(ESCAPE) {
                // Whether it fits is unpredictable, and this takes no branch.
                self.prefixes.push(prefix);
                self.prefixes.truncate(self.prefixes.len() - usize::from(!fits));
            } else if fits {
                self.push_rare_letters(prefix, digits);
            }
        }
    }

    /// Pushes the nodes that are so many symbols below this one.
    fn push_rare_letters(&mut self, prefix: Prefix, digits: usize) {
        if digits == 0 {
            return self.prefixes.push(prefix);
        }
        for (_, node) in children(&self.layer.index.trie, prefix.node) {
            self.push_rare_letters(Prefix { node, ..prefix }, digits - 1);
        }
    }
}

/// Each child's symbol, and the child.
#[inline]
fn children(trie: &Trie, node: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
    let node = trie.nodes()[node as usize];
    reach::ones(node.mask & ((1 << SYMBOLS) - 1)).map(move |symbol| (symbol, node.base + symbol))
}
