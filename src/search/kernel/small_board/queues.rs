//! The loop of the small-board search, in which each lane of a vector follows its own path.
//!
//! A round takes three passes. *Looking up* reads the trie node of each path that has just taken a
//! step, and finds the spots that it can go on to. *Sorting out* lists the paths that spell a word as
//! hits, and those that can go on as forks. *Stepping* takes every step of every fork.

use std::ops::Range;

use super::spots::{END, SPOTS, Spots};
use crate::dictionary::trie::{Node, Trie};
use crate::search::kernel::lanes::{LaneSet, Lanes};
use crate::search::kernel::layout::LANES;
use crate::search::task::Task;

/// A path's length rides above its node's index.
pub(super) const LENGTH_SHIFT: u32 = 27;
pub(super) const INDEX_BITS: u32 = (1 << LENGTH_SHIFT) - 1;
const MAX_LENGTH: u32 = u32::MAX >> LENGTH_SHIFT;
/// A trail is a path's spots as one number of two halves, with this many bits for each and the last
/// spot lowest.
pub(super) const SPOT_BITS: u32 = 5;
/// A board that outgrows a queue is left to the sweep, which can bound any.
const QUEUE: usize = 1 << 14;
/// Not a multiple of a page, so that the columns' heads do not compete for one cache set.
const SLACK: usize = 11 * LANES;

/// The length of the longest of some paths, from their nodes.
#[inline(always)]
pub(super) fn longest(nodes: &[u32]) -> u32 {
    nodes.iter().fold(0, |longest, &node| node.max(longest)) >> LENGTH_SHIFT
}

/// One array of a queue, with room past its end for the vectors that are written there.
#[derive(Debug)]
#[repr(C, align(32))]
pub(super) struct Column(pub [u32; QUEUE + SLACK]);

impl Column {
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub unsafe fn load<L: Lanes>(&self, at: usize) -> L {
        // SAFETY: the caller vouches for the CPU, and the slack is more than a vector long.
        unsafe { L::new(*self.0.as_ptr().add(at % QUEUE).cast()) }
    }

    #[inline(always)]
    fn store(&mut self, at: usize, lanes: impl Lanes) {
        *self.vector_at(at) = lanes.to_array();
    }

    #[inline(always)]
    fn pack(&mut self, at: usize, lanes: impl Lanes, kept: LaneSet) {
        lanes.pack_into(kept, self.vector_at(at));
    }

    #[inline(always)]
    fn vector_at(&mut self, at: usize) -> &mut [u32; LANES] {
        self.0[at % QUEUE..].first_chunk_mut().expect("the slack is more than a vector long")
    }
}

#[derive(Debug)]
pub(super) struct Queues {
    /// Paths that have just taken a step: the node reached, the spots that the path has not used,
    /// and those of them that are next to it.
    nodes: Column,
    unused: Column,
    adjacent: Column,
    /// What each one's node says: the spots whose letter it has a child for, and its base.
    wanted: Column,
    bases: Column,
    /// Paths with steps left to take.
    fork_bases: Column,
    fork_unused: Column,
    fork_steps: Column,
    /// The nodes where words ended, with repeats.
    pub hits: Column,
    /// The low and high halves of the trails of the paths, the forks and the hits.
    trails: [Column; 2],
    fork_trails: [Column; 2],
    pub hit_trails: [Column; 2],
}

/// Eight paths with steps left to take.
#[derive(Clone, Copy)]
struct Forks<L> {
    bases: L,
    unused: L,
    steps: L,
    trails: [L; 2],
}

impl Queues {
    pub fn new() -> Box<Self> {
        // SAFETY: the queues are arrays of integers, for which zero is a value.
        unsafe { Box::new_zeroed().assume_init() }
    }

