//! Memory that outlives a solver, so that making one for each call costs no allocation.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

use super::kernel::{Frontier, SmallBoardSearch, SymbolGraph, WordSort};
use super::sweep::{BestPaths, FirstSeen};

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub small_board: SmallBoardSearch,
    pub graph: SymbolGraph,
    pub frontier: Frontier,
    pub first_seen: FirstSeen,
    pub best_paths: BestPaths,
    pub sort: WordSort,
}

/// Scratch from a shared pool, to which it returns when it is dropped.
#[derive(Debug)]
pub(super) struct Spare(Scratch);

static POOL: Mutex<Vec<Scratch>> = Mutex::new(Vec::new());

impl Spare {
    const MAX_POOLED: usize = 16;
    /// What a large board grew is freed, so that an idle process is small.
    const MAX_POOLED_ITEMS: usize = 1 << 14;

    pub fn take() -> Self {
        Self(POOL.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default())
    }
}

impl Drop for Spare {
    fn drop(&mut self) {
        let items = self.graph.size()
            + self.frontier.size()
            + self.first_seen.found.capacity()
            + self.best_paths.found.capacity();
        if items <= Self::MAX_POOLED_ITEMS && !std::thread::panicking() {
            let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
            if pool.len() < Self::MAX_POOLED {
                pool.push(std::mem::take(&mut self.0));
            }
        }
    }
}

impl Deref for Spare {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl DerefMut for Spare {
    fn deref_mut(&mut self) -> &mut Scratch {
        &mut self.0
    }
}
