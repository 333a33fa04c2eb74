//! Walks the trie once, and drops each prefix that has nowhere to end. For a board of one block.
//!
//! It visits about half of an English trie at three swaps, and whether a node ends a word or has children
//! is unpredictable. So it takes prefixes in batches, and sorts them into lists without a branch.

use std::array;

use super::ceiling::Values;
use super::reach::{self, Block, LANES, Reachability};
use crate::Result;
use crate::board::scoring::Points;
use crate::budget::Meter;
use crate::dictionary::alphabet::{ESCAPE, SYMBOLS};
use crate::dictionary::index::Index;
use crate::dictionary::trie::{Node, Trie};

/// How many prefixes are extended together. They are neighbours in the trie, and their children fit the cache.
const BATCH: usize = 256;
const ALL_SYMBOLS: u32 = (1 << SYMBOLS) - 1;

#[derive(Clone, Copy, Default)]
struct Prefix {
    /// Where its last letter could lie.
    ends: Block,
    values: Values,
    node: u32,
}

/// A prefix that can go on.
#[derive(Clone, Copy, Default)]
struct Parent {
    /// Where the next letter could lie.
    next_cells: Block,
    values: Values,
    /// Its node, with only the children that fit.
    node: Node,
}

/// For each byte of a set of cells: the cells that they lead to, and the symbols that those show.
type StepTable = [[(u32, u32); 256]; 4];

/// The table's answer for a whole set.
#[inline(always)]
fn step(table: &StepTable, cells: u32) -> (u32, u32) {
    let (mut next_cells, mut symbols) = (0, 0);
    for (byte, table) in table.iter().enumerate() {
        let entry = table[(cells >> (8 * byte)) as usize % 256];
        (next_cells, symbols) = (next_cells | entry.0, symbols | entry.1);
    }
    (next_cells, symbols)
}

pub(super) struct PrefixSieve<'a> {
    index: &'a Index,
    open_cells: u32,
    /// For each symbol, the cells that show its letter, and that letter's value. An escape stands for the
    /// best of all the rare letters.
    letters: [(u32, i64); 32],
    steps: StepTable,
    parents: Vec<Parent>,
    /// Room for the prefixes of each length.
    spare: Vec<Vec<Prefix>>,
    /// No node is visited twice, unless a forged file has a cycle.
    visits_left: usize,
}

impl<'a> PrefixSieve<'a> {
    pub fn new(index: &'a Index, reach: &Reachability, points: &Points) -> Self {
        let mut letters = [(0, 0); 32];
        for &letter in index.alphabet.letters() {
            let (showing, value) = &mut letters[usize::from(index.alphabet.single(letter).unwrap_or(ESCAPE))];
            *showing |= reach.showing(letter);
            *value = points.for_letter(letter).max(*value);
        }
        let entry = |cells: u32| {
            let next = reach.successors(cells);
            (next, (0..32).filter(|&symbol| letters[symbol].0 & next != 0).map(|symbol| 1 << symbol).sum())
        };
        Self {
            index,
            open_cells: reach.open[0],
            letters,
            steps: array::from_fn(|byte| array::from_fn(|cells| entry((cells as u32) << (8 * byte)))),
            parents: vec![Parent::default(); BATCH],
            spare: Vec::new(),
            visits_left: index.trie.nodes().len(),
        }
    }

    pub fn most_bytes(index: &Index) -> usize {
        let prefixes =
            (BATCH * index.alphabet.letters().len() * index.longest_bytes).min(index.trie.nodes().len());
        size_of::<Self>()
            + size_of::<Parent>() * BATCH
            + 2 * size_of::<Prefix>() * (prefixes + 32 * index.longest_bytes)
    }

    /// Calls `offer` with the id, the length and the values of each word that is left.
    pub fn run(
        &mut self,
        swaps: usize,
        offer: &mut impl FnMut(u32, usize, Values),
        meter: &mut Meter,
    ) -> Result<()> {
        // Swaps that are not allowed count as spent, so the last lane is always the one that matters.
        let next_cells = array::from_fn(|lane| if lane + swaps >= LANES - 1 { self.open_cells } else { 0 });
        self.parents[0] =
            Parent { next_cells, values: Values::default(), node: self.index.trie.nodes()[Trie::ROOT] };
        self.descend(1, 1, offer, meter)
    }

