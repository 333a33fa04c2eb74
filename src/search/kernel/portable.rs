//! One lane at a time, for any CPU.

use super::lattice::Test;
use super::{LANES, LaneSet, Lanes, Row, State, packed_lanes};

pub(super) struct Portable;

static ORDERS: [[u32; LANES]; 1 << LANES] = packed_lanes();

impl Lanes for Portable {
    #[inline(always)]
    unsafe fn open(state: &State, row: &Row) -> LaneSet {
        // What a byte shuffle would fetch. The base is never tested, so it can stand for zero.
        let bytes = (u128::from(state.free) << 64 | u128::from(state.node.mask)).to_le_bytes();
        row.tests.iter().rev().fold(0, |set, &Test([symbol_at, free_at, symbol_bit, free_bit])| {
            let missing = symbol_bit & !bytes[usize::from(symbol_at % 16)]
                | free_bit & !bytes[usize::from(free_at % 16)];
            set << 1 | LaneSet::from(missing == 0)
        })
    }

    #[inline(always)]
    unsafe fn top_bits(lanes: [u32; LANES]) -> LaneSet {
        lanes.iter().rev().fold(0, |set, lane| set << 1 | (lane >> 31) as LaneSet)
    }

    #[inline(always)]
    unsafe fn pack(lanes: [u32; LANES], kept: LaneSet) -> [u32; LANES] {
        ORDERS[usize::from(kept)].map(|lane| lanes[lane as usize % LANES])
    }
}
