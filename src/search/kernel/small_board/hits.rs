//! Turns the hits of a small board, which come in no order and with repeats, into its words.
//!
//! Each job is a short loop of its own. Those keep their values in registers, and overlap their cache misses.

use std::hint::select_unpredictable;

use super::path::{PackedPath, SpotScores};
use super::queues::{INDEX_BITS, LENGTH_SHIFT, Queues};
use super::spots::Spots;
use crate::dictionary::WordRef;
use crate::search::kernel::lanes::Lanes;
use crate::search::task::{DependsOn, Task};
use crate::search::word_paths::{WordPath, WordPaths};
use crate::search::word_sort::{WordSort, resized};

/// Scratch space.
#[derive(Debug, Default)]
pub(super) struct HitSorter {
    /// The word and the path of each hit that counts.
    hit_ids: Vec<u32>,
    hit_paths: Vec<PackedPath>,
    sort: WordSort,
    /// For each word in alphabetical order: its id, its best path, and that path's score.
    ids: Vec<u32>,
    paths: Vec<PackedPath>,
    scores: Vec<i64>,
}

impl HitSorter {
    /// Every hit's path must fit a [`PackedPath`].
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub unsafe fn run<L: Lanes>(
        &mut self,
        task: &Task,
        spots: &Spots,
        queues: &Queues,
        hits: usize,
    ) -> WordPaths {
        let hits = self.read_hits(task, queues, hits);
        let words = self.keep_best::<L>(task, spots, hits);
        let paths = &mut self.paths[..words];
        // SAFETY: the caller vouches for the CPU.
        let cells = unsafe { PackedPath::unpack::<L>(paths, spots) };
        let mut end = 0;
        let words = paths.iter().zip(&self.ids).zip(&self.scores).map(|((path, &id), &score)| {
            let start = end;
            end += path.len() as u32;
            WordPath { word: WordRef { layer: task.layer_number, id }, score, cells: start..end }
        });
        WordPaths { words: words.collect(), cells }
    }

    /// Returns how many of them count.
    #[inline(always)]
    fn read_hits(&mut self, task: &Task, queues: &Queues, hits: usize) -> usize {
        let Queues { hits: nodes, hit_trails: [low, high], .. } = queues;
        let (ids, paths) = (resized(&mut self.hit_ids, hits), resized(&mut self.hit_paths, hits));
        let word_ids = task.layer.index.trie.word_ids();
        ids.iter_mut().zip(&nodes.0).for_each(|(id, node)| *id = word_ids[(node & INDEX_BITS) as usize]);
        for (((path, node), &low), &high) in paths.iter_mut().zip(&nodes.0).zip(&low.0).zip(&high.0) {
            *path = PackedPath::new([low, high], node >> LENGTH_SHIFT);
        }
        if task.layer.shows_all() {
            return hits;
        }
        let mut kept = 0;
        for at in 0..hits {
            let id = ids[at];
            (ids[kept], paths[kept]) = (id, paths[at]);
            kept += usize::from(task.layer.shows(id as usize));
        }
        kept
    }

    /// Returns how many words there are.
    #[inline(always)]
    fn keep_best<L: Lanes>(&mut self, task: &Task, spots: &Spots, hits: usize) -> usize {
        let (hit_ids, list) = (&self.hit_ids[..hits], &task.layer.index.words);
        let (slots, words) = self.sort.slots(hit_ids, list.len());
        let (ids, paths) = (resized(&mut self.ids, words), resized(&mut self.paths, words));
        let (scores, bounds) = (resized(&mut self.scores, words), list.bounds());
        for (&slot, &id) in slots.iter().zip(hit_ids) {
            ids[slot as usize] = id;
            // The caller will want the word's text.
            L::prefetch(bounds, id as usize);
        }
        paths.fill(PackedPath::LAST);
        let hits = slots.iter().map(|&slot| slot as usize).zip(self.hit_paths.iter().copied());
        if task.depends_on == DependsOn::Length {
            hits.for_each(|(slot, path)| {
                paths[slot] = select_unpredictable(path < paths[slot], path, paths[slot])
            });
            let by_length = task.points.for_short_lengths();
            scores.iter_mut().zip(paths).for_each(|(score, path)| *score = by_length[path.len()]);
        } else {
            let spot_scores = SpotScores::new(task, spots);
            scores.fill(i64::MIN);
            for (slot, path) in hits {
                let (score, known) =
                    (task.points.total(spot_scores.add_up(path), false), (scores[slot], paths[slot]));
                let is_better = (score > known.0) | ((score == known.0) & (path < known.1));
                (scores[slot], paths[slot]) = select_unpredictable(is_better, (score, path), known);
            }
        }
        words
    }
}
