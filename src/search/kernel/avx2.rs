//! Eight lanes in one 256-bit vector.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ptr::from_ref;

use super::lanes::{LaneSet, Lanes, operators, packed_lanes};
use super::layout::{LANES, Row, State};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

#[repr(align(64))]
struct Permutations([[u32; LANES]; 1 << LANES]);

static PERMUTATIONS: Permutations = Permutations(packed_lanes());

operators!(Avx2, |a, b|
    Add<Self>::add => Self(_mm256_add_epi32(a.0, b.0)),
    Sub<Self>::sub => Self(_mm256_sub_epi32(a.0, b.0)),
    Mul<Self>::mul => Self(_mm256_mullo_epi32(a.0, b.0)),
    BitAnd<Self>::bitand => Self(_mm256_and_si256(a.0, b.0)),
    BitOr<Self>::bitor => Self(_mm256_or_si256(a.0, b.0)),
    BitXor<Self>::bitxor => Self(_mm256_xor_si256(a.0, b.0)),
    Shl<u32>::shl => Self(_mm256_sll_epi32(a.0, _mm_cvtsi32_si128(b as i32))),
    Shr<u32>::shr => Self(_mm256_srl_epi32(a.0, _mm_cvtsi32_si128(b as i32))),
);

impl Avx2 {
    /// For each lane, `set` where this vector has the bit, and `clear` where it does not.
    #[inline(always)]
    fn select(self, bit: u32, clear: __m256i, set: __m256i) -> __m256i {
        // SAFETY: there is a vector, so the CPU supports the kernel.
        unsafe {
            let choice = _mm256_castsi256_ps((self << (31 - bit)).0);
            _mm256_castps_si256(_mm256_blendv_ps(
                _mm256_castsi256_ps(clear),
                _mm256_castsi256_ps(set),
                choice,
            ))
        }
    }
}

impl Lanes for Avx2 {
    type Picks = [u8; 32];

    #[inline(always)]
    unsafe fn new(lanes: [u32; LANES]) -> Self {
        // SAFETY: the array is a vector long.
        Self(unsafe { transmute::<[u32; LANES], __m256i>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [u32; LANES] {
        // SAFETY: the array is a vector long.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn shift_each(self, counts: Self) -> Self {
        // SAFETY: as in `top_bits`.
        unsafe { Self(_mm256_srlv_epi32(self.0, counts.0)) }
    }

    #[inline(always)]
    fn top_bits(self) -> LaneSet {
        // SAFETY: there is a vector, so the CPU supports the kernel.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as LaneSet }
    }

    #[inline(always)]
    fn pack_into(self, kept: LaneSet, out: &mut [u32; LANES]) {
        // SAFETY: as in `top_bits`.
        let packed =
            unsafe { _mm256_permutevar8x32_epi32(self.0, Self::new(PERMUTATIONS.0[usize::from(kept)]).0) };
        *out = Self(packed).to_array();
    }

    /// A power of two, as a float, has its bit's number in its exponent.
    #[inline(always)]
    fn bit_numbers(self) -> Self {
        // SAFETY: as in `top_bits`.
        unsafe { (Self(_mm256_castps_si256(_mm256_cvtepi32_ps(self.0))) >> 23) - Self::splat(127) }
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; 32]) -> Self {
        // SAFETY: as in `top_bits`, and the table is four vectors long.
        unsafe {
            let parts = table.as_ptr().cast::<__m256i>();
            let first = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(parts), self.0);
            let second = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(parts.add(1)), self.0);
            let third = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(parts.add(2)), self.0);
            let fourth = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(parts.add(3)), self.0);
            Self(self.select(4, self.select(3, first, second), self.select(3, third, fourth)))
        }
    }

    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 32]) -> Self {
        // SAFETY: as in `top_bits`, and the table is two halves of a vector long.
        unsafe {
            let halves = table.as_ptr().cast::<__m128i>();
            // A byte shuffle clears each byte whose index has its top bit.
            let indices = (self | Self::splat(0x8080_8000)).0;
            let lower = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(halves)), indices);
            let upper =
                _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(halves.add(1))), indices);
            Self(self.select(4, lower, upper))
        }
    }

    /// All but the last four instructions depend on `picks` alone, and so leave the caller's loop.
    #[inline(always)]
    unsafe fn pick_bits(mask: u32, picks: &[u8; 32]) -> u32 {
        // SAFETY: the caller vouches for the CPU, and the array is a vector long.
        unsafe {
            let picks = _mm256_loadu_si256(picks.as_ptr().cast());
            let none = _mm256_and_si256(picks, _mm256_set1_epi8(i8::MIN));
            let bytes =
                _mm256_or_si256(_mm256_and_si256(_mm256_srli_epi16(picks, 3), _mm256_set1_epi8(3)), none);
            let powers = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
            let bits = _mm256_shuffle_epi8(powers, _mm256_xor_si256(picks, none));
            let missing =
                _mm256_andnot_si256(_mm256_shuffle_epi8(_mm256_set1_epi32(mask as i32), bytes), bits);
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(missing, _mm256_setzero_si256())) as u32
        }
    }

    #[inline(always)]
    fn prefetch<T>(items: &[T], index: usize) {
        // SAFETY: every x86-64 has the instruction, and it reads nothing.
        unsafe { _mm_prefetch(items.as_ptr().wrapping_add(index).cast(), _MM_HINT_T0) }
    }

    #[inline(always)]
    unsafe fn open(state: &State, row: &Row) -> LaneSet {
        // SAFETY: the caller vouches for the CPU, and each pointer is to a value of the size read.
        unsafe {
            let state = _mm256_broadcastsi128_si256(_mm_loadu_si128(from_ref(state).cast()));
            let tests = _mm256_loadu_si256(row.tests.as_ptr().cast());
            let missing =
                _mm256_andnot_si256(_mm256_shuffle_epi8(state, tests), _mm256_srli_epi32(tests, 16));
            Self(_mm256_cmpeq_epi32(missing, _mm256_setzero_si256())).top_bits()
        }
    }
}
