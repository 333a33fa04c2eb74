//! The numbers beside a list's words.

use crate::dictionary::ranks::NO_COUNT;
use crate::error::quote;
use crate::text;

/// What only ever separates thousands.
const GROUPERS: [char; 7] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_'];

/// Reads a file's counts, and notices where they may have been misread.
#[derive(Default)]
pub(super) struct Counts {
    /// How many have been read.
    seen: usize,
    /// Whether they have been anything but 1, 2, 3 and so on.
    breaks_sequence: bool,
    has_whole: bool,
    /// The first text that stood for a count and was no number.
    unreadable: Option<String>,
    /// Whether one had a point or a comma that can only be decimal.
    has_fraction: bool,
    /// The first count of each of the forms `1.234`, `1,234` and `1 234`.
    ambiguous: [Option<String>; 3],
}

impl Counts {
    /// [`NO_COUNT`] for what is no number.
    pub fn read(&mut self, written: &str) -> f64 {
        let Some(count) = parse(written) else {
            if !text::trim(written).is_empty() {
                self.unreadable.get_or_insert_with(|| quote(written));
            }
            return NO_COUNT;
        };
        self.note(count);
        let written = text::trim(written);
        match written.split_once(['.', ',']) {
            _ if written.contains(' ') => _ = self.ambiguous[2].get_or_insert_with(|| written.to_owned()),
            None => self.has_whole = true,
            Some((whole, rest)) if is_leading_group(whole) && is_group(rest) => {
                self.ambiguous[usize::from(written.contains(','))].get_or_insert_with(|| written.to_owned());
            }
            Some(_) => self.has_fraction |= count.fract() != 0.0,
        }
        count
    }

    /// Notes a number that needed no reading.
    pub fn note(&mut self, count: f64) {
        self.seen += 1;
        self.breaks_sequence |= count != self.seen as f64;
    }

    /// For a list whose header says that its numbers are counts.
    pub fn rule_out_ranks(&mut self) {
        self.breaks_sequence = true;
    }

    /// Numbers that only run 1, 2, 3 are places in the list, and no counts.
    pub fn are_ranks(&self) -> bool {
        const LONG_SEQUENCE: usize = 10;
        self.seen >= LONG_SEQUENCE && !self.breaks_sequence
    }

    pub fn warning(&self) -> Option<String> {
        let remedy = "write the counts without separators if that is wrong";
        if let Some(text) = &self.unreadable {
            return Some(format!("the count {text} is not a number, so its word has no rank"));
        }
        match &self.ambiguous {
            [Some(count), ..] if self.has_whole && !self.has_fraction => {
                Some(format!("the point in the count {} was read as a decimal point; {remedy}", quote(count)))
            }
            [_, Some(count), _] if self.has_fraction => Some(format!(
                "the comma in the count {} was read as a separator of thousands; {remedy}",
                quote(count)
            )),
            [.., Some(count)] => Some(format!("{} was read as one count; {remedy}", quote(count))),
            _ => None,
        }
    }
}

pub(super) fn is_number(text: &str) -> bool {
    parse(text).is_some()
}

/// Reads `1234`, `1,234`, `1 234`, `1.234.567,8`, `2,5`, `3e-5` and `12%`.
pub(super) fn parse(written: &str) -> Option<f64> {
    let written = text::trim(text::trim(written).trim_end_matches('%'));
    if !written.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if let Ok(number) = written.parse() {
        return Some(number);
    }
    let is_grouped = |whole: &str, by: &[char]| {
        let mut groups = whole.split(by);
        groups.next().is_some_and(is_leading_group) && groups.all(is_group)
    };
    let ungrouped = |decimal: char, by: &[char]| {
        let (whole, fraction) = written.split_once(decimal).unwrap_or((written, "0"));
        is_grouped(whole, by).then(|| format!("{}.{fraction}", whole.replace(by, "")))?.parse().ok()
    };
    let forms = [('.', &[','][..]), (',', &['.']), ('.', &GROUPERS), (',', &GROUPERS)];
    forms
        .into_iter()
        .find_map(|(decimal, by)| ungrouped(decimal, by))
        .or_else(|| written.replace(',', ".").parse().ok())
}

fn is_leading_group(digits: &str) -> bool {
    (1..=3).contains(&digits.len())
        && !digits.starts_with('0')
        && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_group(digits: &str) -> bool {
    digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        let cases = [
            ("1234", 1234.0),
            ("1,234", 1234.0),
            ("1 234\u{a0}567", 1_234_567.0),
            ("1'234.5", 1234.5),
            ("1.234.567", 1_234_567.0),
            ("1.234,5", 1234.5),
            ("1,234.5", 1234.5),
            ("2,5", 2.5),
            ("0,125", 0.125),
            ("1.5e-3", 0.0015),
            ("-7", -7.0),
            ("12 %", 12.0),
        ];
        cases.into_iter().for_each(|(written, count)| assert_eq!(parse(written), Some(count), "{written}"));
        assert_eq!(["", "inf", "nan", "1 2", "3rd", "1,2,3"].map(parse), [None; 6]);
    }
}