    /// Finds every path that spells a word which counts, and keeps `HALVES` of its trail. Returns the number of hits,
    /// or `None` if a queue is full or a path too long.
    ///
    /// # Safety
    /// The CPU must support `L`. That holds for the methods below as well.
    #[inline(always)]
    pub unsafe fn run<L: Lanes, const HALVES: usize>(
        &mut self,
        spots: &Spots,
        task: &Task,
        steps: &mut usize,
    ) -> Option<usize> {
        let (layer, min_length) = (task.layer, task.min_length);
        let nodes = Some(layer.index.trie.nodes()).filter(|nodes| nodes.len() <= INDEX_BITS as usize)?;
        let symbols = L::Picks::from(spots.symbols);
        let mut paths = self.start::<HALVES>(spots, nodes[Trie::ROOT]);
        let (mut forks, mut hits, mut rounds) = (0..0, 0, 0);
        while paths > 0 {
            (*steps, rounds) = (*steps + paths, rounds + 1);
            // A path grows by at most one letter in a round.
            let is_too_long = rounds >= MAX_LENGTH && longest(&self.nodes.0[..paths]) == MAX_LENGTH;
            if is_too_long || hits + paths >= QUEUE - LANES {
                return None;
            }
            // SAFETY: `start` and `step` add a symbol to a base of this trie, which stays in bounds.
            unsafe {
                self.look_up::<L>(paths, &symbols, nodes);
                // Most paths are short, and what their high half holds is never read.
                paths = if HALVES == 2 && rounds < u32::BITS / SPOT_BITS {
                    self.sort_out::<L, 1>(paths, min_length, &mut forks, &mut hits);
                    self.step::<L, 1>(&mut forks, spots)?
                } else {
                    self.sort_out::<L, HALVES>(paths, min_length, &mut forks, &mut hits);
                    self.step::<L, HALVES>(&mut forks, spots)?
                };
            }
        }
        let shows = |node| layer.shows(task.word_at(node & INDEX_BITS) as usize);
        Some(if layer.shows_all() { hits } else { self.retain_hits::<HALVES>(hits, shows) })
    }

    /// Keeps those of the first `hits` whose node, with its length, passes. Returns how many.
    #[inline(always)]
    pub fn retain_hits<const HALVES: usize>(
        &mut self,
        hits: usize,
        mut keeps: impl FnMut(u32) -> bool,
    ) -> usize {
        let mut kept = 0;
        for at in 0..hits {
            let node = self.hits.0[at];
            self.hits.0[kept] = node;
            self.hit_trails[..HALVES].iter_mut().for_each(|half| half.0[kept] = half.0[at]);
            kept += usize::from(keeps(node));
        }
        kept
    }

    /// Returns the number of paths of one letter.
    #[inline(always)]
    fn start<const HALVES: usize>(&mut self, spots: &Spots, root: Node) -> usize {
        let mut paths = 0;
        for (cell, (&symbol, &next)) in (0..).zip(spots.symbols[..spots.cells].iter().zip(&spots.next)) {
            self.nodes.0[paths] = (1 << LENGTH_SHIFT) + root.base + u32::from(symbol % 32);
            let unused = !(1 << cell & spots.single_use);
            (self.unused.0[paths], self.adjacent.0[paths]) = (unused, next & unused);
            if HALVES > 0 {
                self.trails[0].0[paths] = cell;
            }
            paths += usize::from(symbol != Spots::CLOSED) & (root.mask >> (symbol % 32)) as usize;
        }
        paths
    }

    /// Reads each path's node, and matches it against every spot at once.
    ///
    /// # Safety
    /// The first `paths` of `self.nodes` must be indices into `trie`.
    #[inline(always)]
    unsafe fn look_up<L: Lanes>(&mut self, paths: usize, symbols: &L::Picks, trie: &[Node]) {
        // SAFETY: the caller vouches for the CPU and the paths, and the root is in every trie.
        unsafe {
            // The lanes that fill out the last vector stand at the root, and have nowhere to go.
            self.nodes.store(paths, L::splat(0));
            self.adjacent.store(paths, L::splat(0));
            for first in (0..paths.min(QUEUE)).step_by(LANES) {
                for at in first..first + LANES {
                    let node = trie.get_unchecked((self.nodes.0[at] & INDEX_BITS) as usize);
                    self.wanted.0[at] = L::pick_bits(node.mask, symbols);
                    self.bases.0[at] = node.base;
                }
            }
        }
    }

