//! Takes typed values out of a tree, and gathers the faults that it meets.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::{At, Node, Value};
use crate::Result;
use crate::error::{by_likeness, is_like, quote};

const SPACE_AFTER_COLON: &str = "put a space after the colon";
/// The key whose value, a map or a list of maps, gives the entries that a map leaves out.
const MERGE_KEY: &str = "<<";

/// A map's key as text, the key's node and the value's.
type Entry<'n, 't> = (&'n str, &'n Node<'t>, &'n Node<'t>);

/// A fault or a warning whose line is not known yet.
pub(super) struct Unplaced {
    pub at: At,
    /// For something that is written twice, the first time.
    pub first_at: Option<At>,
    pub message: String,
    pub hint: String,
}

impl Unplaced {
    fn new(at: At, message: impl ToString, hint: impl ToString) -> Self {
        Self { at, first_at: None, message: message.to_string(), hint: hint.to_string() }
    }
}

/// Takes values out of nodes. Each method notes a fault and carries on.
#[derive(Default)]
pub(crate) struct Reader {
    pub(super) faults: Vec<Unplaced>,
    pub(super) warnings: Vec<Unplaced>,
    /// One missing space puts a URL or a header's value where a message would repeat it.
    pub expects_secrets: bool,
}

impl Reader {
    /// More than this are nearly always one mistake, repeated, and each takes a reading to place.
    const MAX_FAULTS: usize = 20;

    fn quote(&self, text: &str) -> String {
        match text.find([':', '/', '?', '=']).filter(|_| self.expects_secrets) {
            Some(end) => quote(&format!("{}…", &text[..=end])),
            None => quote(text),
        }
    }

    pub fn fault<T>(&mut self, at: At, message: impl ToString, hint: impl ToString) -> Option<T> {
        if !self.is_full() {
            self.faults.push(Unplaced::new(at, message, hint));
        }
        None
    }

    pub fn reject(&mut self, at: At, message: impl ToString, hint: impl ToString) {
        self.fault::<()>(at, message, hint);
    }

    /// Rejects a second mention, with a hint that gives the line of the first.
    pub fn reject_repeat(&mut self, at: At, first_at: At, message: impl ToString, hint: &str) {
        if !self.is_full() {
            self.faults.push(Unplaced { first_at: Some(first_at), ..Unplaced::new(at, message, hint) });
        }
    }

    pub fn warn(&mut self, at: At, message: impl ToString, hint: impl ToString) {
        if self.warnings.len() < Self::MAX_FAULTS {
            self.warnings.push(Unplaced::new(at, message, hint));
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

    /// The keys and values of a map, each key once. Merged entries come after the map's own.
    pub fn entries<'n, 't>(&mut self, node: &'n Node<'t>) -> Vec<Entry<'n, 't>> {
        let items = match &node.value {
            Value::Map(items) => &items[..],
            Value::Empty => &[],
            _ => self.expected(node, "a map", "write each entry as key: value").unwrap_or_default(),
        };
        let (mut entries, mut merged) = (Vec::new(), &[][..]);
        let mut seen = foldhash::HashMap::default();
        for [key, value] in items.as_chunks().0 {
            let Some(name) = self.text(key) else { continue };
            if let Some(first_at) = seen.insert(name, key.at) {
                self.reject_repeat(
                    key.at,
                    first_at,
                    format!("duplicate key {}", self.quote(name)),
                    "keep one",
                );
            } else if name != MERGE_KEY {
                entries.push((name, key, value));
            } else if let Value::List(maps) = &value.value {
                merged = maps;
            } else {
                merged = std::slice::from_ref(value);
            }
        }
        for map in merged {
            let lacking =
                self.entries(map).into_iter().filter(|(name, key, _)| seen.insert(*name, key.at).is_none());
            entries.extend(lacking);
        }
        entries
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
                    let advice = match by_likeness(name, keys)[0] {
                        _ if name.contains(':') => format!("{SPACE_AFTER_COLON}."),
                        nearest if is_like(name, nearest) => format!("did you mean {nearest}?"),
                        _ => "check its spelling and its indentation.".to_owned(),
                    };
                    let hint = format!("{advice} The keys here are {}", keys.join(", "));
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

    /// A text of several lines, as a `|` block gives, becomes the list of its lines.
    pub fn split_block<'n>(node: &'n Node<'n>) -> Cow<'n, Node<'n>> {
        let Value::Text(text) = &node.value else { return Cow::Borrowed(node) };
        if !text.contains('\n') {
            return Cow::Borrowed(node);
        }
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let lines = lines.map(|(block_line, line)| Node {
            at: At { block_line, ..node.at },
            value: Value::Text(line.into()),
        });
        Cow::Owned(Node { at: node.at, value: Value::List(lines.collect()) })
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
        let hint = match &node.value {
            Value::Text(text) if text.contains(':') => SPACE_AFTER_COLON,
            _ => "write one in that range, in digits alone",
        };
        self.scalar(node, &what, hint, |text| text.parse().ok().filter(|number| range.contains(number)))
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
