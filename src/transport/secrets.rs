//! Small files that are rotated under a running server: tokens, certificates and keys.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arc_swap::ArcSwap;

use crate::error::printable;
use crate::service::{Service, open_file};
use crate::{Error, Limits, Result, encoding};

const POLL: Duration = Duration::from_millis(400);
/// A fault that lasts is logged and counted this often, which keeps its alert firing.
const RETRY: Duration = Duration::from_secs(60);

/// A value made from some files, and made again when they change.
#[derive(Clone)]
pub(crate) struct Reloading<T> {
    current: Arc<ArcSwap<T>>,
    paths: Vec<PathBuf>,
    contents: Vec<Content>,
    parse: Parse<T>,
}

/// A file's bytes, or why it cannot be read.
pub(super) type Content = Result<Vec<u8>>;

/// Makes the value from the files and the value before, and gives the first fault in them. A fault
/// must never leave the value admitting somebody whom the files no longer name.
type Parse<T> = fn(&[Content], Option<&T>) -> (T, Option<Error>);

impl<T: Send + Sync + 'static> Reloading<T> {
    /// At start-up, any fault is an error.
    pub(super) fn load(paths: Vec<PathBuf>, parse: Parse<T>) -> Result<Self> {
        let contents = read(&paths);
        match parse(&contents, None) {
            (value, None) => {
                Ok(Self { current: Arc::new(ArcSwap::from_pointee(value)), paths, contents, parse })
            }
            (_, Some(fault)) => Err(fault),
        }
    }

    pub(super) fn current(&self) -> Arc<T> {
        self.current.load_full()
    }

    /// Follows the files on a thread of its own.
    pub(super) fn follow(&self, what: &'static str, service: Arc<Service>) -> std::io::Result<()> {
        let (current, paths, parse) = (self.current.clone(), self.paths.clone(), self.parse);
        let (mut taken, mut seen) = (self.contents.clone(), self.contents.clone());
        let mut failed: Option<Instant> = None;
        let follow = move || loop {
            std::thread::sleep(POLL);
            // Two readings must agree. That passes over half a file, half a pair, and a file that is
            // missing for a moment while Kubernetes swaps a Secret.
            let earlier = std::mem::replace(&mut seen, read(&paths));
            let is_due = seen != taken || failed.is_some_and(|at| at.elapsed() > RETRY);
            if seen != earlier || !is_due {
                continue;
            }
            taken = seen.clone();
            let (value, fault) = parse(&taken, Some(&current.load()));
            current.store(Arc::new(value));
            service.metrics.reloads.inc();
            failed = fault.is_some().then(Instant::now);
            match fault {
                None => tracing::info!(what, "reloaded"),
                Some(cause) => {
                    service.metrics.reload_failures.inc();
                    tracing::error!(what, %cause, "reloading failed");
                }
            }
        };
        std::thread::Builder::new().name(what.to_owned()).spawn::<_, ()>(follow).map(drop)
    }
}

fn read(paths: &[PathBuf]) -> Vec<Content> {
    let limits = Limits { file_bytes: 1 << 20, ..Limits::DEFAULT };
    paths
        .iter()
        .map(|path| {
            open_file(path)
                .and_then(|(file, size)| encoding::read_bounded(file, size, &limits))
                .map_err(|error| error.within(printable(&path.to_string_lossy())))
        })
        .collect()
}
