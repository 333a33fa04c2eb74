//! Eight lanes in a pair of 128-bit vectors.

use std::arch::aarch64::*;
use std::ptr::from_ref;

use super::{LANES, Lanes, Move, Row, State, packed_lanes};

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
    unsafe fn pack(state: &State, row: &Row, out: &mut [Move; LANES]) -> usize {
        // SAFETY: the caller vouches for the CPU, and each pointer is to a value of the size read.
        unsafe {
            let uint16x8x2_t(indices, masks) = vld2q_u16(row.tests.as_ptr().cast());
            let fetched = vqtbl1q_u8(vld1q_u8(from_ref(state).cast()), vreinterpretq_u8_u16(indices));
            let passed = vceqzq_u16(vbicq_u16(masks, vreinterpretq_u16_u8(fetched)));
            let open = vaddvq_u16(vandq_u16(passed, vld1q_u16(LANE_BITS.as_ptr()))) as u8;
            let order = vld1q_u8_x2(SHUFFLES[usize::from(open)].as_ptr().cast());
            let moves = vld1q_u8_x2(row.moves.as_ptr().cast());
            vst1q_u8_x2(
                out.as_mut_ptr().cast(),
                uint8x16x2_t(vqtbl2q_u8(moves, order.0), vqtbl2q_u8(moves, order.1)),
            );
            open.count_ones() as usize
        }
    }
}
