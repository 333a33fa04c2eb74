//! The tuned search, and the only `unsafe` code in the crate.
//!
//! The kernels' sweeps share everything but the three operations of [`Lanes`], so they cannot
//! disagree on a word or a path.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod frontier;
mod lattice;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod stamps;
#[cfg(target_arch = "x86_64")]
mod tally;

use std::ops::Range;
use std::str::FromStr;

use frontier::{Chunk, State};
pub(crate) use frontier::{Frontier, Hit, Level};
pub(crate) use lattice::Lattice;
use lattice::Row;
pub(crate) use stamps::Stamps;
#[cfg(target_arch = "x86_64")]
pub(crate) use tally::Tally;

use crate::dictionary::index::Index;
use crate::error::quote;
use crate::{Error, Puzzle, Result};

#[cfg(not(target_arch = "x86_64"))]
pub(crate) type Tally = ();

const LANES: usize = 8;

/// The words of a board, their points for length, and the steps that it took to count them.
pub(crate) struct Count {
    pub words: usize,
    pub points: i64,
    pub steps: usize,
}

/// A set of lanes, a bit for each.
type LaneSet = u8;

/// What a sweep needs of a CPU.
///
/// # Safety
/// For every method, the CPU must support the kernel.
trait Lanes {
    /// The lanes of `row` that `state` may take.
    unsafe fn open(state: &State, row: &Row) -> LaneSet;

    /// The lanes whose top bit is set.
    unsafe fn top_bits(lanes: [u32; LANES]) -> LaneSet;

    /// The `kept` lanes in order, and then any of the others.
    unsafe fn pack(lanes: [u32; LANES], kept: LaneSet) -> [u32; LANES];
}

/// A way of searching that this CPU supports. All give the same answers, paths included.
///
/// The default is the fastest. One can also be parsed from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon,
    Portable,
}

impl Kernel {
    /// The kernels that this CPU supports, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            avx2::is_supported().then_some(Instructions::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            std::arch::is_aarch64_feature_detected!("neon").then_some(Instructions::Neon),
            Some(Instructions::Portable),
        ];
        all.into_iter().flatten().map(Self)
    }

    /// Such as `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Instructions::Neon => "neon",
            Instructions::Portable => "portable",
        }
    }

    /// Counts a small board's words without a sweep, if this kernel has a way and the board suits it.
    #[inline]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(crate) fn tally(
        self,
        tally: &mut Tally,
        puzzle: &Puzzle,
        index: &Index,
        stamps: &mut Stamps,
    ) -> Option<Count> {
        match self.0 {
            // SAFETY: only `available` makes a kernel, and only one that the CPU supports.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { tally.count(puzzle, index, stamps) },
            _ => None,
        }
    }

    #[inline]
    fn sift(self, frontier: &mut Frontier, fresh: Range<usize>) -> (usize, Chunk) {
        // SAFETY: only `available` makes a kernel, and only one that the CPU supports.
        unsafe {
            match self.0 {
                #[cfg(target_arch = "x86_64")]
                Instructions::Avx2 => avx2::sift(frontier, fresh),
                #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
                Instructions::Neon => frontier.sift::<neon::Neon>(fresh),
                Instructions::Portable => frontier.sift::<portable::Portable>(fresh),
            }
        }
    }

    #[inline]
    fn expand(self, frontier: &mut Frontier, lattice: &Lattice, chunk: &mut Chunk) -> Range<usize> {
        // SAFETY: as in `sift`.
        unsafe {
            match self.0 {
                #[cfg(target_arch = "x86_64")]
                Instructions::Avx2 => avx2::expand(frontier, lattice, chunk),
                #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
                Instructions::Neon => frontier.expand::<neon::Neon>(lattice, chunk),
                Instructions::Portable => frontier.expand::<portable::Portable>(lattice, chunk),
            }
        }
    }
}

impl Default for Kernel {
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(Instructions::Portable))
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::available().find(|kernel| name == kernel.name() || name == "auto").ok_or_else(|| {
            let names: Vec<_> = Self::available().map(Self::name).collect();
            Error::invalid(format!(
                "this CPU has no kernel named {}; choose from auto, {}",
                quote(name),
                names.join(", ")
            ))
        })
    }
}

/// For each set of lanes, as a bit mask: the numbers of those lanes, packed to the front.
const fn packed_lanes<const SETS: usize, const N: usize>() -> [[u32; N]; SETS] {
    let mut table = [[0; N]; SETS];
    let mut set = 0;
    while set < SETS {
        let (mut rest, mut at) = (set, 0);
        while rest != 0 {
            table[set][at] = rest.trailing_zeros();
            rest &= rest - 1;
            at += 1;
        }
        set += 1;
    }
    table
}
