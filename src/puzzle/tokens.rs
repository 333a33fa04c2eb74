//! The lines of a typed board, and the groups of characters on them.

use crate::text;

/// Rows and columns.
pub(super) type Size = (usize, usize);

/// The rows that have anything in them.
pub(super) fn lines(typed: &str) -> impl Iterator<Item = &str> + Clone {
    typed.split(|c| c == '/' || text::is_line_end(c)).filter(|line| !is_blank(line))
}

/// Quotation marks count as separators, because spreadsheets put them around cells.
pub(super) fn groups(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| matches!(c, ',' | ';' | '"') || text::is_space(c)).filter(|group| !group.is_empty())
}

pub(super) fn is_blank(line: &str) -> bool {
    groups(line).next().is_none()
}

pub(super) fn has_several_groups(line: &str) -> bool {
    groups(line).nth(1).is_some()
}

/// Reads a line such as `4 4` or `4x4`.
pub(super) fn size_header(line: &str) -> Option<Size> {
    let mut numbers = groups(line).flat_map(|group| group.split('x')).filter(|number| !number.is_empty());
    let size = (numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?);
    numbers.next().is_none().then_some(size)
}

/// What is inside a group such as `[th]`.
pub(super) fn bracketed(group: &str) -> Option<&str> {
    group.strip_prefix('[')?.strip_suffix(']').filter(|inner| !inner.contains(']'))
}

/// Whether the group uses notation that has no meaning in a run.
pub(super) fn is_marked(group: &str) -> bool {
    group.contains(['|', '-', ':']) && !group.contains('[')
}
