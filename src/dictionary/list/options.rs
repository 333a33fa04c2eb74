//! How a list is to be read, and what reading it gives.

use encoding_rs::Encoding;

use crate::Dictionary;
use crate::language::Folding;

/// The settings that change how a list is read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) encoding: Option<&'static Encoding>,
    /// `None` leaves a compiled list as it was compiled, and folds no other.
    pub(crate) folding: Option<Folding>,
    /// Whether to drop words such as `Paris`. By default only a Hunspell list does.
    pub skip_capitalized: Option<bool>,
    /// Whether to drop words such as `BMW`. By default only a Hunspell list does.
    pub skip_acronyms: Option<bool>,
}

/// A list that was read, and what its owner should know about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct List {
    /// Its words.
    pub dictionary: Dictionary,
    /// How many lines had something other than a word.
    pub skipped_lines: usize,
    /// What may have been misread.
    pub warnings: Vec<String>,
}
