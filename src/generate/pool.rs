//! The best boards since the search last started afresh.
//!
//! The first pool is one board, which settles an easy request quickly. Each that stops getting better
//! gives way to a larger one, which is less often caught by a second-best idea.

use foldhash::HashSet;

use super::appraisal::Fitness;
use super::candidate::Layout;
use super::targets::Targets;
use crate::random::Random;
use crate::{Footprint, Totals};

const MAX_MEMBERS: usize = 128;
/// These two bound a pool's memory, at some tens of megabytes.
const MAX_ITEMS: usize = 1 << 19;
const MAX_SEEN: usize = 1 << 18;

#[derive(Debug)]
pub(super) struct Member {
    pub layout: Layout,
    pub totals: Totals,
    pub fitness: Fitness,
    pub targets: Targets,
}

#[derive(Debug)]
pub(super) struct Pool {
    /// The best first.
    members: Vec<Member>,
    capacity: usize,
    /// How many fresh boards have been tried for it.
    pub fresh_boards: usize,
    pub tries_without_progress: usize,
    /// The fingerprints of the boards tried.
    seen: HashSet<u64>,
}

/// The largest [`Pool`] of boards that each have so many dice and laid letters.
#[derive(Clone, Copy, Debug)]
pub(super) struct PoolOf(pub usize);

impl PoolOf {
    fn capacity(self) -> usize {
        (MAX_ITEMS / self.0).clamp(1, MAX_MEMBERS)
    }
}

impl Footprint for PoolOf {
    fn footprint(&self) -> usize {
        // A die has its slot, and its share of the targets and the words. The candidate is one more board.
        (self.capacity() + 1) * (80 * self.0 + 4096) + 32 * MAX_SEEN
    }
}

impl Pool {
    pub fn new(capacity: usize) -> Self {
        Self {
            members: Vec::new(),
            capacity,
            fresh_boards: 0,
            tries_without_progress: 0,
            seen: HashSet::default(),
        }
    }

    pub fn wants_fresh_board(&self) -> bool {
        self.members.is_empty() || self.fresh_boards < self.capacity
    }

    /// The pool to go on with, if this one has stopped getting better on a board of so many cells.
    pub fn successor(&self, cells: usize, largest: PoolOf) -> Option<Self> {
        // Laying words again changes so much that one board at a time does as well.
        let growth = if self.members.iter().any(|member| member.layout.has_rolled_cell) { 4 } else { 1 };
        let is_stale = self.tries_without_progress > cells * (16 + 3 * self.capacity / 2);
        is_stale.then(|| Self::new(largest.capacity().min(growth * self.capacity)))
    }

    /// Two members, each the better of two drawn at random, and the boards that have been tried.
    pub fn breed(&mut self, random: &mut Random) -> (&Member, &Member, &mut HashSet<u64>) {
        if self.seen.len() >= MAX_SEEN {
            self.seen.clear();
        }
        let [parent, donor] =
            [(); 2].map(|()| random.below(self.members.len()).min(random.below(self.members.len())));
        (&self.members[parent], &self.members[donor], &mut self.seen)
    }

    /// The worst fitness that can still get in, once the pool is full.
    pub fn bar(&self) -> Option<Fitness> {
        self.members.get(self.capacity - 1).map(|worst| worst.fitness)
    }

    /// A new fitness in the best quarter is progress.
    pub fn admit(&mut self, new: Member) {
        let index = self.members.partition_point(|member| member.fitness < new.fitness);
        let mut equals =
            self.members[index..].iter_mut().take_while(|member| member.fitness == new.fitness).peekable();
        if equals.peek().is_none() && index <= self.capacity / 4 {
            self.tries_without_progress = 0;
        }
        // Equal totals nearly always mean a mirror image, or a change to a tile that no word uses.
        // Side by side, such twins would soon crowd out every other idea.
        if let Some(twin) = equals.find(|member| member.totals == new.totals) {
            *twin = new;
        } else {
            self.members.insert(index, new);
            self.members.truncate(self.capacity);
        }
    }
}
