//! Boards as they are pasted from programs and pages, turned into rows that can be typed.

use std::borrow::Cow;

use super::tokens::{groups, has_several_groups, lines, size_header};
use crate::error::{ensure, quote};
use crate::{Error, Result, text};

const BARS: [char; 2] = ['|', '│'];
const HOLE_ADVICE: &str = "type . for a hole, and put a first or last tile in brackets, as in [re-]";

/// The rows of `[["l", "n"], ["e", "p"]]` or `["ln", "ep"]`, in either kind of quotes. Each string
/// stays in quotes, so that a space in it can be told from a separator.
pub(super) fn from_json(typed: &str) -> Option<String> {
    let typed = text::trim(typed);
    let inside = typed.strip_prefix('[')?.trim_start_matches(|c| c == '[' || text::is_space(c));
    // Python and JavaScript allow a comma after the last row.
    let typed = &format!("{}]", text::trim(typed.strip_suffix(']')?).trim_end_matches(','));
    let json = match inside.chars().next()? {
        '"' => Cow::from(typed),
        '\'' => typed.replace('\'', "\"").into(),
        _ => return None,
    };
    // An empty cell and one such as `a/e` become tiles in brackets, which are refused.
    let cell = |cell: &String| match cell.is_empty() || cell.contains('/') {
        true => format!("[{cell}]"),
        false => format!("\"{cell}\""),
    };
    if let Ok(rows) = serde_json::from_str::<Vec<Vec<String>>>(&json) {
        return Some(rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join(" ") + "\n").collect());
    }
    let texts: Vec<String> = serde_json::from_str(&json).ok()?;
    if let [whole] = &texts[..] {
        return Some(whole.clone());
    }
    let are_rows = texts.iter().any(|text| has_several_groups(text));
    Some(Vec::from_iter(texts.iter().map(cell)).join(if are_rows { "\n" } else { " " }))
}

/// The rows of `L|N` over `E|P`, or of a Markdown or boxed table.
pub(super) fn from_bars(typed: &str) -> Option<String> {
    if !typed.contains(BARS) {
        return None;
    }
    let is_rule =
        |line: &&str| line.chars().all(|c| "|-+=: ".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c));
    let mut rows = lines(typed).filter(|line| !is_rule(line)).peekable();
    let header = rows.next_if(|line| size_header(line).is_some_and(|(_, columns)| columns > 1));
    // A bar inside a row of several tiles, as in `t a|e`, joins the choices of one.
    let separates = |line: &str| {
        let mut barred = groups(line)
            .filter(|group| outside_brackets(group).any(|(c, is_outside)| is_outside && BARS.contains(&c)));
        match groups(line).nth(1) {
            None => barred.next().is_some(),
            Some(_) => barred.any(|group| group.starts_with(BARS) || group.ends_with(BARS)),
        }
    };
    let is_one_tile = rows.clone().nth(1).is_none() && typed.matches(BARS).count() < 3;
    if is_one_tile || !rows.clone().all(separates) {
        return None;
    }
    let mut separated = header.map_or_else(String::new, |header| format!("{header}\n"));
    for row in rows {
        let cells = outside_brackets(row)
            .map(|(c, is_outside)| if is_outside && BARS.contains(&c) { ',' } else { c });
        separated.extend(cells.chain(['\n']));
    }
    Some(separated)
}

fn outside_brackets(text: &str) -> impl Iterator<Item = (char, bool)> {
    text.chars().scan(true, |is_outside, c| {
        *is_outside = c == ']' || (*is_outside && c != '[');
        Some((c, *is_outside))
    })
}

/// `ant-` over `-ero` is far likelier to be rows with holes than a first tile over a last one.
pub(super) fn refuse_dashed_rows(typed: &str) -> Result<()> {
    let Some(first) = lines(typed).next().filter(|first| typed.contains('-') && size_header(first).is_none())
    else {
        return Ok(());
    };
    let rows = || lines(typed).flat_map(groups);
    let is_dashed = |row: &&str| row.contains('-') && !row.contains(['[', ':']);
    let width = groups(first).next().map_or(0, |row| row.chars().count());
    let look_like_rows = match lines(typed).nth(1) {
        Some(_) => width > 1 && lines(typed).all(|line| !has_several_groups(line)),
        None => width > 2 && rows().nth(1).is_some() && rows().all(|row| is_dashed(&row)),
    };
    if let Some(row) = rows().find(is_dashed) {
        ensure!(
            !look_like_rows || rows().any(|row| row.chars().count() != width),
            "{} may be a row with a hole, or one tile",
            quote(row)
        );
    }
    Ok(())
}

/// Says how to type a hole or a choice, where text that could not be read may have meant one.
pub(super) fn with_advice(error: Error, typed: &str) -> Error {
    let mut bracketed = typed.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    match bracketed.find(|tile| tile.contains('/')) {
        Some(tile) => Error::invalid(format!(
            "{} is not a tile: / ends a row, and choices are joined with a bar, as in a|e",
            quote(tile)
        )),
        None if typed.contains('-') => Error::invalid(format!("{error}; {HOLE_ADVICE}")),
        None => error,
    }
}
