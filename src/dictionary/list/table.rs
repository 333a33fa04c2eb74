//! A list in columns: a `.csv`, a `.tsv`, or a `.txt` with a header.

use std::io::{Read, Take};
use std::ops::Range;

use csv::StringRecord;
use foldhash::HashSet;

use super::counts::{self, is_number};
use super::headings::Heading;
use super::totals::Tally;
use super::{Collector, is_content, unquoted};
use crate::dictionary::ranks::NO_COUNT;
use crate::encoding::numbered_lines;
use crate::error::{ensure, quote};
use crate::{Error, Result, text};

/// The header is among this many rows, below any titles.
pub(super) const HEADER_ROWS: usize = 10;
/// Later columns are not read.
pub(super) const MAX_COLUMNS: usize = 256;
const SAMPLED_ROWS: usize = 100;
/// A row takes up to eight times its length in memory.
const MAX_ROW_BYTES: u64 = 1 << 20;

/// Where a table has its words, and what tells how common they are.
struct Columns {
    word: usize,
    commonness: Commonness,
}

#[derive(Clone, Copy)]
enum Commonness {
    Count(usize),
    /// The commonest word has the lowest number.
    Rank(usize),
    /// With no header: the first number after the word, or else the last before it.
    NearestNumber,
    Unknown,
}

impl Columns {
    fn from_header(header: &StringRecord, rows: &[StringRecord], words: &Collector) -> Result<Self> {
        let headed = |wanted| header.iter().position(|cell| Heading::of(cell) == Some(wanted));
        let likely = likely_word_columns(rows, words);
        let among_likely = |wanted| {
            Vec::from_iter(
                likely.iter().copied().filter(|&column| Heading::of(cell(header, column)) == wanted),
            )
        };
        let (lemmas, unknown) = (among_likely(Some(Heading::Lemma)), among_likely(None));
        let word = match (headed(Heading::Word).as_slice(), &lemmas[..], &unknown[..], &likely[..]) {
            (&[word], ..) | (_, &[word], ..) | (_, [], &[word], _) | (.., &[word]) => word,
            _ => {
                let headings = Vec::from_iter(header.iter().take(20).map(quote)).join(", ");
                return Err(Error::invalid(format!(
                    "it is not clear which column has the words; the headings are {headings}, so rename one to `word`"
                )));
            }
        };
        let (count, rank) = (headed(Heading::Count).map(Commonness::Count), headed(Heading::Rank));
        Ok(Self { word, commonness: count.or(rank.map(Commonness::Rank)).unwrap_or(Commonness::Unknown) })
    }

    fn from_rows(rows: &[StringRecord], words: &Collector) -> Self {
        let word = likely_word_columns(rows, words).first().copied().unwrap_or(0);
        Self { word, commonness: Commonness::NearestNumber }
    }

    /// The cell that says how common the row's word is, or else the number nearest to the word.
    fn number<'r>(&self, row: &'r StringRecord) -> &'r str {
        if let Commonness::Count(column) | Commonness::Rank(column) = self.commonness {
            return cell(row, column);
        }
        let columns = (self.word + 1..row.len()).chain((0..self.word).rev());
        columns.map(|column| cell(row, column)).find(|cell| is_number(cell)).unwrap_or_default()
    }

    fn count(&self, number: &str, words: &mut Collector) -> f64 {
        match self.commonness {
            Commonness::Count(_) | Commonness::NearestNumber => words.counts.read(number),
            Commonness::Rank(_) => counts::parse(number).map_or(NO_COUNT, |rank| -rank),
            Commonness::Unknown => NO_COUNT,
        }
    }
}

/// The columns with the most different words. One of labels, such as noun and verb, has few.
fn likely_word_columns(rows: &[StringRecord], words: &Collector) -> Vec<usize> {
    let width = rows.iter().map(StringRecord::len).max().unwrap_or(0);
    let distinct = Vec::from_iter((0..width).map(|column| {
        let cells = rows.iter().map(|row| cell(row, column));
        let is_label = |cell: &str| matches!(cell, "noun" | "verb" | "adjective" | "adverb" | "adj" | "adv");
        HashSet::from_iter(cells.filter(|cell| words.is_word(cell) && !is_label(cell))).len()
    }));
    let most = distinct.iter().copied().max().unwrap_or(0);
    (0..width).filter(|&column| 2 * distinct[column] > most).collect()
}

