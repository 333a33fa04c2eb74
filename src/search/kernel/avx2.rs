//! Eight lanes in one 256-bit vector.

use std::arch::x86_64::*;
use std::ops::Range;
use std::ptr::from_ref;

use super::{Frontier, LANES, Lanes, Lattice, Move, Row, State, packed_lanes};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn expand(frontier: &mut Frontier, lattice: &Lattice, level: Range<usize>) -> (usize, usize) {
    // SAFETY: this function's own features are the ones that `Avx2` needs.
    unsafe { frontier.expand::<Avx2>(lattice, level) }
}

struct Avx2;

#[repr(align(64))]
pub(super) struct Permutations(pub [[u32; LANES]; 1 << LANES]);

pub(super) static PERMUTATIONS: Permutations = Permutations(packed_lanes());

impl Lanes for Avx2 {
    #[inline(always)]
    unsafe fn pack(state: &State, row: &Row, out: &mut [Move; LANES]) -> usize {
        // SAFETY: the caller vouches for the CPU, and each pointer is to a value of the size read.
        unsafe {
            let state = _mm256_broadcastsi128_si256(_mm_loadu_si128(from_ref(state).cast()));
            let tests = _mm256_loadu_si256(row.tests.as_ptr().cast());
            let missing =
                _mm256_andnot_si256(_mm256_shuffle_epi8(state, tests), _mm256_srli_epi32(tests, 16));
            let open =
                _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(missing, _mm256_setzero_si256())));
            let order = _mm256_loadu_si256(PERMUTATIONS.0[open as usize].as_ptr().cast());
            let moves = _mm256_permutevar8x32_epi32(_mm256_loadu_si256(row.moves.as_ptr().cast()), order);
            _mm256_storeu_si256(out.as_mut_ptr().cast(), moves);
            open.count_ones() as usize
        }
    }
}
