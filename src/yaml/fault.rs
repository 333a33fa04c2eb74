//! What is wrong in a file, and where.

use std::fmt;

use crate::{Error, Result};

/// Something that is wrong or odd in a YAML file, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The line, counted from one.
    pub line: usize,
    /// The column in characters, counted from one.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub hint: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {} ({})", self.line, self.column, self.message, self.hint)
    }
}

/// The outcome of reading a YAML file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<T> {
    /// What the file describes. There is one exactly when there are no faults.
    pub value: Option<T>,
    /// What stops the file from loading, in the order of its lines. At most 20 are listed.
    pub faults: Vec<Fault>,
    /// What is allowed, but is likely to be a mistake.
    pub warnings: Vec<Fault>,
}

impl<T> Report<T> {
    /// The value.
    ///
    /// # Errors
    /// With all the faults in one message, if there are any.
    pub fn into_result(self) -> Result<T> {
        self.value.ok_or_else(|| {
            Error::invalid(self.faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("; "))
        })
    }
}

/// A line and a column, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn of_offset(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        Self { line: 1 + before.matches('\n').count(), column }
    }

    /// The same position with so many more lines above it.
    pub(super) fn below(self, lines: usize) -> Self {
        Self { line: self.line + lines, ..self }
    }

    pub fn fault(self, message: impl ToString, hint: impl ToString) -> Fault {
        Fault { line: self.line, column: self.column, message: message.to_string(), hint: hint.to_string() }
    }
}
