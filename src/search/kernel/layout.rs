//! What the sweep's kernels read as vectors, byte for byte.

use crate::dictionary::alphabet::{SYMBOLS, Symbol};
use crate::dictionary::trie::Node;

pub(super) const LANES: usize = 8;

/// A path so far. The kernels read it as sixteen bytes in this order.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct State {
    pub node: Node,
    /// A bit for each cell, which is cleared when the path visits it or one that shares the bit.
    pub free: u64,
}

/// A vertex and the symbol that was read to reach it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub(super) struct Arrival(pub u32);

impl Arrival {
    const SYMBOL_SHIFT: u32 = 27;
    /// A vertex is kept as the offset of its filter, which saves the hottest loops a shift.
    const VERTEX_SHIFT: u32 = size_of::<State>().ilog2();
    pub const MAX_VERTICES: usize = 1 << (Self::SYMBOL_SHIFT - Self::VERTEX_SHIFT);
    const NOWHERE: Self = Self::new(0, SYMBOLS);

    #[inline]
    pub const fn new(vertex: usize, symbol: Symbol) -> Self {
        Self((symbol as u32) << Self::SYMBOL_SHIFT | (vertex as u32) << Self::VERTEX_SHIFT)
    }

    #[inline]
    pub fn vertex(self) -> usize {
        ((self.0 % (1 << Self::SYMBOL_SHIFT)) >> Self::VERTEX_SHIFT) as usize
    }

    #[inline]
    pub fn symbol(self) -> usize {
        (self.0 >> Self::SYMBOL_SHIFT) as usize
    }
}

/// Two bits of a [`State`] that must both be set for an edge to be taken:
/// "the node has this symbol" and "this cell is free". It holds the index of each one's byte, then
/// each one's mask, so that one byte shuffle fetches both for every lane.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(super) struct Test(pub [u8; 4]);

impl Test {
    /// Fetches zero in every kernel: a shuffle does for the top bit, and the portable kernel keeps
    /// byte 4 clear.
    pub const NEVER: Self = Self([0x84, 0x84, 0xff, 0xff]);
    /// Where `State::free` starts.
    const FREE_BYTES: u8 = 8;

    #[inline]
    pub fn new(symbol: Symbol, cell_bit: Option<u8>) -> Self {
        let (byte, bit) = cell_bit.map_or((0, 0), |cell_bit| (cell_bit / 8, 1 << (cell_bit % 8)));
        Self([symbol / 8, Self::FREE_BYTES + byte, 1 << (symbol % 8), bit])
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub test: Test,
    pub to: Arrival,
}

impl Edge {
    pub const CLOSED: Self = Self { test: Test::NEVER, to: Arrival::NOWHERE };
}

/// Eight edges, one for each lane of a vector, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Row {
    pub tests: [Test; LANES],
    pub moves: [u32; LANES],
}

impl Row {
    pub const CLOSED: Self = Self { tests: [Test::NEVER; LANES], moves: [Arrival::NOWHERE.0; LANES] };

    /// Returns the symbols that the edges read, a bit for each.
    #[inline]
    pub fn fill(&mut self, edges: impl Iterator<Item = Edge>) -> u32 {
        let mut symbols = 0;
        for ((test, to), edge) in self.tests.iter_mut().zip(&mut self.moves).zip(edges) {
            (*test, *to) = (edge.test, edge.to.0);
            symbols |= 1 << edge.to.symbol();
        }
        symbols & !Node::ENDS_WORD
    }
}
