//! Runs the engine's calls for many callers at once, within bounds, whatever the transport.
//!
//! A transport begins a [`CallContext`], reads an [`Input`](crate::api::Input), and opens its
//! [`ReplyStream`] with the two.

mod catalog;
mod context;
mod files;
mod job;
mod memory;
mod metrics;
mod refusal;
mod remote;
mod replies;
#[cfg(test)]
mod tests;
mod whole;
mod workers;

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use arc_swap::ArcSwap;
pub(crate) use catalog::{Config, StartError, fresh_seed};
pub(crate) use context::{CallContext, Caller, Trace, before};
pub(crate) use files::open_file;
pub(crate) use memory::{MemoryPool, Reservation};
use metrics::Metrics;
pub(crate) use refusal::Refusal;
pub(crate) use remote::{ask, read_remote};
pub(crate) use replies::ReplyStream;
pub(crate) use whole::Whole;
pub(crate) use workers::Capacity;
use workers::Workers;

use crate::api::{CallError, Engine, Weight};
use crate::directories::Following;
use crate::remote::Remotes;

pub(crate) struct Service {
    engine: ArcSwap<Engine>,
    workers: Workers,
    pub capacity: Capacity,
    pub memory: Arc<MemoryPool>,
    pub remotes: Remotes,
    pub metrics: Metrics,
    following: OnceLock<Following>,
}

impl Service {
    fn new(engine: Engine, capacity: Capacity, remotes: Remotes) -> Arc<Self> {
        Arc::new(Self {
            metrics: Metrics::new(engine.settings.kernel, &remotes),
            engine: ArcSwap::from_pointee(engine),
            workers: Workers::new(&capacity),
            memory: MemoryPool::new(capacity.memory_budget),
            capacity,
            remotes,
            following: OnceLock::new(),
        })
    }

    pub fn engine(&self) -> Arc<Engine> {
        self.engine.load_full()
    }

    pub fn max_request_bytes(&self) -> usize {
        self.engine.load().settings.max_request_bytes
    }

    pub fn render_metrics(&self) -> Result<String, std::fmt::Error> {
        self.metrics.render(&self.workers, &self.memory)
    }

    /// Counts a refusal, and gives the error that tells the caller of it.
    pub fn refuse(&self, refusal: Refusal) -> CallError {
        self.metrics.record_refusal(refusal);
        refusal.into()
    }

    /// Makes a reservation `bytes` large, or else refuses the call without waiting.
    pub fn reserve(&self, memory: &mut Reservation, bytes: usize, weight: Weight) -> Result<(), CallError> {
        if memory.try_resize(bytes, weight) {
            return Ok(());
        }
        self.memory.check_fits(bytes)?;
        Err(self.refuse(Refusal::Memory))
    }

    /// Does a transport's own work, such as parsing, where a call of this weight would run.
    pub async fn run<T: Send + 'static>(
        &self,
        weight: Weight,
        deadline: Option<Instant>,
        work: impl FnOnce() -> Result<T, CallError> + Send + 'static,
    ) -> Result<T, CallError> {
        if weight == Weight::Light {
            return work();
        }
        let worker = before(deadline, self.workers.acquire(weight, false)).await?;
        worker.ok_or_else(|| self.refuse(Refusal::Queue))?.run(|_| work()).await?
    }
}