/// Which of a table's first rows are its header. Those above it are titles.
fn find_header(sample: &[StringRecord]) -> Option<Range<usize>> {
    let has =
        |row: &StringRecord, wanted: fn(Heading) -> bool| row.iter().filter_map(Heading::of).any(wanted);
    let is_word_heading = |heading| heading == Heading::Word;
    // A title fills one cell.
    let Some(first) = sample.iter().position(|row| row.iter().skip(1).any(is_content)) else {
        return sample.first().is_some_and(|row| has(row, is_word_heading)).then_some(0..1);
    };
    let names_columns = |row: &StringRecord| {
        has(row, Heading::names_words)
            && has(row, |heading| !heading.names_words())
            && row.iter().all(|cell| cell.split(' ').count() <= 4)
    };
    let looks_like_header = |index: usize| {
        let mut filled = sample[index].iter().filter(|cell| is_content(cell));
        filled.all(|cell| Heading::of(cell).is_some()) || heads_numbers(&sample[index], &sample[index + 1..])
    };
    let named = (first..sample.len()).take(HEADER_ROWS).find(|&index| {
        // Further down, such a row may be the entry for `word`.
        (index == first && has(&sample[index], is_word_heading))
            || (names_columns(&sample[index]) && (index == first || looks_like_header(index)))
    });
    let start = named.or(Some(first).filter(|&first| looks_like_header(first)))?;
    let more = (start + 1..sample.len()).take(2).take_while(|&index| looks_like_header(index));
    Some(start..start + 1 + more.count())
}

/// Whether `row` has no number, and has text over a column of them.
fn heads_numbers(row: &StringRecord, below: &[StringRecord]) -> bool {
    let is_missing = |cell: &str| {
        !is_content(cell)
            || !cell.contains(char::is_alphabetic)
            || matches!(
                &*text::normalize(cell),
                "n/a" | "na" | "nan" | "null" | "none" | "unknown" | "inf" | "infinity"
            )
    };
    let is_numbers = |column| {
        let numbers = below.iter().filter(|row| is_number(cell(row, column))).count();
        numbers > 0 && 2 * numbers >= below.len()
    };
    !row.iter().any(is_number)
        && (0..row.len()).any(|column| !is_missing(cell(row, column)) && is_numbers(column))
}

/// A spreadsheet writes a failed formula as `#N/A` or `#DIV/0!`, which is no comment.
fn starts_with_error(line: &str) -> bool {
    let first = line.split([',', ';', '\t', '|']).next().unwrap_or_default();
    first == "#N/A"
        || (first.ends_with(['!', '?']) && !first.contains(|c: char| c.is_lowercase() || c == ' '))
}

fn cell(row: &StringRecord, column: usize) -> &str {
    unquoted(text::trim(row.get(column).unwrap_or_default()))
}

/// A space as the `declared` separator stands for any run of spaces.
pub(super) fn read(content: &str, declared: Option<u8>, words: &mut Collector) -> Result<()> {
    words.hold(content.len())?;
    let is_spaced = declared == Some(b' ');
    let (content, declared) = without_comments(content, declared);
    let separator = declared.unwrap_or_else(|| likeliest_separator(&content));
    let quoting = !content.contains('"') || has_only_sound_quotes(Rows::new(&content, separator, true));
    let mut rows = Rows::new(&content, separator, quoting);
    let mut sample = Vec::new();
    while sample.len() < SAMPLED_ROWS && rows.advance()? {
        sample.push(StringRecord::from_iter(rows.row.iter().map(|cell| unquoted(text::trim(cell)))));
    }
    let header = find_header(&sample).unwrap_or_default();
    // Of two header rows, the one that names the words also names the other columns.
    let headings = sample[header.clone()]
        .iter()
        .min_by_key(|row| !row.iter().filter_map(Heading::of).any(Heading::names_words));
    let columns = match headings {
        Some(headings) => Columns::from_header(headings, &sample[header.end..], words)?,
        None => Columns::from_rows(&sample, words),
    };
    if headings.is_some() {
        words.counts.rule_out_ranks();
    }

    // A table's last rows may be its total, its average and a note or two.
    let last_rows = content.lines().rev().filter(|line| line.contains(char::is_alphanumeric)).take(4);
    let near_end = last_rows.last().map_or(0, |line| line.as_ptr().addr() - content.as_ptr().addr());
    let (mut rows, mut tally) = (Rows::new(&content, separator, quoting), Tally::default());
    let mut has_words_beside = false;
    for index in 0.. {
        if !rows.advance()? {
            break;
        }
        let (row, line) = (&rows.row, rows.line());
        // A printed table has its header on each page. One with no usual heading is reported as
        // skipped, in case it was a word.
        let is_repeat = |headings: &StringRecord| {
            (headings.len() > 1 || header.contains(&index))
                && headings.iter().any(|cell| Heading::of(cell).is_some())
                && (0..headings.len()).all(|at| cell(row, at) == &headings[at])
        };
        if headings.is_some_and(is_repeat) {
            continue;
        }
        let (word, number) = (cell(row, columns.word), columns.number(row));
        // Between spaces, `ice cream 12` must not give ice.
        let is_phrase = is_spaced
            && headings.is_some_and(|headings| row.len() > headings.len())
            && row.get(columns.word + 1).is_some_and(|next| !is_number(next));
        if index < header.end
            || word.is_empty()
            || is_phrase
            || tally.is_total(word, counts::parse(number), rows.end() > near_end)
        {
            words.skip(line, &Vec::from_iter(row).join(&char::from(separator).to_string()));
        } else {
            let count = columns.count(number, words);
            words.counted_entry(line, word, count)?;
            has_words_beside |= row.iter().skip(columns.word + 1).any(|cell| text::is_word(text::trim(cell)));
        }
    }
    if words.accepted == 1 && has_words_beside && headings.is_none() {
        let warning = "only the first column is read, and it has one word; put each word on a row";
        words.warnings.push(warning.to_owned());
    }
    Ok(())
}

