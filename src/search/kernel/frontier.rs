//! Walks the trie and the lattice together, a level at a time.
//!
//! A depth-first search waits for each load before it can ask for the next, and mispredicts at
//! every neighbour. The states of one level do not depend on each other, so their loads overlap,
//! and survivors are kept by arithmetic and not by branching.
//!
//! Levels are stacked in one arena. A level is expanded only until its children fill a chunk, and
//! those are finished first, so memory is bounded however many paths there are. The states of each
//! depth still appear in cell order.

use std::ops::Range;

use super::lattice::{Lattice, Move};
use super::{Kernel, LANES, Lanes};
use crate::dictionary::index::Index;
use crate::dictionary::trie::{Node, Trie};

/// A path so far. The kernels read it as sixteen bytes in this order.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct State {
    pub node: Node,
    /// The colours that the path has not visited.
    pub free: u64,
}

/// A path that spells a word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hit {
    /// The trie node where the word ends.
    pub node: u32,
    /// Counted from the first of its chunk.
    state: u32,
}

/// One symbol of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub symbol: usize,
    pub cell: u32,
    pub ends_tile: bool,
}

/// Scratch space for sweeps. The first three arrays run in step, an item for each state.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    moves: Vec<Move>,
    /// As offsets in bytes, which saves the hottest loop a shift.
    parents: Vec<u32>,
    states: Vec<State>,
    hits: Vec<Hit>,
    /// The states of each depth that are yet to be expanded.
    levels: Vec<Range<usize>>,
}

/// What one chunk of one depth found.
pub(crate) struct Level<'a> {
    /// In symbols.
    pub depth: usize,
    pub steps: usize,
    /// In cell order.
    pub hits: &'a [Hit],
    frontier: &'a Frontier,
    /// The chunk's first state.
    first: usize,
    lattice: &'a Lattice,
}

impl Level<'_> {
    /// The steps of the hit's path, from last to first.
    #[inline]
    pub fn backwards(&self, hit: Hit) -> impl Iterator<Item = Step> {
        let (mut state, mut cell) = (self.first + hit.state as usize, 0);
        (0..self.depth).map(move |_| {
            let to = self.frontier.moves[state];
            let ends_tile = to.place() < self.lattice.cells;
            state = self.frontier.parent(state);
            cell = if ends_tile { to.place() as u32 } else { cell };
            Step { symbol: to.symbol(), cell, ends_tile }
        })
    }

    /// Appends the hit's cells.
    #[inline]
    pub fn trace(&self, hit: Hit, cells: &mut Vec<u32>) {
        let start = cells.len();
        if self.lattice.has_inner_places {
            cells.extend(self.backwards(hit).filter(|step| step.ends_tile).map(|step| step.cell));
        } else {
            cells.extend(self.backwards(hit).map(|step| step.cell));
        }
        cells[start..].reverse();
    }
}

/// The state of the empty path, which every other descends from.
const ROOT: usize = 0;

impl Frontier {
    /// Small enough that a few levels stay in the cache, and large enough to keep loads in flight.
    const CHUNK: usize = 512;
    /// How many states are expanded between checks for a full chunk.
    const BATCH: usize = 256;
    /// 130 MB.
    const MAX_STATES: usize = 4 << 20;

