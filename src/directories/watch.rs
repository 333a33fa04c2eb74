//! Keeps a catalog up to date, on a thread of its own.
//!
//! An event means only "look again", and the directories are also looked at on a timer. That one
//! design covers a replaced directory, a Kubernetes volume swap and a mount that sends no events.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::files::Directories;
use super::writers::Writers;
use crate::api::Catalog;
use crate::loader::Scope;

/// How often to look when nothing is known to be going on, and when something is.
const IDLE: Duration = Duration::from_millis(400);
const BUSY: Duration = Duration::from_millis(40);

/// While this lives, a thread follows some [`Directories`].
#[derive(Debug)]
#[must_use = "dropping it stops the following"]
pub struct Following {
    _alive: Arc<()>,
}

impl Directories {
    /// Calls `publish` with each new catalog, on a thread of its own.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn follow(self, publish: impl FnMut(Catalog) + Send + 'static) -> std::io::Result<Following> {
        let alive = Arc::new(());
        let owner = Arc::downgrade(&alive);
        std::thread::Builder::new()
            .name("reload".to_owned())
            .spawn(move || Watch::new(self).run(&owner, publish))?;
        Ok(Following { _alive: alive })
    }
}

struct Watch {
    directories: Directories,
    watcher: Option<RecommendedWatcher>,
    wake_ups: Receiver<()>,
    /// The directories that are watched, each with the identity that it had then.
    watched: HashMap<PathBuf, u64>,
    writers: Arc<Mutex<Writers>>,
}

impl Watch {
    fn new(mut directories: Directories) -> Self {
        directories.loader.start_serving();
        let (sender, wake_ups) = mpsc::sync_channel(1);
        let writers = Arc::new(Mutex::default());
        let shared = writers.clone();
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| lock(&shared).note(&event)) {
                // If the channel is full, a wake-up is on its way already.
                _ = sender.try_send(());
            }
        };
        let watcher = notify::recommended_watcher(on_event).inspect_err(
            |cause| tracing::warn!(%cause, "no file events, so reloading goes by the timer alone"),
        );
        Self { directories, watcher: watcher.ok(), wake_ups, watched: HashMap::new(), writers }
    }

    fn run(mut self, owner: &Weak<()>, mut publish: impl FnMut(Catalog)) {
        while owner.strong_count() > 0 {
            self.renew_watches();
            if self.directories.both.iter().all(|directory| directory.is_settled())
                && self.wake_ups.recv_timeout(IDLE) == Err(RecvTimeoutError::Disconnected)
            {
                std::thread::sleep(IDLE);
            }
            // Events come in bursts, and one look serves them all.
            std::thread::sleep(BUSY);
            let has_settled = |path: &Path, still| lock(&self.writers).has_settled(&absolute(path), still);
            if self.directories.scan(has_settled) || self.directories.loader.has_news() {
                const KEPT: &str = "reloading failed, so the files are served as they last were";
                match catch_unwind(AssertUnwindSafe(|| self.directories.load(Scope::All, Scope::All))) {
                    Ok(Ok(catalog)) => publish(catalog),
                    Ok(Err(cause)) => tracing::error!(%cause, "{KEPT}"),
                    Err(_) => tracing::error!("{KEPT}"),
                }
            }
        }
    }

    /// A watch follows the directory that it was set on, and not the one that has replaced it.
    fn renew_watches(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        for path in self.directories.both.iter().map(|directory| absolute(&directory.path)) {
            let identity = identity(&path);
            if identity != self.watched.get(&path).copied() {
                // Failing is no harm: the timer still looks.
                drop(watcher.unwatch(&path));
                drop(watcher.watch(&path, RecursiveMode::NonRecursive));
                lock(&self.writers).begin(&path);
                self.watched.remove(&path);
                self.watched.extend(identity.map(|identity| (path, identity)));
            }
        }
    }
}

fn lock(writers: &Mutex<Writers>) -> MutexGuard<'_, Writers> {
    writers.lock().unwrap_or_else(PoisonError::into_inner)
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn identity(directory: &Path) -> Option<u64> {
    let metadata = std::fs::metadata(directory).ok()?;
    #[cfg(unix)]
    let number = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let number = 0;
    // Numbers are reused, so the time of creation counts too.
    Some(xxhash_rust::xxh3::xxh3_64_with_seed(format!("{:?}", metadata.created().ok()).as_bytes(), number))
}
