//! A `.txt` list: a word on each line, perhaps with a count or a definition.

use super::counts::is_number;
use super::headings::Heading;
use super::{Collector, is_content, table, unquoted};
use crate::dictionary::ranks::NO_COUNT;
use crate::encoding::numbered_lines;
use crate::error::quote;
use crate::{Error, Result, text};

/// How a file's lines are laid out. A line alone cannot tell: `100 words` may be a title, and
/// `BMW dealer` a phrase.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// `cat`, `cat 12` or `cat, dog`.
    WordFirst,
    /// `cat dog`, with no other line.
    OneLine,
    /// `9120 cat`.
    CountFirst,
    /// `CAT a small pet`.
    Definitions,
}

impl Layout {
    fn of(content: &str, words: &Collector) -> Self {
        const SAMPLED_LINES: usize = 1000;
        let sample: Vec<&str> = content_lines(content).map(|(_, line)| line).take(SAMPLED_LINES).collect();
        let count = |holds: &dyn Fn(&str) -> bool| sample.iter().filter(|line| holds(line)).count();
        let counted =
            count(&|line| after_count(line).is_some_and(|(_, rest)| words.is_word(split_field(rest).0)));
        let defined = count(&|line| defined_word(line, words).is_some());
        let bare = count(&|line| words.is_word(line) && !line.contains(char::is_lowercase));
        match sample[..] {
            [only] if counted == 1 && only.split(text::is_space).count() <= 2 => Self::CountFirst,
            [only] if defined == 1 && only.ends_with(']') => Self::Definitions,
            [_] => Self::OneLine,
            _ if 2 * counted > sample.len() => Self::CountFirst,
            _ if 2 * defined > sample.len() => Self::Definitions,
            // Many words may lack a definition, but one line with capitals is likelier a title.
            _ if defined + bare == sample.len() && (defined > 1 || sample.len() == 2) => Self::Definitions,
            _ => Self::WordFirst,
        }
    }
}

/// The lines that are more than a comment, without their comments.
fn content_lines(content: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(content).filter(|(_, line)| is_content(line)).map(|(number, line)| {
        let line = text::trim(line);
        let comment = line.contains('#').then(|| line.split_once(" #")).flatten();
        (number, comment.map_or(line, |(before, _)| text::trim(before)))
    })
}

pub(super) fn read(content: &str, words: &mut Collector) -> Result<()> {
    if starts_with_count(content) {
        refuse_hunspell_flags(content)?;
    }
    match header_separator(content) {
        Some(separator) => table::read(content, Some(separator), words),
        None => read_lines(content, 0, words),
    }
}

/// A `.dic` with no `.aff` is a plain list, unless it has flags.
pub(super) fn read_dic(content: &str, words: &mut Collector) -> Result<()> {
    refuse_hunspell_flags(content)?;
    read_lines(content, usize::from(starts_with_count(content)), words)
}

