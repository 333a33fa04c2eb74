//! A call as a state machine.

use super::question::{Answers, Question};
use super::reply::{Encode, Reply};
use crate::{Budget, Game, Result};

/// A call that has started. It owns all that it needs, so it can wait between two steps, on any
/// thread, for as long as its reader takes.
pub struct Call(Option<Box<dyn Handler>>);

/// Where a step of a call leads.
pub enum Step {
    /// A message for the caller.
    Reply(Reply),
    /// The host is to ask a remote dictionary, and pass on what it says with [`Call::answer`].
    Question(Question),
    /// There are no more replies.
    End,
}

/// What a call may use for one step.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Stops the step.
    pub budget: Budget,
    /// The most threads to search on.
    pub threads: usize,
}

/// How heavy a step is known to be before it is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It may be done in less time than handing it to another thread would take.
    Light,
    /// Up to some tens of milliseconds.
    Medium,
    /// Longer.
    Heavy,
}

/// The state of one method's call. Each function does what the one of [`Call`] says.
pub(crate) trait Handler: Send {
    /// The handler is dropped after [`Step::last`] or [`Step::End`].
    fn step(&mut self, turn: &Turn) -> Result<Step>;

    fn footprint(&self, threads: usize) -> usize;

    fn weight(&self) -> Weight {
        Weight::Light
    }

    fn is_parallel(&self) -> bool {
        false
    }

    fn answer(&mut self, _: Answers) {}
}

impl Call {
    pub(crate) fn new(handler: impl Handler + 'static) -> Self {
        Self(Some(Box::new(handler)))
    }

    /// Works as far as the next reply or question.
    ///
    /// # Errors
    /// If the call fails, which ends it. But if the budget only
    /// [ran out of steps](crate::Error::is_out_of_steps), a step with a larger one carries on.
    pub fn step(&mut self, turn: &Turn) -> Result<Step> {
        let Some(handler) = &mut self.0 else { return Ok(Step::End) };
        let step = handler.step(turn);
        self.0.take_if(|_| match &step {
            Ok(Step::Reply(reply)) => reply.is_last,
            Ok(Step::Question(_)) => false,
            Ok(Step::End) => true,
            Err(error) => !error.is_out_of_steps(),
        });
        step
    }

    /// Passes on what a remote dictionary said to the last [`Question`]. A call that is stepped
    /// without this goes on as if the dictionary were down.
    pub fn answer(&mut self, answers: Answers) {
        if let Some(handler) = &mut self.0 {
            handler.answer(answers);
        }
    }

    /// Whether the next step is known to be [`Step::End`].
    pub fn is_done(&self) -> bool {
        self.0.is_none()
    }

    /// The most bytes that the call may hold from now to its end, on up to so many threads.
    pub fn footprint(&self, threads: usize) -> usize {
        self.0.as_ref().map_or(0, |handler| handler.footprint(threads))
    }

    /// How heavy the next step is.
    pub fn weight(&self) -> Weight {
        self.0.as_ref().map_or(Weight::Light, |handler| handler.weight())
    }

    /// Whether the next step would be quicker on several threads.
    pub fn is_parallel(&self) -> bool {
        self.0.as_ref().is_some_and(|handler| handler.is_parallel())
    }
}

impl Step {
    /// A reply that others may follow.
    pub(crate) fn reply(message: impl Encode + 'static) -> Self {
        Self::reply_ending(message, false)
    }

    /// The call's last reply.
    pub(crate) fn last(message: impl Encode + 'static) -> Self {
        Self::reply_ending(message, true)
    }

    pub(crate) fn reply_ending(message: impl Encode + 'static, is_last: bool) -> Self {
        Self::Reply(Reply { message: Box::new(message), is_last })
    }
}

impl Turn {
    /// The game, as it is to be played in this turn.
    pub(super) fn on(&self, game: &Game) -> Game {
        game.clone().with_budget(&self.budget).with_threads(self.threads)
    }
}

/// One thread, and no bound.
impl Default for Turn {
    fn default() -> Self {
        Self { budget: Budget::unlimited(), threads: 1 }
    }
}

impl Weight {
    /// For solving boards with this many cells in all.
    pub(super) fn of_cells(cells: usize) -> Self {
        match cells {
            0..=256 => Self::Light,
            257..=70_000 => Self::Medium,
            _ => Self::Heavy,
        }
    }

    /// For reading a request of this size, which takes some tens of nanoseconds a byte.
    pub fn of_request(bytes: usize) -> Self {
        match bytes {
            0..=512 => Self::Light,
            513..=262_144 => Self::Medium,
            _ => Self::Heavy,
        }
    }
}
