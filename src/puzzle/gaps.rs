//! Blanks that stand for missing tiles. Taken as separators, they would shift the columns unnoticed.

use super::tokens::{groups, has_several_groups, is_blank, lines};
use crate::error::ensure;
use crate::{Error, Result, text};

/// Says whether a group can only be one tile, as `a`, `qu` and `[th]` can.
type IsOneTile<'a> = &'a dyn Fn(&str) -> bool;

fn quoted(typed: &str) -> impl Iterator<Item = &str> + Clone {
    typed.split('"').skip(1).step_by(2)
}

fn is_gap(c: char) -> bool {
    text::is_space(c) && c != '\t' && !text::is_line_end(c)
}

fn indent(row: &str) -> usize {
    row.chars().take_while(|&c| is_gap(c)).count()
}

fn are_equal(mut numbers: impl Iterator<Item = usize>) -> bool {
    let first = numbers.next();
    numbers.all(|number| Some(number) == first)
}

/// The text with `.` for each space in a quoted row or cell, as in `"sta "` over `" ean"`. `None` if
/// there are none, or they only set tiles apart, as in `"s t a"` over `"e a n"`.
pub(super) fn fill_quoted(typed: &str, is_one_tile: IsOneTile) -> Option<String> {
    let rows = quoted(typed);
    let is_spaced_out = || {
        rows.clone().all(|row| has_several_groups(row) && groups(row).all(is_one_tile))
            && are_equal(rows.clone().map(|row| groups(row).count()))
            && are_equal(rows.clone().map(indent))
    };
    let has_gaps = rows.clone().nth(1).is_some()
        && rows.clone().any(|row| row.contains(is_gap))
        && !rows.clone().any(|row| row.contains([',', ';', '/']))
        && !is_spaced_out();
    has_gaps.then(|| {
        let filled = typed.chars().scan(false, |is_quoted, c| {
            *is_quoted ^= c == '"';
            Some(if *is_quoted && is_gap(c) { '.' } else { c })
        });
        filled.collect()
    })
}

/// Whether the spaces in quotes could be separators instead, as in `"th e"` over `"r s"`.
pub(super) fn may_separate(typed: &str, is_one_tile: IsOneTile) -> bool {
    quoted(typed).all(|row| has_several_groups(row) || groups(row).next().is_some_and(is_one_tile))
}

/// Refuses rows without quotes whose blanks look like gaps.
pub(super) fn refuse_unquoted(typed: &str, is_one_tile: IsOneTile) -> Result<()> {
    let rows = lines(typed);
    let is_padded = are_equal(rows.clone().map(|row| row.chars().count()))
        && !are_equal(rows.clone().map(indent))
        && !rows.flat_map(groups).all(is_one_tile);
    ensure!(!is_padded, "some rows start with a space, which may be a gap; type . for a gap");
    Ok(())
}

/// Refuses a spreadsheet whose blank cells move about from row to row.
pub(super) fn refuse_blank_cells<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> Result<()> {
    let blanks = |line: &'a str| line.split([',', ';', '\t']).map(is_blank);
    let first: Vec<bool> = lines.next().into_iter().flat_map(blanks).collect();
    if !first.contains(&true) || lines.clone().any(|line| blanks(line).count() != first.len()) {
        return Ok(());
    }
    for (row, line) in (2..).zip(lines) {
        if let Some(gap) = blanks(line).zip(&first).position(|(is_blank, &was_blank)| is_blank && !was_blank)
        {
            let column = gap + 1;
            return Err(Error::invalid(format!(
                "row {row}, column {column} is empty; type . for a blocked cell"
            )));
        }
    }
    Ok(())
}
