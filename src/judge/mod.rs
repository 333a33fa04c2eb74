//! Judges what players played.
//!
//! It has two halves. [`lookups`] takes each word by itself: its key, its best path, and whether a
//! dictionary has it. [`referee`] then takes each player's words in order. Between the two, a caller can
//! ask a remote dictionary about the words that no list has.

mod lookups;
mod referee;
mod round;
mod spelling;
mod verdict;

pub use lookups::{DictionaryRole, Lookups, UnlistedWord};
pub(crate) use referee::judge;
pub use round::{Play, Round, SharedWords};
pub use verdict::{CheckedWord, PlayerResult, WordStatus};
