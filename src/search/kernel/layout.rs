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

