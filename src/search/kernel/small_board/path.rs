//! A path of a small board as one number.

use super::queues::SPOT_BITS;
use super::spots::{SPOTS, Spots};
use crate::search::kernel::lanes::{LaneSet, Lanes};
use crate::search::kernel::layout::LANES;
use crate::search::task::Task;

/// The spots from the top bits down, and how many there are in the lowest four. The paths of one
/// word have equally many spots, so they compare as their cells do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackedPath(u64);

impl PackedPath {
    /// A longer word's path must be found in another way.
    pub const MAX_SPOTS: u32 = 12;
    /// How many numbers [`Self::unpack`] writes.
    pub const ROOM: usize = 6 + LANES;
    /// It compares after every path.
    pub const LAST: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn new([low, high]: [u32; 2], length: u32) -> Self {
        let trail = u64::from(high) << 32 | u64::from(low);
        Self(trail.wrapping_shl(u64::BITS - SPOT_BITS * length) | u64::from(length))
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0 as usize % 16
    }

    #[inline(always)]
    fn spots(self) -> impl Iterator<Item = usize> {
        (1..self.len() as u32 + 1).map(move |nth| self.0.rotate_left(SPOT_BITS * nth) as usize % 32)
    }

    /// The first six spots in one vector and the rest in another. The last two lanes are never kept.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    unsafe fn to_lanes<L: Lanes>(self) -> [L; 2] {
        const SHIFTS: [u32; LANES] = [27, 22, 17, 12, 7, 2, 27, 27];
        // SAFETY: the caller vouches for the CPU.
        unsafe {
            let first = L::splat((self.0 >> 32) as u32).shift_each(L::new(SHIFTS));
            let second = L::splat((self.0 >> 2) as u32).shift_each(L::new(SHIFTS));
            [first & L::splat(31), second & L::splat(31)]
        }
    }

    #[cold]
    fn without_spots_from(self, bound: usize) -> Self {
        let kept = self.spots().filter(|&spot| spot < bound);
        let (trail, length) =
            kept.fold((0, 0), |(trail, length), spot| (trail << SPOT_BITS | spot as u64, length + 1));
        Self::new([trail as u32, (trail >> 32) as u32], length)
    }

    /// Writes the path's cells and then anything, and returns how many they are. The further spots of a
    /// tile such as Qu are not cells.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub unsafe fn unpack<L: Lanes>(mut self, spots: &Spots, cells: &mut [u32; Self::ROOM]) -> usize {
        // SAFETY: the caller vouches for the CPU.
        unsafe {
            let [mut first, mut second] = self.to_lanes::<L>();
            let last_cell = L::splat(spots.cells as u32 - 1);
            if spots.count > spots.cells && ((last_cell - first) | (last_cell - second)).top_bits() != 0 {
                self = self.without_spots_from(spots.cells);
                [first, second] = self.to_lanes();
            }
            cells[..LANES].copy_from_slice(&first.to_array());
            cells[6..].copy_from_slice(&second.to_array());
        }
        self.len()
    }
}

/// What each spot adds to the value of a path's letters, and what it multiplies their sum by. The
/// last spot does neither.
pub(super) struct SpotValues {
    /// In two's complement.
    values: [u32; SPOTS + 1],
    multipliers: [u8; SPOTS + 1],
}

impl SpotValues {
    /// `None` if a multiplier does not fit a byte, or some path's worth might not fit a lane.
    #[inline(always)]
    pub fn new(task: &Task, spots: &Spots) -> Option<Self> {
        let mut all = Self { values: [0; SPOTS + 1], multipliers: [1; SPOTS + 1] };
        let (mut most_value, mut most_multiplier, mut product) = (0, 1, 1_u64);
        for spot in 0..spots.count {
            let letter = task.layer.index.alphabet.letters().get(usize::from(spots.symbols[spot]));
            let tile = task.factors(spots.cell(spot));
            let value = letter.map_or(0, |&letter| task.points.for_letter(letter)) * i64::from(tile.letter);
            let multiplier = if spot < spots.cells { u8::try_from(tile.word).ok()? } else { 1 };
            (all.values[spot], all.multipliers[spot]) = (value as u32, multiplier);
            most_value = value.unsigned_abs().max(most_value);
            most_multiplier = u64::from(multiplier).max(most_multiplier);
            product = product.saturating_mul(multiplier.into());
        }
        let each_time = most_multiplier.saturating_pow(PackedPath::MAX_SPOTS);
        let multiplier = if spots.single_use == 0 { each_time } else { each_time.min(product) };
        let most = (most_value * u64::from(PackedPath::MAX_SPOTS)).saturating_mul(multiplier);
        i32::try_from(most).is_ok().then_some(all)
    }

    /// What the tiles are worth on eight trails of these lengths.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub unsafe fn add_up<L: Lanes>(&self, [mut low, mut high]: [L; 2], lengths: L) -> L {
        // SAFETY: the caller vouches for the CPU.
        let (one, last_spot) = unsafe { (L::splat(1), L::splat(SPOTS as u32)) };
        let (mut value, mut multiplier, mut left) = (one >> 1, one, lengths - one);
        while left.top_bits() != LaneSet::MAX {
            // A trail that has ended has a negative count, whose top bits make the last spot.
            let spot = (low | left >> (u32::BITS - SPOT_BITS)) & last_spot;
            value = value + spot.look_up(&self.values);
            multiplier = multiplier * spot.look_up_bytes(&self.multipliers);
            (low, high) = (low >> SPOT_BITS | high << (u32::BITS - SPOT_BITS), high >> SPOT_BITS);
            left = left - one;
        }
        value * multiplier
    }
}
