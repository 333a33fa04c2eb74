//! Drives one call, a reply at a time, on whichever thread suits the next step.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use tonic::{Code, Status};

use super::{Refusal, Service};
use crate::engine::{Call, Engine, Weight, Work};
use crate::{Budget, Error, ErrorKind, Result};

/// A request of more bytes than this is read by a worker, so that refusing it costs next to nothing.
const LIGHT_REQUEST_BYTES: usize = 512;

/// A request, which is decoded only once there is room to work on it.
pub(crate) enum Input<R> {
    Message(R),
    Encoded(Bytes, fn(Bytes) -> Result<R>),
}

impl<R: prost::Message> Input<R> {
    pub(super) fn decode(self) -> Result<R> {
        match self {
            Self::Message(request) => Ok(request),
            Self::Encoded(bytes, decode) => decode(bytes),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Message(request) => request.encoded_len(),
            Self::Encoded(bytes, _) => bytes.len(),
        }
    }
}

/// Dropping it stops the work, wherever that is running.
pub(super) struct Job<C: Call> {
    /// Away while a worker has it, and gone after an error.
    progress: Option<Box<Progress<C>>>,
    budget: Budget,
    pub deadline: Option<Instant>,
    is_admitted: bool,
}

struct Progress<C: Call> {
    engine: Arc<Engine>,
    input: Option<Input<C::Request>>,
    call: Option<C>,
    worked: Duration,
}

impl<C: Call> Progress<C> {
    /// `None` if the call turns out to be heavier than `weight`.
    fn step(&mut self, weight: Weight, budget: Budget, threads: usize) -> Option<Result<Option<C::Reply>>> {
        let started = Instant::now();
        let work =
            Work { budget: budget.with_work_limit(self.engine.settings.work_limit, self.worked), threads };
        if let Some(input) = self.input.take() {
            match input.decode().and_then(|request| C::start(&self.engine, request)) {
                Ok(call) => self.call = Some(call),
                Err(error) => return Some(Err(error)),
            }
        }
        let outcome = self.call.as_mut().filter(|call| call.weight() <= weight).map(|call| call.next(&work));
        self.worked += started.elapsed();
        outcome.filter(|outcome| !outcome.as_ref().is_err_and(Error::is_out_of_steps))
    }

    fn weight(&self) -> Weight {
        match &self.input {
            Some(input) if input.size() > LIGHT_REQUEST_BYTES => Weight::Medium,
            _ => self.call.as_ref().map_or(Weight::Light, C::weight),
        }
    }
}

impl<C: Call> Job<C> {
    pub fn new(engine: Arc<Engine>, input: Input<C::Request>, deadline: Option<Instant>) -> Self {
        let progress = Box::new(Progress { engine, input: Some(input), call: None, worked: Duration::ZERO });
        let budget = deadline.into_iter().fold(Budget::unlimited(), Budget::with_deadline);
        Self { progress: Some(progress), budget, deadline, is_admitted: false }
    }

    pub fn is_done(&self) -> bool {
        self.progress.as_ref().is_none_or(|progress| progress.call.as_ref().is_some_and(C::is_done))
    }

    pub async fn next(&mut self, service: &Service) -> Result<Option<C::Reply>, Status> {
        let mut weight = Weight::Light;
        while let Some(mut progress) = self.progress.take() {
            if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(deadline_passed());
            }
            weight = weight.max(progress.weight());
            let outcome;
            if weight == Weight::Light {
                let budget = self.budget_for(weight, service);
                outcome = catch_unwind(AssertUnwindSafe(|| progress.step(weight, budget, 1)))
                    .map_err(|_| panicked())?;
            } else {
                let waiting = service.workers.acquire(
                    weight,
                    self.is_admitted,
                    progress.call.as_ref().is_some_and(C::is_parallel),
                );
                let permit =
                    before(self.deadline, waiting).await?.ok_or_else(|| service.refuse(Refusal::Queue))?;
                let budget = self.budget_for(weight, service);
                // The permit goes with the work, so that a caller who leaves frees no worker early.
                let work = tokio::task::spawn_blocking(move || {
                    (progress.step(weight, budget, permit.num_permits()), progress, drop(permit))
                });
                (outcome, progress, ()) = work.await.map_err(|_| panicked())?;
            }
            let reply = outcome.transpose().map_err(status)?;
            self.progress = Some(progress);
            if let Some(reply) = reply {
                self.is_admitted = true;
                return Ok(reply);
            }
            weight = if weight == Weight::Light { Weight::Medium } else { Weight::Heavy };
        }
        Ok(None)
    }

    fn budget_for(&self, weight: Weight, service: &Service) -> Budget {
        service
            .workers
            .allowance(weight, self.is_admitted)
            .into_iter()
            .fold(self.budget.clone(), Budget::with_steps)
    }
}

impl<C: Call> Drop for Job<C> {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

pub(crate) async fn before<T>(
    deadline: Option<Instant>,
    future: impl Future<Output = T>,
) -> Result<T, Status> {
    match deadline {
        Some(deadline) => {
            tokio::time::timeout_at(deadline.into(), future).await.map_err(|_| deadline_passed())
        }
        None => Ok(future.await),
    }
}

fn deadline_passed() -> Status {
    Status::deadline_exceeded("the deadline passed")
}

pub(super) fn panicked() -> Status {
    Status::internal("tilewalk failed on this call; the server's log has the cause")
}

/// A function and not `From`, which would make tonic part of the public API.
pub(crate) fn status(error: Error) -> Status {
    let code = match error.kind() {
        ErrorKind::InvalidInput => Code::InvalidArgument,
        ErrorKind::NotFound => Code::NotFound,
        ErrorKind::FailedPrecondition => Code::FailedPrecondition,
        ErrorKind::Exhausted => Code::ResourceExhausted,
        ErrorKind::DeadlineExceeded => Code::DeadlineExceeded,
        ErrorKind::Cancelled => Code::Cancelled,
    };
    let mut status = Status::new(code, error.to_string());
    if code == Code::ResourceExhausted {
        // Unlike a full server, this would end the same way again, so gRPC clients must not retry.
        status.metadata_mut().insert("grpc-retry-pushback-ms", (-1).into());
    }
    status
}
