//! Loads board files, and loads them again when they or the boards that they name have changed.

use std::collections::BTreeMap;

use super::background::Background;
use super::collection::{Note, merged, not_loaded};
use super::cycles::CycleGuard;
use super::file::{Choice, File, Role};
use super::missing::MissingNames;
use crate::board::file;
use crate::error::quote;
use crate::yaml::Report;
use crate::{Board, Error, Limits, Result, built_in};

/// A file of this many bytes takes about a tenth of a second to load.
const LARGE_FILE: u64 = 200_000;

#[derive(Debug)]
pub(super) struct Boards {
    pub background: Background<File, Option<Reading>>,
    limits: Limits,
    files: BTreeMap<String, Choice>,
    entries: BTreeMap<String, BoardEntry>,
    cycles: CycleGuard,
    missing: MissingNames,
}

/// The boards that one takes dice or scoring from, as they were. `None` is the default board.
type Uses = Vec<(Option<String>, Result<Board>)>;

/// What a file gave, and from which other boards.
type Reading = (Result<Report<Board>>, Uses);

#[derive(Debug, Default)]
struct BoardEntry {
    /// `None` until it is first read, and then `Some(None)` for a built-in.
    source: Option<Option<File>>,
    uses: Uses,
    last_good: Option<Board>,
    error: Option<Error>,
    warnings: Vec<String>,
}

impl Boards {
    pub fn new(limits: Limits) -> Self {
        let (background, files, entries, cycles, missing) = Default::default();
        Self { background, limits, files, entries, cycles, missing }
    }

    pub fn set_files(&mut self, files: &[File]) {
        self.files = Role::Yaml.choose(files);
        self.entries.retain(|name, _| self.files.contains_key(name) || built_in::board(name).is_some());
    }

    /// Starts a load.
    pub fn begin(&mut self, limits: Limits) {
        (self.limits, self.cycles, self.missing) = (limits, CycleGuard::default(), MissingNames::default());
        self.background.begin();
    }

    pub fn names(&self) -> Vec<String> {
        merged(self.files.keys(), built_in::board_names())
    }

    /// The last good version of a board, after bringing it up to date.
    pub fn get(&mut self, name: &str) -> Result<Board> {
        if !self.files.contains_key(name) && built_in::board(name).is_none() {
            let built_in = built_in::board_names().filter(|name| !self.files.contains_key(*name));
            return Err(self.missing.error(
                "board",
                name,
                self.files.keys().map(String::as_str).chain(built_in),
            ));
        }
        if self.cycles.enter(name)? {
            let mut entry = self.entries.remove(name).unwrap_or_default();
            self.refresh(name, &mut entry);
            self.entries.insert(name.to_owned(), entry);
            self.cycles.leave()?;
        }
        let entry = &self.entries[name];
        entry.last_good.clone().ok_or_else(|| not_loaded("board", name, entry.error.as_ref()))
    }

    fn refresh(&mut self, name: &str, entry: &mut BoardEntry) {
        let file = self.files.get(name).map(|(file, _)| file.clone());
        if entry.source.as_ref() == Some(&file) && self.are_current(&entry.uses) {
            return;
        }
        let reading = match &file {
            Some(file) if file.size() > LARGE_FILE && self.background.is_enabled => {
                self.read_large(file, entry)
            }
            Some(file) => file.read_yaml(&self.limits).map(|text| self.read(name, text)),
            None => built_in::board(name).map(|text| self.read(name, Ok(text.to_owned()))),
        };
        let Some((report, uses)) = reading else { return };
        (entry.source, entry.uses) = (Some(file), uses);
        entry.warnings = report.iter().flat_map(|report| &report.warnings).map(ToString::to_string).collect();
        match report.and_then(Report::into_result) {
            Ok(board) => (entry.last_good, entry.error) = (Some(board), None),
            Err(error) => {
                entry.last_good = entry.last_good.take().or_else(|| Board::built_in(name).ok());
                entry.error = Some(error);
            }
        }
    }

    fn are_current(&mut self, uses: &Uses) -> bool {
        uses.iter().all(|(other, before)| match (self.lookup(other.as_deref()), before) {
            (Ok(now), Ok(before)) => now.is(before),
            (now, before) => now.err().as_ref() == before.as_ref().err(),
        })
    }

    /// Reads a board's text as if it were the file of that name.
    fn read(&mut self, name: &str, text: Result<String>) -> Reading {
        let limits = self.limits_for(name, text.as_deref().unwrap_or_default());
        read_with(text, &limits, |other| self.lookup(other))
    }

    /// The limit on cells is for users' boards. The built-in ones give the defaults, so they must load.
    fn limits_for(&self, name: &str, text: &str) -> Limits {
        if built_in::board(name) == Some(text) { Limits::DEFAULT } else { self.limits }
    }

    /// The other thread cannot load boards, so it is given those that the file named last time. If
    /// the file turns out to name others, it is read again with them.
    fn read_large(&mut self, file: &File, entry: &mut BoardEntry) -> Option<Reading> {
        let names = entry.uses.iter().map(|(other, _)| other.clone()).chain([None]);
        let known: Uses = names.map(|other| (other.clone(), self.lookup(other.as_deref()))).collect();
        let (source, limits) = (file.clone(), self.limits);
        let work = move || {
            let text = source.read_yaml(&limits)?;
            Some(read_with(text, &limits, |other| {
                match known.iter().find(|(name, _)| name.as_deref() == other) {
                    Some((_, board)) => board.clone(),
                    None => Err(Error::invalid("it has not been looked up")),
                }
            }))
        };
        let (report, uses) = self.background.run(file.clone(), work)??;
        if self.are_current(&uses) {
            return Some((report, uses));
        }
        (entry.source, entry.uses) = (None, uses);
        self.read_large(file, entry)
    }

    pub fn check(&mut self, name: &str, text: &str) -> Report<Board> {
        self.cycles = CycleGuard::inside(name);
        file::read(text, &self.limits_for(name, text), &mut |other| self.lookup(other))
    }

    fn lookup(&mut self, other: Option<&str>) -> Result<Board> {
        match other {
            Some(other) => {
                self.get(other).map_err(|error| error.within(format_args!("{} cannot be used", quote(other))))
            }
            // The default board, and any that it names, fall back on the built-in one.
            None if self.cycles.is_open(built_in::DEFAULT_BOARD) => Ok(Board::standard().clone()),
            None => self.get(built_in::DEFAULT_BOARD),
        }
    }

    /// The errors and the warnings of the boards that have been asked for.
    pub fn notes(&self) -> (Vec<Note>, Vec<Note>) {
        let (mut errors, mut warnings) = (Vec::new(), Vec::new());
        for (name, entry) in &self.entries {
            let choice = self.files.get(name);
            let file = choice.map_or_else(|| format!("{name}.yaml"), |(file, _)| file.shown_name.clone());
            errors.extend(entry.error.iter().map(|error| Note::new(&file, error)));
            warnings.extend(
                entry
                    .warnings
                    .iter()
                    .chain(choice.and_then(|(_, clash)| clash.as_ref()))
                    .map(|warning| Note::new(&file, warning)),
            );
        }
        (errors, warnings)
    }
}

fn read_with(
    text: Result<String>,
    limits: &Limits,
    mut lookup: impl FnMut(Option<&str>) -> Result<Board>,
) -> Reading {
    let mut uses = Uses::new();
    let report = text.map(|text| {
        file::read(&text, limits, &mut |other| {
            let found = lookup(other);
            uses.push((other.map(str::to_owned), found.clone()));
            found
        })
    });
    (report, uses)
}
