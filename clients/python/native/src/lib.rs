//! tilewalk's `api` as a Python module. `tilewalk/_local.py` puts gRPC's interface on it.

mod call;
mod columns;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use call::{Call, Failure};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tilewalk::Budget;
use tilewalk::api::{self, Input, Settings};
use tilewalk::directories::{Directories, Following, Sources};
use tilewalk::loader::Scope;

#[pymodule]
mod tilewalk_native {
    #[pymodule_export]
    use super::{Call, Engine, Failure, columns::word_columns};
}

/// The engine of the newest files. It is `None` once it is closed.
type Current = Arc<Mutex<Option<Arc<api::Engine>>>>;

/// Follows two directories, and starts calls on what they hold.
#[pyclass(frozen)]
struct Engine {
    current: Current,
    following: Mutex<Option<Following>>,
    threads: usize,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        py: Python,
        boards: Option<PathBuf>,
        dicts: Option<PathBuf>,
        work_limit: f64,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Self> {
        let mut settings = Settings::default();
        settings.work_limit = seconds(work_limit);
        let has_directories = boards.is_some() || dicts.is_some();
        let sources = Sources::new(boards.unwrap_or_default(), dicts.unwrap_or_default());
        let mut directories = Directories::new(sources, settings.limits);
        let catalog = py.detach(|| directories.load(Scope::All, Scope::All));
        let catalog = catalog.map_err(|error| PyValueError::new_err(error.to_string()))?;
        // From the system each time, so that forked processes do not all make the same boards.
        let seeds = || getrandom::u64().expect("the system has entropy");
        let current = Arc::new(Mutex::new(Some(Arc::new(api::Engine::new(catalog, settings, seeds)))));
        let shared = current.clone();
        let publish = move |catalog| {
            if let Some(engine) = &mut *lock(&shared) {
                *engine = Arc::new(engine.with_catalog(catalog));
            }
        };
        let following = Mutex::new(has_directories.then(|| directories.follow(publish)).transpose()?);
        let threads = threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        Ok(Self { current, following, threads })
    }

    /// Only the clock starts here. The work is done as the call is read.
    fn start(&self, method: String, request: &[u8], timeout: Option<f64>) -> PyResult<Call> {
        let engine =
            lock(&self.current).clone().ok_or_else(|| PyValueError::new_err("the client is closed"))?;
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(seconds(timeout)));
        Ok(Call {
            engine,
            current: self.current.clone(),
            method,
            request: Input::protobuf(request.to_vec()),
            budget: deadline
                .map_or_else(Budget::unlimited, |deadline| Budget::unlimited().with_deadline(deadline)),
            threads: self.threads,
            progress: Mutex::default(),
        })
    }

    /// Cancels the open calls, and stops following the directories.
    fn close(&self) {
        *lock(&self.current) = None;
        *lock(&self.following) = None;
    }
}

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
