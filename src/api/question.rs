//! What a call may need to know from a remote dictionary.

use std::sync::Arc;

use crate::loader::Remote;

/// A question that only the host can put.
#[derive(Debug)]
pub struct Question {
    /// The dictionary's name.
    pub dictionary: String,
    /// Its service.
    pub remote: Arc<dyn Remote>,
    /// What is asked.
    pub topic: Topic,
}

/// What a [`Question`] asks.
#[derive(Debug)]
pub enum Topic {
    /// Whether the service has these words. It takes [`Answers::Words`].
    Words {
        /// Distinct. The spellings of one key are asked in this order, until one is a word.
        words: Vec<KeyedWord>,
        /// How many of the call's words the dictionary's own list had.
        listed: usize,
        /// How many words the call keeps in memory while it waits, these included.
        held: usize,
    },
    /// The next page of remembered answers, in order of word. It takes [`Answers::Remembered`].
    Remembered {
        /// The last word of the page before. Empty for the first.
        after: String,
    },
}

/// A word to ask about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeyedWord {
    /// What it plays as.
    pub key: String,
    /// What the service is sent: in lower case, with its accents.
    pub spelling: String,
}

/// What a host learnt about a [`Topic`].
#[derive(Debug)]
pub enum Answers {
    /// One for each word, in order.
    Words(Vec<Answer>),
    /// Words, each with whether the service has it. There are none after the last page.
    Remembered(Vec<(String, bool)>),
}

/// Whether a remote dictionary has a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It has.
    Yes,
    /// It has not.
    No,
    /// It did not say in time.
    Unknown,
    /// It was not asked, because an earlier spelling of its key is a word.
    EarlierSpelling,
}
