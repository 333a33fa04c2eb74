//! Word lists as people save and find them.

mod android;
mod collector;
mod counts;
mod headings;
mod hunspell;
mod json;
mod lines;
mod table;
mod totals;

use std::borrow::Cow;

use collector::Collector;
use encoding_rs::Encoding;

use super::{Dictionary, DictionaryBuilder, compiled};
use crate::language::Folding;
use crate::{Limits, Result, encoding, text};

/// How a dictionary file is laid out. Any may also be gzipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.txt`: a word on each line.
    Text,
    /// `.csv`, with any of the usual separators.
    Csv,
    /// `.tsv`.
    Tsv,
    /// `.json`: an array of words, or an object whose keys are words.
    Json,
    /// `.dic`.
    Hunspell,
    /// `.combined`, from an Android keyboard.
    Android,
    /// `.twd`, from [`Dictionary::compile`].
    Compiled,
}

impl Format {
    /// Splits a file's name into the dictionary's name and its format, if it is a dictionary's.
    pub fn of(file_name: &str) -> Option<(&str, Self)> {
        let (name, extension) = split_extension(file_name)?;
        let format = match extension.as_str() {
            "txt" => Self::Text,
            "csv" => Self::Csv,
            "tsv" => Self::Tsv,
            "json" => Self::Json,
            "dic" => Self::Hunspell,
            "combined" => Self::Android,
            "twd" => Self::Compiled,
            _ => return None,
        };
        Some((name, format))
    }
}

/// A file's name, and its extension in lower case. A last `.gz` is neither.
pub fn split_extension(file_name: &str) -> Option<(&str, String)> {
    let (mut name, mut extension) = file_name.rsplit_once('.')?;
    if extension.eq_ignore_ascii_case("gz") {
        (name, extension) = name.rsplit_once('.')?;
    }
    Some((name, extension.to_ascii_lowercase()))
}

/// The content of a list's files.
#[derive(Clone, Debug)]
pub struct Source {
    /// The list itself.
    pub bytes: Vec<u8>,
    /// How it is laid out.
    pub format: Format,
    /// The `.aff` file beside a Hunspell list.
    pub affixes: Option<Vec<u8>>,
}

/// The settings that change how a list is read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) encoding: Option<&'static Encoding>,
    /// `None` leaves a compiled list as it was compiled, and folds no other.
    pub(crate) folding: Option<Folding>,
    /// Whether to drop words such as `Paris`. By default only a Hunspell list does.
    pub skip_capitalized: Option<bool>,
    /// Whether to drop words such as `BMW`. By default only a Hunspell list does.
    pub skip_acronyms: Option<bool>,
}

/// A list that was read, and what its owner should know about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct List {
    /// Its words.
    pub dictionary: Dictionary,
    /// How many lines had something other than a word.
    pub skipped_lines: usize,
    /// What may have been misread.
    pub warnings: Vec<String>,
}

/// Reads and indexes a list.
///
/// # Errors
/// If it is not in its format, is mostly not words, or passes a limit.
pub fn read(source: Source, options: &Options, limits: &Limits) -> Result<List> {
    let builder = DictionaryBuilder::with_folding(options.folding.clone().unwrap_or_default());
    read_into(builder.with_limits(*limits), source, options)
}

pub(super) fn read_into(builder: DictionaryBuilder, source: Source, options: &Options) -> Result<List> {
    let limits = builder.limits();
    let bytes = unzipped(source.bytes, &limits)?;
    let read_entries: fn(&str, &mut Collector) -> Result<()> = match (source.format, source.affixes) {
        (Format::Compiled, _) => {
            return read_compiled(&bytes[..], bytes.len() as u64, options, &limits.holding(bytes.len()));
        }
        (Format::Hunspell, Some(affixes)) => {
            let mut words = Collector::new(builder, options, bytes.len());
            hunspell::read(&bytes, &unzipped(affixes, &limits)?, options, &mut words)?;
            drop(bytes);
            return words.finish();
        }
        (Format::Hunspell, None) => lines::read_dic,
        (Format::Text, _) => lines::read,
        (Format::Csv, _) => |content, words| table::read(content, None, words),
        (Format::Tsv, _) => {
            |content, words| table::read(content, content.contains('\t').then_some(b'\t'), words)
        }
        (Format::Json, _) => json::read,
        (Format::Android, _) => android::read,
    };
    let mut content = encoding::decode(&bytes, options.encoding.or(limits.encoding))?;
    const RARE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
    if !content.is_ascii() && content.contains(RARE_LINE_ENDS) {
        content = content.replace(RARE_LINE_ENDS, "\n").into();
    }
    let copy = if let Cow::Owned(copy) = &content { copy.len() } else { 0 };
    let mut words = Collector::new(builder, options, bytes.len() + copy);
    read_entries(&content, &mut words)?;
    drop(content);
    drop(bytes);
    words.finish()
}

fn unzipped(bytes: Vec<u8>, limits: &Limits) -> Result<Vec<u8>> {
    const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
    if !bytes.starts_with(GZIP_MAGIC) {
        return Ok(bytes);
    }
    encoding::read_bounded(flate2::read::MultiGzDecoder::new(&bytes[..]), 0, &limits.holding(bytes.len()))
}

/// Reads a compiled dictionary straight into place.
pub(crate) fn read_compiled(
    reader: impl std::io::Read,
    size: u64,
    options: &Options,
    limits: &Limits,
) -> Result<List> {
    let mut dictionary = compiled::read(reader, size, limits)?;
    if let Some(folding) = &options.folding {
        dictionary = dictionary.refolded(folding, &limits.holding(size as usize))?;
    }
    let by_case = [(options.skip_capitalized, "skip_capitalized"), (options.skip_acronyms, "skip_acronyms")];
    let warnings = by_case.into_iter().filter(|&(skips, _)| skips == Some(true)).map(|(_, key)| {
        format!(
            "a compiled list has no capitals, so `{key}` counts only if it was set when the list was compiled"
        )
    });
    Ok(List { dictionary, skipped_lines: 0, warnings: warnings.collect() })
}

/// Whether a line is more than spaces or a comment.
fn is_content(line: &str) -> bool {
    let line = text::trim(line);
    !line.is_empty() && !line.starts_with('#')
}

fn unquoted(entry: &str) -> &str {
    entry.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(entry)
}
