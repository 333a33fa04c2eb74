//! What the kernel needs of a CPU.

use std::array;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

use super::layout::{LANES, Row, State};

/// A set of lanes, a bit for each.
pub(super) type LaneSet = u8;

/// A vector of eight `u32`. Its operators work lane by lane, and wrap. So do the methods that
/// have a body here, which a CPU with an instruction for them replaces.
///
/// # Safety
/// For the `unsafe` methods, the CPU must support the kernel. A vector can come only from those, so
/// holding one shows that it does.
pub(super) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The picks of [`Self::pick_bits`], in the form that it reads fastest.
    type Picks: From<[u8; 32]>;

    unsafe fn new(lanes: [u32; LANES]) -> Self;

    #[inline(always)]
    unsafe fn splat(value: u32) -> Self {
        // SAFETY: the caller vouches for the CPU.
        unsafe { Self::new([value; LANES]) }
    }

    fn to_array(self) -> [u32; LANES];

    /// What `lane` gives for each lane's number and value.
    #[inline(always)]
    fn each(self, lane: impl Fn(usize, u32) -> u32) -> Self {
        let lanes = self.to_array();
        // SAFETY: there is a vector, so the CPU supports the kernel.
        unsafe { Self::new(array::from_fn(|number| lane(number, lanes[number]))) }
    }

    /// Each lane shifted right by its own count, which is below 32.
    #[inline(always)]
    fn shift_each(self, counts: Self) -> Self {
        self.each(|number, lane| lane.wrapping_shr(counts.to_array()[number]))
    }

    /// The lanes whose top bit is set.
    fn top_bits(self) -> LaneSet;

    /// Writes the `kept` lanes in order, and anything after them.
    fn pack_into(self, kept: LaneSet, out: &mut [u32; LANES]);

    /// The number of each lane's one bit, which is not the top one. For other lanes it is anything.
    #[inline(always)]
    fn bit_numbers(self) -> Self {
        self.each(|_, lane| lane.trailing_zeros())
    }

    /// Each lane's item of the table. For a lane of 32 or more it is anything.
    #[inline(always)]
    fn look_up(self, table: &[u32; 32]) -> Self {
        self.each(|_, lane| table[lane as usize % 32])
    }

    /// As [`Self::look_up`], in a table of bytes.
    #[inline(always)]
    fn look_up_bytes(self, table: &[u8; 32]) -> Self {
        self.each(|_, lane| table[lane as usize % 32].into())
    }

    /// Bit `i` of the result is bit `picks[i]` of `mask`. A pick is below 32, or is 128 for no bit.
    unsafe fn pick_bits(mask: u32, picks: &Self::Picks) -> u32;

    /// Starts to fetch an item into the cache, without waiting for it. It may be out of bounds.
    #[inline(always)]
    fn prefetch<T>(_items: &[T], _index: usize) {}

    /// The edges of `row` that `state` may take.
    unsafe fn open(state: &State, row: &Row) -> LaneSet;
}

/// Implements operators of a vector, each by an expression in its operands `a` and `b`.
macro_rules! operators {
    ($vector:ident, |$a:ident, $b:ident| $($trait:ident<$operand:ty>::$method:ident => $result:expr,)+) => {$(
        impl std::ops::$trait<$operand> for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "some kernels have no unsafe intrinsics")]
            fn $method(self, $b: $operand) -> Self {
                let $a = self;
                // SAFETY: there is a vector, so the CPU supports the kernel.
                unsafe { $result }
            }
        }
    )+};
}
pub(super) use operators;

/// For each set of lanes: the numbers of those lanes, packed to the front.
pub(super) const fn packed_lanes<const N: usize, const SETS: usize>() -> [[u32; N]; SETS] {
    let mut table = [[0; N]; SETS];
    let mut set = 0;
    while set < table.len() {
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

/// A table of lanes' numbers, with each spelt out as the indices of its four bytes.
#[allow(dead_code, reason = "only some CPUs' kernels shuffle lanes as bytes")]
pub(super) const fn lane_bytes<const N: usize, const SETS: usize>(
    mut table: [[u32; N]; SETS],
) -> [[u32; N]; SETS] {
    let mut at = 0;
    while at < N * SETS {
        let lane = &mut table[at / N][at % N];
        *lane = *lane * 0x0404_0404 + 0x0302_0100;
        at += 1;
    }
    table
}
