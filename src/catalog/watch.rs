//! Keeps a catalog up to date, on a thread of its own.
//!
//! An event means only "look again", and the directories are also looked at on a timer. That one
//! design covers a replaced directory, a Kubernetes volume swap and a mount that sends no events.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Catalog, Loader, Scope};

/// How often to look when nothing is known to be going on, and when something is.
const IDLE: Duration = Duration::from_millis(400);
const BUSY: Duration = Duration::from_millis(40);
/// How long a file must stand still before it is read. Half a word list is a valid word list.
const SETTLE: Duration = Duration::from_secs(1);
/// The same for a file that is known to be open for writing.
const SETTLE_WHILE_OPEN: Duration = Duration::from_secs(30);

/// What the last event said of a file. Where there are no events, time alone decides.
#[derive(Clone, Copy, PartialEq)]
enum Writer {
    StillWriting,
    /// It was renamed into place, and so was complete before it appeared.
    Renamed,
}

/// Calls `publish` with each new catalog, for as long as the process runs.
pub(crate) fn spawn(loader: Loader, publish: impl FnMut(Catalog) + Send + 'static) -> std::io::Result<()> {
    std::thread::Builder::new()
        .name("reload".to_owned())
        .spawn(move || Watch::new(loader).run(publish))
        .map(drop)
}

struct Watch {
    loader: Loader,
    watcher: Option<RecommendedWatcher>,
    events: Receiver<Event>,
    /// The directories that are watched, each with the identity that it had then.
    watched: HashMap<PathBuf, u64>,
    writers: HashMap<PathBuf, (Writer, Instant)>,
}

impl Watch {
    fn new(loader: Loader) -> Self {
        let (sender, events) = mpsc::sync_channel(4096);
        let forward = move |event: notify::Result<Event>| {
            // Reads must not count, or loading would set itself off. A full queue only loses hints.
            let is_read = |event: &Event| matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
            drop(event.ok().filter(|event| !is_read(event)).map(|event| sender.try_send(event)));
        };
        let watcher = notify::recommended_watcher(forward).inspect_err(
            |cause| tracing::warn!(%cause, "no file events, so reloading goes by the timer alone"),
        );
        Self { loader, watcher: watcher.ok(), events, watched: HashMap::new(), writers: HashMap::new() }
    }

    fn run(mut self, mut publish: impl FnMut(Catalog)) {
        loop {
            self.renew_watches();
            let settled = self.loader.directories().iter().all(|directory| directory.is_settled());
            match self.events.recv_timeout(if settled { IDLE } else { Duration::ZERO }) {
                Ok(event) => self.note(event),
                Err(RecvTimeoutError::Disconnected) if settled => std::thread::sleep(IDLE),
                Err(_) => {}
            }
            // Events come in bursts, and one look serves them all.
            std::thread::sleep(BUSY);
            while let Ok(event) = self.events.try_recv() {
                self.note(event);
            }
            if self.scan() {
                match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                    self.loader.load(Scope::All, Scope::All)
                })) {
                    Ok(catalog) => publish(catalog),
                    Err(_) => tracing::error!("reloading failed, so the files are served as they last were"),
                }
            }
        }
    }

    fn note(&mut self, event: Event) {
        if event.need_rescan() {
            self.writers.clear();
        }
        let Some(path) = event.paths.last().cloned() else { return };
        let writer = match event.kind {
            // Only Linux reports the close that ends this state.
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => Writer::StillWriting,
            EventKind::Modify(ModifyKind::Name(RenameMode::To | RenameMode::Both)) => Writer::Renamed,
            EventKind::Modify(ModifyKind::Metadata(_)) => return,
            _ => {
                self.writers.remove(&path);
                return;
            }
        };
        self.writers.insert(path, (writer, Instant::now()));
    }

    fn scan(&mut self) -> bool {
        self.writers.retain(|_, (writer, since)| {
            since.elapsed() < if *writer == Writer::Renamed { SETTLE } else { SETTLE_WHILE_OPEN }
        });
        let mut changed = false;
        for directory in self.loader.directories() {
            let home = absolute(&directory.path);
            changed |= directory.scan(|name, still| match self.writers.get(&home.join(name)) {
                Some((Writer::StillWriting, _)) => false,
                // Seen twice, so that the events for this very version have had time to arrive.
                Some((Writer::Renamed, _)) => !still.is_zero(),
                None => still >= SETTLE,
            });
        }
        changed
    }

    /// A watch follows the directory that it was set on, and not the one that has replaced it.
    fn renew_watches(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        for path in self.loader.directories().map(|directory| absolute(&directory.path)) {
            let identity = identity(&path);
            if identity != self.watched.get(&path).copied() {
                // Failing is no harm: the timer still looks.
                drop(watcher.unwatch(&path));
                drop(watcher.watch(&path, RecursiveMode::NonRecursive));
                self.watched.remove(&path);
                self.watched.extend(identity.map(|identity| (path, identity)));
            }
        }
    }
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
