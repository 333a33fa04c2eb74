//! Notices a text that holds several boards, which would otherwise be read as the rows of one.

use std::ops::RangeInclusive;

use super::tokens::{Size, groups, is_blank, size_header};
use crate::{Error, Result, text};

/// The sides of the squares that people list one to a line. A longer run is likelier to be a row.
const LISTED_SIDES: RangeInclusive<usize> = 3..=6;

/// `size_of` reads one line as a board by itself.
pub(super) fn refuse(typed: &str, size_of: impl Fn(&str) -> Option<Size>) -> Result<()> {
    if !typed.contains(text::is_line_end) {
        return Ok(());
    }
    let typed = typed.replace("\r\n", "\n");
    let lines = typed.split(text::is_line_end);
    let filled = lines.clone().filter(|line| !is_blank(line));
    let count = filled.clone().count();
    // Rows that make a square are one board, whatever stray lines are among them.
    let is_square =
        || filled.clone().next().and_then(|row| size_of(&format!("{row}/{row}"))) == Some((2, count));
    let (boards, sign) = match filled.clone().filter(|line| size_header(line).is_some()).count() {
        0 if filled.clone().all(|line| is_board(line, count, &size_of)) => (count, "one on each line"),
        0 if is_square() => return Ok(()),
        0 => (blocks(lines), "with blank lines between them"),
        headers => (headers, "each under its own size"),
    };
    if boards < 2 {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "this looks like {boards} boards, {sign}, and one is wanted; `tilewalk solve --each` and SolveBoards take \
         several. If it is one board, start it with one line of its rows and columns, such as \"7 9\""
    )))
}

/// Whether one of so many lines is likelier to be a whole board than a row.
fn is_board(line: &str, lines: usize, size_of: impl Fn(&str) -> Option<Size>) -> bool {
    // A long board may be wrapped after any of its slashes.
    let Some((rows, columns)) = size_of(line).filter(|_| !text::trim(line).ends_with('/')) else {
        return false;
    };
    let has_rows = rows != columns || (rows > 1 && groups(line).count() == rows);
    if line.contains('/') || has_rows {
        return line.contains('/') || columns >= *LISTED_SIDES.start();
    }
    LISTED_SIDES.contains(&rows) && rows * columns != lines
}

/// How many runs of lines there are between blank ones. Zero if one is a single line, as in a board
/// that is double spaced.
fn blocks<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let are_blank = Vec::from_iter(lines.map(is_blank));
    let blocks = are_blank.split(|&is_blank| is_blank).filter(|block| !block.is_empty());
    if blocks.clone().all(|block| block.len() > 1) { blocks.count() } else { 0 }
}
