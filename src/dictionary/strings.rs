//! Many short strings in two allocations.

use std::borrow::Cow;

/// The fields are private because [`Self::get`] relies on one rule for memory safety: the bounds
/// never descend, and each is a character boundary of the text.
#[derive(Clone, Debug)]
pub(crate) struct Strings {
    text: Cow<'static, str>,
    /// Where each string starts, then where the last ends.
    bounds: Cow<'static, [u32]>,
}

impl Default for Strings {
    fn default() -> Self {
        Self::borrowed("", &[0])
    }
}

impl Strings {
    pub fn with_capacity(strings: usize, bytes: usize) -> Self {
        let mut bounds = Vec::with_capacity(strings + 1);
        bounds.push(0);
        Self { text: String::with_capacity(bytes).into(), bounds: bounds.into() }
    }

    /// Borrows the parts that the build script got from [`Self::push`]. Only a test checks them again.
    pub(super) fn borrowed(text: &'static str, bounds: &'static [u32]) -> Self {
        Self { text: text.into(), bounds: bounds.into() }
    }

    /// Takes the parts from a file, if every string is whole.
    pub fn from_parts(text: String, bounds: Vec<u32>) -> Option<Self> {
        let whole = bounds.first() == Some(&0)
            && bounds.last().is_some_and(|&end| end as usize == text.len())
            && bounds.is_sorted_by(|a, b| a < b)
            && (text.is_ascii() || bounds.iter().all(|&bound| text.is_char_boundary(bound as usize)));
        whole.then(|| Self { text: text.into(), bounds: bounds.into() })
    }

    /// The caller keeps the whole text below 4 GiB.
    pub fn push(&mut self, string: &str) {
        let end = u32::try_from(self.text.len() + string.len()).expect("the text is below 4 GiB");
        self.text.to_mut().push_str(string);
        self.bounds.to_mut().push(end);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn size_in_bytes(&self) -> usize {
        self.text.len() + size_of_val(self.bounds())
    }

    /// A checked slice would read the text, which is a cache miss for each word that a search lists.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn get(&self, index: usize) -> &str {
        let range = self.bounds[index] as usize..self.bounds[index + 1] as usize;
        debug_assert!(self.text.get(range.clone()).is_some());
        // SAFETY: the range runs from one bound to the next.
        unsafe { self.text.get_unchecked(range) }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bounds(&self) -> &[u32] {
        &self.bounds
    }
}
