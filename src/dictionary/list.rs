//! Word lists as people save them.

use encoding_rs::Encoding;

use super::{Dictionary, DictionaryBuilder, compiled};
use crate::encoding::{self, numbered_lines};
use crate::error::{count, ensure, quote};
use crate::text::{self, Folding};
use crate::{Error, Limits, Result};

/// How a dictionary file is laid out. Any but the last may also be gzipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Csv,
    Tsv,
    Json,
    Compiled,
}

impl Format {
    /// Splits a file's name into the dictionary's name and its format, if it is a dictionary's.
    pub fn of(file_name: &str) -> Option<(&str, Self)> {
        let (mut name, mut extension) = file_name.rsplit_once('.')?;
        if extension.eq_ignore_ascii_case("gz") {
            (name, extension) = name.rsplit_once('.')?;
        }
        let format = match extension.to_ascii_lowercase().as_str() {
            "txt" => Self::Text,
            "csv" => Self::Csv,
            "tsv" => Self::Tsv,
            "json" => Self::Json,
            "twd" => Self::Compiled,
            _ => return None,
        };
        Some((name, format))
    }
}

/// The settings that change how a list is read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    pub encoding: Option<&'static Encoding>,
    /// `None` leaves a compiled list as it was compiled, and folds no other.
    pub folding: Option<Folding>,
    pub skip_capitalized: bool,
}

/// A list that was read, and what its owner should know about it.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub dictionary: Dictionary,
    pub skipped_lines: usize,
    pub warnings: Vec<String>,
}

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

pub(crate) fn read(mut bytes: Vec<u8>, format: Format, options: &Options, limits: &Limits) -> Result<List> {
    if bytes.starts_with(GZIP_MAGIC) {
        bytes = encoding::read_bounded(flate2::read::MultiGzDecoder::new(&bytes[..]), 0, limits)?;
    }
    let read_entries: fn(&str, &mut Collector) -> Result<()> = match format {
        Format::Compiled => return read_compiled(&bytes[..], bytes.len() as u64, options, limits),
        Format::Text => read_text,
        Format::Csv => |content, words| read_table(content, None, words),
        Format::Tsv => |content, words| read_table(content, content.contains('\t').then_some(b'\t'), words),
        Format::Json => read_json,
    };
    let remedy = "save it as UTF-8, or name its `encoding` in the list's settings file";
    let mut decoded = encoding::decode(bytes, options.encoding, remedy)?;
    const RARE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
    if !decoded.text.is_ascii() && decoded.text.contains(RARE_LINE_ENDS) {
        decoded.text = decoded.text.replace(RARE_LINE_ENDS, "\n");
    }
    let mut words = Collector {
        builder: DictionaryBuilder::with_folding(options.folding.clone().unwrap_or_default())
            .with_limits(*limits),
        skip_capitalized: options.skip_capitalized,
        unit: if format == Format::Json { "entry" } else { "line" },
        accepted: 0,
        skipped: 0,
        first_skipped: None,
        warnings: Vec::from_iter(decoded.warning),
    };
    read_entries(&decoded.text, &mut words)?;
    drop(decoded.text);
    words.finish()
}

/// Reads a compiled dictionary straight into place.
pub(crate) fn read_compiled(
    reader: impl std::io::Read,
    size: u64,
    options: &Options,
    limits: &Limits,
) -> Result<List> {
    let mut dictionary = compiled::read(reader, size, limits)?;
    if let Some(folding) = options.folding.as_ref().filter(|&folding| folding != dictionary.folding()) {
        dictionary = dictionary.rebuilt(folding.clone(), limits)?;
    }
    let late = "a compiled list has no capitals, so `skip_capitalized` counts only if it was set when the list was compiled";
    Ok(List {
        dictionary,
        skipped_lines: 0,
        warnings: Vec::from_iter(options.skip_capitalized.then(|| late.to_owned())),
    })
}

/// Takes the words of a file and counts what is not one.
struct Collector {
    builder: DictionaryBuilder,
    skip_capitalized: bool,
    unit: &'static str,
    accepted: usize,
    skipped: usize,
    first_skipped: Option<String>,
    warnings: Vec<String>,
}

impl Collector {
    fn word(&mut self, line: usize, word: &str) -> Result<()> {
        self.accepted += 1;
        if self.skip_capitalized && word.starts_with(char::is_uppercase) {
            return Ok(());
        }
        self.builder.insert(word).map_err(|error| error.within(format_args!("{} {line}", self.unit)))
    }

    /// Takes `entry` if it is a word, and otherwise counts it.
    fn entry(&mut self, line: usize, entry: &str) -> Result<()> {
        let entry = text::trim(entry);
        if text::is_word(entry) {
            return self.word(line, entry);
        }
        if !entry.is_empty() && !entry.starts_with('#') {
            self.skip(line, entry);
        }
        Ok(())
    }

    fn skip(&mut self, line: usize, content: &str) {
        self.skipped += 1;
        self.first_skipped.get_or_insert_with(|| format!("{} {line}, {}", self.unit, quote(content)));
    }

    fn finish(self) -> Result<List> {
        let Self { accepted, skipped, mut warnings, .. } = self;
        if let Some(first) = self.first_skipped {
            let (words, others) = (count(accepted, "word"), count(skipped, "line"));
            ensure!(
                skipped <= accepted,
                "this is not a word list: it has {words}, and {others} of other things, the first being {first}"
            );
            warnings.push(format!("skipped {others} with no word, the first being {first}"));
        }
        ensure!(accepted > 0, "the file has no words");
        let dictionary = self.builder.build()?;
        ensure!(
            !dictionary.is_empty(),
            "every word starts with a capital, so `skip_capitalized` leaves none"
        );
        Ok(List { dictionary, skipped_lines: skipped, warnings })
    }
}

