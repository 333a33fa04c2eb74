//! The options that every command shares, and what they set up.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Failure;
use crate::catalog::{Loader, Pick, Scope, Sources, yaml_name};
use crate::dictionary::list::Format;
use crate::engine::{Engine, Settings};
use crate::error::{ensure, printable, quote};
use crate::remote::{Remotes, StoreLocation};
use crate::service::{Capacity, Service};
use crate::{Error, Limits, Result, built_in};

/// As typed. Each is checked apart from the others, so that all faults are reported at once.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Files")]
pub(crate) struct Common {
    /// A directory of board files, added to the built-in ones [default: ./boards]
    #[arg(long, env = "TILEWALK_BOARDS", value_name = "DIR")]
    pub(super) boards: Option<PathBuf>,
    /// A directory of word lists, added to the built-in ones [default: ./dicts]
    #[arg(long, env = "TILEWALK_DICTS", value_name = "DIR")]
    pub(super) dicts: Option<PathBuf>,
    /// The dictionary to use unless a request names another
    #[arg(long, env = "TILEWALK_DICT", value_name = "NAME|FILE", default_value = built_in::DEFAULT_DICTIONARY)]
    dict: String,
    /// Where remote dictionaries' answers are kept [default: the user's data directory]
    #[arg(
        long,
        env = "TILEWALK_STORE",
        value_name = "FILE|postgres://…",
        hide_env_values = true,
        hide_short_help = true
    )]
    store: Option<String>,

    /// How many cores to search with [default: all that the process may use]
    #[arg(long, env = "TILEWALK_THREADS", value_name = "N", help_heading = "Limits")]
    threads: Option<String>,
    /// auto, avx2, neon or portable; all give the same answers
    #[arg(
        long,
        env = "TILEWALK_KERNEL",
        value_name = "NAME",
        default_value = "auto",
        help_heading = "Limits",
        hide_short_help = true
    )]
    kernel: String,
    /// Work in one call
    #[arg(
        long,
        env = "TILEWALK_WORK_LIMIT",
        value_name = "SPAN",
        default_value = "30s",
        help_heading = "Limits",
        hide_short_help = true
    )]
    work_limit: String,
    /// Cells in a board
    #[arg(long, env = "TILEWALK_MAX_CELLS", value_name = "N", default_value_t = Limits::DEFAULT.cells.to_string(), help_heading = "Limits", hide_short_help = true)]
    max_cells: String,
    /// Letters in a word or a tile, up to 1024
    #[arg(long, env = "TILEWALK_MAX_WORD_LETTERS", value_name = "N", default_value_t = Limits::DEFAULT.word_letters.to_string(), help_heading = "Limits", hide_short_help = true)]
    max_word_letters: String,
    /// Words in a dictionary
    #[arg(long, env = "TILEWALK_MAX_DICTIONARY_WORDS", value_name = "N", default_value_t = Limits::DEFAULT.dictionary_words.to_string(), help_heading = "Limits", hide_short_help = true)]
    max_dictionary_words: String,
    /// Bytes in a word list or a puzzle; a YAML file may have a quarter as many
    #[arg(long, env = "TILEWALK_MAX_FILE_BYTES", value_name = "N", default_value_t = Limits::DEFAULT.file_bytes.to_string(), help_heading = "Limits", hide_short_help = true)]
    max_file_bytes: String,
    /// Words in one CheckWords
    #[arg(
        long,
        env = "TILEWALK_MAX_CHECKED_WORDS",
        value_name = "N",
        default_value = "10000",
        help_heading = "Limits",
        hide_short_help = true
    )]
    max_checked_words: String,
    /// Cells in a generated board
    #[arg(
        long,
        env = "TILEWALK_MAX_GENERATED_CELLS",
        value_name = "N",
        default_value = "10000",
        help_heading = "Limits",
        hide_short_help = true
    )]
    max_generated_cells: String,
}

/// Some searches recurse once for each letter.
const MOST_WORD_LETTERS: usize = 1024;

/// The common options, checked.
#[derive(Clone)]
pub(crate) struct Setup {
    pub sources: Sources,
    pub settings: Settings,
    pub threads: usize,
    pub store: StoreLocation,
}

impl Common {
    pub(super) fn with_dictionary(self, dict: String) -> Self {
        // With no directory of lists, those that this one excludes are looked for beside it.
        let beside = Path::new(&dict).parent().filter(|_| !Path::new("dicts").is_dir());
        let beside = beside.map(|parent| Path::new(".").join(parent)).filter(|parent| parent.is_dir());
        Self { dicts: self.dicts.clone().or(beside), dict, ..self }
    }

    pub(super) fn setup(&self) -> Result<Setup, Failure> {
        let mut faults = Checked::default();
        let setup = self.check(&mut faults);
        faults.finish().map(|()| setup)
    }