fn starts_with_count(content: &str) -> bool {
    content_lines(content).next().is_some_and(|(_, line)| line.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Reading such a list as it is would drop every word that has other forms.
fn refuse_hunspell_flags(content: &str) -> Result<()> {
    let has_flags = |line: &str| {
        line.split_once('/')
            .is_some_and(|(stem, flags)| text::is_word(stem) && flags.starts_with(|c| !text::is_space(c)))
    };
    match numbered_lines(content).find(|(_, line)| has_flags(line)) {
        Some((number, line)) => Err(Error::invalid(format!(
            "line {number}, {}, has Hunspell's flags, which need their affixes; \
             name this file NAME.dic, and put its NAME.aff beside it",
            quote(line)
        ))),
        None => Ok(()),
    }
}

/// The separator of a table's header, if one of the first lines is that. Headings are words too,
/// so the lines below must bear it out.
fn header_separator(content: &str) -> Option<u8> {
    let first: Vec<&str> =
        content_lines(content).map(|(_, line)| line).take(table::HEADER_ROWS + 2).collect();
    first.iter().enumerate().take(table::HEADER_ROWS).find_map(|(index, line)| {
        let separator = ['\t', ';', ',', '|', ' '].into_iter().find(|&separator| line.contains(separator))?;
        let (headings, below) =
            (Vec::from_iter(cells(line, separator).map(Heading::of)), &first[index + 1..]);
        let heads_numbers = |row: &&str| {
            let is_ranking = |(heading, cell): (&Option<Heading>, _)| {
                matches!(heading, Some(Heading::Count | Heading::Rank)) && is_number(cell)
            };
            headings.iter().zip(cells(row, separator)).any(is_ranking)
        };
        let is_all_headings = index == 0
            && separator != ' '
            && headings.iter().all(Option::is_some)
            && headings.contains(&Some(Heading::Other))
            && below.first().is_some_and(|row| cells(row, separator).count() == headings.len());
        let names_words = headings.iter().flatten().any(|heading| heading.names_words());
        let is_header = !cells(line, separator).any(is_number)
            && ((names_words && is_all_headings)
                || ((names_words || separator != ' ') && below.iter().take(2).any(heads_numbers)));
        is_header.then_some(separator as u8)
    })
}

fn cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let cells = line.split(move |c| c == separator || (separator == ' ' && c == '\t'));
    let cells = cells.filter(move |cell| separator != ' ' || !cell.is_empty());
    cells.map(|cell| unquoted(text::trim(cell))).take(table::MAX_COLUMNS)
}

/// Reads all but the first `ignored` lines that have content.
fn read_lines(content: &str, ignored: usize, words: &mut Collector) -> Result<()> {
    let layout = Layout::of(content, words);
    for (number, line) in content_lines(content).skip(ignored) {
        if words.take(number, line, NO_COUNT)? {
            continue;
        }
        match (layout, defined_word(line, words), after_count(line)) {
            (Layout::Definitions, Some(word), _) => words.entry(number, word)?,
            (Layout::WordFirst, Some(_), _) if !line.contains('\t') => words.skip(number, line),
            (Layout::CountFirst, _, Some((count, rest))) => read_counted(number, count, rest, words)?,
            _ => read_entries(number, line, layout, words)?,
        }
    }
    Ok(())
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';') || text::is_space(c)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// The text up to the first separator, without quotes, and the text from there on.
fn split_field(line: &str) -> (&str, &str) {
    let (field, rest) = line.split_at(line.find(is_separator).unwrap_or(line.len()));
    (unquoted(field), rest)
}

/// The number that a line starts with, and what follows it.
fn after_count(line: &str) -> Option<(&str, &str)> {
    let start = line.find(|c: char| text::is_letter(c) && !matches!(c, 'e' | 'E')).unwrap_or(line.len());
    let (numbers, _) = line[..start].rsplit_once(is_separator)?;
    // Of a position and a count, the count is the later.
    let count = numbers.trim_end_matches(is_separator).rsplit(['\t', ';']).next()?;
    let count = [Some(count), fields(count).last()].into_iter().flatten().find(|count| is_number(count))?;
    Some((count, line[numbers.len()..].trim_start_matches(is_separator)))
}

/// The count in what follows a word, which starts with the separator between them.
fn count_in(rest: &str) -> Option<&str> {
    let separator = rest.chars().find(|&c| matches!(c, '\t' | ';')).or(rest
        .trim_start()
        .chars()
        .next()
        .filter(|&c| c == ','));
    match separator {
        Some(separator) => {
            rest.split(separator).map(|cell| unquoted(text::trim(cell))).find(|cell| is_number(cell))
        }
        None => [rest].into_iter().chain(rest.split(text::is_space)).find(|cell| is_number(cell)),
    }
}

/// `9120 cat`, `1. cat` with no count, or `1 cat 9120` with a position and a count.
fn read_counted(number: usize, before: &str, rest: &str, words: &mut Collector) -> Result<()> {
    let (word, after) = split_field(rest);
    // A phrase is no word, as in any other layout.
    if after.starts_with(' ') && !fields(after).next().is_none_or(is_number) {
        words.skip(number, rest);
        return Ok(());
    }
    let count = count_in(after).or(Some(before).filter(|before| !before.ends_with('.')));
    let count = words.counts.read(count.unwrap_or_default());
    words.counted_entry(number, word, count)
}

/// The word of a line such as `CAT a small pet [n -S]`.
fn defined_word<'l>(line: &'l str, words: &Collector) -> Option<&'l str> {
    let (word, definition) = line.split_once(text::is_space)?;
    let word = word.trim_end_matches(':');
    let is_capitals = word.chars().nth(1).is_some()
        && word.contains(char::is_uppercase)
        && !word.contains(char::is_lowercase);
    let is_prose =
        !fields(definition).all(is_number) && definition.contains(|c: char| c.is_lowercase() || c == '[');
    (is_capitals && is_prose && words.is_word(word)).then_some(word)
}

/// A line of one or more words, each perhaps followed by numbers. A tab ends the words.
fn read_entries(number: usize, whole_line: &str, layout: Layout, words: &mut Collector) -> Result<()> {
    let one_line = layout == Layout::OneLine;
    let mut columns = whole_line.split('\t');
    let line = columns.next().unwrap_or_default();
    if one_line && columns.next().is_some_and(text::is_word) {
        let warning = "what follows a tab is ignored, even in a file of one line; put each word on a line";
        words.warnings.push(warning.to_owned());
    }
    let entries = line.split(|c| matches!(c, ',' | ';') || (one_line && text::is_space(c)));
    let mut entries = entries.map(bare_word).filter(|entry| !entry.is_empty());
    let first = entries.next();
    let mut entries = first.into_iter().chain(entries.filter(|entry| !is_number(entry)));
    let (good, all) = entries
        .clone()
        .fold((0, 0), |(good, all), entry| (good + usize::from(words.is_word(entry)), all + 1));
    if let (Some(word), 1, 1) = (first, good, all) {
        let rest = whole_line.split_once(word).map_or("", |(_, rest)| rest.trim_start_matches('"'));
        let count = words.counts.read(count_in(rest).unwrap_or_default());
        words.counted_entry(number, word, count)
    } else if one_line || good == all || 2 * good > all {
        entries.try_for_each(|entry| words.entry(number, entry))
    } else {
        // A title such as "Words, sorted by use" must not give the word "words".
        words.skip(number, line);
        Ok(())
    }
}

/// The entry without spaces, quotes, or the numbers that follow it.
fn bare_word(entry: &str) -> &str {
    let mut entry = text::trim(entry);
    while let Some((word, _)) = entry.rsplit_once(text::is_space).filter(|(_, last)| is_number(last)) {
        entry = text::trim(word);
    }
    unquoted(entry)
}
