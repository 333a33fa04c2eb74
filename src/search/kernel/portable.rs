//! One lane at a time, for any CPU.

use std::array;

use super::lanes::{LaneSet, Lanes, operators, packed_lanes};
use super::layout::{LANES, Row, State, Test};

#[derive(Clone, Copy)]
pub(super) struct Portable([u32; LANES]);

static ORDERS: [[u32; LANES]; 1 << LANES] = packed_lanes();

operators!(Portable, |a, b|
    Add<Self>::add => a.zip(b, u32::wrapping_add),
    Sub<Self>::sub => a.zip(b, u32::wrapping_sub),
    Mul<Self>::mul => a.zip(b, u32::wrapping_mul),
    BitAnd<Self>::bitand => a.zip(b, |a, b| a & b),
    BitOr<Self>::bitor => a.zip(b, |a, b| a | b),
    BitXor<Self>::bitxor => a.zip(b, |a, b| a ^ b),
    Shl<u32>::shl => Self(a.0.map(|lane| lane << b)),
    Shr<u32>::shr => Self(a.0.map(|lane| lane >> b)),
);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, operator: impl Fn(u32, u32) -> u32) -> Self {
        Self(array::from_fn(|lane| operator(self.0[lane], other.0[lane])))
    }
}

/// For each four bits of a mask, and each value that they can have: the bits that are picked.
pub(super) struct PickTables([[u32; 16]; 8]);

impl From<[u8; 32]> for PickTables {
    fn from(picks: [u8; 32]) -> Self {
        let mut tables = [[0; 16]; 8];
        for (at, pick) in picks.into_iter().enumerate().filter(|&(_, pick)| pick < 32) {
            for (value, picked) in tables[usize::from(pick / 4)].iter_mut().enumerate() {
                *picked |= (value as u32 >> (pick % 4) & 1) << at;
            }
        }
        Self(tables)
    }
}

impl Lanes for Portable {
    type Picks = PickTables;

    #[inline(always)]
    unsafe fn new(lanes: [u32; LANES]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        self.0
    }

    #[inline(always)]
    fn top_bits(self) -> LaneSet {
        self.0.iter().rev().fold(0, |set, lane| set << 1 | (lane >> 31) as LaneSet)
    }

    #[inline(always)]
    fn pack_into(self, kept: LaneSet, out: &mut [u32; LANES]) {
        *out = ORDERS[usize::from(kept)].map(|lane| self.0[lane as usize % LANES]);
    }

    #[inline(always)]
    unsafe fn pick_bits(mask: u32, PickTables(tables): &PickTables) -> u32 {
        (0..8).fold(0, |picked, nth| picked | tables[nth][(mask >> (4 * nth)) as usize % 16])
    }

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
}
