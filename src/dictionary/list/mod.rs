//! Word lists as people save and find them.

mod android;
mod collector;
mod counts;
mod headings;
mod hunspell;
mod json;
mod lines;
mod options;
mod table;
mod totals;

use std::borrow::Cow;
use std::io::Read;

use collector::Collector;
pub use options::{List, Options};

use super::{Dictionary, DictionaryBuilder, compiled};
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

/// Reads and indexes a list.
///
/// # Errors
/// If it is not in its format, is mostly not words, or passes a limit.
pub fn read(source: Source, options: &Options, limits: &Limits) -> Result<List> {
    let builder = DictionaryBuilder::with_folding(options.folding.clone().unwrap_or_default());
    read_into(builder.with_limits(*limits), source, options)
}

fn read_into(builder: DictionaryBuilder, source: Source, options: &Options) -> Result<List> {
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

impl Dictionary {
    /// Reads a word list as the server reads a `.txt` file, or a compiled dictionary.
    ///
    /// # Errors
    /// If it cannot be read, is mostly not words, or passes a default limit.
    pub fn from_reader(reader: impl Read) -> Result<Self> {
        let bytes = encoding::read_bounded(reader, 0, &Limits::DEFAULT)?;
        let format = if bytes.starts_with(compiled::MAGIC) { Format::Compiled } else { Format::Text };
        let source = Source { bytes, format, affixes: None };
        Ok(read(source, &Options::default(), &Limits::DEFAULT)?.dictionary)
    }
}

impl DictionaryBuilder {
    /// Reads a word list as the server reads a `.txt` file, and indexes it with the words so far.
    ///
    /// # Errors
    /// If it cannot be read, is mostly not words, or passes a limit.
    pub fn build_from_list(self, list: impl Read) -> Result<Dictionary> {
        let bytes = encoding::read_bounded(list, 0, &self.limits())?;
        self.build_from(Source { bytes, format: Format::Text, affixes: None })
    }

    /// Reads a Hunspell dictionary, less its names and acronyms, and indexes it with the words so far.
    ///
    /// # Errors
    /// If a file cannot be read, or the forms pass a limit.
    pub fn build_from_hunspell(self, dic: impl Read, aff: impl Read) -> Result<Dictionary> {
        let bytes = encoding::read_bounded(dic, 0, &self.limits())?;
        let affixes = Some(encoding::read_bounded(aff, 0, &self.limits())?);
        self.build_from(Source { bytes, format: Format::Hunspell, affixes })
    }

    fn build_from(self, source: Source) -> Result<Dictionary> {
        Ok(read_into(self, source, &Options::default())?.dictionary)
    }
}
