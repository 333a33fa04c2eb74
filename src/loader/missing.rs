//! The errors for names that no file has.

use std::collections::BTreeMap;

use crate::error::quote;
use crate::{Error, ErrorKind};

/// Suggesting names takes a pass over all of them, so one load does it for only a few.
#[derive(Debug, Default)]
pub(super) struct MissingNames(BTreeMap<String, Error>);

impl MissingNames {
    const MOST_WITH_SUGGESTIONS: usize = 20;

    pub fn error<'a>(&mut self, what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
        if self.0.len() < Self::MOST_WITH_SUGGESTIONS && !self.0.contains_key(name) {
            self.0.insert(name.to_owned(), Error::not_found(what, name, known));
        }
        let plain = || Error::new(ErrorKind::NotFound, format!("no {what} is named {}", quote(name)));
        self.0.get(name).cloned().unwrap_or_else(plain)
    }
}
