//! Reads one word list, and indexes it only if it is not known already.

use xxhash_rust::xxh3::xxh3_128;

use super::file::File;
use crate::dictionary::list::{self, Format, List, Options, Source};
use crate::dictionary::shipped::Shipped;
use crate::{Footprint, Limits, Result};

/// One version of the files of a list, and how they are to be read.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ListFiles {
    /// `None` for a built-in list.
    pub list: Option<File>,
    pub affixes: Option<File>,
    pub options: Options,
}

#[derive(Clone, Debug)]
pub(super) struct Indexed {
    pub list: List,
    /// The bytes that it holds, which for a shipped index are none.
    pub memory: usize,
    made_from: Option<Provenance>,
}

/// The hashes of the files' bytes, and how they were read.
type Provenance = (u128, Option<u128>, Format, Options);

impl ListFiles {
    /// Whether reading them may take more than about a tenth of a second.
    pub fn are_large(&self) -> bool {
        self.list.as_ref().is_some_and(|file| {
            let expands = self.affixes.is_some() || is_gzipped(file);
            file.size() + self.affixes.as_ref().map_or(0, File::size)
                > if expands { 20_000 } else { 1_000_000 }
        })
    }

    /// `None` if a file is no longer this version.
    pub fn read(
        &self,
        name: &str,
        earlier: Option<Indexed>,
        shipped: &[&Shipped],
        limits: &Limits,
    ) -> Option<Result<Indexed>> {
        let Some(file) = &self.list else {
            return shipped
                .iter()
                .find(|list| list.name == name)
                .map(|list| read_shipped(list, &self.options));
        };
        // A compiled list is several times the size of its text, and is read without a second copy.
        if format(file) == Format::Compiled && !is_gzipped(file) {
            let list = file.read(|reader| list::read_compiled(reader, file.size(), &self.options, limits))?;
            return Some(list.map(|list| Indexed::new(list, None)));
        }
        let affixes = match &self.affixes {
            Some(affixes) => {
                affixes.read_bytes(limits)?.map(Some).map_err(|error| error.within(&affixes.shown_name))
            }
            None => Ok(None),
        };
        let bytes = file.read_bytes(limits)?;
        let source = affixes.and_then(|affixes| Ok(Source { bytes: bytes?, format: format(file), affixes }));
        Some(source.and_then(|source| index(source, &self.options, earlier, shipped, limits)))
    }
}

impl Indexed {
    fn new(list: List, made_from: Option<Provenance>) -> Self {
        Self { memory: list.dictionary.footprint(), list, made_from }
    }
}

pub(super) fn format(file: &File) -> Format {
    Format::of(&file.name).map_or(Format::Text, |(_, format)| format)
}

fn is_gzipped(file: &File) -> bool {
    file.name.rsplit('.').next().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn index(
    source: Source,
    options: &Options,
    earlier: Option<Indexed>,
    shipped: &[&Shipped],
    limits: &Limits,
) -> Result<Indexed> {
    let hash = xxh3_128(&source.bytes);
    // A checkout of the project has the shipped lists in its own `dicts`.
    let copied = shipped.iter().find(|list| list.file_hash == hash && source.format == Format::Text);
    if let Some(copied) = copied.filter(|list| list.dictionary().fits(limits)) {
        return read_shipped(copied, options);
    }
    // A volume swap renews every file, changed or not, so the bytes decide whether to index again.
    let made_from = Some((hash, source.affixes.as_deref().map(xxh3_128), source.format, options.clone()));
    match earlier.filter(|earlier| earlier.made_from == made_from) {
        Some(earlier) => Ok(earlier),
        None => Ok(Indexed::new(list::read(source, options, limits)?, made_from)),
    }
}

/// The limits are for users' files.
pub(super) fn read_shipped(shipped: &Shipped, options: &Options) -> Result<Indexed> {
    let dictionary = match &options.folding {
        Some(folding) => shipped.dictionary().refolded(folding, &Limits::DEFAULT)?,
        None => shipped.dictionary(),
    };
    Ok(Indexed {
        list: List { dictionary, skipped_lines: 0, warnings: Vec::new() },
        memory: 0,
        made_from: None,
    })
}
