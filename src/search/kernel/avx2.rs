//! Eight lanes in one 256-bit vector.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Range;
use std::ptr::from_ref;

use super::{Chunk, Frontier, LANES, LaneSet, Lanes, Lattice, Row, State, packed_lanes};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn sift(frontier: &mut Frontier, fresh: Range<usize>) -> (usize, Chunk) {
    // SAFETY: this function's own features are the ones that `Avx2` needs.
    unsafe { frontier.sift::<Avx2>(fresh) }
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn expand(frontier: &mut Frontier, lattice: &Lattice, chunk: &mut Chunk) -> Range<usize> {
    // SAFETY: as in `sift`.
    unsafe { frontier.expand::<Avx2>(lattice, chunk) }
}

struct Avx2;

#[repr(align(64))]
pub(super) struct Permutations(pub [[u32; LANES]; 1 << LANES]);

pub(super) static PERMUTATIONS: Permutations = Permutations(packed_lanes());

impl Lanes for Avx2 {
    #[inline(always)]
    unsafe fn open(state: &State, row: &Row) -> LaneSet {
        // SAFETY: the caller vouches for the CPU, and each pointer is to a value of the size read.
        unsafe {
            let state = _mm256_broadcastsi128_si256(_mm_loadu_si128(from_ref(state).cast()));
            let tests = _mm256_loadu_si256(row.tests.as_ptr().cast());
            let missing =
                _mm256_andnot_si256(_mm256_shuffle_epi8(state, tests), _mm256_srli_epi32(tests, 16));
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(missing, _mm256_setzero_si256())))
                as LaneSet
        }
    }

    #[inline(always)]
    unsafe fn top_bits(lanes: [u32; LANES]) -> LaneSet {
        // SAFETY: the caller vouches for the CPU, and the array is a vector long.
        unsafe { _mm256_movemask_ps(_mm256_loadu_ps(lanes.as_ptr().cast())) as LaneSet }
    }

    #[inline(always)]
    unsafe fn pack(lanes: [u32; LANES], kept: LaneSet) -> [u32; LANES] {
        // SAFETY: the caller vouches for the CPU, and the arrays are a vector long.
        unsafe {
            let order = _mm256_loadu_si256(PERMUTATIONS.0[usize::from(kept)].as_ptr().cast());
            transmute(_mm256_permutevar8x32_epi32(_mm256_loadu_si256(lanes.as_ptr().cast()), order))
        }
    }
}
