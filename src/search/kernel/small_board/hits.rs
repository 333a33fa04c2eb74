//! Turns the hits of a small board, which come in no order and with repeats, into its words.
//!
//! Each job is a short loop of its own. Those keep their values in registers, and overlap their cache misses.

use std::hint::select_unpredictable;

use super::path::{PackedPath, SpotValues};
use super::queues::{INDEX_BITS, LENGTH_SHIFT, Queues};
use super::spots::Spots;
use crate::dictionary::WordRef;
use crate::search::kernel::lanes::Lanes;
use crate::search::kernel::layout::LANES;
use crate::search::kernel::word_sort::{WordSort, resized};
use crate::search::task::Task;
use crate::search::word_paths::{TracedWord, WordPaths};

/// Scratch space.
#[derive(Debug, Default)]
pub(super) struct HitSorter {
    /// For each hit: its word, its path, and what the tiles on that are worth.
    hit_ids: Vec<u32>,
    hit_paths: Vec<PackedPath>,
    hit_values: Vec<[u32; LANES]>,
    sort: WordSort,
    /// The same for each word in alphabetical order, with its best path.
    ids: Vec<u32>,
    paths: Vec<PackedPath>,
    values: Vec<i32>,
}

impl HitSorter {
    /// Every hit's path must fit a [`PackedPath`]. Without `values`, only length scores.
    ///
    /// # Safety
    /// The CPU must support `L`. That holds for the methods below as well.
    #[inline(always)]
    pub unsafe fn run<L: Lanes>(
        &mut self,
        task: &Task,
        spots: &Spots,
        values: Option<&SpotValues>,
        queues: &Queues,
        hits: usize,
    ) -> WordPaths {
        // SAFETY: the caller vouches for the CPU.
        unsafe {
            self.read_hits::<L>(task, values, queues, hits);
            let words = self.keep_best::<L>(task, values.is_some(), hits);
            self.write_out::<L>(task, spots, words)
        }
    }

    #[inline(always)]
    unsafe fn read_hits<L: Lanes>(
        &mut self,
        task: &Task,
        values: Option<&SpotValues>,
        queues: &Queues,
        hits: usize,
    ) {
        let Queues { hits: nodes, hit_trails: [low, high], .. } = queues;
        let (ids, paths) = (resized(&mut self.hit_ids, hits), resized(&mut self.hit_paths, hits));
        let word_ids = task.layer.index.trie.word_ids();
        ids.iter_mut().zip(&nodes.0).for_each(|(id, node)| *id = word_ids[(node & INDEX_BITS) as usize]);
        for (((path, node), &low), &high) in paths.iter_mut().zip(&nodes.0).zip(&low.0).zip(&high.0) {
            *path = PackedPath::new([low, high], node >> LENGTH_SHIFT);
        }
        let Some(values) = values else { return };
        for (at, sums) in (0..).step_by(LANES).zip(resized(&mut self.hit_values, hits.div_ceil(LANES))) {
            // SAFETY: the caller vouches for the CPU.
            *sums = unsafe {
                values.add_up::<L>([low.load(at), high.load(at)], nodes.load::<L>(at) >> LENGTH_SHIFT)
            }
            .to_array();
        }
    }

    /// Returns how many words there are.
    #[inline(always)]
    fn keep_best<L: Lanes>(&mut self, task: &Task, has_values: bool, hits: usize) -> usize {
        let (hit_ids, hit_paths) = (&self.hit_ids[..hits], &mut self.hit_paths[..hits]);
        let list = &task.layer.index.words;
        let (slots, words) = self.sort.slots(hit_ids, list.len());
        let (ids, paths) = (resized(&mut self.ids, words), resized(&mut self.paths, words));
        let values = resized(&mut self.values, words);
        values.fill(if has_values { i32::MIN } else { 0 });
        if has_values {
            let hit_values = slots.iter().map(|&slot| slot as usize).zip(self.hit_values.as_flattened());
            hit_values.clone().for_each(|(slot, &value)| values[slot] = values[slot].max(value as i32));
            for ((slot, &value), path) in hit_values.zip(&mut *hit_paths) {
                *path = select_unpredictable(value as i32 == values[slot], *path, PackedPath::LAST);
            }
        }
        paths.fill(PackedPath::LAST);
        let bounds = list.bounds();
        for ((&slot, &id), &path) in slots.iter().zip(hit_ids).zip(&*hit_paths) {
            let slot = slot as usize;
            (ids[slot], paths[slot]) = (id, select_unpredictable(path < paths[slot], path, paths[slot]));
            // The caller will want the word's text.
            L::prefetch(bounds, id as usize);
        }
        words
    }

    #[inline(always)]
    unsafe fn write_out<L: Lanes>(&self, task: &Task, spots: &Spots, count: usize) -> WordPaths {
        let (paths, by_length) = (&self.paths[..count], task.points.for_short_lengths());
        let letters: usize = paths.iter().map(|path| path.len()).sum();
        let (mut cells, mut end) = (vec![0; letters + PackedPath::ROOM], 0);
        let mut words = Vec::with_capacity(count);
        for (((word, path), &id), &value) in
            words.spare_capacity_mut().iter_mut().zip(paths).zip(&self.ids).zip(&self.values)
        {
            let (start, score) = (end, by_length[path.len()] + i64::from(value));
            // SAFETY: the caller vouches for the CPU, and `start` is at most `letters`.
            end += unsafe { path.unpack::<L>(spots, &mut *cells.as_mut_ptr().add(start).cast()) };
            let cells = start as u32..end as u32;
            word.write(TracedWord { word: WordRef { layer: task.layer_number, id }, score, cells });
        }
        // SAFETY: `keep_best` made each of those lists at least this long, so the loop wrote so many.
        unsafe { words.set_len(count) };
        // The room after the last path stays, so that it too can be read as a whole array.
        WordPaths { words, cells }
    }
}
