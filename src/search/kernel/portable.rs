//! One lane at a time, for any CPU.

use super::lattice::Test;
use super::{LANES, Lanes, Move, Row, State};

pub(super) struct Portable;

impl Lanes for Portable {
    #[inline(always)]
    unsafe fn pack(state: &State, row: &Row, out: &mut [Move; LANES]) -> usize {
        // What a byte shuffle would fetch. The base is never tested, so it can stand for zero.
        let bytes = (u128::from(state.free) << 64 | u128::from(state.node.mask)).to_le_bytes();
        let mut count = 0;
        for (&Test([symbol_at, free_at, symbol_bit, free_bit]), &to) in row.tests.iter().zip(&row.moves) {
            let missing = symbol_bit & !bytes[usize::from(symbol_at % 16)]
                | free_bit & !bytes[usize::from(free_at % 16)];
            out[count % LANES] = to;
            count += usize::from(missing == 0);
        }
        count
    }
}