    /// Notes the paths that spell a word, and queues those that can go on.
    #[inline(always)]
    unsafe fn sort_out<L: Lanes, const HALVES: usize>(
        &mut self,
        paths: usize,
        min_length: usize,
        forks: &mut Range<usize>,
        hits: &mut usize,
    ) {
        // SAFETY: the caller vouches for the CPU.
        unsafe {
            // Fewer than a vector of forks are left over, and they move to the front.
            let left_over = self.forks_at::<L>(forks.start);
            self.store_forks::<L, HALVES>(0, left_over, LaneSet::MAX);
            *forks = 0..forks.len();
            let too_short = L::splat(min_length.saturating_sub(1).min(SPOTS) as u32);
            for at in (0..paths).step_by(LANES) {
                let node: L = self.nodes.load(at);
                let possible = self.wanted.load::<L>(at) & self.adjacent.load(at);
                let trails: [L; 2] = [self.trails[0].load(at), self.trails[1].load(at)];
                // Both have their top bit: the first for the end of a word, the second for being negative.
                let ends = (possible & (too_short - (node >> LENGTH_SHIFT))).top_bits();
                self.hits.pack(*hits, node, ends);
                for (column, half) in self.hit_trails[..HALVES].iter_mut().zip(&trails) {
                    column.pack(*hits, *half, ends);
                }
                *hits += ends.count_ones() as usize;
                let next_length = (node & L::splat(!INDEX_BITS)) + L::splat(1 << LENGTH_SHIFT);
                let (bases, unused) = (self.bases.load::<L>(at) | next_length, self.unused.load(at));
                self.queue::<L, HALVES>(
                    &mut forks.end,
                    Forks { bases, unused, steps: possible & L::splat(!END), trails },
                );
            }
        }
    }

    /// Takes each fork's first step and queues it again for the rest, until too few are left to
    /// fill a vector. Returns the number of new paths, or `None` if a queue is full.
    #[inline(always)]
    unsafe fn step<L: Lanes, const HALVES: usize>(
        &mut self,
        forks: &mut Range<usize>,
        spots: &Spots,
    ) -> Option<usize> {
        // SAFETY: the caller vouches for the CPU.
        unsafe {
            if forks.end - forks.start < LANES {
                self.fork_steps.store(forks.end, L::splat(0));
            }
            let (symbols, next, mut paths) = (spots.symbols, spots.next, 0);
            let single_use = L::splat(spots.single_use);
            loop {
                let fork = self.forks_at::<L>(forks.start);
                let first = fork.steps & (L::splat(0) - fork.steps);
                let (spot, unused) = (first.bit_numbers(), fork.unused ^ (first & single_use));
                self.nodes.store(paths, fork.bases + spot.look_up_bytes(&symbols));
                self.unused.store(paths, unused);
                self.adjacent.store(paths, spot.look_up(&next) & unused);
                let [low, high] = fork.trails;
                let trails =
                    [(low << SPOT_BITS) | spot, (high << SPOT_BITS) | (low >> (u32::BITS - SPOT_BITS))];
                for (column, &half) in self.trails[..HALVES].iter_mut().zip(&trails) {
                    column.store(paths, half);
                }

                let taken = (forks.end - forks.start).min(LANES);
                (paths, forks.start) = (paths + taken, forks.start + taken);
                self.queue::<L, HALVES>(&mut forks.end, Forks { steps: fork.steps ^ first, ..fork });
                if forks.end >= QUEUE - LANES {
                    return None;
                }
                if forks.end - forks.start < LANES {
                    return Some(paths);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn forks_at<L: Lanes>(&self, at: usize) -> Forks<L> {
        // SAFETY: the caller vouches for the CPU.
        unsafe {
            Forks {
                bases: self.fork_bases.load(at),
                unused: self.fork_unused.load(at),
                steps: self.fork_steps.load(at),
                trails: [self.fork_trails[0].load(at), self.fork_trails[1].load(at)],
            }
        }
    }

    /// Adds the forks that have steps to the queue that ends at `end`.
    #[inline(always)]
    unsafe fn queue<L: Lanes, const HALVES: usize>(&mut self, end: &mut usize, forks: Forks<L>) {
        // SAFETY: the caller vouches for the CPU.
        let live = (unsafe { L::splat(0) } - forks.steps).top_bits();
        self.store_forks::<L, HALVES>(*end, forks, live);
        *end += live.count_ones() as usize;
    }

    #[inline(always)]
    fn store_forks<L: Lanes, const HALVES: usize>(&mut self, at: usize, forks: Forks<L>, kept: LaneSet) {
        self.fork_bases.pack(at, forks.bases, kept);
        self.fork_unused.pack(at, forks.unused, kept);
        self.fork_steps.pack(at, forks.steps, kept);
        for (column, half) in self.fork_trails[..HALVES].iter_mut().zip(&forks.trails) {
            column.pack(at, *half, kept);
        }
    }
}
