//! Counts, times and logs a call, from its arrival to the end of its stream.

use std::sync::Arc;
use std::time::Instant;

use tonic::Code;

use super::Service;

pub(super) struct Observation {
    service: Arc<Service>,
    method: &'static str,
    traceparent: Option<String>,
    started: Instant,
    /// A call that is dropped unfinished was cancelled by its caller.
    code: Code,
    cause: String,
}

impl Observation {
    pub fn start(service: Arc<Service>, method: &'static str, traceparent: Option<String>) -> Self {
        Self {
            service,
            method,
            traceparent,
            started: Instant::now(),
            code: Code::Cancelled,
            cause: String::new(),
        }
    }

    pub fn finish(mut self, code: Code, cause: &str) {
        (self.code, self.cause) = (code, cause.to_owned());
    }
}

impl Drop for Observation {
    fn drop(&mut self) {
        let (method, status, seconds) =
            (self.method, status_name(self.code), self.started.elapsed().as_secs_f64());
        self.service.metrics.record_call(method, status, seconds);
        let (traceparent, cause) =
            (self.traceparent.as_deref(), Some(&*self.cause).filter(|cause| !cause.is_empty()));
        // A line for every call would cost as much as the call, and most of all under overload.
        let is_routine = matches!(self.code, Code::Ok | Code::Cancelled | Code::ResourceExhausted)
            && traceparent.is_none();
        match self.code {
            Code::Internal => tracing::error!(method, status, seconds, traceparent, cause, "call"),
            _ if is_routine => tracing::debug!(method, status, seconds, cause, "call"),
            _ => tracing::info!(method, status, seconds, traceparent, cause, "call"),
        }
    }
}

/// The name that gRPC's specification gives a status.
pub(crate) fn status_name(code: Code) -> &'static str {
    match code {
        Code::Ok => "OK",
        Code::Cancelled => "CANCELLED",
        Code::Unknown => "UNKNOWN",
        Code::InvalidArgument => "INVALID_ARGUMENT",
        Code::DeadlineExceeded => "DEADLINE_EXCEEDED",
        Code::NotFound => "NOT_FOUND",
        Code::AlreadyExists => "ALREADY_EXISTS",
        Code::PermissionDenied => "PERMISSION_DENIED",
        Code::ResourceExhausted => "RESOURCE_EXHAUSTED",
        Code::FailedPrecondition => "FAILED_PRECONDITION",
        Code::Aborted => "ABORTED",
        Code::OutOfRange => "OUT_OF_RANGE",
        Code::Unimplemented => "UNIMPLEMENTED",
        Code::Internal => "INTERNAL",
        Code::Unavailable => "UNAVAILABLE",
        Code::DataLoss => "DATA_LOSS",
        Code::Unauthenticated => "UNAUTHENTICATED",
    }
}
