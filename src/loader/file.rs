//! One version of one file, wherever its bytes are kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use crate::dictionary::list::{Format, split_extension};
use crate::{Limits, Result, encoding, yaml};

/// The bytes of a [`File`].
pub trait Content: Debug + Send + Sync {
    /// How many there are, or zero if that is not known.
    fn size(&self) -> u64;

    /// Reads them from the start.
    ///
    /// # Errors
    /// If they cannot be read, which fails the file.
    fn open(&self) -> io::Result<Box<dyn Read + '_>>;

    /// False if the bytes have changed since the file was made, or have yet to arrive. The file
    /// is then left for a later load.
    fn is_current(&self) -> bool {
        true
    }
}

impl Content for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(&self[..]))
    }
}

/// One version of a board file, a word list or a dictionary's settings.
#[derive(Clone, Debug)]
pub struct File {
    /// Gives the name that it is served under, and its format, as in `french.txt.gz`.
    pub name: String,
    /// The name that its owner knows it by, for messages.
    pub shown_name: String,
    /// Differs whenever the content does.
    pub version: u64,
    /// Of two lists of one name, the newer is served.
    pub modified: Option<SystemTime>,
    /// Its bytes.
    pub content: Arc<dyn Content>,
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.version == other.version
    }
}

impl File {
    /// A file that is held in memory.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let (bytes, name) = (bytes.into(), name.to_owned());
        Self {
            shown_name: name.clone(),
            name,
            version: xxh3_64(&bytes),
            modified: None,
            content: Arc::new(bytes),
        }
    }

    pub(super) fn size(&self) -> u64 {
        self.content.size()
    }

    /// `None` if the file is not this version, before or after.
    pub(super) fn read<T>(&self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Option<Result<T>> {
        let open_and_read = || read(&mut self.content.open().map_err(encoding::unreadable)?);
        self.content.is_current().then(open_and_read).filter(|_| self.content.is_current())
    }

    pub(super) fn read_bytes(&self, limits: &Limits) -> Option<Result<Vec<u8>>> {
        self.read(|reader| encoding::read_bounded(reader, self.size(), limits))
    }

    pub(super) fn read_yaml(&self, limits: &Limits) -> Option<Result<String>> {
        self.read(|reader| yaml::read_text(reader, self.size(), limits))
    }
}

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A board, or a dictionary's settings.
    Yaml,
    /// A word list, in any format.
    List,
    /// The `.aff` file of a Hunspell list.
    Affixes,
}

impl Role {
    /// The name that a file is served under, and its role there.
    pub fn of(file_name: &str) -> Option<(&str, Self)> {
        let is_yaml =
            |extension: &str| ["yaml", "yml"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        let yaml = file_name.rsplit_once('.').filter(|(_, extension)| is_yaml(extension));
        let list = || Format::of(file_name).map(|(name, _)| (name, Self::List));
        let affixes = || split_extension(file_name).filter(|(_, extension)| extension == "aff");
        (yaml.map(|(name, _)| (name, Self::Yaml)).or_else(list))
            .or_else(|| affixes().map(|(name, _)| (name, Self::Affixes)))
    }

    /// The newest file of each name that has this role.
    pub(super) fn choose(self, files: &[File]) -> BTreeMap<String, Choice> {
        let named = files.iter().filter_map(|file| Some((Self::of(&file.name)?, file)));
        let mut files: Vec<(&str, &File)> =
            named.filter(|((_, role), _)| *role == self).map(|((name, _), file)| (name, file)).collect();
        // People keep a spelling checker's or a keyboard's file beside the list that they made from it.
        let is_raw =
            |file: &File| matches!(Format::of(&file.name), Some((_, Format::Hunspell | Format::Android)));
        files.sort_by_key(|&(name, file)| (name, is_raw(file), Reverse(file.modified)));
        let choices = files.chunk_by(|a, b| a.0 == b.0).map(|namesakes| {
            let (name, chosen) = namesakes[0];
            let warning = namesakes.get(1).map(|&(_, other)| {
                let why = if is_raw(other) && !is_raw(chosen) { "and not" } else { "being newer than" };
                format!("{} is served, {why} {}; remove one", chosen.shown_name, other.shown_name)
            });
            (name.to_owned(), (chosen.clone(), warning))
        });
        choices.collect()
    }
}

/// The file of a name, and the warning to give if it is one of several.
pub(super) type Choice = (File, Option<String>);
