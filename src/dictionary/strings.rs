//! Many short strings in two allocations.

use crate::Result;
use crate::error::ensure;

#[derive(Clone, Debug)]
pub(crate) struct Strings {
    text: String,
    /// Where each string starts, then where the last ends.
    bounds: Vec<u32>,
}

impl Default for Strings {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0] }
    }
}

impl Strings {
    /// Takes the parts from a file, if every string is whole.
    pub fn from_parts(text: String, bounds: Vec<u32>) -> Result<Self> {
        let whole = bounds.first() == Some(&0)
            && bounds.last().is_some_and(|&end| end as usize == text.len())
            && bounds.is_sorted_by(|a, b| a < b)
            && (text.is_ascii() || bounds.iter().all(|&bound| text.is_char_boundary(bound as usize)));
        ensure!(whole, "its words overlap");
        Ok(Self { text, bounds })
    }

    pub fn push(&mut self, string: &str) -> Result<()> {
        ensure!(self.text.len() + string.len() <= 1 << 30, "the words are past the limit of 1 GiB in all");
        self.text.push_str(string);
        self.bounds.push(self.text.len() as u32);
        Ok(())
    }

    pub fn shrink_to_fit(&mut self) {
        self.text.shrink_to_fit();
        self.bounds.shrink_to_fit();
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[self.bounds[index] as usize..self.bounds[index + 1] as usize]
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
