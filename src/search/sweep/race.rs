//! Runs the word-by-word search beside a sweep that has exploded.

use crate::Budget;
use crate::search::task::Task;
use crate::search::trace::WordByWord;
use crate::search::word_paths::WordPaths;

/// Gives the word-by-word search a step for each of the sweep's, once the sweep has taken far
/// longer than an ordinary board does. Both are exact, so whichever ends first is the answer, and
/// the total is about twice the better one's time at worst.
pub(super) struct Race<'a> {
    task: Task<'a>,
    rival: Option<Box<WordByWord<'a>>>,
    steps_until_turn: usize,
}

impl<'a> Race<'a> {
    const TURN: usize = 1 << 15;

    #[inline]
    pub fn new(task: Task<'a>, threads: usize) -> Self {
        let head_start = (2000 / threads).saturating_mul(task.puzzle.tiles.len());
        Self {
            task,
            rival: None,
            steps_until_turn: head_start.saturating_add(32 * task.layer.index.words.len()),
        }
    }

    /// The words, once the word-by-word search has found them all.
    #[inline]
    pub fn keep_up(&mut self, steps: usize) -> Option<Box<WordPaths>> {
        self.steps_until_turn = self.steps_until_turn.saturating_sub(steps);
        if self.steps_until_turn > 0 { None } else { self.take_turn() }
    }

    #[cold]
    fn take_turn(&mut self) -> Option<Box<WordPaths>> {
        self.steps_until_turn = Self::TURN;
        let rival = self.rival.get_or_insert_with(|| Box::new(WordByWord::new(self.task)));
        rival.run(&mut Budget::unlimited().with_steps(Self::TURN as u64).meter()).ok()?;
        Some(Box::new(std::mem::take(&mut rival.found)))
    }
}
