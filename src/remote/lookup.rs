//! What a call asks of a remote dictionary, and how the lookup of each word can end.

use std::time::Instant;

pub(crate) use crate::api::{Answer, KeyedWord};

/// What one call wants to know.
pub(crate) struct Inquiry {
    /// Distinct. The spellings of one key are asked in this order, until one is a word.
    pub words: Vec<KeyedWord>,
    /// How many words the call keeps in memory while it waits, these included.
    pub words_held: usize,
    /// What has no answer by then is unknown.
    pub give_up: Instant,
}

/// Whether it is a word and which layer knew, or why none did.
pub(super) type LookupOutcome = Result<(bool, AnswerLayer), UnknownCause>;

/// Where an answer was found.
#[derive(Clone, Copy)]
pub(super) enum AnswerLayer {
    List,
    Memory,
    /// Another caller's lookup.
    Shared,
    Store,
    Service,
}

/// Why a word has no answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UnknownCause {
    Fault,
    Backoff,
    Quota,
    Store,
    Deadline,
    /// Too many words are waiting already.
    Crowded,
}
