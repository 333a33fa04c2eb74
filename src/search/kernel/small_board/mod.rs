//! Finds the words of a small board, several times as fast as a sweep.
//!
//! A sweep puts one path's eight neighbours in a vector, and most of them fail. Here a vector holds
//! eight paths, and each lane takes one step that is known to fit. That needs the whole board in a
//! few registers. It also meets the paths in no useful order, so each path carries its spots as a
//! number, and among a word's paths the least number is the first in cell order.

mod hits;
mod path;
mod queues;
mod spots;

use std::hint::select_unpredictable;

use hits::HitSorter;
use path::{PackedPath, SpotValues};
use queues::{INDEX_BITS, LENGTH_SHIFT, Queues, longest};
use spots::{SPOTS, Spots};

use super::lanes::Lanes;
use super::stamps::Stamps;
use crate::search::task::{DependsOn, Task};
use crate::search::word_paths::WordPaths;

/// The number of a board's words, and their points for length.
pub(in crate::search) struct Count {
    pub words: usize,
    pub points: i64,
}

/// The words of a board.
pub(in crate::search) struct SmallBoardWords {
    /// In alphabetical order, with their best paths.
    pub found: WordPaths,
    /// The ids of the others, whose paths are too long to carry. They ascend.
    pub long_words: Vec<u32>,
}

/// Scratch space. Each method gives `None` for a board that does not fit it.
#[derive(Debug, Default)]
pub(in crate::search) struct SmallBoardSearch {
    queues: Option<Box<Queues>>,
    sorter: HitSorter,
    steps: usize,
}

impl SmallBoardSearch {
    pub const MAX_LETTERS: usize = SPOTS;

    /// The steps that were taken since this was last asked, on boards that did not fit too.
    pub fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.steps)
    }

    /// For a game in which only length scores.
    ///
    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub(super) unsafe fn count<L: Lanes>(&mut self, task: &Task, stamps: &mut Stamps) -> Option<Count> {
        let (index, queues) = (&task.layer.index, self.queues.get_or_insert_with(Queues::new));
        let spots = Spots::new(task.puzzle, &index.alphabet)?;
        // SAFETY: the caller vouches for the CPU.
        let hits = unsafe { queues.run::<L, 0>(&spots, task, &mut self.steps) }?;
        stamps.reset(index.trie.nodes().len());
        let (mut is_new, by_length) = (stamps.noter(), task.points.for_short_lengths());
        let (mut words, mut points) = (0, 0);
        for &hit in &queues.hits.0[..hits] {
            let is_new = is_new(hit & INDEX_BITS);
            words += usize::from(is_new);
            points += select_unpredictable(is_new, by_length[(hit >> LENGTH_SHIFT) as usize], 0);
        }
        Some(Count { words, points })
    }

    /// # Safety
    /// The CPU must support `L`.
    #[inline(always)]
    pub(super) unsafe fn solve<L: Lanes>(&mut self, task: &Task) -> Option<SmallBoardWords> {
        let (index, queues) = (&task.layer.index, self.queues.get_or_insert_with(Queues::new));
        let spots = Spots::new(task.puzzle, &index.alphabet)?;
        let has_values = task.depends_on > DependsOn::Length;
        let values = if has_values { Some(SpotValues::new(task, &spots)?) } else { None };
        // SAFETY: the caller vouches for the CPU.
        let mut hits = unsafe { queues.run::<L, 2>(&spots, task, &mut self.steps) }?;
        self.steps += 2 * hits;
        let is_short = longest(&queues.hits.0[..hits]) <= PackedPath::MAX_SPOTS;
        let long_words = if is_short { Vec::new() } else { take_long_words(queues, &mut hits, task) };
        // SAFETY: the caller vouches for the CPU.
        let found = unsafe { self.sorter.run::<L>(task, &spots, values.as_ref(), queues, hits) };
        Some(SmallBoardWords { found, long_words })
    }
}

/// Removes the hits whose paths do not fit a [`PackedPath`], and returns their words.
#[cold]
fn take_long_words(queues: &mut Queues, hits: &mut usize, task: &Task) -> Vec<u32> {
    let mut ids = Vec::new();
    *hits = queues.retain_hits::<2>(*hits, |node| {
        let is_long = node >> LENGTH_SHIFT > PackedPath::MAX_SPOTS;
        ids.extend(is_long.then(|| task.word_at(node & INDEX_BITS)));
        !is_long
    });
    ids.sort_unstable();
    ids.dedup();
    ids
}
