//! How a request that cannot be met is refused.

use crate::error::{Reason, quote};
use crate::{Dictionary, Error, text};

/// Says that no board can meet the constraint in `field`.
pub(super) fn unsatisfiable(field: &str, message: String) -> Error {
    Error::precondition(message).because(Reason::Unsatisfiable).in_field(field)
}

/// Returns [`unsatisfiable`] with a formatted message, unless the condition holds.
macro_rules! require {
    (in $field:tt: $holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::generate::refusal::unsatisfiable($field, format!($($message)+)));
        }
    };
}
pub(super) use require;

/// A maker's word or phrase in quotes, for a message. An offensive one shows only its first letter.
pub(super) fn quote_politely(phrase: &str, offensive: Option<&Dictionary>) -> String {
    let parts = || phrase.split(|c| !text::is_letter(c));
    let is_offensive = |word: &str| offensive.is_some_and(|list| list.contains(word));
    if parts().any(is_offensive) || is_offensive(&parts().collect::<String>()) {
        quote(&phrase.chars().take(1).chain("***".chars()).collect::<String>())
    } else {
        quote(phrase)
    }
}
