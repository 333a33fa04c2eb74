//! Sorts word ids and merges their repeats, without comparing them.
//!
//! A comparison sort mispredicts a branch for every other comparison, and on a small board that
//! costs more than the search. Here each id sets a bit, and its slot in the order is the number of
//! bits below its own. A bit for every word would be too many to count, so the bits are kept only
//! for blocks of 64 ids that have any, and a block finds its slot in the same way.

use super::lanes::Lanes;
use crate::dictionary::WordRef;
use crate::search::task::Task;
use crate::search::word_paths::{TracedWord, WordPaths};

/// Scratch space.
#[derive(Debug, Default)]
pub(in crate::search) struct WordSort {
    /// A bit for each block that has an id.
    blocks: RankedBits,
    /// For each of those blocks, a bit for each of its ids.
    ids: RankedBits,
    slots: Vec<u32>,
}

/// A set of numbers that can tell each one's place among them.
#[derive(Debug, Default)]
struct RankedBits {
    groups: Vec<u64>,
    /// How many bits are set in the groups before each.
    before: Vec<u32>,
}

impl RankedBits {
    /// Replaces the set with `numbers`, which lie in so many groups of 64. Returns how many differ.
    #[inline(always)]
    fn fill(&mut self, groups: usize, numbers: impl Iterator<Item = u32>) -> usize {
        self.groups.clear();
        self.groups.resize(groups, 0);
        let groups = &mut self.groups[..];
        numbers.for_each(|number| groups[number as usize / 64] |= 1 << (number % 64));
        let mut total = 0;
        for (before, group) in resized(&mut self.before, groups.len()).iter_mut().zip(groups) {
            *before = total;
            total += group.count_ones();
        }
        total as usize
    }

    /// A function from a number to how many of the set are below it.
    #[inline(always)]
    fn ranker(&self) -> impl Fn(u32) -> u32 {
        let (groups, before) = (&self.groups[..], &self.before[..self.groups.len()]);
        move |number| {
            let group = number as usize / 64;
            (groups[group] & !(u64::MAX << (number % 64))).count_ones() + before[group]
        }
    }
}

impl WordSort {
    /// Puts words of the task's layer, which are all different, in alphabetical order.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub(super) unsafe fn sort<L: Lanes>(&mut self, task: &Task, found: &mut WordPaths) {
        let list = &task.layer.index.words;
        let mut ids: Vec<u32> = found.words.iter().map(|found| found.word.id).collect();
        let (slots, bounds) = (self.slots(&ids, list.len()).0, list.bounds());
        // The ids are done with, and their list becomes that of each slot's word.
        (0..).zip(slots).for_each(|(at, &slot)| ids[slot as usize] = at);
        let sorted = ids.iter().map(|&at| {
            let found = found.words[at as usize].clone();
            // The caller will want the word's text.
            L::prefetch(bounds, found.word.id as usize);
            TracedWord { word: WordRef { layer: task.layer_number, ..found.word }, ..found }
        });
        found.words = sorted.collect();
    }

    /// The slot of each of `ids` among the distinct ones, and how many those are.
    ///
    /// It is inlined so that a kernel's own instructions count the bits.
    #[inline(always)]
    pub(super) fn slots(&mut self, ids: &[u32], ids_below: usize) -> (&[u32], usize) {
        let blocks = self.blocks.fill(ids_below.div_ceil(64 * 64), ids.iter().map(|id| id / 64));
        let (slots, rank) = (resized(&mut self.slots, ids.len()), self.blocks.ranker());
        // In a pass of its own, because setting a bit waits until the earlier bits' places are known.
        for (slot, id) in slots.iter_mut().zip(ids) {
            *slot = 64 * rank(id / 64) + id % 64;
        }
        let (distinct, rank) = (self.ids.fill(blocks, slots.iter().copied()), self.ids.ranker());
        slots.iter_mut().for_each(|slot| *slot = rank(*slot));
        (slots, distinct)
    }
}

/// The first `length` items of a list that only grows. They hold anything.
#[inline(always)]
pub(super) fn resized<T: Copy + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    if list.len() < length {
        list.resize(length, T::default());
    }
    &mut list[..length]
}

#[cfg(test)]
mod tests {
    #[test]
    fn repeats_share_a_slot_and_slots_ascend_with_ids() {
        let ids = [4096, 63, 9000, 64, 63, 0, 4095, 9000];
        assert_eq!(super::WordSort::default().slots(&ids, 9001), (&[4, 1, 5, 2, 1, 0, 3, 5][..], 6));
    }
}
