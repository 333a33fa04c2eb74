//! `dicts/NAME.yaml`: the settings of one dictionary.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::named::Remote;
use crate::Result;
use crate::dictionary::list::Options;
use crate::language::settings::{self as letters, LetterSettings};
use crate::yaml::{self, Node, Position, Reader, Report};

#[derive(Clone, Debug, Default)]
pub(super) struct DictionarySettings {
    pub options: Options,
    /// What `options.folding` was made from.
    pub letters: LetterSettings,
    pub exclude: Vec<Mention>,
    pub ranks_from: Option<Mention>,
    pub offensive: Option<Mention>,
    pub max_rank: Option<u32>,
    pub remote: Option<Arc<dyn Remote>>,
}

/// Settings that a host gives in place of those in a dictionary's file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Overrides {
    /// A BCP 47 tag.
    pub language: Option<String>,
}

impl Overrides {
    pub(super) fn apply(&self, settings: &mut DictionarySettings) -> Result<()> {
        if let Some(tag) = &self.language {
            settings.options.folding = settings.letters.clone().in_language(tag)?.folding();
        }
        Ok(())
    }
}

/// Reads the value of `remote`.
pub(crate) type ReadRemote = fn(&mut Reader, &Node) -> Option<Arc<dyn Remote>>;

pub(super) fn refuse_remote(reader: &mut Reader, node: &Node) -> Option<Arc<dyn Remote>> {
    reader.fault(node.at, "a remote dictionary needs the server", "call `tilewalk serve`, or remove `remote`")
}

/// Another dictionary, and where the settings name it.
#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub name: String,
    pub position: Position,
}

const OWN_KEYS: [&str; 8] = [
    "encoding",
    "skip_capitalized",
    "skip_acronyms",
    "exclude",
    "ranks_from",
    "offensive",
    "max_rank",
    "remote",
];

/// The keys that a dictionary's settings may have.
pub const KEYS: [&str; OWN_KEYS.len() + letters::KEYS.len()] = {
    let mut keys = [""; _];
    let (own, shared) = keys.split_at_mut(OWN_KEYS.len());
    own.copy_from_slice(&OWN_KEYS);
    shared.copy_from_slice(&letters::KEYS);
    keys
};

pub(super) fn read(
    text: &str,
    read_remote: ReadRemote,
    mut check_name: impl FnMut(&str) -> Result<()>,
) -> Report<DictionarySettings> {
    yaml::read(text, |reader, root| {
        reader.expects_secrets = true;
        let [
            encoding,
            skip_capitalized,
            skip_acronyms,
            exclude,
            ranks_from,
            offensive,
            max_rank,
            remote,
            letters @ ..,
        ] = reader.fields(root, KEYS);
        let by_label = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        let encoding = encoding.and_then(|node| {
            reader.scalar(node, "an encoding", "try windows-1251, iso-8859-7 or utf-16le", by_label)
        });
        let letters = LetterSettings::read(reader, letters);
        let options = Options {
            encoding,
            folding: letters.folding(),
            skip_capitalized: skip_capitalized.map(|_| reader.flag(skip_capitalized)),
            skip_acronyms: skip_acronyms.map(|_| reader.flag(skip_acronyms)),
        };

        let mut name = |reader: &mut Reader, node: &Node| {
            let name = reader.text(node)?;
            reader.check(node, check_name(name), "put its list beside this file")?;
            Some((name.to_owned(), node.at))
        };
        let exclude = exclude.and_then(|node| reader.each(node, &mut name)).unwrap_or_default();
        let ranks_from = ranks_from.and_then(|node| name(reader, node));
        let offensive = offensive.and_then(|node| name(reader, node));
        let (names, nodes): (Vec<_>, Vec<_>) =
            ranks_from.iter().chain(&offensive).cloned().chain(exclude).unzip();
        let mut mentions = names
            .into_iter()
            .zip(yaml::locate(text, &nodes))
            .map(|(name, position)| Mention { name, position });

        if let Some((node, _)) = max_rank.zip(remote) {
            reader.reject(
                node.at,
                "a remote dictionary's words have no rank",
                "remove `max_rank` or `remote`",
            );
        }
        Some(DictionarySettings {
            options,
            letters,
            ranks_from: ranks_from.and_then(|_| mentions.next()),
            offensive: offensive.and_then(|_| mentions.next()),
            exclude: mentions.collect(),
            max_rank: max_rank.and_then(|node| reader.positive(node)).map(|rank| rank as u32),
            remote: remote.and_then(|node| read_remote(reader, node)),
        })
    })
}
