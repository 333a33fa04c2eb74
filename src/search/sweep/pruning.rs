//! Takes found words out of the trie.

use crate::dictionary::trie::Trie;
use crate::search::kernel::Stamps;

/// A large board finds most of its words early, and then need not look for them.
pub(super) struct Pruning<'a> {
    whole: &'a Trie,
    pruned: Option<Trie>,
    steps_taken: usize,
    next_at: usize,
    /// How many times it has pruned.
    pub count: usize,
}

impl<'a> Pruning<'a> {
    /// It costs a pass over the trie, which pays once the search has taken this many steps a node.
    const STEPS_PER_NODE: usize = 8;

    pub fn new(whole: &'a Trie) -> Self {
        Self {
            whole,
            pruned: None,
            steps_taken: 0,
            count: 0,
            next_at: Self::STEPS_PER_NODE * whole.nodes().len(),
        }
    }

    pub fn trie(&self) -> &Trie {
        self.pruned.as_ref().unwrap_or(self.whole)
    }

    /// Takes the `finished` words out of the trie, each time that the steps have doubled.
    pub fn advance(&mut self, steps: usize, finished: Option<&Stamps>) {
        self.steps_taken = self.steps_taken.saturating_add(steps);
        if let Some(finished) = finished.filter(|_| self.steps_taken > self.next_at) {
            self.pruned = Some(self.trie().without(|node| finished.has(node)));
            self.count += 1;
            self.next_at = self.steps_taken.saturating_mul(2);
        }
    }
}
