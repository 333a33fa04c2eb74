//! Decides when a call may use a thread.
//!
//! There are two bounded queues, each with a worker for every core. A step that does not end within
//! its steps in the brief queue moves to the long one, so heavy calls wait for each other and
//! never stand in front of light ones.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::{CallError, Weight};

/// How much a service takes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    pub threads: usize,
    pub max_queue: usize,
    pub max_streams: usize,
    pub memory_budget: usize,
    pub stall_timeout: Duration,
}

pub(super) struct Workers {
    capacity: Capacity,
    brief: Queue,
    long: Queue,
    streams: Arc<Semaphore>,
}

struct Queue {
    workers: Arc<Semaphore>,
    waiting: AtomicUsize,
}

impl Workers {
    /// A few hundred microseconds, spent on the thread that read the request.
    const LIGHT_STEPS: u64 = 60_000;
    /// Some tens of milliseconds.
    const BRIEF_STEPS: u64 = 16_000_000;
    /// While the long queue is full, a call that would only be refused there is found out sooner.
    const CROWDED_STEPS: u64 = 1_000_000;

    pub fn new(capacity: &Capacity) -> Self {
        let queue =
            || Queue { workers: Arc::new(Semaphore::new(capacity.threads)), waiting: AtomicUsize::new(0) };
        Self {
            capacity: *capacity,
            brief: queue(),
            long: queue(),
            streams: Arc::new(Semaphore::new(capacity.max_streams)),
        }
    }

    /// How many steps may be taken at this weight.
    pub fn steps_at(&self, weight: Weight, has_replied: bool) -> Option<u64> {
        let is_crowded = || {
            self.long.workers.available_permits() == 0
                && self.long.waiting.load(Relaxed) >= self.capacity.max_queue
        };
        match weight {
            Weight::Light => Some(Self::LIGHT_STEPS),
            Weight::Medium if !has_replied && is_crowded() => Some(Self::CROWDED_STEPS),
            Weight::Medium => Some(Self::BRIEF_STEPS),
            Weight::Heavy => None,
        }
    }

    /// Waits for a worker. `None` if the queue is full, unless the call `has_waited_before`.
    pub async fn acquire(&self, weight: Weight, has_waited_before: bool) -> Option<Worker> {
        let queue = if weight == Weight::Heavy { &self.long } else { &self.brief };
        if let Ok(permit) = queue.workers.clone().try_acquire_owned() {
            return Some(Worker(permit));
        }
        let slot = QueueSlot::take(&queue.waiting);
        if slot.ahead >= self.capacity.max_queue && !has_waited_before {
            return None;
        }
        queue.workers.clone().acquire_owned().await.ok().map(Worker)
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

/// The right to use one thread or more.
pub(super) struct Worker(OwnedSemaphorePermit);

impl Worker {
    /// The worker goes with the work, so that a caller who leaves frees no worker early.
    pub async fn run<T: Send + 'static>(
        mut self,
        work: impl FnOnce(&mut Self) -> T + Send + 'static,
    ) -> Result<T, CallError> {
        tokio::task::spawn_blocking(move || work(&mut self)).await.map_err(|_| CallError::panicked())
    }

    /// Takes idle workers of the same queue while `can_use` allows that many threads, and says how
    /// many threads there then are.
    pub fn take_idle(&mut self, mut can_use: impl FnMut(usize) -> bool) -> usize {
        while let Ok(idle) = self.0.semaphore().clone().try_acquire_owned()
            && can_use(self.0.num_permits() + 1)
        {
            self.0.merge(idle);
        }
        self.0.num_permits()
    }
}

/// A slot in a queue, which is given up even if the caller leaves.
struct QueueSlot<'a> {
    waiting: &'a AtomicUsize,
    ahead: usize,
}

impl<'a> QueueSlot<'a> {
    fn take(waiting: &'a AtomicUsize) -> Self {
        Self { waiting, ahead: waiting.fetch_add(1, Relaxed) }
    }
}

impl Drop for QueueSlot<'_> {
    fn drop(&mut self) {
        self.waiting.fetch_sub(1, Relaxed);
    }
}
