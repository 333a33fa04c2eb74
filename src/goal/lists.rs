//! Many short lists of numbers, in one allocation.

use std::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Lists {
    /// Where each list starts in `numbers`, then where the last one ends.
    bounds: Vec<u32>,
    numbers: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self { bounds: vec![0], numbers: Vec::new() }
    }
}

impl Lists {
    /// Makes `count` lists from pairs of a list's index and a number for it. Each keeps their order.
    pub fn group(count: usize, pairs: impl Iterator<Item = (usize, u32)> + Clone) -> Self {
        let mut bounds = vec![0; count + 2];
        pairs.clone().for_each(|(list, _)| bounds[list + 2] += 1);
        (1..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
        let mut numbers = vec![0; bounds[count + 1] as usize];
        pairs.for_each(|(list, number)| {
            numbers[bounds[list + 1] as usize] = number;
            bounds[list + 1] += 1;
        });
        bounds.pop();
        Self { bounds, numbers }
    }

    pub fn collect(lists: impl Iterator<Item = impl Iterator<Item = u32>>) -> Self {
        let (mut bounds, mut numbers) = (vec![0], Vec::new());
        for list in lists {
            numbers.extend(list);
            bounds.push(numbers.len() as u32);
        }
        Self { bounds, numbers }
    }

    /// Adds a list.
    pub fn push(&mut self, numbers: &[u32]) {
        self.numbers.extend(numbers);
        self.bounds.push(self.numbers.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[u32] {
        &self.numbers[self.range(list)]
    }

    /// Every list, one after another.
    pub fn all(&self) -> &[u32] {
        &self.numbers
    }

    /// Where a list lies in [`Self::all`].
    #[inline]
    pub fn range(&self, list: usize) -> Range<usize> {
        self.bounds[list] as usize..self.bounds[list + 1] as usize
    }
}
