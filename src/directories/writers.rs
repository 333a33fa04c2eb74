//! Which files are still being written, as far as file events tell.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Event, EventKind};

/// How long a file must stand still before it is read. Half a word list is a valid word list.
const SETTLE: Duration = Duration::from_secs(1);
/// The same for a file that is known to be open for writing.
const SETTLE_WHILE_OPEN: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct Writers {
    /// Where this has nothing, time alone decides.
    last_events: HashMap<PathBuf, (LastEvent, Instant)>,
    /// How many have each file open, from the time that it was last known to be closed.
    handles: HashMap<PathBuf, usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum LastEvent {
    Written,
    /// It was renamed into place, and so was complete before it appeared.
    Renamed,
}

impl Writers {
    /// Returns whether the event may mean a change. Reads do not, or loading would set itself off.
    pub fn note(&mut self, event: &Event) -> bool {
        if event.need_rescan() {
            *self = Self::default();
        }
        let Some(path) = event.paths.last() else { return true };
        match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => {
                self.last_events.remove(path);
                self.handles
                    .entry(path.clone())
                    .and_modify(|open| *open = open.saturating_sub(1))
                    .or_insert(0);
            }
            EventKind::Access(access) => {
                if let Some(open) = self.handles.get_mut(path) {
                    *open = if matches!(access, AccessKind::Open(_)) {
                        *open + 1
                    } else {
                        open.saturating_sub(1)
                    };
                }
                return false;
            }
            // Only Linux reports the close that ends a write. It also reports a change of a file's
            // time as a write, and no close follows that.
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
                if self.handles.get(path) != Some(&0) {
                    self.last_events.insert(path.clone(), (LastEvent::Written, Instant::now()));
                }
            }
            EventKind::Modify(ModifyKind::Name(RenameMode::To | RenameMode::Both)) => {
                self.last_events.insert(path.clone(), (LastEvent::Renamed, Instant::now()));
                self.handles.insert(path.clone(), 0);
            }
            EventKind::Modify(ModifyKind::Metadata(_)) => {}
            _ => {
                self.last_events.remove(path);
                self.handles.remove(path);
            }
        }
        true
    }

    /// Starts again on a directory that has just come to be watched. Writes before that sent no
    /// events, so it looks for them among the open files of the processes that it may see.
    pub fn begin(&mut self, directory: &Path) {
        self.last_events.retain(|path, _| !path.starts_with(directory));
        self.handles.retain(|path, _| !path.starts_with(directory));
        let Ok(real) = fs::canonicalize(directory) else { return };
        let entries =
            |path: &Path| fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
        for link in entries(Path::new("/proc")).flat_map(|process| entries(&process.join("fd"))) {
            let Ok(target) = fs::read_link(&link) else { continue };
            // The link may be written to exactly when the file was opened for writing.
            let is_writer = || fs::symlink_metadata(&link).is_ok_and(|link| !link.permissions().readonly());
            if let Some(name) = target.file_name().filter(|_| target.parent() == Some(&real) && is_writer()) {
                self.last_events.insert(directory.join(name), (LastEvent::Written, Instant::now()));
            }
        }
    }

    /// Whether a file that has stood `still` this long may be read.
    pub fn has_settled(&self, path: &Path, still: Duration) -> bool {
        match self.last_events.get(path) {
            Some((LastEvent::Written, since)) if since.elapsed() < SETTLE_WHILE_OPEN => false,
            // Seen twice, so that the events for this very version have had time to arrive.
            Some((LastEvent::Renamed, since)) if since.elapsed() < SETTLE => !still.is_zero(),
            _ => still >= SETTLE,
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use notify::event::DataChange;

    use super::*;

    const OPEN: EventKind = EventKind::Access(AccessKind::Open(AccessMode::Any));
    const WRITE: EventKind = EventKind::Modify(ModifyKind::Data(DataChange::Any));
    const CLOSE: EventKind = EventKind::Access(AccessKind::Close(AccessMode::Write));
    const CLOSE_READER: EventKind = EventKind::Access(AccessKind::Close(AccessMode::Read));

    #[test]
    fn a_write_holds_a_file_back_only_while_it_may_be_open() {
        let cases: [(&[EventKind], bool); 6] = [
            (&[WRITE], false),
            (&[OPEN, WRITE, CLOSE], true),
            (&[OPEN, WRITE, CLOSE, WRITE], true),
            (&[OPEN, WRITE, CLOSE, OPEN, CLOSE_READER, WRITE], true),
            (&[OPEN, WRITE, CLOSE, OPEN, WRITE], false),
            (&[OPEN, WRITE, CLOSE, OPEN, OPEN, CLOSE_READER, WRITE], false),
        ];
        for (kinds, has_settled) in cases {
            let mut writers = Writers::default();
            for &kind in kinds {
                writers.note(&Event::new(kind).add_path("list".into()));
            }
            assert_eq!(writers.has_settled(Path::new("list"), SETTLE), has_settled, "{kinds:?}");
        }
    }

    #[test]
    fn a_file_that_was_opened_before_the_watch_is_held_back() {
        let directory = tempfile::tempdir().unwrap();
        let [written, read] = ["written", "read"].map(|name| directory.path().join(name));
        fs::write(&read, "cat").unwrap();
        let _open = (fs::File::create(&written).unwrap(), fs::File::open(&read).unwrap());
        let mut writers = Writers::default();
        writers.begin(directory.path());
        assert!(!writers.has_settled(&written, SETTLE) && writers.has_settled(&read, SETTLE));
    }
}
