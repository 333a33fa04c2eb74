//! Walks the trie and the symbol graph together, a level at a time.
//!
//! A depth-first search waits for each load before it can ask for the next, and mispredicts at
//! every neighbour. The states of one level do not depend on each other, so their loads overlap,
//! and survivors are kept by arithmetic and not by branching.
//!
//! A level takes three short loops. *Arriving* reads each state's trie node. *Sifting* lists the
//! states that spell a word, and the half or so that have a letter near them to go on with.
//! *Expanding* writes the children of those.
//!
//! Levels are stacked in one arena. A level is expanded only until its children fill a chunk, and
//! those are finished first, so memory is bounded however many paths there are. The states of each
//! depth still appear in cell order.

use std::array;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::ptr::from_mut;

use super::lanes::Lanes;
use super::layout::{Arrival, LANES, State};
use super::symbol_graph::SymbolGraph;
use crate::dictionary::index::Index;
use crate::dictionary::trie::{Node, Trie};

/// Where a state is in the arena, as its offset in bytes in a column of `u32`. An address can scale
/// that to any column, which saves the hottest loops a shift.
type StateOffset = u32;
const STRIDE: usize = size_of::<u32>();

/// # Safety
/// The offset must be that of one of the `states`.
#[inline(always)]
unsafe fn state_at(states: &[State], offset: StateOffset) -> &State {
    // SAFETY: the caller vouches for it.
    unsafe { &*states.as_ptr().byte_add(offset as usize * (size_of::<State>() / STRIDE)) }
}

/// A path that spells a word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hit {
    /// The trie node where the word ends.
    pub node: u32,
    state: StateOffset,
}

/// One symbol of a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PathSymbol {
    pub symbol: usize,
    pub cell: u32,
    pub ends_tile: bool,
}

/// Scratch space for sweeps. Its columns are all of one length.
#[derive(Debug, Default)]
pub(crate) struct Frontier {
    /// The arena: an item for each state.
    moves: Vec<u32>,
    parents: Vec<StateOffset>,
    states: Vec<State>,
    /// The free bits of a state that is too deep to go by them alone.
    deep_free: Vec<u64>,
    /// The states of each chunk that can go on, at the start of the chunk's own range.
    live: Vec<StateOffset>,
    /// The newest chunk's trie nodes and their masks. Sifting overwrites them with the hits' nodes
    /// and states.
    nodes: Vec<u32>,
    masks: Vec<u32>,
    /// A chunk of each depth.
    chunks: Vec<Chunk>,
}

/// Some states of one depth, which have arrived.
#[derive(Debug)]
struct Chunk {
    /// The part of `live` that is yet to be expanded.
    waiting: Range<usize>,
    /// Where the states end, and their children start.
    end: usize,
}

/// What one chunk of one depth found.
pub(crate) struct Level<'a> {
    /// In symbols.
    pub depth: usize,
    pub steps: usize,
    hits: usize,
    frontier: &'a Frontier,
    graph: &'a SymbolGraph,
}

impl Level<'_> {
    /// Whether each hit's word has as many letters as the level's depth.
    #[inline]
    pub fn has_one_symbol_a_letter(&self) -> bool {
        self.graph.has_one_symbol_a_letter()
    }

    /// In cell order.
    #[inline]
    pub fn hits(&self) -> impl ExactSizeIterator<Item = Hit> {
        let (nodes, states) = (&self.frontier.nodes[..self.hits], &self.frontier.masks[..self.hits]);
        nodes.iter().zip(states).map(|(&node, &state)| Hit { node, state })
    }

    /// The symbols of the hit's path, from last to first.
    #[inline]
    pub fn backwards(&self, hit: Hit) -> impl Iterator<Item = PathSymbol> {
        let (moves, parents) = (self.frontier.moves.as_ptr(), self.frontier.parents.as_ptr());
        let (first_cell, cells) = (self.graph.first_cell, self.graph.cells);
        let (mut state, mut cell) = (hit.state as usize, 0);
        (0..self.depth).map(move |_| {
            // SAFETY: a hit and its parents are states of this sweep.
            let (to, parent) = unsafe { (Arrival(*moves.byte_add(state)), *parents.byte_add(state)) };
            let ends_tile = to.vertex() < cells;
            state = parent as usize;
            cell = select_unpredictable(ends_tile, (first_cell + to.vertex()) as u32, cell);
            PathSymbol { symbol: to.symbol(), cell, ends_tile }
        })
    }

    /// Writes the hit's cells at the end of `room`, which has a place for each of its symbols. Returns
    /// how many places are left over, since a tile may have several symbols.
    #[inline(always)]
    pub fn trace_into(&self, hit: Hit, room: &mut [u32]) -> usize {
        let room = &mut room[..self.depth];
        self.backwards(hit).fold(room.len(), |left, step| {
            // SAFETY: `left` starts at the number of steps, and falls by at most one in each.
            unsafe { *room.get_unchecked_mut(left - 1) = step.cell };
            left - usize::from(step.ends_tile)
        })
    }

    /// The hit's cells.
    #[inline]
    pub fn trace<'c>(&self, hit: Hit, room: &'c mut Vec<u32>) -> &'c [u32] {
        room.resize(self.depth, 0);
        let start = self.trace_into(hit, room);
        &room[start..]
    }
}

