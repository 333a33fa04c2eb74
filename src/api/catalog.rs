//! The boards and dictionaries that have names, as one snapshot that never changes.

use std::sync::Arc;

use crate::error::{Reason, quote};
use crate::loader::{Collection, Loaded, Loader, NamedDictionary, Note, Scope};
use crate::{Board, Dictionary, Error, ErrorKind, Limits, Result};

/// The dictionary of a request that names none, unless the host chooses another.
pub const DEFAULT_DICTIONARY: &str = Dictionary::DEFAULT_NAME;

/// A call takes what it needs from one of these as it starts, so it never sees two versions of anything.
#[derive(Clone, Debug)]
pub struct Catalog {
    /// The boards that requests can name.
    pub boards: Collection<Board>,
    /// The dictionaries that requests can name.
    pub dictionaries: Collection<Arc<NamedDictionary>>,
    /// The name of the dictionary of a request that names none.
    pub default_dictionary: String,
}

impl Catalog {
    /// What a [`Loader`] has read.
    pub fn new(Loaded { boards, dictionaries }: Loaded, default_dictionary: impl Into<String>) -> Self {
        Self { boards, dictionaries, default_dictionary: default_dictionary.into() }
    }

    /// The built-in boards and one dictionary, to which others can be added.
    pub fn with_default(name: &str, dictionary: Dictionary) -> Self {
        let mut catalog = Self::new(Loader::new(Limits::default()).load(Scope::All, Scope::All), name);
        catalog.dictionaries.insert(name, Arc::new(dictionary.into()));
        catalog
    }

    /// The files that failed to load.
    pub fn errors(&self) -> impl Iterator<Item = &Note> {
        self.boards.errors.iter().chain(&self.dictionaries.errors)
    }

    /// What the owners of the other files should know.
    pub fn warnings(&self) -> impl Iterator<Item = &Note> {
        self.boards.warnings.iter().chain(&self.dictionaries.warnings)
    }

    /// The board that gives the default dice and scoring.
    pub(super) fn standard_board(&self) -> &Board {
        self.boards.loaded(Board::DEFAULT_NAME).unwrap_or_else(|| Board::standard())
    }

    /// The board of a file's name, of `ROWSxCOLUMNS`, or of both, as in `word-search:15x17`.
    pub(super) fn board(&self, name: &str, limits: &Limits) -> Result<Board> {
        let named = |name| self.boards.get(name).map_err(not_found(Reason::BoardNotFound));
        let (file, size) = without_size(name);
        let Some((rows, columns)) =
            sides(if size.is_empty() { name } else { &size[1..] }).filter(|_| !self.boards.has(name))
        else {
            return named(name).cloned();
        };
        let too_large =
            || Error::invalid(format!("{} is past the limit of {} cells", quote(name), limits.cells));
        // Read as 32 bits, so that WebAssembly gives the same message.
        let side = |digits: &str| digits.parse::<u32>().ok().map(|side| side as usize);
        let (rows, columns) = side(rows).zip(side(columns)).ok_or_else(too_large)?;
        match size {
            "" => self.standard_board().rectangle_like(rows, columns, limits),
            _ => named(file)?.resized(rows, columns, limits).map_err(|error| error.within(quote(name))),
        }
    }

    pub(super) fn dictionary(&self, name: &str) -> Result<&Arc<NamedDictionary>> {
        self.dictionaries.get(name).map_err(not_found(Reason::DictionaryNotFound))
    }
}

/// Splits a board's name such as `word-search:15x17` before its colon. The second part is empty where
/// there is no size.
pub fn without_size(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(':').filter(|&colon| sides(&name[colon + 1..]).is_some()).unwrap_or(name.len()))
}

/// The digits of `ROWSxCOLUMNS`.
fn sides(size: &str) -> Option<(&str, &str)> {
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    size.split_once(['x', 'X']).filter(|(rows, columns)| is_number(rows) && is_number(columns))
}

/// Gives a failure to find something the reason that says what it was.
fn not_found(reason: Reason) -> impl Fn(Error) -> Error {
    move |error| if error.kind() == ErrorKind::NotFound { error.because(reason) } else { error }
}
