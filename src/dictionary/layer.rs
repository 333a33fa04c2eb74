//! An index, less some of its words.

use std::borrow::Cow;
use std::sync::Arc;

use super::index::Index;
use crate::Footprint;
use crate::bits::Bits;

#[derive(Clone)]
pub(crate) struct Layer {
    pub index: Arc<Index>,
    /// For each word, where the list has counts.
    pub(super) ranks: Option<Arc<Cow<'static, [u32]>>>,
    /// The ids of the words that do not count.
    hidden: Option<Arc<Bits>>,
    pub(super) word_count: usize,
    pub(super) hash: u64,
}

impl Layer {
    pub(super) fn new(index: Index) -> Self {
        let (word_count, hash) = (index.words.len(), index.hash);
        Self { word_count, hash, ranks: None, hidden: None, index: Arc::new(index) }
    }

    pub(super) fn with_ranks(self, ranks: Cow<'static, [u32]>) -> Self {
        Self { ranks: (!ranks.is_empty()).then(|| Arc::new(ranks)), ..self }
    }

    #[inline]
    pub fn shows(&self, id: usize) -> bool {
        self.hidden.as_ref().is_none_or(|hidden| !hidden.contains(id))
    }

    pub fn shows_all(&self) -> bool {
        self.hidden.is_none()
    }

    #[inline]
    pub(super) fn rank(&self, id: usize) -> u32 {
        self.ranks.as_ref().map_or(0, |ranks| ranks[id])
    }

    /// Hides the words that have no rank, or one above `max_rank`.
    pub(super) fn cut(&self, max_rank: u32) -> Self {
        let mut cut = self.clone();
        cut.hide((0..self.index.words.len()).filter(|&id| !(1..=max_rank).contains(&self.rank(id))));
        cut
    }

    pub(super) fn hide(&mut self, ids: impl IntoIterator<Item = usize>) {
        let mut ids = ids.into_iter().peekable();
        if ids.peek().is_none() {
            return;
        }
        let hidden = self.hidden.get_or_insert_with(|| Arc::new(Bits::new(self.index.words.len())));
        let hidden = Arc::make_mut(hidden);
        for id in ids.filter(|&id| hidden.insert(id)) {
            self.word_count = self.word_count.saturating_sub(1);
            self.hash = self.hash.wrapping_sub(self.index.word_hash(id));
        }
    }
}

impl Footprint for Layer {
    fn footprint(&self) -> usize {
        self.index.size_in_bytes() + self.ranks.as_ref().map_or(0, |ranks| size_of_val(&ranks[..]))
    }
}
