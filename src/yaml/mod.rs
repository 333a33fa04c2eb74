//! Reads settings from YAML, and reports a file's faults together.

mod fault;
mod pieces;
mod reader;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use fault::Position;
pub use fault::{Fault, Report};
pub(crate) use reader::Reader;
use reader::Unplaced;
pub(crate) use tree::{At, Node, Value};

use crate::{Limits, Result, encoding};

/// The text of a YAML file. Its limit is lower than a word list's, because a tree is many times
/// the size of its text.
#[allow(dead_code, reason = "the core is given texts, and only its hosts have files")]
pub(crate) fn read_text(reader: impl std::io::Read, size_hint: u64, limits: &Limits) -> Result<String> {
    let text =
        encoding::read_text(reader, size_hint, &Limits { file_bytes: limits.file_bytes / 4, ..*limits })?;
    check_size(&text, limits).map(|()| text)
}

/// Refuses a text that would take too much memory to parse.
fn check_size(text: &str, limits: &Limits) -> Result<()> {
    /// What an event takes in the parser, and what it leaves in the tree and in the board.
    const EVENT_BYTES: (usize, usize) = (128, 48);
    let events: Vec<usize> = pieces::split(text).into_iter().map(pieces::count_events).collect();
    let at_once = events.iter().copied().max().unwrap_or(0);
    limits
        .check_memory(2 * text.len() + EVENT_BYTES.0 * at_once + EVENT_BYTES.1 * events.iter().sum::<usize>())
}

/// Parses `text` and hands its root to `interpret`, which returns `None` only after a fault.
pub(crate) fn read<T>(text: &str, interpret: impl FnOnce(&mut Reader, &Node) -> Option<T>) -> Report<T> {
    let text = text.trim_start_matches('\u{feff}');
    let mut reader = Reader::default();
    let value = match tree::parse(text).as_deref() {
        Ok([]) => interpret(&mut reader, &Node { at: At::START, value: Value::Empty }),
        Ok([root]) => interpret(&mut reader, root),
        Ok([_, second, ..]) => {
            reader.fault(second.at, "a second YAML document starts here", "give it a file of its own")
        }
        Err(fault) => return Report { value: None, faults: vec![fault.clone()], warnings: Vec::new() },
    };
    // Placing a fault may take a reading of the whole text, so a huge one gets only its first few.
    let most = most_placed(text) / 4;
    reader.faults.truncate(most);
    reader.warnings.truncate(most);
    let unplaced = reader.faults.iter().chain(&reader.warnings);
    let nodes: Vec<At> = unplaced.flat_map(|fault| [fault.at, fault.first_at.unwrap_or(fault.at)]).collect();
    let positions = locate(text, &nodes);
    let mut positions = positions.as_chunks().0.iter();
    let [faults, warnings] = [reader.faults, reader.warnings].map(|unplaced| {
        let mut faults: Vec<Fault> = unplaced.into_iter().zip(&mut positions).map(placed).collect();
        faults.sort_by_key(|fault| (fault.line, fault.column));
        faults
    });
    Report { value: value.filter(|_| faults.is_empty()), faults, warnings }
}

fn placed((fault, [position, first]): (Unplaced, &[Position; 2])) -> Fault {
    match fault.first_at {
        Some(_) => {
            position.fault(fault.message, format!("it is also on line {}; {}", first.line, fault.hint))
        }
        None => position.fault(fault.message, fault.hint),
    }
}

/// How many nodes of `text` can be placed in about a second.
fn most_placed(text: &str) -> usize {
    const READ_BYTES: usize = 32 << 20;
    let longest_piece = pieces::split(text).into_iter().map(str::len).max().unwrap_or(0);
    (READ_BYTES / (1 + longest_piece)).max(8)
}

/// Where each of these nodes of `text` starts. Those past [`most_placed`] get the start of the file.
pub(crate) fn locate(text: &str, nodes: &[At]) -> Vec<Position> {
    let starts = tree::locate(text, nodes.iter().take(most_placed(text)).map(|at| at.node).collect());
    let mut lines = Vec::new();
    if nodes.iter().any(|at| at.block_line > 0) {
        lines.extend(encoding::numbered_lines(text).map(|(_, line)| line));
    }
    let position = |at: &At| {
        let start = starts.get(&at.node).copied().unwrap_or(Position::START);
        // A quoted text may hold line breaks too, and they say nothing of the file's lines.
        let is_block =
            lines.get(start.line - 1).and_then(|line| line.chars().nth(start.column - 1)) == Some('|');
        let line = start.line + at.block_line as usize;
        match lines.get(line - 1).filter(|_| is_block && at.block_line > 0) {
            Some(content) => {
                Position { line, column: 1 + content.len() - content.trim_start_matches(' ').len() }
            }
            None => start,
        }
    };
    nodes.iter().map(position).collect()
}