/// A comment may hold an open quote, which would swallow the rows after it. Its line stays, empty,
/// so that line numbers hold. A line such as `sep=;` replaces the `declared` separator.
fn without_comments(content: &str, mut declared: Option<u8>) -> (String, Option<u8>) {
    let mut rows = String::with_capacity(content.len() + 1);
    for (_, line) in numbered_lines(content) {
        match line.strip_prefix("sep=").map(str::as_bytes) {
            Some(&[separator]) => declared = Some(separator),
            _ if !is_content(line) && !starts_with_error(line) => {}
            _ if declared == Some(b' ') => rows.extend(line.split_whitespace().flat_map(|cell| [cell, " "])),
            _ => rows.push_str(line.trim_start_matches(' ')),
        }
        rows.truncate(rows.trim_end_matches(' ').len());
        rows.push('\n');
    }
    (rows, declared)
}

/// The rows that have any content, one at a time.
struct Rows<'t> {
    content: &'t str,
    reader: csv::Reader<Take<&'t [u8]>>,
    row: StringRecord,
}

impl<'t> Rows<'t> {
    fn new(content: &'t str, separator: u8, quoting: bool) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator).quoting(quoting);
        Self { content, reader: builder.from_reader(content.as_bytes().take(0)), row: StringRecord::new() }
    }

    /// False at the end.
    fn advance(&mut self) -> Result<bool> {
        loop {
            let line = self.reader.position().line();
            self.reader.get_mut().set_limit(MAX_ROW_BYTES);
            let is_read = self.reader.read_record(&mut self.row);
            let is_whole = self.reader.get_ref().limit() > 0;
            ensure!(is_whole, "line {line}: the row is past the limit of {MAX_ROW_BYTES} bytes");
            let is_read = is_read.map_err(|cause| Error::invalid(cause.to_string()))?;
            self.row.truncate(MAX_COLUMNS);
            if !is_read || self.row.iter().any(|cell| !text::trim(cell).is_empty()) {
                return Ok(is_read);
            }
        }
    }

    /// The line on which the row ends.
    fn line(&self) -> usize {
        self.reader.position().line() as usize - 1
    }

    /// The offset at which the row ends.
    fn end(&self) -> usize {
        self.reader.position().byte() as usize
    }
}

/// Whether every cell that runs over several lines was really quoted so. A stray quote in a
/// definition would otherwise swallow the words after it.
fn has_only_sound_quotes(mut rows: Rows) -> bool {
    loop {
        let start = rows.end();
        match rows.advance() {
            Ok(true) => {}
            outcome => return outcome.is_ok(),
        }
        let written = rows.content.get(start..rows.end()).unwrap_or_default();
        let is_stray = |cell: &str| {
            cell.contains('\n') && !written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
        };
        if rows.row.iter().any(is_stray) {
            return false;
        }
    }
}

/// The separator that most often ends the first column. Later columns may hold any of them.
fn likeliest_separator(rows: &str) -> u8 {
    const SEPARATORS: [u8; 4] = *b"|;\t,";
    let sample = rows.lines().filter(|row| !row.is_empty()).take(100);
    let firsts: Vec<u8> =
        sample.filter_map(|row| row.bytes().find(|byte| SEPARATORS.contains(byte))).collect();
    let votes = |separator: &u8| firsts.iter().filter(|&first| first == separator).count();
    SEPARATORS.into_iter().max_by_key(votes).unwrap_or(b',')
}
