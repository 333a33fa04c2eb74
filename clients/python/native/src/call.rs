//! One call, which works without the GIL and still hears Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use tilewalk::api::{self, CallError, Cause, Input, Step, Turn};
use tilewalk::{Budget, Error};

use crate::{Current, lock};

/// Looking for a signal takes the GIL, which another thread may keep for some milliseconds.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

pyo3::create_exception!(
    tilewalk_native,
    Failure,
    PyException,
    "A gRPC code, a reason, a field and a message."
);

#[pyclass(frozen)]
pub struct Call {
    pub engine: Arc<api::Engine>,
    pub current: Current,
    pub method: String,
    pub request: Input,
    /// Has the deadline and the cancellation.
    pub budget: Budget,
    pub threads: usize,
    /// The call once it has started, and how long it has worked.
    pub progress: Mutex<(Option<api::Call>, Duration)>,
}

#[pymethods]
impl Call {
    /// `None` at the end.
    fn next_reply(&self, py: Python) -> PyResult<Option<Vec<u8>>> {
        let signals = Arc::new(Signals::new(self.budget.clone()));
        let reply = py.detach(|| catch_unwind(AssertUnwindSafe(|| self.advance(&signals))));
        if let Some(raised) = lock(&signals.raised).take() {
            return Err(raised);
        }
        let bug =
            |_| Err(CallError::new(Cause::Bug, "tilewalk failed on this call; standard error has the cause"));
        reply.unwrap_or_else(bug).map_err(|error| {
            Failure::new_err((error.code() as u8, error.reason(), error.field, error.message))
        })
    }

    fn cancel(&self) {
        self.budget.cancel();
    }
}

impl Call {
    fn advance(&self, signals: &Arc<Signals>) -> Result<Option<Vec<u8>>, CallError> {
        let (call, worked) = &mut *lock(&self.progress);
        if call.as_ref().is_some_and(api::Call::is_done) {
            return Ok(None);
        }
        let (started, turn) = (Instant::now(), self.turn(*worked, signals.clone()));
        turn.budget.check()?;
        let max_bytes = self.engine.settings.max_request_bytes;
        let call = match call {
            None if self.request.bytes.len() > max_bytes => {
                return Err(CallError::request_too_large(max_bytes));
            }
            Some(call) => call,
            None => call.insert(self.engine.start(&self.method, &self.request, &turn.budget)?),
        };
        let step = match self.threads > 1 && call.is_parallel() {
            true => signals.listen_during(|| call.step(&turn)),
            false => call.step(&turn),
        };
        *worked += started.elapsed();
        match step? {
            Step::Reply(reply) => Ok(Some(reply.into_protobuf())),
            Step::Question(_) => unreachable!("the loader refuses remote dictionaries"),
            Step::End => Ok(None),
        }
    }

    fn turn(&self, worked: Duration, signals: Arc<Signals>) -> Turn {
        let (started, limit, current) =
            (Instant::now(), self.engine.settings.work_limit, self.current.clone());
        let check = move || {
            signals.listen();
            if lock(&current).is_none() {
                return Err(Error::cancelled());
            }
            if worked + started.elapsed() < limit { Ok(()) } else { Err(Error::work_limit(limit)) }
        };
        Turn { budget: self.budget.clone().with_check(check), threads: self.threads }
    }
}

/// Runs Python's signal handlers from within a step, and cancels the call if one raises.
struct Signals {
    /// Python runs handlers on no other thread.
    reader: ThreadId,
    budget: Budget,
    listened: Mutex<Instant>,
    raised: Mutex<Option<PyErr>>,
}

impl Signals {
    fn new(budget: Budget) -> Self {
        Self { reader: thread::current().id(), budget, listened: Instant::now().into(), raised: None.into() }
    }

    fn listen(&self) {
        if thread::current().id() != self.reader || lock(&self.listened).elapsed() < SIGNAL_INTERVAL {
            return;
        }
        if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
            *lock(&self.raised) = Some(raised);
            self.budget.cancel();
        }
        *lock(&self.listened) = Instant::now();
    }

    /// For work on several threads, whose first may finish its share and then hear nothing while it waits.
    fn listen_during<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        thread::scope(|scope| {
            let (sender, done) = mpsc::channel();
            scope.spawn(move || drop(sender.send(work())));
            loop {
                match done.recv_timeout(SIGNAL_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) => self.listen(),
                    result => return result.expect("the work did not panic"),
                }
            }
        })
    }
}
