//! Eight lanes in a pair of 128-bit vectors.

use std::arch::aarch64::*;
use std::arch::asm;
use std::mem::transmute;
use std::ptr::from_ref;

use super::lanes::{LaneSet, Lanes, lane_bytes, operators, packed_lanes};
use super::layout::{LANES, Row, State};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint32x4_t, uint32x4_t);

static SHUFFLES: [[u32; LANES]; 1 << LANES] = lane_bytes(packed_lanes());

static LANE_BITS: [u16; LANES] = [1, 2, 4, 8, 16, 32, 64, 128];

static BYTE_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

operators!(Neon, |a, b|
    Add<Self>::add => Self(vaddq_u32(a.0, b.0), vaddq_u32(a.1, b.1)),
    Sub<Self>::sub => Self(vsubq_u32(a.0, b.0), vsubq_u32(a.1, b.1)),
    Mul<Self>::mul => Self(vmulq_u32(a.0, b.0), vmulq_u32(a.1, b.1)),
    BitAnd<Self>::bitand => Self(vandq_u32(a.0, b.0), vandq_u32(a.1, b.1)),
    BitOr<Self>::bitor => Self(vorrq_u32(a.0, b.0), vorrq_u32(a.1, b.1)),
    BitXor<Self>::bitxor => Self(veorq_u32(a.0, b.0), veorq_u32(a.1, b.1)),
    Shl<u32>::shl => Self(vshlq_u32(a.0, vdupq_n_s32(b as i32)), vshlq_u32(a.1, vdupq_n_s32(b as i32))),
    Shr<u32>::shr => Self(vshlq_u32(a.0, vdupq_n_s32(-(b as i32))), vshlq_u32(a.1, vdupq_n_s32(-(b as i32)))),
);

impl Neon {
    #[inline(always)]
    fn to_bytes(self) -> uint8x16x2_t {
        // SAFETY: both are two vectors.
        unsafe { transmute([self.0, self.1]) }
    }

    /// # Safety
    /// The CPU must support the kernel.
    #[inline(always)]
    unsafe fn from_bytes(halves: [uint8x16_t; 2]) -> Self {
        // SAFETY: the caller vouches for the CPU.
        unsafe { Self(vreinterpretq_u32_u8(halves[0]), vreinterpretq_u32_u8(halves[1])) }
    }
}

impl Lanes for Neon {
    type Picks = [u8; 32];

    #[inline(always)]
    unsafe fn new(lanes: [u32; LANES]) -> Self {
        // SAFETY: the array is two vectors long.
        let [first, second] = unsafe { transmute::<[u32; LANES], [uint32x4_t; 2]>(lanes) };
        Self(first, second)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: the array is two vectors long.
        unsafe { transmute([self.0, self.1]) }
    }

    #[inline(always)]
    fn shift_each(self, counts: Self) -> Self {
        // SAFETY: as in `top_bits`.
        unsafe {
            let right = |lanes, counts| vshlq_u32(lanes, vnegq_s32(vreinterpretq_s32_u32(counts)));
            Self(right(self.0, counts.0), right(self.1, counts.1))
        }
    }

    #[inline(always)]
    fn top_bits(self) -> LaneSet {
        // SAFETY: there is a vector, so the CPU supports the kernel.
        unsafe {
            set_of(vcltzq_s16(vuzp2q_s16(vreinterpretq_s16_u32(self.0), vreinterpretq_s16_u32(self.1))))
        }
    }

    #[inline(always)]
    fn pack_into(self, kept: LaneSet, out: &mut [u32; LANES]) {
        // SAFETY: as in `top_bits`.
        unsafe {
            let (order, lanes) = (Self::new(SHUFFLES[usize::from(kept)]).to_bytes(), self.to_bytes());
            *out = Self::from_bytes([vqtbl2q_u8(lanes, order.0), vqtbl2q_u8(lanes, order.1)]).to_array();
        }
    }

    #[inline(always)]
    fn bit_numbers(self) -> Self {
        // SAFETY: as in `top_bits`.
        unsafe { Self::splat(31) - Self(vclzq_u32(self.0), vclzq_u32(self.1)) }
    }

    /// A table has at most 64 bytes. An index past them gives zero, or leaves an earlier result.
    #[inline(always)]
    fn look_up(self, table: &[u32; 32]) -> Self {
        // SAFETY: as in `top_bits`, and the table is eight vectors long.
        unsafe {
            let (lower, upper) =
                (vld1q_u8_x4(table.as_ptr().cast()), vld1q_u8_x4(table[16..].as_ptr().cast()));
            let spread = Self(vmulq_n_u32(self.0, 0x0404_0404), vmulq_n_u32(self.1, 0x0404_0404));
            let bytes = (spread + Self::splat(0x0302_0100)).to_bytes();
            let item = |bytes| vqtbx4q_u8(vqtbl4q_u8(lower, bytes), upper, vsubq_u8(bytes, vdupq_n_u8(64)));
            Self::from_bytes([item(bytes.0), item(bytes.1)])
        }
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 32]) -> Self {
        // SAFETY: as in `top_bits`, and the table is two vectors long.
        unsafe {
            let (table, bytes) = (vld1q_u8_x2(table.as_ptr()), (self | Self::splat(0x8080_8000)).to_bytes());
            Self::from_bytes([vqtbl2q_u8(table, bytes.0), vqtbl2q_u8(table, bytes.1)])
        }
    }

    #[inline(always)]
    unsafe fn pick_bits(mask: u32, picks: &[u8; 32]) -> u32 {
        // SAFETY: the caller vouches for the CPU, and each array is as long as what is read from it.
        unsafe {
            let (mask, powers) = (vreinterpretq_u8_u32(vdupq_n_u32(mask)), vld1q_u8(BYTE_BITS.as_ptr()));
            let picked = |picks| {
                let bits = vqtbl1q_u8(powers, vandq_u8(picks, vdupq_n_u8(7)));
                vandq_u8(vtstq_u8(vqtbl1q_u8(mask, vshrq_n_u8(picks, 3)), bits), powers)
            };
            // Three pairwise sums gather each eight bytes into one.
            let picks = vld1q_u8_x2(picks.as_ptr());
            let pairs = vpaddq_u8(picked(picks.0), picked(picks.1));
            let fours = vpaddq_u8(pairs, pairs);
            vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)), 0)
        }
    }

    #[inline(always)]
    fn prefetch<T>(items: &[T], index: usize) {
        let address = items.as_ptr().wrapping_add(index);
        // SAFETY: the instruction reads nothing, and cannot fault.
        unsafe { asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags)) }
    }

    #[inline(always)]
    unsafe fn open(state: &State, row: &Row) -> LaneSet {
        // SAFETY: the caller vouches for the CPU, and each pointer is to a value of the size read.
        unsafe {
            let uint16x8x2_t(indices, masks) = vld2q_u16(row.tests.as_ptr().cast());
            let fetched = vqtbl1q_u8(vld1q_u8(from_ref(state).cast()), vreinterpretq_u8_u16(indices));
            set_of(vceqzq_u16(vbicq_u16(masks, vreinterpretq_u16_u8(fetched))))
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