    /// Whether a sweep stays within the bound on memory.
    pub fn can_sweep(lattice: &Lattice, index: &Index) -> bool {
        Self::room_for_children(lattice).saturating_mul(index.max_depth()) <= Self::MAX_STATES
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// Shows `visit` every path that starts on one of `cells` and spells a word, until it fails.
    pub fn sweep<E>(
        &mut self,
        kernel: Kernel,
        lattice: &Lattice,
        trie: &Trie,
        max_depth: usize,
        cells: Range<usize>,
        mut visit: impl FnMut(&Level) -> Result<(), E>,
    ) -> Result<(), E> {
        let root = trie.nodes()[Trie::ROOT];
        self.levels.clear();
        self.make_room(ROOT + 1);
        self.states[ROOT] = State { node: root, free: !0 };
        let mut fresh = ROOT + 1..ROOT + 1;
        for start in lattice.starts(cells) {
            self.make_room(fresh.end + 1);
            (self.moves[fresh.end], self.parents[fresh.end]) = (start, ROOT as u32);
            fresh.end += (root.mask >> start.symbol() & 1) as usize;
        }

        loop {
            let depth = self.levels.len() + 1;
            let mut steps = fresh.len();
            let mut hits = self.arrive(lattice, trie, fresh.clone());
            if depth >= lattice.exact_depth {
                self.kill_revisits(lattice, fresh.clone());
                steps *= depth;
            }
            if depth >= lattice.exact_depth || lattice.has_inner_places {
                hits = self.retain_hits(fresh.start, hits, |to, state| {
                    (to.place() < lattice.cells) & state.node.ends_word()
                });
            }
            visit(&Level {
                depth,
                steps: 1 + steps * lattice.widest,
                hits: &self.hits[..hits],
                frontier: self,
                first: fresh.start,
                lattice,
            })?;
            // The depth is bounded here, and not by the trie alone, because a file may hold a cycle.
            if depth < max_depth {
                self.levels.push(fresh);
            }

            fresh = loop {
                let Some(level) = self.levels.pop() else { return Ok(()) };
                if level.is_empty() {
                    continue;
                }
                self.make_room(level.end + Self::room_for_children(lattice));
                let (next, end) = kernel.expand(self, lattice, level.clone());
                self.levels.push(next..level.end);
                if end > level.end {
                    break level.end..end;
                }
            };
        }
    }

    #[inline]
    fn make_room(&mut self, states: usize) {
        if states > self.states.len() {
            self.grow(states.next_multiple_of(Self::CHUNK));
        }
    }

    #[cold]
    fn grow(&mut self, states: usize) {
        self.moves.resize(states, Move::default());
        self.parents.resize(states, 0);
        self.states.resize(states, State::default());
        self.hits.resize(states, Hit::default());
    }

    /// Completes states whose move and parent are known, and returns how many are hits.
    ///
    /// This is a pass of its own because it takes the cache misses: the loop is so short that many
    /// are in flight at once.
    #[inline(never)]
    fn arrive(&mut self, lattice: &Lattice, trie: &Trie, fresh: Range<usize>) -> usize {
        let (nodes, keeps_free) = (trie.nodes(), &lattice.keeps_free[..]);
        let (moves, parents) = (&self.moves[fresh.clone()], &self.parents[fresh.clone()]);
        let (earlier, states) = self.states[..fresh.end].split_at_mut(fresh.start);
        let hits = &mut self.hits[..fresh.len()];
        let mut found = 0;
        for at in 0..fresh.len() {
            // SAFETY: a parent is an earlier state. Its node is one of this trie's, whose base plus
            // any symbol is in bounds. The lattice keeps its places in bounds. And `found` grows
            // by at most one for each state.
            unsafe {
                let (to, parent) = (
                    *moves.get_unchecked(at),
                    &*earlier.as_ptr().byte_add(*parents.get_unchecked(at) as usize),
                );
                let index = parent.node.base.wrapping_add(to.symbol() as u32);
                let node = nodes.as_ptr().add(index as usize).cast::<u64>().read();
                let free = parent.free & keeps_free.get_unchecked(to.place());
                states.as_mut_ptr().add(at).cast::<[u64; 2]>().write([node, free]);
                *hits.get_unchecked_mut(found) = Hit { node: index, state: at as u32 };
                found += (node as u32 >> 31) as usize;
            }
        }
        found
    }

    /// Returns how many of the first `hits` are kept.
    fn retain_hits(&mut self, first: usize, hits: usize, keep: impl Fn(Move, State) -> bool) -> usize {
        let mut kept = 0;
        for at in 0..hits {
            let hit = self.hits[at];
            self.hits[kept] = hit;
            kept += usize::from(keep(
                self.moves[first + hit.state as usize],
                self.states[first + hit.state as usize],
            ));
        }
        kept
    }

    #[inline]
    fn parent(&self, state: usize) -> usize {
        self.parents[state] as usize / size_of::<State>()
    }

    /// From the depth where colours can repeat, lets every lane through, and checks each arrival
    /// against the cells of its path.
    #[cold]
    fn kill_revisits(&mut self, lattice: &Lattice, fresh: Range<usize>) {
        for at in fresh {
            self.states[at].free = !0;
            let place = self.moves[at].place();
            let mut earlier = self.parent(at);
            while earlier != ROOT && self.moves[earlier].place() != place {
                earlier = self.parent(earlier);
            }
            if earlier != ROOT && place < lattice.cells {
                self.states[at].node.mask = 0;
            }
        }
    }

    /// Writes the children of `level`'s states after it, until they fill a chunk. Returns the first
    /// state that is left, and where the children end.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub(super) unsafe fn expand<L: Lanes>(
        &mut self,
        lattice: &Lattice,
        level: Range<usize>,
    ) -> (usize, usize) {
        let full = level.end + Self::CHUNK;
        assert!(level.end + Self::room_for_children(lattice) <= self.states.len());
        let (moves, parents, states) =
            (self.moves.as_mut_ptr(), self.parents.as_mut_ptr(), self.states.as_ptr());
        let (rows, more_rows) = (&lattice.rows[..], &lattice.more_rows[..]);
        let (mut at, mut end) = (level.start, level.end);
        let mut parent = [(at * size_of::<State>()) as u32; LANES];
        // A closure would be compiled without the kernel's target features.
        macro_rules! take {
            ($row:expr) => {{
                parents.add(end).cast::<[u32; LANES]>().write(parent);
                end += L::pack(&*states.add(at), rows.get_unchecked($row), &mut *moves.add(end).cast());
            }};
        }
        while at < level.end && end < full {
            // SAFETY: `at` is a state of this sweep, and the lattice keeps its places and rows in
            // bounds. A turn of this loop starts below `full`, and writes a row for each of at most
            // `BATCH` states or `widest` rows for one, which the assertion above leaves room for.
            unsafe {
                if lattice.widest == 1 {
                    let stop = level.end.min(at + Self::BATCH);
                    while at < stop {
                        take!((*moves.add(at)).place());
                        at += 1;
                        parent = parent.map(|offset| offset + size_of::<State>() as u32);
                    }
                } else {
                    let place = (*moves.add(at)).place();
                    take!(place);
                    for row in more_rows.get_unchecked(place).clone() {
                        take!(row as usize);
                    }
                    at += 1;
                    parent = parent.map(|offset| offset + size_of::<State>() as u32);
                }
            }
        }
        (at, end)
    }

    fn room_for_children(lattice: &Lattice) -> usize {
        Self::CHUNK + LANES * (1 + lattice.widest.max(Self::BATCH))
    }
}
