//! What each call means. Every front end goes through here, so a rule or a limit exists once.
//!
//! A call is a state machine that makes one reply at a time and never blocks. Whoever drives it
//! chooses the thread, and can stop between two replies for as long as the reader takes.

mod boggleable;
mod check_words;
mod definition;
mod find_paths;
mod generate;
mod listing;
mod resolve;
mod score;
mod solve;
mod wire;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use boggleable::CheckBoggleable;
pub(crate) use check_words::{CheckWords, status_label};
pub(crate) use find_paths::FindPaths;
pub(crate) use generate::GenerateBoard;
pub(crate) use listing::{GetBoard, ListBoards, ListDictionaries};
pub(crate) use resolve::{board_named, dictionary_named};
pub(crate) use score::{BatchScorer, ScoreBoards};
pub(crate) use solve::Solve;

use crate::catalog::Catalog;
use crate::error::ensure;
use crate::{Budget, Dictionary, Kernel, Limits, Result, Solver};

/// Replies are cut to about this size, far below the 4 MiB that clients accept.
const REPLY_BYTES: usize = 32 << 10;
/// Replies leave out their lists of cells for a board with more than this.
const LISTED_CELLS: usize = 10_000;

/// What an operator can set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub limits: Limits,
    pub max_checked_words: usize,
    pub max_generated_cells: usize,
    pub work_limit: Duration,
    pub kernel: Kernel,
}

/// The settings, and one version of every board and dictionary.
#[derive(Debug)]
pub(crate) struct Engine {
    pub catalog: Catalog,
    pub settings: Settings,
}

/// What a call may use to make one reply.
pub(crate) struct Work {
    pub budget: Budget,
    pub threads: usize,
}

/// How heavy a step is known to be before it is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// It may be done in less time than handing it to another thread would take.
    Light,
    Medium,
    Heavy,
}

impl Weight {
    /// For solving boards with this many cells in all.
    fn of_cells(cells: usize) -> Self {
        match cells {
            0..=256 => Self::Light,
            257..=70_000 => Self::Medium,
            _ => Self::Heavy,
        }
    }
}

pub(crate) trait Call: Sized + Send + 'static {
    const METHOD: &str;
    type Request: prost::Message + serde::de::DeserializeOwned + Default + 'static;
    type Reply: Send + 'static;

    /// Reads and checks the request, in time that follows its size.
    fn start(engine: &Arc<Engine>, request: Self::Request) -> Result<Self>;

    /// The next reply, or `None` if there turns out to be none. If the budget runs out of steps,
    /// it can be called again with a larger one and gives the same replies.
    fn next(&mut self, work: &Work) -> Result<Option<Self::Reply>>;

    /// Whether it is known that there are no more replies.
    fn is_done(&self) -> bool;

    fn weight(&self) -> Weight {
        Weight::Light
    }

    /// Whether the next step would be quicker on several threads.
    fn is_parallel(&self) -> bool {
        false
    }
}

/// A reply that can be sent as a message of the API.
pub(crate) trait Reply: Send + 'static {
    type Message: serde::Serialize + Send;

    fn into_message(self) -> Self::Message;

    /// The bytes of [`Self::into_message`] on the wire.
    fn encode(&self) -> Vec<u8>;
}

impl<M: prost::Message + serde::Serialize + 'static> Reply for M {
    type Message = M;

    fn into_message(self) -> M {
        self
    }

    fn encode(&self) -> Vec<u8> {
        self.encode_to_vec()
    }
}

impl Engine {
    /// Drives a call on this thread, under the work limit.
    pub fn run<C: Call>(
        self: &Arc<Self>,
        request: C::Request,
        threads: usize,
    ) -> Result<impl Iterator<Item = Result<C::Reply>> + use<C>> {
        let mut call = Some(C::start(self, request)?);
        let (limit, mut used) = (self.settings.work_limit, Duration::ZERO);
        Ok(std::iter::from_fn(move || {
            let started = std::time::Instant::now();
            let work = Work { budget: Budget::unlimited().with_work_limit(limit, used), threads };
            let reply = call.as_mut().filter(|call| !call.is_done())?.next(&work).transpose()?;
            used += started.elapsed();
            call.take_if(|_| reply.is_err());
            Some(reply)
        }))
    }

    fn solver<'a>(&self, dictionary: &'a Dictionary, work: &'a Work) -> Solver<'a> {
        Solver::new(dictionary)
            .with_kernel(self.settings.kernel)
            .with_threads(work.threads)
            .with_budget(&work.budget)
    }
}

/// A field that is a count or a bound.
fn not_negative(field: &str, value: i32) -> Result<usize> {
    ensure!(value >= 0, "{field}: it is {value}, and cannot be negative");
    Ok(value as usize)
}

fn cell_numbers(cells: &[u32]) -> Vec<i32> {
    cells.iter().map(|&cell| cell as i32).collect()
}