/// The state of the empty path, which every other descends from.
const ROOT: usize = 0;

impl Frontier {
    /// Small enough that a few levels stay in the cache, and large enough to keep loads in flight.
    const CHUNK: usize = 512;
    /// How many rows are taken between checks for a full chunk.
    const BATCH: usize = 256;
    pub const MAX_STATES: usize = 4 << 20;
    pub const BYTES_PER_STATE: usize = size_of::<State>() + size_of::<u64>() + 5 * STRIDE;

    /// Whether a sweep stays within the bound on memory.
    pub fn can_sweep(graph: &SymbolGraph, index: &Index) -> bool {
        Self::room_for_children(graph).saturating_mul(index.max_depth()) <= Self::MAX_STATES
    }

    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// Shows `visit` every path that starts on one of `cells` and spells a word, until it fails.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub(super) unsafe fn sweep<L: Lanes, E>(
        &mut self,
        graph: &SymbolGraph,
        trie: &Trie,
        max_depth: usize,
        cells: Range<usize>,
        visit: &mut dyn FnMut(&Level) -> Result<(), E>,
    ) -> Result<(), E> {
        let root = trie.nodes()[Trie::ROOT];
        self.chunks.clear();
        let mut fresh = ROOT + 1..ROOT + 1;
        for start in graph.starts(cells) {
            self.make_room(fresh.end + 1);
            (self.moves[fresh.end], self.parents[fresh.end]) = (start.0, ROOT as StateOffset);
            fresh.end += (root.mask >> start.symbol() & 1) as usize;
        }
        self.make_room(fresh.end + LANES);
        self.states[ROOT] = State { node: root, free: !0 };

        loop {
            let depth = self.chunks.len() + 1;
            let mut steps = fresh.len() * graph.widest;
            self.arrive(graph, trie, fresh.clone());
            if depth >= graph.exact_depth {
                steps += self.kill_revisits(fresh.clone(), depth == graph.exact_depth);
            }
            // SAFETY: the caller vouches for the CPU.
            let (hits, chunk) = unsafe { self.sift::<L>(fresh) };
            visit(&Level { depth, steps: 1 + steps, hits, frontier: self, graph })?;
            // The depth is bounded here, and not by the trie alone, because a file may hold a cycle.
            if depth < max_depth {
                self.chunks.push(chunk);
            }

            fresh = loop {
                let Some(mut chunk) = self.chunks.pop() else { return Ok(()) };
                if chunk.waiting.is_empty() {
                    continue;
                }
                self.make_room(chunk.end + Self::room_for_children(graph));
                // SAFETY: the caller vouches for the CPU.
                let children = unsafe { self.expand::<L>(graph, &mut chunk) };
                self.chunks.push(chunk);
                if !children.is_empty() {
                    break children;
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
        for column in [&mut self.moves, &mut self.parents, &mut self.live, &mut self.nodes, &mut self.masks] {
            column.resize(states, 0);
        }
        self.states.resize(states, State::default());
        self.deep_free.resize(states, 0);
    }

    #[inline]
    fn parent(&self, state: usize) -> usize {
        self.parents[state] as usize / STRIDE
    }

    /// Completes states whose move and parent are known.
    ///
    /// This is a pass of its own because it takes the cache misses: the loop is so short that many
    /// are in flight at once.
    #[inline(never)]
    fn arrive(&mut self, graph: &SymbolGraph, trie: &Trie, fresh: Range<usize>) {
        let (trie, filters) = (trie.nodes().as_ptr(), graph.filters.as_ptr());
        let (moves, parents) = (&self.moves[fresh.clone()], &self.parents[fresh.clone()]);
        let (nodes, masks) = (&mut self.nodes[..moves.len()], &mut self.masks[..moves.len()]);
        let (earlier, states) = self.states[..fresh.end].split_at_mut(fresh.start);
        for at in 0..states.len() {
            let to = Arrival(moves[at]);
            // SAFETY: a parent is an earlier state. Its node is one of this trie's, whose base plus
            // any symbol is in bounds. And the graph keeps its vertices in bounds.
            unsafe {
                let parent = state_at(earlier, parents[at]);
                nodes[at] = parent.node.base.wrapping_add(to.symbol() as u32);
                // As whole words, which the compiler does not see for itself.
                let node = trie.add(nodes[at] as usize).cast::<u64>().read();
                let [node_filter, free_filter] = filters.add(to.vertex()).cast::<[u64; 2]>().read();
                from_mut(&mut states[at])
                    .cast::<[u64; 2]>()
                    .write([node & node_filter, parent.free & free_filter]);
            }
            masks[at] = states[at].node.mask;
        }
    }

    /// From the depth where two cells can share a bit, lets every edge through, and checks a state whose
    /// bit was cleared against the cells of its path. Returns the steps that this took.
    #[inline(never)]
    fn kill_revisits(&mut self, fresh: Range<usize>, is_first: bool) -> usize {
        let mut steps = fresh.len();
        for at in fresh.clone() {
            let mut earlier = self.parent(at);
            let free = std::mem::replace(&mut self.states[at].free, !0);
            let free_before = if is_first { !0 } else { self.deep_free[earlier] };
            self.deep_free[at] = free_before & free;
            if free | free_before == !0 {
                continue;
            }
            let vertex = Arrival(self.moves[at]).vertex();
            while earlier != ROOT && Arrival(self.moves[earlier]).vertex() != vertex {
                (earlier, steps) = (self.parent(earlier), steps + 1);
            }
            if earlier != ROOT {
                self.masks[at - fresh.start] = 0;
            }
        }
        steps
    }

    /// Lists the hits and the live states among those that have just arrived, and counts the hits.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    unsafe fn sift<L: Lanes>(&mut self, fresh: Range<usize>) -> (usize, Chunk) {
        assert!(fresh.end + LANES <= self.states.len());
        self.masks[fresh.len()..][..LANES].fill(0);
        let (nodes, masks, live) = (self.nodes.as_mut_ptr(), self.masks.as_mut_ptr(), self.live.as_mut_ptr());
        let (mut hits, mut live_end) = (0, fresh.start);
        // SAFETY: the caller vouches for the CPU. No list grows faster than `at`, so the assertion
        // leaves each a vector's room.
        unsafe {
            let mut states = L::new(array::from_fn(|lane| ((fresh.start + lane) * STRIDE) as StateOffset));
            for at in (0..fresh.len()).step_by(LANES) {
                let (node, mask) = (L::new(*nodes.add(at).cast()), L::new(*masks.add(at).cast()));
                let ending = mask.top_bits();
                node.pack_into(ending, &mut *nodes.add(hits).cast());
                states.pack_into(ending, &mut *masks.add(hits).cast());
                hits += ending.count_ones() as usize;
                let going_on = (L::splat(0) - (mask & L::splat(!Node::ENDS_WORD))).top_bits();
                states.pack_into(going_on, &mut *live.add(live_end).cast());
                live_end += going_on.count_ones() as usize;
                states = states + L::splat((LANES * STRIDE) as StateOffset);
            }
        }
        (hits, Chunk { waiting: fresh.start..live_end, end: fresh.end })
    }

    /// Writes the children of the chunk's waiting states after it, until they fill a chunk.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    unsafe fn expand<L: Lanes>(&mut self, graph: &SymbolGraph, chunk: &mut Chunk) -> Range<usize> {
        assert!(chunk.end + Self::room_for_children(graph) <= self.states.len());
        let (moves, parents, states) = (self.moves.as_mut_ptr(), self.parents.as_mut_ptr(), &self.states[..]);
        let (rows, more_rows) = (&graph.rows[..], &graph.more_rows[..]);
        let (mut waiting, mut end) = (&self.live[chunk.waiting.clone()], chunk.end);
        // A closure would be compiled without the kernel's target features.
        macro_rules! take {
            ($state:expr, $row:expr) => {{
                let row = rows.get_unchecked($row);
                let open = L::open(state_at(states, $state), row);
                *parents.add(end).cast() = [$state; LANES];
                L::new(row.moves).pack_into(open, &mut *moves.add(end).cast());
                end += open.count_ones() as usize;
            }};
        }
        let batch_size = (Self::BATCH / graph.widest).max(1);
        while !waiting.is_empty() && end < chunk.end + Self::CHUNK {
            let batch;
            (batch, waiting) = waiting.split_at(waiting.len().min(batch_size));
            // SAFETY: these are states of this sweep, and the graph keeps its vertices and rows in
            // bounds. A batch starts within a chunk of `chunk.end`, and writes at most `BATCH` or
            // `widest` rows, which the assertion above leaves room for.
            unsafe {
                let vertex = |state: StateOffset| Arrival(*moves.byte_add(state as usize)).vertex();
                if graph.widest == 1 {
                    for &state in batch {
                        take!(state, vertex(state));
                    }
                } else {
                    for &state in batch {
                        let vertex = vertex(state);
                        take!(state, vertex);
                        for row in more_rows.get_unchecked(vertex).clone() {
                            take!(state, row as usize);
                        }
                    }
                }
            }
        }
        chunk.waiting.start = chunk.waiting.end - waiting.len();
        chunk.end..end
    }

    fn room_for_children(graph: &SymbolGraph) -> usize {
        Self::CHUNK + LANES * (1 + graph.widest.max(Self::BATCH))
    }
}
