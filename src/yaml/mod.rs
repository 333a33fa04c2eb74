//! Reads settings from YAML, and reports every fault in a file at once.

mod tree;

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) use tree::{Node, Value};

use crate::error::{by_likeness, ensure, quote};
use crate::{Error, Limits, Result, encoding};

/// A place in a file, counted from one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct At {
    pub line: u32,
    pub column: u32,
}

impl At {
    pub const START: Self = Self { line: 1, column: 1 };
}

/// Something that is wrong or odd in a file, and what to do about it.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub at: At,
    pub message: String,
    pub hint: String,
}

impl Fault {
    pub fn new(at: At, message: impl ToString, hint: impl ToString) -> Self {
        Self { at, message: message.to_string(), hint: hint.to_string() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {} ({})", self.at.line, self.at.column, self.message, self.hint)
    }
}

/// The outcome of reading a file. It has a value exactly when it has no faults.
#[derive(Debug)]
pub(crate) struct Report<T> {
    pub value: Option<T>,
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
}

impl<T> Report<T> {
    pub fn into_result(self) -> Result<T> {
        self.value.ok_or_else(|| {
            Error::invalid(self.faults.iter().map(Fault::to_string).collect::<Vec<_>>().join("; "))
        })
    }
}

/// The text of a YAML file. Its limit is lower than a word list's, because a tree is many times
/// the size of its text.
pub(crate) fn read_file(path: &std::path::Path, limits: &Limits) -> Result<String> {
    let bytes = encoding::read_file(path, &Limits { file_bytes: limits.file_bytes / 4, ..*limits })?;
    ensure!(!bytes.starts_with(b"PK\x03\x04"), "this is a zip file, not YAML");
    Ok(encoding::decode(bytes, None, "save it as UTF-8")?.text)
}

/// Parses `text` and hands its root to `interpret`, which returns `None` only after a fault.
pub(crate) fn read<T>(text: &str, interpret: impl FnOnce(&mut Reader, &Node) -> Option<T>) -> Report<T> {
    let mut reader = Reader::default();
    let value = match tree::parse(text) {
        Ok(root) => interpret(&mut reader, &root),
        Err(fault) => {
            reader.faults.push(fault);
            None
        }
    };
    let Reader { mut faults, warnings, .. } = reader;
    faults.sort_by_key(|fault| fault.at);
    Report { value: value.filter(|_| faults.is_empty()), faults, warnings }
}

/// Takes values out of nodes. Each method notes a fault and carries on.
#[derive(Default)]
pub(crate) struct Reader {
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
    expects_secrets: bool,
}

impl Reader {
    /// More than this are nearly always one mistake, repeated.
    const MAX_FAULTS: usize = 100;

    /// One missing space puts a URL or a header's value where a message would repeat it.
    pub fn expect_secrets(&mut self) {
        self.expects_secrets = true;
    }

    fn quote(&self, text: &str) -> String {
        match text.find([':', '/', '?', '=']).filter(|_| self.expects_secrets) {
            Some(end) => quote(&format!("{}…", &text[..=end])),
            None => quote(text),
        }
    }

    pub fn fault<T>(&mut self, at: At, message: impl ToString, hint: impl ToString) -> Option<T> {
        if !self.is_full() {
            self.faults.push(Fault::new(at, message, hint));
        }
        None
    }

    pub fn reject(&mut self, at: At, message: impl ToString, hint: impl ToString) {
        self.fault::<()>(at, message, hint);
    }

    pub fn warn(&mut self, at: At, message: impl ToString, hint: impl ToString) {
        if self.warnings.len() < Self::MAX_FAULTS {
            self.warnings.push(Fault::new(at, message, hint));
        }
    }

    /// Whether further faults go unreported, and so need no costly hint.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= Self::MAX_FAULTS
    }

    /// Places the error of a check made elsewhere.
    pub fn check<T>(&mut self, node: &Node, outcome: Result<T>, hint: &str) -> Option<T> {
        outcome.map_or_else(|error| self.fault(node.at, error, hint), Some)
    }

    fn expected<T>(&mut self, node: &Node, what: &str, hint: impl ToString) -> Option<T> {
        let found = match &node.value {
            Value::Text(text) => self.quote(text),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "a map".to_owned(),
            Value::Empty => "nothing".to_owned(),
        };
        self.fault(node.at, format!("expected {what}, and found {found}"), hint)
    }

