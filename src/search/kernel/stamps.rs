//! Tells a word's first path from its others.

/// For each trie node, the last search that found its word. A byte is quicker to test and set than
/// a bit, and needs clearing only when the count of searches wraps.
#[derive(Debug, Default)]
pub(crate) struct Stamps {
    stamps: Vec<u8>,
    current: u8,
}

impl Stamps {
    /// Forgets every word.
    #[inline]
    pub fn reset(&mut self, nodes: usize) {
        if self.stamps.len() < nodes {
            (self.stamps, self.current) = (vec![0; nodes], 0);
        } else if self.current == u8::MAX {
            self.stamps.fill(0);
            self.current = 0;
        }
        self.current += 1;
    }

    pub fn has(&self, node: usize) -> bool {
        self.stamps[node] == self.current
    }

    /// A function that notes a node, and says whether it is new.
    #[inline]
    pub fn noter(&mut self) -> impl FnMut(u32) -> bool {
        let (stamps, current) = (&mut self.stamps[..], self.current);
        move |node| std::mem::replace(&mut stamps[node as usize], current) < current
    }
}
