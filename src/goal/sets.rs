//! Sets of small numbers, as slices of bits. The sets of one search all have the same width.

#[inline]
pub(super) fn insert(set: &mut [u64], number: usize) {
    set[number / 64] |= 1 << (number % 64);
}

#[inline]
pub(super) fn remove(set: &mut [u64], number: usize) {
    set[number / 64] &= !(1 << (number % 64));
}

#[inline]
pub(super) fn contains(set: &[u64], number: usize) -> bool {
    set[number / 64] >> (number % 64) & 1 == 1
}

#[inline]
pub(super) fn len(set: &[u64]) -> usize {
    set.iter().map(|bits| bits.count_ones() as usize).sum()
}

#[inline]
pub(super) fn are_disjoint(a: &[u64], b: &[u64]) -> bool {
    a.iter().zip(b).fold(0, |shared, (a, b)| shared | a & b) == 0
}

#[inline]
pub(super) fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    part.iter().zip(whole).all(|(part, whole)| part & !whole == 0)
}

#[inline]
pub(super) fn remove_all(set: &mut [u64], members: &[u64]) {
    set.iter_mut().zip(members).for_each(|(set, members)| *set &= !members);
}

/// In ascending order.
#[inline]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    let (mut index, mut bits) = (0, set.first().copied().unwrap_or(0));
    std::iter::from_fn(move || {
        while bits == 0 {
            index += 1;
            bits = *set.get(index)?;
        }
        let member = 64 * index + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(member)
    })
}
