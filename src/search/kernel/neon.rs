//! Eight lanes in a pair of 128-bit vectors.

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ptr::from_ref;

use super::{LANES, LaneSet, Lanes, Row, State, packed_lanes};

pub(super) struct Neon;

/// [`packed_lanes`] with each lane's number spelt out as the indices of its four bytes.
static SHUFFLES: [[u32; LANES]; 1 << LANES] = {
    let mut table = packed_lanes();
    let mut at = 0;
    while at < LANES << LANES {
        let lane = &mut table[at / LANES][at % LANES];
        *lane = *lane * 0x0404_0404 + 0x0302_0100;
        at += 1;
    }
    table
};

static LANE_BITS: [u16; LANES] = [1, 2, 4, 8, 16, 32, 64, 128];

impl Lanes for Neon {
    #[inline(always)]
    unsafe fn open(state: &State, row: &Row) -> LaneSet {
        // SAFETY: the caller vouches for the CPU, and each pointer is to a value of the size read.
        unsafe {
            let uint16x8x2_t(indices, masks) = vld2q_u16(row.tests.as_ptr().cast());
            let fetched = vqtbl1q_u8(vld1q_u8(from_ref(state).cast()), vreinterpretq_u8_u16(indices));
            set_of(vceqzq_u16(vbicq_u16(masks, vreinterpretq_u16_u8(fetched))))
        }
    }

    #[inline(always)]
    unsafe fn top_bits(lanes: [u32; LANES]) -> LaneSet {
        // SAFETY: the caller vouches for the CPU, and the array is two vectors long.
        unsafe {
            let int16x8x2_t(first, second) = vld1q_s16_x2(lanes.as_ptr().cast());
            set_of(vcltzq_s16(vuzp2q_s16(first, second)))
        }
    }

    #[inline(always)]
    unsafe fn pack(lanes: [u32; LANES], kept: LaneSet) -> [u32; LANES] {
        // SAFETY: the caller vouches for the CPU, and the arrays are two vectors long.
        unsafe {
            let order = vld1q_u8_x2(SHUFFLES[usize::from(kept)].as_ptr().cast());
            let lanes = vld1q_u8_x2(lanes.as_ptr().cast());
            transmute([vqtbl2q_u8(lanes, order.0), vqtbl2q_u8(lanes, order.1)])
        }
    }
}

/// The lanes that are all ones.
#[inline]
#[target_feature(enable = "neon")]
fn set_of(lanes: uint16x8_t) -> LaneSet {
    // SAFETY: the array is a vector long.
    vaddvq_u16(vandq_u16(lanes, unsafe { vld1q_u16(LANE_BITS.as_ptr()) })) as LaneSet
}