fn is_content(line: &str) -> bool {
    let line = text::trim(line);
    !line.is_empty() && !line.starts_with('#')
}

fn read_text(content: &str, words: &mut Collector) -> Result<()> {
    let one_line = numbered_lines(content).filter(|(_, line)| is_content(line)).nth(1).is_none();
    for (number, line) in numbered_lines(content) {
        if text::is_word(line) {
            words.word(number, line)?;
            continue;
        }
        let mut columns = text::trim(line)
            .split(" #")
            .take(1)
            .filter(|line| is_content(line))
            .flat_map(|line| line.split('\t'));
        let line = columns.next().unwrap_or_default();
        if one_line && columns.next().is_some_and(text::is_word) {
            words.warnings.push(
                "what follows a tab is ignored, even in a file of one line; put each word on a line"
                    .to_owned(),
            );
        }
        let entries = line.split(|c| matches!(c, ',' | ';') || (one_line && text::is_space(c)));
        let mut entries = entries.map(bare_word).filter(|entry| !entry.is_empty());
        // A number may follow a word, as in "face,7".
        let first = entries.next();
        let mut entries = first.into_iter().chain(entries.filter(|entry| !is_number(entry)));
        // A title such as "Words, sorted by use" must not give the word "words".
        let (good, all) = entries
            .clone()
            .fold((0, 0), |(good, all), entry| (good + usize::from(text::is_word(entry)), all + 1));
        if one_line || good == all || 2 * good > all {
            entries.try_for_each(|entry| words.entry(number, entry))?;
        } else {
            words.skip(number, line);
        }
    }
    Ok(())
}

/// The entry without spaces, quotes, or a number that follows it.
fn bare_word(entry: &str) -> &str {
    let mut entry = text::trim(entry);
    while let Some((word, _)) = entry.rsplit_once(text::is_space).filter(|(_, last)| is_number(last)) {
        entry = text::trim(word);
    }
    unquoted(entry)
}

fn unquoted(entry: &str) -> &str {
    entry.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(entry)
}

fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && text.trim_end_matches('%').replace('.', "").parse::<f64>().is_ok()
}

fn read_table(content: &str, mut declared: Option<u8>, words: &mut Collector) -> Result<()> {
    // A comment may hold an open quote, which would swallow the rows after it. Its line stays,
    // empty, so that line numbers hold.
    let mut rows = String::with_capacity(content.len());
    for (_, line) in numbered_lines(content) {
        match line.strip_prefix("sep=").map(str::as_bytes) {
            Some(&[separator]) => declared = Some(separator),
            _ if is_content(line) => rows.push_str(line.trim_start_matches(' ')),
            _ => {}
        }
        rows.push('\n');
    }
    let separator = declared.unwrap_or_else(|| likeliest_separator(&rows));
    let table = |quoting| {
        csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .quoting(quoting)
            .from_reader(rows.as_bytes())
    };
    let mut reader = table(!rows.contains('"') || has_only_sound_quotes(table(true), &rows));
    let (mut row, mut has_columns, mut has_words_beside) = (csv::StringRecord::new(), false, false);
    while reader.read_record(&mut row).map_err(|cause| Error::invalid(cause.to_string()))? {
        let first = unquoted(text::trim(row.get(0).unwrap_or_default()));
        let line = reader.position().line() as usize - 1;
        let is_heading = |cell: &str| matches!(&*text::normalize(text::trim(cell)), "word" | "words");
        // A title, which fills one cell, may come before the header.
        let word_column = (row.len() > 1 && !has_columns).then(|| row.iter().position(is_heading)).flatten();
        has_columns |= row.iter().skip(1).any(is_content);
        if let Some(column @ 1..) = word_column {
            words.warnings.push(format!(
                "line {line} heads column {} as the words, and they are read from column 1",
                column + 1
            ));
        }
        let is_header = word_column == Some(0);
        if first.is_empty() && row.iter().any(is_content) {
            words.skip(line, &Vec::from_iter(&row).join(&char::from(separator).to_string()));
        } else if !is_header {
            words.entry(line, first)?;
            has_words_beside |= row.iter().skip(1).any(|cell| text::is_word(text::trim(cell)));
        }
    }
    if words.accepted == 1 && has_words_beside {
        words
            .warnings
            .push("only the first column is read, and it has one word; put each word on a row".to_owned());
    }
    Ok(())
}

/// Whether every cell that runs over several lines was really quoted so. A stray quote in a
/// definition would otherwise swallow the words after it.
fn has_only_sound_quotes(mut reader: csv::Reader<&[u8]>, rows: &str) -> bool {
    let (mut row, mut start) = (csv::StringRecord::new(), 0);
    while let Ok(true) = reader.read_record(&mut row) {
        let end = reader.position().byte() as usize;
        let written = rows.get(std::mem::replace(&mut start, end)..end).unwrap_or_default();
        if row.iter().any(|cell| {
            cell.contains('\n') && !written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
        }) {
            return false;
        }
    }
    true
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

fn read_json(content: &str, words: &mut Collector) -> Result<()> {
    let entries: Vec<String> = serde_json::from_str(content).map_err(|cause| {
        let (line, column) = (cause.line(), cause.column());
        Error::invalid(format!("line {line}, column {column}: a JSON word list is one array of strings, such as [\"cat\", \"dog\"]"))
    })?;
    (1..).zip(&entries).try_for_each(|(number, entry)| words.entry(number, entry))
}
