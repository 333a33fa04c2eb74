//! One call's deadline and trace, and its entry in the metrics and the log.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::Service;
use crate::api::{CallError, Code, Method};

/// What a request's headers say about its call.
#[derive(Clone, Default)]
pub(crate) struct Caller {
    pub deadline: Option<Instant>,
    pub trace: Option<Trace>,
}

/// A W3C trace context.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trace {
    pub traceparent: String,
    pub is_sampled: bool,
}

/// A call, from its arrival to the end of its replies. If it is dropped unfinished, its caller left.
pub(crate) struct CallContext {
    pub service: Arc<Service>,
    pub deadline: Option<Instant>,
    pub method: &'static Method,
    trace: Option<Trace>,
    arrived: Instant,
    is_finished: AtomicBool,
}

impl CallContext {
    pub fn begin(service: &Arc<Service>, method: &'static Method, caller: Caller) -> Arc<Self> {
        Arc::new(Self {
            service: service.clone(),
            deadline: caller.deadline,
            method,
            trace: caller.trace,
            arrived: Instant::now(),
            is_finished: AtomicBool::new(false),
        })
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished.load(Relaxed)
    }

    /// Finishes the call with this error, and hands the error back.
    pub fn fail(&self, error: CallError) -> CallError {
        self.finish(error.code(), Some(&error.message));
        error
    }

    /// Counts, times and logs the call. Only the first outcome counts.
    pub(super) fn finish(&self, code: Code, cause: Option<&str>) {
        if self.is_finished.swap(true, Relaxed) {
            return;
        }
        let (method, status, seconds) = (self.method.name, code.name(), self.arrived.elapsed().as_secs_f64());
        self.service.metrics.record_call(method, status, seconds);
        let traceparent = self.trace.as_ref().map(|trace| trace.traceparent.as_str());
        // A line for every call would cost as much as the call, and most of all under overload.
        let is_routine = matches!(code, Code::Ok | Code::Cancelled | Code::ResourceExhausted)
            && !self.trace.as_ref().is_some_and(|trace| trace.is_sampled);
        match code {
            Code::Internal => tracing::error!(method, status, seconds, traceparent, cause, "call"),
            _ if is_routine => tracing::debug!(method, status, seconds, traceparent, cause, "call"),
            _ => tracing::info!(method, status, seconds, traceparent, cause, "call"),
        }
    }
}

impl Drop for CallContext {
    fn drop(&mut self) {
        self.finish(Code::Cancelled, None);
    }
}

/// The future's output, unless the deadline passes first.
pub(crate) async fn before<T>(
    deadline: Option<Instant>,
    future: impl Future<Output = T>,
) -> Result<T, CallError> {
    match deadline {
        Some(deadline) => {
            tokio::time::timeout_at(deadline.into(), future).await.map_err(|_| CallError::deadline_passed())
        }
        None => Ok(future.await),
    }
}
