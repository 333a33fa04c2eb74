//! Decides when a call may use a thread.
//!
//! There are two lanes, each with a worker for every core and a bounded queue. A step that does not
//! end within its allowance in the brief lane moves to the long one, so heavy calls wait for each
//! other and never stand in front of light ones.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::engine::Weight;

/// How much a server takes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub threads: usize,
    pub max_queue: usize,
    pub max_streams: usize,
    pub stall_timeout: Duration,
}

#[derive(Debug)]
pub(super) struct Workers {
    pub capacity: Capacity,
    brief: Lane,
    long: Lane,
    streams: Arc<Semaphore>,
}

#[derive(Debug)]
struct Lane {
    workers: Arc<Semaphore>,
    waiting: AtomicUsize,
}

impl Workers {
    /// A few hundred microseconds, spent on the thread that read the request.
    const LIGHT_STEPS: u64 = 60_000;
    /// Some tens of milliseconds.
    const BRIEF_STEPS: u64 = 16_000_000;
    /// While the long lane is full, a call that would only be refused there is found out sooner.
    const CROWDED_STEPS: u64 = 1_000_000;

    pub fn new(capacity: Capacity) -> Self {
        let lane =
            || Lane { workers: Arc::new(Semaphore::new(capacity.threads)), waiting: AtomicUsize::new(0) };
        Self {
            capacity,
            brief: lane(),
            long: lane(),
            streams: Arc::new(Semaphore::new(capacity.max_streams)),
        }
    }

    /// How many steps may be taken at this weight.
    pub fn allowance(&self, weight: Weight, is_admitted: bool) -> Option<u64> {
        let is_crowded = || {
            self.long.workers.available_permits() == 0
                && self.long.waiting.load(Relaxed) >= self.capacity.max_queue
        };
        match weight {
            Weight::Light => Some(Self::LIGHT_STEPS),
            Weight::Medium if !is_admitted && is_crowded() => Some(Self::CROWDED_STEPS),
            Weight::Medium => Some(Self::BRIEF_STEPS),
            Weight::Heavy => None,
        }
    }

    /// Waits for a worker, and takes the idle ones too if the work `is_parallel`. `None` if the
    /// queue is full, which a call that has already sent a reply is never told.
    pub async fn acquire(
        &self,
        weight: Weight,
        is_admitted: bool,
        is_parallel: bool,
    ) -> Option<OwnedSemaphorePermit> {
        let lane = if weight == Weight::Heavy { &self.long } else { &self.brief };
        let mut permit = match lane.workers.clone().try_acquire_owned() {
            Ok(permit) => permit,
            Err(_) => {
                let place = Place::take(&lane.waiting);
                if place.ahead >= self.capacity.max_queue && !is_admitted {
                    return None;
                }
                lane.workers.clone().acquire_owned().await.ok()?
            }
        };
        while let Some(idle) = is_parallel.then(|| lane.workers.clone().try_acquire_owned().ok()).flatten() {
            permit.merge(idle);
        }
        Some(permit)
    }

    /// Room for a call that has more to send than its first reply.
    pub fn open_stream(&self) -> Option<OwnedSemaphorePermit> {
        self.streams.clone().try_acquire_owned().ok()
    }

    pub fn waiting(&self) -> usize {
        self.brief.waiting.load(Relaxed) + self.long.waiting.load(Relaxed)
    }

    pub fn busy(&self) -> usize {
        2 * self.capacity.threads
            - self.brief.workers.available_permits()
            - self.long.workers.available_permits()
    }

    pub fn open_streams(&self) -> usize {
        self.capacity.max_streams - self.streams.available_permits()
    }
}

/// A place in a queue, which is given up even if the caller leaves.
struct Place<'a> {
    waiting: &'a AtomicUsize,
    ahead: usize,
}

impl<'a> Place<'a> {
    fn take(waiting: &'a AtomicUsize) -> Self {
        Self { waiting, ahead: waiting.fetch_add(1, Relaxed) }
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.waiting.fetch_sub(1, Relaxed);
    }
}
