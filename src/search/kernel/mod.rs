//! The tuned search, and the only `unsafe` code in the crate.
//!
//! The kernels' sweeps share everything but one operation, [`Lanes::pack`], so they cannot disagree on a
//! word or a path.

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

use frontier::State;
pub(crate) use frontier::{Frontier, Hit, Level};
pub(crate) use lattice::Lattice;
use lattice::{Move, Row};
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

trait Lanes {
    /// Writes to the front of `out`, in order, the moves of the lanes that `state` may take, and
    /// returns how many there are. The rest of `out` may hold any of the row's moves.
    ///
    /// # Safety
    /// The CPU must support the kernel.
    unsafe fn pack(state: &State, row: &Row, out: &mut [Move; LANES]) -> usize;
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
    fn expand(self, frontier: &mut Frontier, lattice: &Lattice, level: Range<usize>) -> (usize, usize) {
        // SAFETY: only `available` makes a kernel, and only one that the CPU supports.
        unsafe {
            match self.0 {
                #[cfg(target_arch = "x86_64")]
                Instructions::Avx2 => avx2::expand(frontier, lattice, level),
                #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
                Instructions::Neon => frontier.expand::<neon::Neon>(lattice, level),
                Instructions::Portable => frontier.expand::<portable::Portable>(lattice, level),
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
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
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
