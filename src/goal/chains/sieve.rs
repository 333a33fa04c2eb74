//! Rules out, with one look-up each, the places that cannot be among a chain's last two.
//!
//! It knows only the first few items, and cells modulo 16. So on a larger board it lets some
//! places through that will not do, and never holds back one that will.

use std::ops::Range;

use crate::goal::places::Places;

/// Some of the first [`EndingSieve::ITEMS`] items.
type Items = u16;
/// A bit for each cell, modulo 16.
type CellBits = u16;

/// An index of one list of places.
#[derive(Debug)]
pub(super) struct EndingSieve {
    /// For each position in the list: its place's items, and its last cell.
    list: Vec<(Items, CellBits)>,
    /// For each set of items, the cells where a place starts that has them all.
    starts: Vec<CellBits>,
}

impl EndingSieve {
    /// Few enough for `starts` to stay in the nearest cache.
    const ITEMS: usize = 14;
    pub const MAX_TABLE_BYTES: usize = size_of::<CellBits>() << Self::ITEMS;
    pub const STEPS: usize = 1 << Self::ITEMS;

    /// A chain's claims hold only items.
    pub fn new(all: &Places, list: &[u32]) -> Self {
        let item_count = all.item_bound.min(Self::ITEMS);
        let mut starts = vec![0; 1 << item_count];
        let entries = list.iter().map(|&id| {
            let (items, [first, last]) = (Self::items(all.claim(id)), all.ends(id));
            starts[usize::from(items)] |= 1 << (first % CellBits::BITS);
            (items, 1 << (last % CellBits::BITS))
        });
        let list = entries.collect();
        // What has a set has each of its subsets. Each pass drops one item.
        for item in 0..item_count {
            for sets in starts.chunks_exact_mut(2 << item) {
                let (without, with) = sets.split_at_mut(1 << item);
                without.iter_mut().zip(with).for_each(|(without, with)| *without |= *with);
            }
        }
        Self { list, starts }
    }

    #[inline]
    fn items(set: &[u64]) -> Items {
        (set[0] % (1 << Self::ITEMS)) as Items
    }

    /// The first of the `positions` whose place may have all that is `missing`.
    #[inline]
    pub fn last_word(&self, missing: &[u64], positions: Range<usize>) -> Option<usize> {
        let missing = Self::items(missing);
        self.find(positions, |items, _| missing & !items == 0)
    }

    /// The first of the `positions` after whose place one more may have the rest.
    #[inline]
    pub fn last_word_but_one(&self, missing: &[u64], positions: Range<usize>) -> Option<usize> {
        let missing = Self::items(missing);
        self.find(positions, |items, end| self.starts[usize::from(missing & !items)] & end != 0)
    }

    #[inline]
    fn find(&self, positions: Range<usize>, passes: impl Fn(Items, CellBits) -> bool) -> Option<usize> {
        let offset = self.list[positions.clone()].iter().position(|&(items, end)| passes(items, end))?;
        Some(positions.start + offset)
    }
}
