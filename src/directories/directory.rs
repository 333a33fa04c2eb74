//! The files of one directory, as they were when they last stood still.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use crate::loader::{Content, File, Role};

/// What changes when a file does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct FileVersion {
    modified: Option<SystemTime>,
    size: u64,
    /// Catches a file that was swapped for one of the same size and time.
    identity: (u64, i64, i64),
}

impl FileVersion {
    fn at(path: &Path) -> Self {
        fs::metadata(path).map(|metadata| Self::of(&metadata)).unwrap_or_default()
    }

    fn of(metadata: &fs::Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = Default::default();
        // A pipe has no version to compare.
        if metadata.is_file() {
            Self { modified: metadata.modified().ok(), size: metadata.len(), identity }
        } else {
            Self::default()
        }
    }
}

/// The bytes of one version of a file.
#[derive(Debug)]
struct OnDisk {
    path: PathBuf,
    version: FileVersion,
    may_be_pipe: bool,
}

impl Content for OnDisk {
    fn size(&self) -> u64 {
        self.version.size
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        // Opening a pipe that nothing writes to would wait for ever.
        let metadata = fs::metadata(&self.path)?;
        if !metadata.is_file() && !self.may_be_pipe {
            let kind = if metadata.is_dir() { "a directory" } else { "a pipe or a device" };
            return Err(io::Error::other(format!("this is {kind}, not a file")));
        }
        Ok(Box::new(fs::File::open(&self.path)?))
    }

    fn is_current(&self) -> bool {
        FileVersion::at(&self.path) == self.version
    }
}

/// Where a file is, and the name that it goes by.
#[derive(Clone, Debug)]
pub(super) struct Location {
    pub name: String,
    pub path: PathBuf,
    /// Only a file that was itself named, such as `/dev/stdin`, may be.
    pub may_be_pipe: bool,
}

impl Location {
    /// A link to nothing, a directory and a pipe are files too, so that they are reported and the last
    /// good version is kept.
    fn file(self) -> File {
        let Self { name, path, may_be_pipe } = self;
        let version = FileVersion::at(&path);
        File {
            name,
            shown_name: file_name(&path),
            version: BuildHasherDefault::<DefaultHasher>::new().hash_one((version, &path)),
            modified: version.modified,
            content: Arc::new(OnDisk { path, version, may_be_pipe }),
        }
    }
}

#[derive(Debug)]
pub(super) struct Directory {
    pub path: PathBuf,
    /// Files from elsewhere that the command line brought in.
    extra_files: Vec<Location>,
    files: BTreeMap<String, File>,
    /// Files that differ from `files`, or are gone, and since when they have been as they are now.
    unsettled: BTreeMap<String, (Option<File>, Instant)>,
    has_existed: bool,
    /// Why the directory cannot be listed. An unreadable directory is not an empty one.
    pub fault: Option<String>,
}

impl Directory {
    pub fn new(path: PathBuf, extra_files: Vec<Location>) -> Self {
        Self {
            path,
            extra_files,
            files: BTreeMap::new(),
            unsettled: BTreeMap::new(),
            has_existed: false,
            fault: None,
        }
    }

    /// Takes in each change for which `has_settled` holds, given the file's name and how long it
    /// has stood still. Returns whether there is anything new to load or report.
    pub fn scan(&mut self, has_settled: impl Fn(&str, Duration) -> bool) -> bool {
        let listing = list(&self.path);
        let fault = listing
            .as_ref()
            .err()
            .filter(|error| self.has_existed || error.kind() != io::ErrorKind::NotFound);
        let fault = fault.map(|cause| {
            format!("the directory cannot be read, so its files are served as they last were: {cause}")
        });
        let mut changed = std::mem::replace(&mut self.fault, fault) != self.fault;
        if self.fault.is_some() && self.has_existed {
            self.unsettled.clear();
            return changed;
        }
        self.has_existed |= listing.is_ok();
        let mut listed = listing.unwrap_or_default();
        let replaced: BTreeSet<_> = self.extra_files.iter().map(|file| Role::of(&file.name)).collect();
        listed.retain(|file| !replaced.contains(&Role::of(&file.name)));
        listed.extend(self.extra_files.iter().cloned());
        let found: BTreeMap<_, _> = listed.into_iter().map(|file| (file.name.clone(), file.file())).collect();

        let differing =
            found.keys().chain(self.files.keys()).filter(|&name| found.get(name) != self.files.get(name));
        let differing: Vec<String> = differing.cloned().collect();
        let (earlier, now) = (std::mem::take(&mut self.unsettled), Instant::now());
        for name in differing {
            let file = found.get(&name).cloned();
            let since = earlier.get(&name).filter(|(seen, _)| *seen == file).map_or(now, |&(_, since)| since);
            if !has_settled(&name, now - since) {
                self.unsettled.insert(name, (file, since));
                continue;
            }
            changed = true;
            match file {
                Some(file) => self.files.insert(name, file),
                None => self.files.remove(&name),
            };
        }
        changed
    }

    pub fn is_settled(&self) -> bool {
        self.unsettled.is_empty()
    }

    pub fn files(&self) -> Vec<File> {
        self.files.values().cloned().collect()
    }
}

/// The files of a directory that have a role.
pub(super) fn list(directory: &Path) -> io::Result<Vec<Location>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let Ok(name) = entry.file_name().into_string() else { continue };
        if !is_ignored(&name) && Role::of(&name).is_some() {
            files.push(Location { name, path: entry.path(), may_be_pipe: false });
        }
    }
    Ok(files)
}

/// Hidden files, which include a Kubernetes volume's own, an office suite's lock files, and notices.
fn is_ignored(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.starts_with("README")
        || name.starts_with("LICENSE")
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
