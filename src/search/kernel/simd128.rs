//! Eight lanes in a pair of WebAssembly's 128-bit vectors.

use std::arch::wasm32::*;
use std::mem::transmute;
use std::ptr::from_ref;

use super::lanes::{LaneSet, Lanes, lane_bytes, operators, packed_lanes};
use super::layout::{LANES, Row, State};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128, v128);

/// The shuffle that packs each set of one vector's four lanes.
static SHUFFLES: [[u32; 4]; 16] = lane_bytes(packed_lanes());

operators!(Simd128, |a, b|
    Add<Self>::add => Self(i32x4_add(a.0, b.0), i32x4_add(a.1, b.1)),
    Sub<Self>::sub => Self(i32x4_sub(a.0, b.0), i32x4_sub(a.1, b.1)),
    Mul<Self>::mul => Self(i32x4_mul(a.0, b.0), i32x4_mul(a.1, b.1)),
    BitAnd<Self>::bitand => Self(v128_and(a.0, b.0), v128_and(a.1, b.1)),
    BitOr<Self>::bitor => Self(v128_or(a.0, b.0), v128_or(a.1, b.1)),
    BitXor<Self>::bitxor => Self(v128_xor(a.0, b.0), v128_xor(a.1, b.1)),
    Shl<u32>::shl => Self(u32x4_shl(a.0, b), u32x4_shl(a.1, b)),
    Shr<u32>::shr => Self(u32x4_shr(a.0, b), u32x4_shr(a.1, b)),
);

impl Simd128 {
    #[inline(always)]
    fn of_bytes(bytes: [u8; 32]) -> Self {
        // SAFETY: the array is two vectors long.
        let [first, second] = unsafe { transmute::<[u8; 32], [v128; 2]>(bytes) };
        Self(first, second)
    }

    #[inline(always)]
    fn map(self, change: impl Fn(v128) -> v128) -> Self {
        Self(change(self.0), change(self.1))
    }
}

/// For each pick: which byte of the mask has it, and its bit in that byte.
pub(super) struct PickSwizzles {
    bytes: Simd128,
    bits: Simd128,
}

impl From<[u8; 32]> for PickSwizzles {
    #[inline(always)]
    fn from(picks: [u8; 32]) -> Self {
        let (picks, powers) = (Simd128::of_bytes(picks), u64x2_splat(0x8040_2010_0804_0201));
        // A pick of 128 names byte 16, for which a swizzle gives zero.
        Self {
            bytes: picks.map(|picks| u8x16_shr(picks, 3)),
            bits: picks.map(|picks| u8x16_swizzle(powers, v128_and(picks, u8x16_splat(7)))),
        }
    }
}

impl Lanes for Simd128 {
    type Picks = PickSwizzles;

    #[inline(always)]
    unsafe fn new(lanes: [u32; LANES]) -> Self {
        // SAFETY: the two arrays are of one size.
        Self::of_bytes(unsafe { transmute::<[u32; LANES], [u8; 32]>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: the array is two vectors long.
        unsafe { transmute([self.0, self.1]) }
    }

    #[inline(always)]
    fn top_bits(self) -> LaneSet {
        i32x4_bitmask(self.0) | i32x4_bitmask(self.1) << 4
    }

    /// A swizzle reads only one vector, so the second is written over the end of the first.
    #[inline(always)]
    fn pack_into(self, kept: LaneSet, out: &mut [u32; LANES]) {
        let (first, second) = (usize::from(kept % 16), usize::from(kept / 16));
        // SAFETY: a shuffle is a vector long, and the second vector starts at most four lanes in.
        unsafe {
            let packed = |lanes, set: usize| u8x16_swizzle(lanes, v128_load(SHUFFLES[set].as_ptr().cast()));
            v128_store(out.as_mut_ptr().cast(), packed(self.0, first));
            v128_store(out.as_mut_ptr().add(first.count_ones() as usize).cast(), packed(self.1, second));
        }
    }

    /// A power of two, as a float, has its bit's number in its exponent.
    #[inline(always)]
    fn bit_numbers(self) -> Self {
        (self.map(|lanes| f32x4_convert_i32x4(lanes)) >> 23).map(|lanes| i32x4_sub(lanes, i32x4_splat(127)))
    }

    /// A swizzle gives zero for an index past its sixteen bytes.
    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 32]) -> Self {
        let Self(lower, upper) = Self::of_bytes(*table);
        self.map(|lanes| {
            let indices = v128_or(lanes, u32x4_splat(0x8080_8000));
            v128_or(u8x16_swizzle(lower, indices), u8x16_swizzle(upper, v128_xor(indices, u8x16_splat(16))))
        })
    }

    #[inline(always)]
    unsafe fn pick_bits(mask: u32, PickSwizzles { bytes, bits }: &PickSwizzles) -> u32 {
        let half = |bytes, bits| {
            u32::from(u8x16_bitmask(u8x16_eq(v128_and(u8x16_swizzle(u32x4_splat(mask), bytes), bits), bits)))
        };
        half(bytes.0, bits.0) | half(bytes.1, bits.1) << 16
    }

    #[inline(always)]
    unsafe fn open(state: &State, row: &Row) -> LaneSet {
        // SAFETY: a state is one vector long, and a row's tests are two.
        let (state, tests) = unsafe {
            (
                v128_load(from_ref(state).cast()),
                Self::of_bytes(from_ref(&row.tests).cast::<[u8; 32]>().read()),
            )
        };
        let missing = tests.map(|tests| v128_andnot(u32x4_shr(tests, 16), u8x16_swizzle(state, tests)));
        missing.map(|missing| u32x4_eq(missing, u32x4_splat(0))).top_bits()
    }
}
