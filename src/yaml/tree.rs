//! YAML text as a tree in which every scalar is the text that was written.
//!
//! Deserialising straight into structs would stop at the first fault, and could not place one that
//! is found later, such as an edge to no cell. So nodes are numbered in the order of the text, and
//! [`locate`] finds the lines of those that turn out to have faults.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, VariantAccess, Visitor};

use super::fault::{Fault, Position};
use super::pieces;
use crate::bits::Bits;
use crate::error::printable;

const MAX_DEPTH: usize = 16;
/// How much aliases may add to a file, counted in values and in bytes of text.
const MAX_ALIASED: usize = 1_000_000;

/// Which node of a file is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct At {
    /// Counted from one, in the order of the text.
    pub(super) node: u32,
    /// For one line of a `|` block, its number there. Otherwise zero.
    pub(super) block_line: u32,
}

impl At {
    /// The file as a whole.
    pub const START: Self = Self { node: 0, block_line: 0 };
}

#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    pub at: At,
    pub value: Value<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Text(Cow<'a, str>),
    List(Box<[Node<'a>]>),
    /// Keys and values in turn.
    Map(Box<[Node<'a>]>),
    /// Nothing was written.
    Empty,
}

/// The root of each document that is not empty.
pub(super) fn parse(text: &str) -> Result<Vec<Node<'_>>, Fault> {
    refuse_deep_brackets(text)?;
    // serde_yaml turns `1e3` into a number unless it is asked for a string, and one cannot ask that
    // of a node that may be a list. So a first reading finds the scalars that must be asked for.
    let mut builder = Builder::new(text);
    builder.documents(text)?;
    Builder { verbatim: builder.verbatim, keeps_tree: true, ..Builder::new(text) }.documents(text)
}

/// serde_yaml scans a whole document before it gives a value, and is slow inside many brackets. So
/// where brackets pile up, the text up to there is read alone. They may yet turn out to be quoted.
fn refuse_deep_brackets(text: &str) -> Result<(), Fault> {
    let mut open = 0_usize;
    let pile = text.bytes().position(|byte| {
        open = match byte {
            b'[' | b'{' => open + 1,
            b']' | b'}' => open.saturating_sub(1),
            _ => open,
        };
        open > 4 * MAX_DEPTH
    });
    let mut builder = Builder::new(text);
    // The parser holds back the brackets of a line until it ends, as they might start a key.
    match pile.map(|end| builder.documents(&format!("{}\n0", &text[..end])).map(drop)) {
        Some(Err(fault)) if builder.is_too_deep => Err(fault),
        _ => Ok(()),
    }
}

/// Where each of these nodes starts. serde_yaml tells a position only in an error, so the piece that
/// holds a node is read again, and made to fail there.
pub(super) fn locate(text: &str, mut nodes: BTreeSet<u32>) -> BTreeMap<u32, Position> {
    nodes.remove(&At::START.node);
    let (mut positions, mut counter, mut lines_before) = (BTreeMap::new(), Builder::new(text), 0);
    for piece in pieces::split(text) {
        let nodes_read = counter.nodes_read;
        if nodes.is_empty() || counter.piece(piece).is_err() {
            break;
        }
        let later = nodes.split_off(&(counter.nodes_read + 1));
        for node in std::mem::replace(&mut nodes, later) {
            let stopped =
                Builder { nodes_read, stop_at: Some(node), ..Builder::new(text) }.piece(piece).err();
            positions.extend(stopped.map(|error| (node, position(&error).below(lines_before))));
        }
        lines_before += piece.matches('\n').count();
    }
    positions
}

fn position(error: &serde_yaml::Error) -> Position {
    error.location().map_or(Position::START, |at| Position { line: at.line(), column: at.column() })
}

/// One reading of a text.
#[derive(Default)]
struct Builder {
    /// The nodes to ask for as strings. Reading adds those that came as anything else.
    verbatim: Bits,
    /// The node at which the reading is to fail.
    stop_at: Option<u32>,
    keeps_tree: bool,
    /// The lines before the piece that is being read.
    lines_before: usize,
    nodes_read: u32,
    depth: usize,
    /// The values and bytes of text that may still be read.
    size_left: usize,
    is_too_deep: bool,
}

impl Builder {
    fn new(text: &str) -> Self {
        // With no aliases, a byte of text gives at most two values.
        Self { size_left: 2 * text.len() + MAX_ALIASED, ..Self::default() }
    }

    fn documents<'t>(&mut self, text: &'t str) -> Result<Vec<Node<'t>>, Fault> {
        let (mut roots, mut items, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (number, piece) in pieces::split(text).into_iter().enumerate() {
            let mut found = self.piece(piece).map_err(|error| self.fault(&error, piece))?.into_iter();
            self.lines_before += piece.matches('\n').count();
            if !self.keeps_tree {
                continue;
            }
            // After the first piece, a root goes on with the long list, or with the map that holds it.
            match (number > 0).then(|| found.next()).flatten() {
                Some(Node { value: Value::List(more), .. }) => items.extend(more),
                Some(Node { value: Value::Map(more), .. }) => entries.extend(more),
                other => roots.extend(other),
            }
            roots.extend(found);
        }
        if let Some(Node { value: Value::Map(map), .. }) = roots.first_mut().filter(|_| !items.is_empty()) {
            if let Some(Node { value: Value::List(list), .. }) = map.last_mut() {
                items.splice(..0, std::mem::take(list));
                *list = items.into();
            }
            *map = std::mem::take(map).into_iter().chain(entries).collect();
        }
        Ok(roots)
    }

    fn piece<'t>(&mut self, text: &'t str) -> serde_yaml::Result<Vec<Node<'t>>> {
        let roots = serde_yaml::Deserializer::from_str(text).map(|document| self.deserialize(document));
        roots.filter(|root| !matches!(root, Ok(Node { value: Value::Empty, .. }))).collect()
    }

    fn fault(&self, error: &serde_yaml::Error, text: &str) -> Fault {
        let at = position(error);
        let message =
            error.to_string().replacen(&format!(" at line {} column {}", at.line, at.column), "", 1);
        // What the parser was reading is named by a line of this piece, which is not that of the file.
        let message = message.split(", while ").next().filter(|_| self.lines_before > 0).unwrap_or(&message);
        let at = at.below(self.lines_before);
        if self.is_too_deep {
            let message = format!("this is nested past the limit of {MAX_DEPTH} levels");
            at.fault(message, "look for brackets that are never closed")
        } else if self.size_left == 0 || message.starts_with("repetition limit") {
            let message = format!("aliases expand past the limit of {MAX_ALIASED} values and letters");
            at.fault(message, "write the values out")
        } else if message.starts_with("control characters") {
            // The parser gives these no line.
            let offset = text.find(|c: char| c.is_control() && !"\t\n\r\u{85}".contains(c)).unwrap_or(0);
            Position::of_offset(text, offset)
                .below(self.lines_before)
                .fault("this is not YAML: it has a control character", "remove it")
        } else if let Some(colon) = text.find(":\u{a0}").map(|offset| Position::of_offset(text, offset))
            && (at.line.saturating_sub(1)..=at.line).contains(&colon.below(self.lines_before).line)
        {
            // It cannot be seen, and the parser blames the next key.
            let message = "this is not YAML: a no-break space follows this colon";
            colon.below(self.lines_before).fault(message, "type a plain space in its place")
        } else {
            at.fault(
                format!("this is not YAML: {}", printable(message)),
                "indent with spaces, check the brackets, and quote text that holds # : ? - | or [",
            )
        }
    }

    fn spend<E: de::Error>(&mut self, size: usize) -> Result<(), E> {
        self.size_left = self.size_left.saturating_sub(size);
        if self.size_left == 0 { Err(E::custom("too large")) } else { Ok(()) }
    }

    fn text<'t, E: de::Error>(&mut self, text: Cow<'t, str>) -> Result<Value<'t>, E> {
        self.spend(1 + text.len())?;
        let is_null = self.verbatim.contains(self.nodes_read as usize) && matches!(&*text, "" | "~" | "null");
        Ok(if is_null { Value::Empty } else { Value::Text(text) })
    }

    /// Notes a scalar that came as a number, a boolean or a null.
    fn converted<E: de::Error>(&mut self) -> Result<Value<'static>, E> {
        self.verbatim.make_room(self.nodes_read as usize + 1);
        self.verbatim.insert(self.nodes_read as usize);
        self.spend(1).map(|()| Value::Empty)
    }

    /// Collects a list's or a map's nodes, for as long as `read_next` finds more.
    fn nested<'t, E: de::Error>(
        &mut self,
        mut read_next: impl FnMut(&mut Self, &mut Vec<Node<'t>>) -> Result<bool, E>,
    ) -> Result<Box<[Node<'t>]>, E> {
        self.spend(1)?;
        if self.depth == MAX_DEPTH {
            self.is_too_deep = true;
            return Err(E::custom("too deep"));
        }
        let mut nodes = Vec::new();
        self.depth += 1;
        while read_next(self, &mut nodes)? {}
        self.depth -= 1;
        Ok(nodes.into())
    }
}