    /// Goes through all that starts with the first so many parents, whose children have so many letters.
    fn descend(
        &mut self,
        parents: usize,
        letters: usize,
        offer: &mut impl FnMut(u32, usize, Values),
        meter: &mut Meter,
    ) -> Result<()> {
        let mut room = self.spare.pop().unwrap_or_default();
        let count = self.list_children(parents, &mut room).min(self.visits_left);
        self.visits_left -= count;
        let mut words = [0; BATCH];
        for batch in room[..count].chunks(BATCH) {
            meter.spend(4 * batch.len())?;
            let (word_count, parents) = self.sort_out(batch, &mut words);
            for prefix in words[..word_count].iter().map(|&at| &batch[usize::from(at)]) {
                offer(self.index.trie.word_ids()[prefix.node as usize], letters, prefix.values);
            }
            if parents > 0 && letters < self.index.longest_bytes {
                self.descend(parents, letters + 1, offer, meter)?;
            }
        }
        self.spare.push(room);
        Ok(())
    }

    /// Lists the prefixes that are words, and those that are parents. Returns how many there are of each.
    fn sort_out(&mut self, batch: &[Prefix], words: &mut [u8; BATCH]) -> (usize, usize) {
        let (nodes, steps, parents) = (self.index.trie.nodes(), &self.steps, &mut self.parents[..BATCH]);
        let (mut word_count, mut parent_count) = (0, 0);
        for (at, &Prefix { ends, values, node }) in batch.iter().enumerate() {
            let (node, (last_cells, shown)) = (nodes[node as usize], step(steps, ends[3]));
            let next_cells =
                [step(steps, ends[0]).0, step(steps, ends[1]).0, step(steps, ends[2]).0, last_cells];
            words[word_count % BATCH] = at as u8;
            word_count += usize::from(node.ends_word());
            // With a swap to spare, any letter can come next.
            let fitting = shown | if next_cells[LANES - 2] != 0 { ALL_SYMBOLS } else { 0 };
            parents[parent_count % BATCH] =
                Parent { next_cells, values, node: Node { mask: node.mask & fitting, ..node } };
            parent_count += usize::from(node.mask & fitting != 0);
        }
        (word_count, parent_count)
    }

    /// Writes the children of the first so many parents at the start of `room`, and returns their number.
    fn list_children(&self, parents: usize, room: &mut Vec<Prefix>) -> usize {
        let digits = self.index.alphabet.digits();
        let single_symbols = if digits == 0 { ALL_SYMBOLS } else { (1 << ESCAPE) - 1 };
        let mut count = 0;
        for &Parent { next_cells, values, node } in &self.parents[..parents] {
            let child = |symbol: u32| {
                let (showing, value) = self.letters[symbol as usize];
                Prefix {
                    ends: reach::spelling(next_cells, showing),
                    values: values.with(value),
                    node: node.base + symbol,
                }
            };
            if room.len() < count + 32 {
                room.resize(count + 32, Prefix::default());
            }
            for (slot, symbol) in room[count..].iter_mut().zip(reach::ones(node.mask & single_symbols)) {
                (*slot, count) = (child(symbol), count + 1);
            }
            if node.mask & ALL_SYMBOLS & !single_symbols != 0 {
                room.truncate(count);
                self.push_rare_letters(child(ESCAPE.into()), digits, room);
                count = room.len();
            }
        }
        count
    }

    /// Pushes the nodes that are so many symbols below this one.
    fn push_rare_letters(&self, prefix: Prefix, digits: usize, room: &mut Vec<Prefix>) {
        if digits == 0 {
            return room.push(prefix);
        }
        let node = self.index.trie.nodes()[prefix.node as usize];
        for symbol in reach::ones(node.mask & ALL_SYMBOLS) {
            self.push_rare_letters(Prefix { node: node.base + symbol, ..prefix }, digits - 1, room);
        }
    }
}
