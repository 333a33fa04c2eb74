//! A word's own share of work, so that one hard word does not cost the others their answers.

use crate::Result;
use crate::budget::Meter;

pub(super) struct WordMeter<'m, 'b> {
    /// The meter of the whole call. What is spent on it directly is not the word's.
    pub call: &'m mut Meter<'b>,
    left: usize,
}

impl<'m, 'b> WordMeter<'m, 'b> {
    /// A fraction of a second.
    const STEPS: usize = 100_000_000;

    pub fn new(call: &'m mut Meter<'b>) -> Self {
        Self { call, left: Self::STEPS }
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.left = self.left.saturating_sub(steps);
        self.call.spend(steps)
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }
}
