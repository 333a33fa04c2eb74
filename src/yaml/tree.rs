//! YAML text as a tree whose nodes know where they are. The only user of the YAML parser.
//!
//! Serde would stop at the first fault, cannot place one that we find later (an edge to nowhere),
//! and reads `no` as a boolean. Here every scalar is text until its key says otherwise.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::HashMap;
use granit_parser::{Event, Marker, Parser, ScalarStyle};

use super::{At, Fault};
use crate::error::printable;

const MAX_DEPTH: usize = 16;
/// How much aliases may add to a file, counted in values and in bytes of text.
const MAX_ALIASED: usize = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    pub at: At,
    pub value: Value<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Text(Cow<'a, str>),
    List(Rc<[Node<'a>]>),
    /// Keys and values in turn.
    Map(Rc<[Node<'a>]>),
    /// Nothing was written.
    Empty,
}

/// A list or map whose end has not been read.
struct Open<'a> {
    at: At,
    anchor: usize,
    items: Vec<Node<'a>>,
    size: usize,
}

pub(super) fn parse(text: &str) -> Result<Node<'_>, Fault> {
    let mut open: Vec<Open> = Vec::new();
    let mut anchors: HashMap<usize, (Node, usize)> = HashMap::default();
    let mut aliased = 0;
    let mut root = None;
    // The scanner reads ahead in flow style, so it needs its own bound on nesting.
    let options = granit_parser::options! { flow_nesting_limit: MAX_DEPTH + 1 };

    for event in Parser::new_from_str_with_options(text, options) {
        let (event, span) = event.map_err(|error| match error.kind() {
            granit_parser::ErrorKind::RecursionLimitExceeded => too_deep(place(error.marker())),
            _ => Fault::new(
                place(error.marker()),
                format!("this is not YAML: {}", printable(&error.info())),
                "check the indentation and brackets, and quote text that holds # : ? - | or [",
            ),
        })?;
        let at = place(&span.start);
        let (node, anchor, size) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let size = 1 + value.len();
                let is_empty =
                    matches!(style, ScalarStyle::Plain { .. }) && matches!(&*value, "" | "~" | "null");
                (
                    Node { at, value: if is_empty { Value::Empty } else { Value::Text(value) } },
                    anchor_id,
                    size,
                )
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if open.len() == MAX_DEPTH {
                    return Err(too_deep(at));
                }
                open.push(Open { at, anchor: anchor_id, items: Vec::new(), size: 1 });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { at, anchor, items, size }) = open.pop() else { continue };
                let value = if matches!(event, Event::MappingEnd { .. }) {
                    Value::Map(items.into())
                } else {
                    Value::List(items.into())
                };
                (Node { at, value }, anchor, size)
            }
            Event::Alias { anchor_id, .. } => {
                let (node, size) = anchors.get(&anchor_id).ok_or_else(|| {
                    Fault::new(at, "this alias is inside its own anchor", "write the value out")
                })?;
                aliased += size;
                if aliased > MAX_ALIASED {
                    return Err(Fault::new(
                        at,
                        format!("aliases expand past the limit of {MAX_ALIASED} values and letters"),
                        "write the values out",
                    ));
                }
                (node.clone(), 0, *size)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, (node.clone(), size));
        }
        match open.last_mut() {
            Some(parent) => {
                parent.size += size;
                parent.items.push(node);
            }
            None if matches!(node.value, Value::Empty) => {}
            None if root.is_some() => {
                return Err(Fault::new(
                    node.at,
                    "a second YAML document starts here",
                    "give it a file of its own",
                ));
            }
            None => root = Some(node),
        }
    }
    Ok(root.unwrap_or(Node { at: At::START, value: Value::Empty }))
}

fn too_deep(at: At) -> Fault {
    Fault::new(
        at,
        format!("this is nested past the limit of {MAX_DEPTH} levels"),
        "look for brackets that are never closed",
    )
}

fn place(marker: &Marker) -> At {
    At { line: marker.line() as u32, column: marker.col() as u32 + 1 }
}
