//! The callers who wait for a service, and the look-ups that they have set off.

use std::time::Instant;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout_at;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// Each takes some hundreds of bytes, and a slow service could otherwise gather any number.
const MAX_WAITING_WORDS: usize = 250_000;
/// What a call takes by itself, as a number of words.
const CALL_WORDS: usize = 32;

pub(super) struct Lobby {
    room: Semaphore,
    dismissed: CancellationToken,
    look_ups: TaskTracker,
}

impl Default for Lobby {
    fn default() -> Self {
        Self {
            room: Semaphore::new(MAX_WAITING_WORDS),
            dismissed: CancellationToken::new(),
            look_ups: TaskTracker::new(),
        }
    }
}

impl Lobby {
    /// Room for a call that holds this many words.
    pub fn enter(&self, words: usize) -> Option<SemaphorePermit<'_>> {
        self.room.try_acquire_many(MAX_WAITING_WORDS.min(CALL_WORDS + words) as u32).ok()
    }

    /// A task of its own, so that it outlives its caller.
    pub fn set_off(&self, look_up: impl Future<Output = ()> + Send + 'static) {
        self.look_ups.spawn(look_up);
    }

    /// `None` if the outcome is not there by `give_up`, or by the time that callers are dismissed.
    pub async fn wait<T>(&self, outcome: impl Future<Output = T>, give_up: Instant) -> Option<T> {
        tokio::select! {
            biased;
            // Unconstrained, or a task that has run for long would give up on a ready outcome.
            outcome = timeout_at(give_up.into(), tokio::task::unconstrained(outcome)) => outcome.ok(),
            () = self.dismissed.cancelled() => None,
        }
    }

    pub fn dismiss(&self) {
        self.dismissed.cancel();
    }

    pub async fn drain(&self) {
        self.look_ups.close();
        self.look_ups.wait().await;
    }
}
