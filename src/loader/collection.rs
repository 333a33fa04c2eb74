//! All the boards, or all the dictionaries, that have names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::error::{printable, quote};
use crate::{Error, ErrorKind, Result};

/// Everything of one kind, by name.
#[derive(Clone, Debug)]
pub struct Collection<T> {
    /// What one is called in a message.
    kind: &'static str,
    /// `None` for one that was out of the load's scope.
    items: BTreeMap<String, Option<Result<T>>>,
    /// The files that failed to load.
    pub errors: Vec<Note>,
    /// What the owners of the others should know.
    pub warnings: Vec<Note>,
}

/// Something about one file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    /// Its name, without a directory.
    pub file: String,
    /// For a person to read.
    pub message: String,
}

impl<T> Collection<T> {
    pub(super) fn new(
        kind: &'static str,
        items: Vec<(String, Option<Result<T>>)>,
        (errors, warnings): (Vec<Note>, Vec<Note>),
    ) -> Self {
        Self { kind, items: items.into_iter().collect(), errors, warnings }
    }

    /// Adds one, or replaces the one of that name.
    pub fn insert(&mut self, name: impl Into<String>, item: T) {
        self.items.insert(name.into(), Some(Ok(item)));
    }

    /// Those that loaded, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.items.iter().filter_map(|(name, item)| Some((name.as_str(), item.as_ref()?.as_ref().ok()?)))
    }

    /// Whether a file has this name, loaded or not.
    pub fn has(&self, name: &str) -> bool {
        self.items.contains_key(name)
    }

    /// The one of this name, if it loaded.
    pub fn loaded(&self, name: &str) -> Option<&T> {
        self.items.get(name)?.as_ref()?.as_ref().ok()
    }

    /// The one of this name.
    ///
    /// # Errors
    /// If there is none, it failed to load, or it was [out of scope](Error::unloaded).
    pub fn get(&self, name: &str) -> Result<&T> {
        match self.items.get(name) {
            Some(Some(item)) => item.as_ref().map_err(Error::clone),
            Some(None) => Err(not_loaded(self.kind, name, None).needing(name)),
            None => Err(Error::not_found(self.kind, name, self.items.keys().map(String::as_str))),
        }
    }

    /// For a caller that needs all of them.
    ///
    /// # Errors
    /// If one was [out of scope](Error::unloaded).
    pub fn check_whole(&self) -> Result<()> {
        let unloaded = self.items.iter().find(|(_, item)| item.is_none());
        unloaded.map_or(Ok(()), |(name, _)| self.get(name).map(drop))
    }
}

impl Note {
    /// A note on the file of this name.
    pub fn new(file: &str, message: impl ToString) -> Self {
        Self { file: file.to_owned(), message: message.to_string() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.file), printable(&self.message))
    }
}

/// The names of files and of built-ins, in order, each once.
pub(super) fn merged<'a>(
    files: impl Iterator<Item = &'a String>,
    built_in: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let names: BTreeSet<&str> = files.map(String::as_str).chain(built_in).collect();
    names.into_iter().map(str::to_owned).collect()
}

pub(super) fn not_loaded(kind: &str, name: &str, cause: Option<&Error>) -> Error {
    // A file may have a hundred faults, and a status must fit in a header.
    let cause = cause.map_or("its file is still being written or read".to_owned(), |cause| {
        cause.to_string().chars().take(400).collect()
    });
    Error::new(ErrorKind::NotFound, format!("the {kind} {} has not loaded: {cause}", quote(name)))
}