impl<'t> DeserializeSeed<'t> for &mut Builder {
    type Value = Node<'t>;

    fn deserialize<D: Deserializer<'t>>(self, source: D) -> Result<Node<'t>, D::Error> {
        self.nodes_read += 1;
        let at = At { node: self.nodes_read, block_line: 0 };
        let value = if self.stop_at == Some(at.node) {
            source.deserialize_any(Refusal)
        } else if self.verbatim.contains(at.node as usize) {
            source.deserialize_str(self)
        } else {
            source.deserialize_any(self)
        }?;
        Ok(Node { at, value })
    }
}

/// Fails on any value.
struct Refusal;

impl<'t> Visitor<'t> for Refusal {
    type Value = Value<'t>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nothing")
    }
}

macro_rules! visit_converted {
    ($($method:ident($($type:ty)?)),*) => {$(
        fn $method<E: de::Error>(self $(, _: $type)?) -> Result<Value<'t>, E> {
            self.converted()
        }
    )*};
}

impl<'t> Visitor<'t> for &mut Builder {
    type Value = Value<'t>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a list or a map")
    }

    visit_converted! {
        visit_unit(), visit_bool(bool), visit_f64(f64),
        visit_i64(i64), visit_i128(i128), visit_u64(u64), visit_u128(u128)
    }

    /// A file with nothing in it.
    fn visit_none<E: de::Error>(self) -> Result<Value<'t>, E> {
        Ok(Value::Empty)
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'t str) -> Result<Value<'t>, E> {
        self.text(text.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value<'t>, E> {
        self.text(text.to_owned().into())
    }

    fn visit_seq<A: de::SeqAccess<'t>>(self, mut list: A) -> Result<Value<'t>, A::Error> {
        let items = self.nested(|builder, items| {
            Ok(list.next_element_seed(builder)?.map(|item| items.push(item)).is_some())
        });
        items.map(Value::List)
    }

    fn visit_map<A: de::MapAccess<'t>>(self, mut map: A) -> Result<Value<'t>, A::Error> {
        let entries = self.nested(|builder, entries| {
            let Some(key) = map.next_key_seed(&mut *builder)? else { return Ok(false) };
            entries.extend([key, map.next_value_seed(builder)?]);
            Ok(true)
        });
        entries.map(Value::Map)
    }

    /// A value with a `!tag`, which means nothing here.
    fn visit_enum<A: de::EnumAccess<'t>>(self, tagged: A) -> Result<Value<'t>, A::Error> {
        let (IgnoredAny, content) = tagged.variant()?;
        // The content is the same node as the tag.
        self.nodes_read -= 1;
        Ok(content.newtype_variant_seed(self)?.value)
    }
}
