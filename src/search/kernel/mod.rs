//! The tuned search. It has all the crate's `unsafe` code but one line, which slices a list's text.
//!
//! Its loops are written once, over the vector operations of [`Lanes`], so the kernels for different
//! CPUs cannot disagree on a word or a path.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod frontier;
mod lanes;
mod layout;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod small_board;
mod stamps;
mod symbol_graph;
mod word_sort;

use std::ops::Range;
use std::str::FromStr;

pub(super) use frontier::{Frontier, Hit, Level};
pub(super) use small_board::{Count, SmallBoardSearch, SmallBoardWords};
pub(super) use stamps::Stamps;
pub(super) use symbol_graph::SymbolGraph;
pub(super) use word_sort::WordSort;

use super::task::Task;
use super::word_paths::WordPaths;
use crate::dictionary::trie::Trie;
use crate::error::quote;
use crate::{Error, Result};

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
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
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
            // A module cannot ask what it runs on: it loads only where it is supported.
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Instructions::Simd128),
            Some(Instructions::Portable),
        ];
        all.into_iter().flatten().map(Self)
    }

    /// Such as `avx2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "avx2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Instructions::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128 => "simd128",
            Instructions::Portable => "portable",
        }
    }
}

/// Defines a method of [`Kernel`] that calls `on`'s method of the same name, compiled for that CPU.
macro_rules! dispatch {
    (fn $name:ident$(<$generic:ident>)?(on: $on:ty $(, $argument:ident: $type:ty)*) -> $result:ty) => {
        #[inline]
        pub(super) fn $name$(<$generic>)?(self, on: $on $(, $argument: $type)*) -> $result {
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
            fn with_avx2$(<$generic>)?(on: $on $(, $argument: $type)*) -> $result {
                // SAFETY: this function's own features are the ones that `Avx2` needs.
                unsafe { on.$name::<avx2::Avx2 $(, $generic)?>($($argument),*) }
            }
            // SAFETY: only `available` makes a kernel, and only one that the CPU supports.
            unsafe {
                match self.0 {
                    #[cfg(target_arch = "x86_64")]
                    Instructions::Avx2 => with_avx2(on $(, $argument)*),
                    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
                    Instructions::Neon => on.$name::<neon::Neon $(, $generic)?>($($argument),*),
                    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
                    Instructions::Simd128 => on.$name::<simd128::Simd128 $(, $generic)?>($($argument),*),
                    Instructions::Portable => on.$name::<portable::Portable $(, $generic)?>($($argument),*),
                }
            }
        }
    };
}

impl Kernel {
    dispatch!(fn count(on: &mut SmallBoardSearch, task: &Task, stamps: &mut Stamps) -> Option<Count>);
    dispatch!(fn solve(on: &mut SmallBoardSearch, task: &Task) -> Option<SmallBoardWords>);
    dispatch!(fn sort(on: &mut WordSort, task: &Task, found: &mut WordPaths) -> ());
    dispatch!(fn sweep<E>(
        on: &mut Frontier,
        graph: &SymbolGraph,
        trie: &Trie,
        max_depth: usize,
        cells: Range<usize>,
        visit: &mut dyn FnMut(&Level) -> Result<(), E>
    ) -> Result<(), E>);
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
