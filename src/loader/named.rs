//! A dictionary as its files describe it.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::dictionary::list::List;
use crate::{Dictionary, Result};

/// The online service that a dictionary asks about the words that it does not list. Only the host
/// that read its settings knows how to ask.
pub trait Remote: Any + Debug + Send + Sync {
    /// Changes with whatever could change the service's answers.
    fn source(&self) -> &str;
}

/// A dictionary that requests can name.
#[derive(Clone, Debug)]
pub struct NamedDictionary {
    /// The list, less what its settings leave out.
    pub dictionary: Dictionary,
    /// Changes whenever the words that count do.
    pub version: String,
    /// The lines of its file that were not words.
    pub skipped_lines: usize,
    /// What its owner should know.
    pub warnings: Vec<String>,
    /// Where to ask about other words.
    pub remote: Option<Arc<dyn Remote>>,
    recipe: Recipe,
}

/// What a named dictionary is made from.
#[derive(Clone, Debug)]
pub(super) struct Recipe {
    pub list: Dictionary,
    /// Their words are not asked of the remote service either.
    pub excluded: Vec<Dictionary>,
    pub ranks_from: Option<Dictionary>,
    pub max_rank: Option<u32>,
}

impl Recipe {
    fn is(&self, other: &Self) -> bool {
        let are_same = |a: &[Dictionary], b: &[Dictionary]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.ptr_eq(b))
        };
        self.list.ptr_eq(&other.list)
            && (self.list.version(), self.list.offensive()) == (other.list.version(), other.list.offensive())
            && are_same(&self.excluded, &other.excluded)
            && are_same(self.ranks_from.as_slice(), other.ranks_from.as_slice())
            && self.max_rank == other.max_rank
    }

    fn dictionary(&self) -> Result<Dictionary> {
        let mut dictionary =
            self.ranks_from.as_ref().map_or_else(|| self.list.clone(), |other| self.list.ranked_by(other));
        if !self.excluded.is_empty() {
            dictionary = dictionary.without(self.excluded.iter().flat_map(Dictionary::written_words));
        }
        match self.max_rank {
            Some(max_rank) => dictionary.with_max_rank(max_rank).map_err(|error| error.within("max_rank")),
            None => Ok(dictionary),
        }
    }
}

impl NamedDictionary {
    pub(super) fn new(
        List { skipped_lines, warnings, .. }: List,
        recipe: Recipe,
        remote: Option<Arc<dyn Remote>>,
        earlier: Option<&Self>,
    ) -> Result<Self> {
        let dictionary = match earlier.filter(|earlier| earlier.recipe.is(&recipe)) {
            Some(earlier) => earlier.dictionary.clone(),
            None => recipe.dictionary()?,
        };
        Ok(Self {
            version: version(&dictionary, remote.as_deref()),
            dictionary,
            skipped_lines,
            warnings,
            remote,
            recipe,
        })
    }

    /// Only its commonest words. A remote service's words have no rank, so it is no longer asked.
    ///
    /// # Errors
    /// If its list has no counts.
    pub fn with_max_rank(&self, max_rank: u32) -> Result<Self> {
        let dictionary = self.dictionary.with_max_rank(max_rank)?;
        Ok(Self { version: dictionary.version(), dictionary, remote: None, ..self.clone() })
    }

    /// Whether its settings leave this word out, so that no remote service is asked about it.
    pub fn excludes(&self, word: &str) -> bool {
        self.recipe.excluded.iter().any(|other| other.contains(word))
    }

    /// The version of a dictionary that was made by amending this one.
    pub fn version_of(&self, amended: &Dictionary) -> String {
        if self.dictionary.ptr_eq(amended) {
            self.version.clone()
        } else {
            version(amended, self.remote.as_deref())
        }
    }
}

impl From<Dictionary> for NamedDictionary {
    fn from(dictionary: Dictionary) -> Self {
        let recipe =
            Recipe { list: dictionary.clone(), excluded: Vec::new(), ranks_from: None, max_rank: None };
        let version = dictionary.version();
        Self { dictionary, version, skipped_lines: 0, warnings: Vec::new(), remote: None, recipe }
    }
}

/// Another remote service has other words, so it makes another version.
fn version(dictionary: &Dictionary, remote: Option<&dyn Remote>) -> String {
    match remote {
        Some(remote) => format!("{:016x}", xxh3_64((dictionary.version() + remote.source()).as_bytes())),
        None => dictionary.version(),
    }
}
