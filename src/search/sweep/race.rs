//! Runs the word-by-word search beside a sweep that has exploded.

use super::{Halt, Sweep};
use crate::Budget;
use crate::search::task::Task;
use crate::search::trace::WordByWord;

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
    pub fn new(sweep: &Sweep<'a>, threads: usize) -> Option<Self> {
        let head_start = 2000 * sweep.cells() / threads + 32 * sweep.task.layer.index.words.len();
        sweep.may_race.then_some(Self { task: sweep.task, rival: None, steps_until_turn: head_start })
    }

    #[inline]
    pub fn keep_up(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps_until_turn = self.steps_until_turn.saturating_sub(steps);
        if self.steps_until_turn > 0 { Ok(()) } else { self.take_turn() }
    }

    #[cold]
    fn take_turn(&mut self) -> Result<(), Halt> {
        self.steps_until_turn = Self::TURN;
        let rival = self.rival.get_or_insert_with(|| Box::new(WordByWord::new(self.task)));
        match rival.run(&mut Budget::unlimited().with_steps(Self::TURN as u64).meter()) {
            Ok(()) => Err(Halt::Overtaken(Box::new(std::mem::take(&mut rival.found)))),
            Err(_turn_is_over) => Ok(()),
        }
    }
}