    /// The keys and values of a map, each key once.
    pub fn entries<'n, 't>(&mut self, node: &'n Node<'t>) -> Vec<(&'n str, &'n Node<'t>, &'n Node<'t>)> {
        let items = match &node.value {
            Value::Map(items) => &items[..],
            Value::Empty => &[],
            _ => self.expected(node, "a map", "write each entry as key: value").unwrap_or_default(),
        };
        let mut seen = foldhash::HashMap::default();
        let entries = items.as_chunks().0.iter().filter_map(|[key, value]| {
            let name = self.text(key)?;
            match seen.insert(name, key.at.line) {
                Some(line) => self.fault(
                    key.at,
                    format!("duplicate key {}", self.quote(name)),
                    format!("it is also on line {line}; keep one"),
                ),
                None => Some((name, key, value)),
            }
        });
        entries.collect()
    }

    /// The value of each of `keys`, in their order. Any other key is a fault.
    pub fn fields<'n, 't, const N: usize>(
        &mut self,
        node: &'n Node<'t>,
        keys: [&str; N],
    ) -> [Option<&'n Node<'t>>; N] {
        let mut values = [None; N];
        for (name, key, value) in self.entries(node) {
            match keys.iter().position(|&known| known == name) {
                Some(index) => {
                    values[index] = Some(value).filter(|value| !matches!(value.value, Value::Empty))
                }
                None if self.is_full() => {}
                None => {
                    let hint = format!(
                        "did you mean {}? The keys here are {}",
                        by_likeness(name, keys)[0],
                        keys.join(", ")
                    );
                    self.reject(key.at, format!("unknown key {}", self.quote(name)), hint);
                }
            }
        }
        values
    }

    pub fn required<'n, 't>(
        &mut self,
        parent: &Node,
        key: &str,
        value: Option<&'n Node<'t>>,
    ) -> Option<&'n Node<'t>> {
        value.or_else(|| self.fault(parent.at, format!("`{key}` is missing"), "add it here"))
    }

    /// The items of a list. One text stands for a list of just that.
    pub fn list<'n, 't>(&mut self, node: &'n Node<'t>) -> &'n [Node<'t>] {
        match &node.value {
            Value::List(items) => items,
            Value::Text(_) => std::slice::from_ref(node),
            _ => self.expected(node, "a list", "write it as [a, b]").unwrap_or_default(),
        }
    }

    /// Reads all of a list, even past a fault.
    pub fn each<'n, 't, T>(
        &mut self,
        node: &'n Node<'t>,
        mut read: impl FnMut(&mut Self, &'n Node<'t>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items: Vec<Option<T>> = self.list(node).iter().map(|item| read(self, item)).collect();
        items.into_iter().collect::<Option<_>>().filter(|_| !matches!(node.value, Value::Map(_)))
    }

    pub fn pair<'n, 't>(&mut self, node: &'n Node<'t>, meaning: &str) -> Option<[&'n Node<'t>; 2]> {
        match &node.value {
            Value::List(items) if items.len() == 2 => Some([&items[0], &items[1]]),
            _ => self.expected(node, "two numbers", format!("write it as {meaning}")),
        }
    }

    pub fn text<'n>(&mut self, node: &'n Node) -> Option<&'n str> {
        match &node.value {
            Value::Text(text) => Some(text),
            _ => self.expected(node, "text", "put it in quotes"),
        }
    }

    /// Text that `parse` accepts.
    pub fn scalar<T>(
        &mut self,
        node: &Node,
        what: &str,
        hint: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let Value::Text(text) = &node.value else { return self.expected(node, what, hint) };
        parse(text).or_else(|| self.expected(node, what, hint))
    }

    pub fn integer(&mut self, node: &Node, range: RangeInclusive<i32>) -> Option<i32> {
        let what = format!("a whole number from {} to {}", range.start(), range.end());
        self.scalar(node, &what, "write one in that range, in digits alone", |text| {
            text.parse().ok().filter(|number| range.contains(number))
        })
    }

    pub fn positive(&mut self, node: &Node) -> Option<usize> {
        self.integer(node, 1..=i32::MAX).map(|number| number as usize)
    }

    /// False where the key is left out.
    pub fn flag(&mut self, node: Option<&Node>) -> bool {
        let parse = |text: &str| text.to_ascii_lowercase().parse().ok();
        node.and_then(|node| self.scalar(node, "true or false", "yes, no, on and off are text", parse))
            .unwrap_or(false)
    }
}
