//! The one error type, and the helpers that keep its messages useful and safe to print.

use std::fmt;
use std::time::Duration;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong. The message of the [`Error`] names the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input cannot be read, or is past a limit.
    InvalidInput,
    /// No board or dictionary has that name.
    NotFound,
    /// The input is well formed, but the question has no answer.
    FailedPrecondition,
    /// The search ran out of work that it was allowed.
    Exhausted,
    /// The deadline of the [`Budget`](crate::Budget) passed.
    DeadlineExceeded,
    /// The [`Budget`](crate::Budget) was cancelled.
    Cancelled,
}

/// Why a call failed, finely enough for a program to act on. Each [`ErrorKind`] has a general one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The input cannot be read, or is past a limit.
    InvalidField,
    /// Nothing has that name.
    NotFound,
    /// No board has that name, or its file has never loaded.
    BoardNotFound,
    /// No dictionary has that name, or its file has never loaded.
    DictionaryNotFound,
    /// The board or the dictionary does not suit the call.
    FailedPrecondition,
    /// The dictionary has another version than was asked for.
    DictionaryVersion,
    /// Nothing can meet the request.
    Unsatisfiable,
    /// The search for a board gave up.
    TriesExhausted,
    /// The work that was allowed ran out.
    WorkLimit,
    /// The deadline passed.
    DeadlineExceeded,
    /// The caller left.
    Cancelled,
}

/// A failure, with a message written for the person who supplied the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    reason: Reason,
    message: String,
    field: Option<String>,
    out_of_steps: bool,
    unloaded: Option<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let reason = match kind {
            ErrorKind::InvalidInput => Reason::InvalidField,
            ErrorKind::NotFound => Reason::NotFound,
            ErrorKind::FailedPrecondition => Reason::FailedPrecondition,
            ErrorKind::Exhausted => Reason::WorkLimit,
            ErrorKind::DeadlineExceeded => Reason::DeadlineExceeded,
            ErrorKind::Cancelled => Reason::Cancelled,
        };
        Self(Box::new(Details {
            kind,
            reason,
            message: message.into(),
            field: None,
            out_of_steps: false,
            unloaded: None,
        }))
    }

    /// The input cannot be read, or is past a limit.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    /// The input is well formed, but the question has no answer.
    pub fn precondition(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::FailedPrecondition, message)
    }

    /// What a [`Budget`](crate::Budget) gives once it is cancelled.
    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "the call was cancelled")
    }

    /// What a [`Budget`](crate::Budget) gives past its deadline.
    pub fn deadline_passed() -> Self {
        Self::new(ErrorKind::DeadlineExceeded, "the deadline passed")
    }

    /// What a [`Budget`](crate::Budget) gives once so much work has been done.
    pub fn work_limit(limit: Duration) -> Self {
        Self::new(ErrorKind::Exhausted, format!("the work limit of {} seconds ran out", limit.as_secs_f64()))
    }

    pub(crate) fn out_of_steps(steps: u64) -> Self {
        let mut error = Self::new(ErrorKind::Exhausted, format!("the search needs more than {steps} steps"));
        error.0.out_of_steps = true;
        error
    }

    /// Says that `name` is no `what`, and offers the names that are most like it.
    pub fn not_found<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let nearest: Vec<String> = by_likeness(name, known).into_iter().take(3).map(quote).collect();
        let message = format!("no {what} is named {}; the nearest are {}", quote(name), nearest.join(", "));
        Self::new(ErrorKind::NotFound, message)
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Why it went wrong, more finely.
    pub fn reason(&self) -> Reason {
        self.0.reason
    }

    /// The field at fault, if one is, such as `min_word_count` or `board.definition.grid.rows`.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// The dictionary or board that was asked for, if it exists and was left out of a
    /// [load](crate::loader::Scope). A host that loads on demand can load it, and try again.
    pub fn unloaded(&self) -> Option<&str> {
        self.0.unloaded.as_deref()
    }

    pub(crate) fn needing(mut self, name: &str) -> Self {
        self.0.unloaded = Some(name.to_owned());
        self
    }

    /// Blames a field that the message names already.
    #[must_use]
    pub fn with_field(mut self, field: Option<String>) -> Self {
        self.0.field = field;
        self
    }

    /// Gives it a finer reason than its kind has.
    #[must_use]
    pub fn because(mut self, reason: Reason) -> Self {
        self.0.reason = reason;
        self
    }

    /// Blames a field, which holds any that is blamed already. A budget that ran out is no field's fault.
    #[must_use]
    pub fn in_field(mut self, field: impl fmt::Display) -> Self {
        if matches!(self.0.reason, Reason::WorkLimit | Reason::DeadlineExceeded | Reason::Cancelled) {
            return self;
        }
        let inner = self.0.field.take();
        self.0.field = Some(inner.map_or_else(|| field.to_string(), |inner| format!("{field}.{inner}")));
        self.within(field)
    }

    /// Whether a budget with more steps could carry on from here.
    pub fn is_out_of_steps(&self) -> bool {
        self.0.out_of_steps
    }

    /// Puts the file, line or option at fault in front of the message.
    #[must_use]
    pub fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// Returns an [`ErrorKind::InvalidInput`] with a formatted message, unless the condition holds.
/// `ensure!(in "limit": …)` blames that field.
#[macro_export]
macro_rules! ensure {
    (in $field:tt: $holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::Error::invalid(format!($($message)+)).in_field($field));
        }
    };
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::Error::invalid(format!($($message)+)));
        }
    };
}
pub use ensure;

/// The most characters of a user's text that a message repeats.
const QUOTED_CHARS: usize = 64;

/// A user's text for a message: in quotes, short, and with nothing that a terminal would obey.
pub fn quote(text: &str) -> String {
    let shown = shorten(text);
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!("\"{}{more}\"", printable(shown))
}

/// The text with its control and direction characters written as escapes.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

fn shorten(text: &str) -> &str {
    text.char_indices().nth(QUOTED_CHARS).map_or(text, |(end, _)| &text[..end])
}

/// The candidates, with those that are spelt most like `name` first.
pub(crate) fn by_likeness<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let name = shorten(name).to_lowercase();
    let mut ranked: Vec<_> = candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&name, shorten(candidate)), candidate))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}

/// Whether `name` could be a slip for `candidate`.
pub(crate) fn is_like(name: &str, candidate: &str) -> bool {
    strsim::jaro_winkler(&shorten(name).to_lowercase(), candidate) >= 0.8
}

/// "1 tile", "2 tiles".
pub(crate) fn count<N: fmt::Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_short_and_inert() {
        assert_eq!(quote("a\u{1b}[2J\nb"), r#""a\u{1b}[2J\nb""#);
        assert_eq!(quote(&"é".repeat(1000)), format!("\"{}…\"", "é".repeat(64)));
    }
}
