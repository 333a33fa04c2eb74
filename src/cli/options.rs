//! The options that every command shares, and what they set up.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::limits::LimitArguments;
use crate::api::{DEFAULT_DICTIONARY, Settings, proto, without_size};
use crate::directories::{Directories, Pick, Sources};
use crate::error::{ensure, printable};
use crate::language::Folding;
use crate::loader::{Overrides, Role};
use crate::remote::StoreLocation;
use crate::service::{Capacity, Config, read_remote};
use crate::{Error, Result};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Files")]
pub(super) struct Common {
    /// A directory of board files, added to the built-in ones [default: ./boards]
    #[arg(long, env = "TILEWALK_BOARDS", value_name = "DIR", value_parser = directory)]
    boards: Option<PathBuf>,
    /// A directory of word lists, added to the built-in ones [default: ./dicts]
    #[arg(long, env = "TILEWALK_DICTS", value_name = "DIR", value_parser = directory)]
    dicts: Option<PathBuf>,
    /// The dictionary to use unless a request names another
    #[arg(long, env = "TILEWALK_DICT", value_name = "NAME|FILE", default_value = DEFAULT_DICTIONARY)]
    dict: String,
    /// Its language, as a tag such as de or pt-BR [default: as its settings say]
    #[arg(long, env = "TILEWALK_LANGUAGE", value_name = "TAG", value_parser = language)]
    language: Option<String>,
    /// The encoding of text files that do not name their own, such as windows-1252 [default: UTF-8]
    #[arg(long, env = "TILEWALK_ENCODING", value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Count only its commonest words, up to this rank
    #[arg(long, env = "TILEWALK_MAX_RANK", value_name = "N", value_parser = clap::value_parser!(u32).range(1..1 << 31))]
    max_rank: Option<u32>,
    /// Where remote dictionaries' answers are kept [default: the user's data directory]
    #[arg(long, env = "TILEWALK_STORE", value_name = "FILE|postgres://…", hide_short_help = true)]
    // Read later, because clap would repeat a faulty value, and so its password.
    #[arg(hide_env_values = true)]
    store: Option<String>,
    #[command(flatten)]
    limits: LimitArguments,
}

/// The common options, checked.
#[derive(Clone)]
pub(super) struct Setup {
    pub sources: Sources,
    pub settings: Settings,
    pub threads: usize,
    pub store: StoreLocation,
    max_rank: Option<u32>,
}

impl Common {
    pub(super) fn with_dictionary(self, dict: String) -> Self {
        Self { dict, ..self }
    }

    pub(super) fn setup(&self) -> Result<Setup> {
        let or = |given: &Option<PathBuf>, default: &str| given.clone().unwrap_or_else(|| default.into());
        let store = self.store.as_deref().map(str::parse::<StoreLocation>);
        let mut settings = self.limits.settings();
        settings.limits.encoding = self.encoding;
        Ok(Setup {
            sources: Sources {
                default_dictionary: pick(&self.dict, Role::List).map_err(|error| error.within("--dict"))?,
                overrides: Overrides { language: self.language.clone() },
                ..Sources::new(or(&self.boards, "boards"), or(&self.dicts, "dicts"))
            },
            settings,
            threads: self.limits.threads(),
            store: store.transpose().map_err(|error| error.within("--store"))?.unwrap_or_default(),
            max_rank: self.max_rank,
        })
    }
}

fn directory(path: &str) -> std::io::Result<PathBuf> {
    std::fs::read_dir(path).map(|_| path.into())
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("try windows-1252, iso-8859-7 or utf-16le")
}

fn language(tag: &str) -> Result<String> {
    Folding::of_language(tag).map(|_| tag.to_owned())
}

impl Setup {
    /// Takes `--board`, and returns the name to ask for it by.
    pub(super) fn pick_board(&mut self, board: Option<&str>) -> Result<Option<String>> {
        let Some((board, size)) = board.map(without_size) else { return Ok(None) };
        let picked = pick(board, Role::Yaml).map_err(|error| error.within("--board"))?;
        Ok(Some(self.sources.board.insert(picked).name() + size))
    }

    /// Takes an option that names a further dictionary, and returns the name to ask for it by.
    pub(super) fn pick_dictionary(&mut self, option: &str, given: Option<&str>) -> Result<Option<String>> {
        let Some(given) = given else { return Ok(None) };
        let picked = pick(given, Role::List).map_err(|error| error.within(option))?;
        let name = picked.name();
        let is_other_file = |known: &Pick| match (known, &picked) {
            (Pick::File(known), Pick::File(path)) => known != path,
            (Pick::Name(_), Pick::Name(_)) => false,
            _ => true,
        };
        ensure!(
            !self.sources.dictionaries().any(|known| known.name() == name && is_other_file(known)),
            "{option}: another dictionary of this command also goes by the name {}; rename one",
            printable(&name)
        );
        self.sources.other_dictionaries.push(picked);
        Ok(Some(name))
    }

    /// The `dictionary` of a command's requests. The cut goes in each, so that another option can
    /// still name the whole list.
    pub(super) fn dictionary(&self) -> Option<proto::DictionaryRef> {
        let max_rank = self.max_rank? as i32;
        Some(proto::DictionaryRef {
            name: self.sources.default_dictionary.name(),
            max_rank,
            ..Default::default()
        })
    }

    /// For a command. A file that it is given may name others that lie beside it.
    pub(super) fn directories(&self) -> Directories {
        let mut directories = Directories::looking_beside(self.sources.clone(), self.settings.limits);
        directories.loader.allow_remotes(read_remote);
        directories
    }

    /// A server cuts the default dictionary itself, so that no request can get round the cut.
    pub(super) fn service_config(self, capacity: Capacity) -> Config {
        let sources = Sources { max_rank: self.max_rank, ..self.sources };
        Config { sources, settings: self.settings, store: self.store, capacity }
    }
}

/// A file if it looks like one or is one, and otherwise a name.
fn pick(text: &str, role: Role) -> Result<Pick> {
    let (path, has_extension) = (Path::new(text), Role::of(text).is_some_and(|(_, found)| found == role));
    if !has_extension && !text.contains(std::path::is_separator) && !path.is_file() {
        return Ok(Pick::Name(text.to_owned()));
    }
    let metadata =
        path.metadata().map_err(|cause| Error::invalid(format!("{} cannot be read: {cause}", show(path))))?;
    ensure!(!metadata.is_dir(), "{} is a directory, not a file", show(path));
    Ok(Pick::File(path.to_owned()))
}

pub(super) fn show(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
