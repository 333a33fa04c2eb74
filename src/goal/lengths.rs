//! The lengths that a solution's words must have.

use xxhash_rust::xxh3::xxh3_64;

/// The lengths, in letters, that no word has taken yet. The default allows any.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lengths(Option<Vec<u32>>);

impl Lengths {
    /// One for each word, in any order. With none, any will do.
    pub fn new(lengths: &[usize]) -> Self {
        let mut left = Vec::from_iter(lengths.iter().map(|&letters| letters.try_into().unwrap_or(u32::MAX)));
        left.sort_unstable();
        Self((!left.is_empty()).then_some(left))
    }

    /// In ascending order. `None` where any will do.
    pub fn left(&self) -> Option<&[u32]> {
        self.0.as_deref()
    }

    #[inline]
    pub fn allows(&self, letters: u32) -> bool {
        self.0.as_ref().is_none_or(|left| left.binary_search(&letters).is_ok())
    }

    /// Returns whether the length was allowed.
    #[inline]
    pub fn take(&mut self, letters: u32) -> bool {
        self.0.as_mut().is_none_or(|left| left.binary_search(&letters).map(|at| left.remove(at)).is_ok())
    }

    #[inline]
    pub fn put_back(&mut self, letters: u32) {
        if let Some(left) = &mut self.0 {
            left.insert(left.partition_point(|&other| other < letters), letters);
        }
    }

    pub fn are_all_taken(&self) -> bool {
        self.left().is_none_or(<[u32]>::is_empty)
    }

    pub fn hash(&self) -> u64 {
        self.left().map_or(0, |left| xxh3_64(bytemuck::cast_slice(left)))
    }
}

/// A word's length.
pub(super) fn letters(word: &str) -> u32 {
    word.chars().count() as u32
}