    /// The result is sound only if no fault was added.
    pub(super) fn check(&self, faults: &mut Checked) -> Setup {
        let mut directory = |option, given: &Option<PathBuf>, default: &str| {
            let readable = |path: &PathBuf| {
                std::fs::read_dir(path)
                    .map_err(|cause| Error::invalid(format!("{} cannot be read: {cause}", show(path))))
            };
            faults.optional(option, given.as_ref().map(readable).transpose());
            given.clone().unwrap_or_else(|| default.into())
        };
        let (boards, dicts) =
            (directory("--boards", &self.boards, "boards"), directory("--dicts", &self.dicts, "dicts"));
        let default_dictionary =
            faults.optional("--dict", pick(&self.dict, Format::of(&self.dict).is_some()).map(Some));
        let word_letters = positive(&self.max_word_letters).and_then(|letters| {
            ensure!(letters <= MOST_WORD_LETTERS, "{letters} is more than {MOST_WORD_LETTERS}");
            Ok(letters)
        });
        let limits = Limits {
            cells: faults.value("--max-cells", positive(&self.max_cells)),
            word_letters: faults.value("--max-word-letters", word_letters),
            dictionary_words: faults.value("--max-dictionary-words", positive(&self.max_dictionary_words)),
            file_bytes: faults.value("--max-file-bytes", positive(&self.max_file_bytes)),
        };
        let store = self
            .store
            .as_deref()
            .map(|store| store.parse().and_then(|store: StoreLocation| store.check().map(|()| store)));
        // The standard library reads the container's CPU quota, and the affinity mask.
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Setup {
            sources: Sources {
                boards,
                dicts,
                default_dictionary: default_dictionary.unwrap_or(Pick::Name(String::new())),
                board: None,
            },
            settings: Settings {
                limits,
                max_checked_words: faults.value("--max-checked-words", positive(&self.max_checked_words)),
                max_generated_cells: faults
                    .value("--max-generated-cells", positive(&self.max_generated_cells)),
                work_limit: faults.value("--work-limit", positive_duration(&self.work_limit)),
                kernel: faults.value("--kernel", self.kernel.parse()),
            },
            threads: faults
                .optional("--threads", self.threads.as_deref().map(positive).transpose())
                .unwrap_or_else(cores),
            store: faults.optional("--store", store.transpose()).unwrap_or_default(),
        }
    }
}

impl Setup {
    /// Takes `--board`, and returns the name to ask for it by.
    pub(super) fn pick_board(&mut self, board: Option<&str>) -> Result<Option<String>> {
        self.sources.board = board
            .map(|board| pick(board, yaml_name(board).is_some()))
            .transpose()
            .map_err(|error| error.within("--board"))?;
        Ok(self.sources.board.as_ref().map(Pick::name))
    }

    pub(super) fn loader(&self) -> Loader {
        Loader::new(self.sources.clone(), self.settings.limits)
    }

    /// Loads what one command needs. A file that fails stops it, where a server would carry on.
    pub(super) fn engine(&self) -> Result<Arc<Engine>, Failure> {
        let catalog = self.loader().load(Scope::Picked, Scope::Picked);
        catalog.warnings().for_each(super::style::warn);
        match catalog.errors().map(ToString::to_string).collect::<Vec<_>>() {
            errors if errors.is_empty() => Ok(Arc::new(Engine { catalog, settings: self.settings })),
            errors => Err(Failure::BadInput(errors)),
        }
    }

    /// Loads everything, and follows the files from then on.
    pub fn start_service(self, capacity: Capacity) -> Result<Arc<Service>, Failure> {
        let mut loader = self.loader();
        let catalog = loader.load(Scope::All, Scope::All);
        catalog.dictionary(&catalog.default_dictionary).map_err(|error| error.within("--dict"))?;
        let service =
            Service::new(Engine { catalog, settings: self.settings }, capacity, Remotes::new(self.store));
        service.follow(loader)?;
        Ok(service)
    }
}

/// A file if it looks like one or is one, and otherwise a name.
pub(super) fn pick(text: &str, has_extension: bool) -> Result<Pick> {
    let path = Path::new(text);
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

/// The faults found in the options so far.
#[derive(Debug, Default)]
pub(crate) struct Checked(Vec<String>);

impl Checked {
    pub fn add(&mut self, option: &str, fault: Error) {
        self.0.push(fault.within(option).to_string());
    }

    pub fn value<T: Default>(&mut self, option: &str, outcome: Result<T>) -> T {
        self.optional(option, outcome.map(Some)).unwrap_or_default()
    }

    pub fn optional<T>(&mut self, option: &str, outcome: Result<Option<T>>) -> Option<T> {
        outcome.map_err(|fault| self.add(option, fault)).ok().flatten()
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        if self.0.is_empty() { Ok(()) } else { Err(Failure::BadInput(self.0)) }
    }
}

pub(crate) fn positive(text: &str) -> Result<usize> {
    let number = text.trim().parse::<i32>().ok().filter(|&number| number > 0);
    number.map(|number| number as usize).ok_or_else(|| {
        Error::invalid(format!("{} is not a whole number from 1 to {}", quote(text), i32::MAX))
    })
}

/// A bare number is seconds.
pub(crate) fn duration(text: &str) -> Result<Duration> {
    const YEAR: Duration = Duration::from_secs(366 * 24 * 3600);
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let span = seconds.or_else(|| humantime::parse_duration(text).ok()).filter(|&span| span <= YEAR);
    span.ok_or_else(|| {
        Error::invalid(format!("{} is not a span of up to a year, such as 500ms, 30s or 5m", quote(text)))
    })
}

pub(crate) fn positive_duration(text: &str) -> Result<Duration> {
    let span = duration(text)?;
    ensure!(!span.is_zero(), "it must be more than zero");
    Ok(span)
}
