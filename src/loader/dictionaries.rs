//! Loads dictionaries: each is a word list, its settings, and the other dictionaries that they name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::background::Background;
use super::collection::{Note, merged, not_loaded};
use super::cycles::CycleGuard;
use super::file::{Choice, File, Role};
use super::headroom::Headroom;
use super::lists::{self, Indexed, ListFiles};
use super::missing::MissingNames;
use super::named::{NamedDictionary, Recipe};
use super::settings::{self, DictionarySettings, Mention, Overrides, ReadRemote};
use crate::dictionary::list::{Format, List};
use crate::dictionary::shipped::Shipped;
use crate::error::quote;
use crate::yaml::Fault;
use crate::{Dictionary, DictionaryBuilder, Error, Result};

pub(super) struct Dictionaries {
    pub background: Background<ListFiles, Option<Result<Indexed>>>,
    pub shipped: Vec<&'static Shipped>,
    pub read_remote: ReadRemote,
    pub overrides: BTreeMap<String, Overrides>,
    headroom: Headroom,
    lists: BTreeMap<String, Choice>,
    affixes: BTreeMap<String, Choice>,
    settings: BTreeMap<String, Choice>,
    entries: BTreeMap<String, DictionaryEntry>,
    /// The bytes of the lists that are loaded.
    held_bytes: usize,
    cycles: CycleGuard,
    missing: MissingNames,
}

#[derive(Debug, Default)]
struct DictionaryEntry {
    settings: Refreshed<File, (DictionarySettings, Vec<Fault>)>,
    list: Refreshed<ListFiles, Indexed>,
    /// What is wrong with the settings and the list together.
    error: Option<Error>,
    last_good: Option<Arc<NamedDictionary>>,
}

impl DictionaryEntry {
    fn held_bytes(&self) -> usize {
        self.list.last_good.as_ref().map_or(0, |indexed| indexed.memory)
    }
}

/// The outcome of reading a source, and the last outcome that was good.
#[derive(Debug)]
struct Refreshed<S, T> {
    source: Option<S>,
    last_good: Option<T>,
    error: Option<Error>,
}

impl<S, T> Default for Refreshed<S, T> {
    fn default() -> Self {
        Self { source: None, last_good: None, error: None }
    }
}

impl<S: PartialEq, T> Refreshed<S, T> {
    /// `read` is given the last good value, and returns `None` to be asked again later.
    fn refresh(&mut self, source: Option<S>, read: impl FnOnce(&S, Option<&T>) -> Option<Result<T>>) {
        let Some(source) = source else { return *self = Self::default() };
        if self.source.as_ref() == Some(&source) {
            return;
        }
        match read(&source, self.last_good.as_ref()) {
            None => return,
            Some(Ok(value)) => (self.last_good, self.error) = (Some(value), None),
            Some(Err(error)) => self.error = Some(error),
        }
        self.source = Some(source);
    }
}

impl Dictionaries {
    pub fn new(headroom: Headroom) -> Self {
        let (background, overrides, lists, affixes, settings, entries, cycles, missing) = Default::default();
        let (read_remote, held_bytes) = (settings::refuse_remote, 0);
        Self {
            background,
            shipped: Shipped::block_lists().collect(),
            read_remote,
            overrides,
            headroom,
            lists,
            affixes,
            settings,
            entries,
            held_bytes,
            cycles,
            missing,
        }
    }

    pub fn set_files(&mut self, files: &[File]) {
        [self.lists, self.affixes, self.settings] =
            [Role::List, Role::Affixes, Role::Yaml].map(|role| role.choose(files));
        let names = self.names();
        self.entries.retain(|name, _| names.binary_search(name).is_ok());
    }

    /// Starts a load.
    pub fn begin(&mut self, headroom: Headroom) {
        self.held_bytes = self.entries.values().map(DictionaryEntry::held_bytes).sum();
        (self.headroom, self.cycles, self.missing) =
            (headroom, CycleGuard::default(), MissingNames::default());
        self.background.begin();
    }

    pub fn held_bytes(&self) -> usize {
        self.held_bytes
    }

    pub fn names(&self) -> Vec<String> {
        merged(self.lists.keys().chain(self.settings.keys()), self.shipped.iter().map(|list| list.name))
    }

    /// The last good version of a dictionary, after bringing it up to date.
    pub fn get(&mut self, name: &str) -> Result<Arc<NamedDictionary>> {
        self.check_name(name)?;
        if self.cycles.enter(name)? {
            let mut entry = self.entries.remove(name).unwrap_or_default();
            entry.error = self.refresh(name, &mut entry).err();
            self.entries.insert(name.to_owned(), entry);
            self.cycles.leave()?;
        }
        let entry = &self.entries[name];
        let cause = entry.settings.error.as_ref().or(entry.list.error.as_ref()).or(entry.error.as_ref());
        entry.last_good.clone().ok_or_else(|| not_loaded("dictionary", name, cause))
    }

    pub fn check_name(&mut self, name: &str) -> Result<()> {
        if self.has_list(name) || self.settings.contains_key(name) {
            return Ok(());
        }
        let names = self.names();
        Err(self.missing.error("dictionary", name, names.iter().map(String::as_str)))
    }

    fn has_list(&self, name: &str) -> bool {
        self.lists.contains_key(name) || self.shipped(name).is_some()
    }

    fn shipped(&self, name: &str) -> Option<&'static Shipped> {
        self.shipped.iter().copied().find(|list| list.name == name)
    }

    /// Fails where the settings and the list do not go together. Each keeps its own errors.
    fn refresh(&mut self, name: &str, entry: &mut DictionaryEntry) -> Result<()> {
        let file_in = |files: &BTreeMap<String, Choice>| files.get(name).map(|(file, _)| file.clone());
        let limits = self.headroom.limits(self.held_bytes);
        entry.settings.refresh(file_in(&self.settings), |file, _| {
            Some(file.read_yaml(&limits)?.and_then(|text| read_settings(&text, self.read_remote)))
        });
        let mut settings = match &entry.settings.last_good {
            Some((settings, _)) => settings.clone(),
            // Serving a list without its settings could bring back words that they exclude.
            None if self.settings.contains_key(name) => return Ok(()),
            None => DictionarySettings::default(),
        };
        if let Some(overrides) = self.overrides.get(name) {
            overrides.apply(&mut settings)?;
        }

        let list = file_in(&self.lists);
        let is_hunspell = list.as_ref().is_some_and(|file| lists::format(file) == Format::Hunspell);
        let files = ListFiles {
            list,
            affixes: file_in(&self.affixes).filter(|_| is_hunspell),
            options: settings.options.clone(),
        };
        self.held_bytes -= entry.held_bytes();
        entry.list.refresh(self.has_list(name).then_some(files), |files, earlier| {
            let (name, source, earlier) = (name.to_owned(), files.clone(), earlier.cloned());
            let shipped = self.shipped.clone();
            let read = move || source.read(&name, earlier, &shipped, &limits);
            if files.are_large() { self.background.run(files.clone(), read)? } else { read() }
        });
        self.held_bytes += entry.held_bytes();
        if let Some(shipped) = self.shipped(name).filter(|_| entry.list.last_good.is_none()) {
            entry.list.last_good = lists::read_shipped(shipped, &settings.options).ok();
        }
        if !self.has_list(name) && settings.remote.is_none() {
            entry.last_good = None;
        }
        entry.last_good = self.assemble(name, entry, settings)?.or(entry.last_good.take());
        Ok(())
    }

    /// `None` while the list has no good version.
    fn assemble(
        &mut self,
        name: &str,
        entry: &DictionaryEntry,
        settings: DictionarySettings,
    ) -> Result<Option<Arc<NamedDictionary>>> {
        let excluded = settings.exclude.iter().map(|other| self.mentioned(other, "be excluded", |_| Ok(())));
        let excluded = excluded.collect::<Result<_>>()?;
        let ranks_from = settings.ranks_from.as_ref().map(|other| {
            self.mentioned(other, "give ranks", |other| {
                if other.has_ranks() { Ok(()) } else { Err(Error::invalid("it has no counts")) }
            })
        });
        let ranks_from = ranks_from.transpose()?;
        let mut list = match &entry.list.last_good {
            Some(indexed) => indexed.list.clone(),
            None if self.has_list(name) => return Ok(None),
            None if settings.remote.is_none() => {
                return Err(Error::invalid(format!(
                    "these settings have no word list; add {}, or a `remote`",
                    quote(&format!("{name}.txt"))
                )));
            }
            None => {
                let dictionary =
                    DictionaryBuilder::with_folding(settings.options.folding.unwrap_or_default()).build()?;
                List { dictionary, skipped_lines: 0, warnings: Vec::new() }
            }
        };
        // Only its name is kept. To load it here would make a cycle of two lists that block each other.
        if let Some(Mention { name, position }) = &settings.offensive {
            let fault = |error: Error| position.fault(error.to_string(), "put its list beside this file");
            self.check_name(name).map_err(|error| Error::invalid(fault(error).to_string()))?;
            list.dictionary = list.dictionary.with_offensive(name);
        }
        list.warnings
            .extend([&self.lists, &self.settings].iter().filter_map(|files| files.get(name)?.1.clone()));
        let about_settings = entry.settings.last_good.iter().flat_map(|(_, warnings)| warnings);
        list.warnings.extend(about_settings.map(|warning| format!("in its settings, {warning}")));
        let recipe =
            Recipe { list: list.dictionary.clone(), excluded, ranks_from, max_rank: settings.max_rank };
        Ok(Some(Arc::new(NamedDictionary::new(list, recipe, settings.remote, entry.last_good.as_deref())?)))
    }

    /// A dictionary that some settings name, if it loads and passes `check`.
    fn mentioned(
        &mut self,
        other: &Mention,
        purpose: &str,
        check: fn(&Dictionary) -> Result<()>,
    ) -> Result<Dictionary> {
        let dictionary = self.get(&other.name).map(|named| named.dictionary.clone());
        dictionary.and_then(|dictionary| check(&dictionary).map(|()| dictionary)).map_err(|error| {
            let fault = other.position.fault(
                format!("{} cannot {purpose}: {error}", quote(&other.name)),
                "name a dictionary that loads; until then, no change to this one is served",
            );
            Error::invalid(fault.to_string())
        })
    }

    /// The errors and the warnings of the dictionaries that have been asked for.
    pub fn notes(&self) -> (Vec<Note>, Vec<Note>) {
        let (mut errors, mut warnings) = (Vec::new(), Vec::new());
        for (name, entry) in &self.entries {
            let [list, settings] = [&self.lists, &self.settings]
                .map(|files| files.get(name).map(|(file, _)| file.shown_name.clone()));
            let (list, settings) = (list.as_deref(), settings.as_deref());
            let (list, settings) = (list.or(settings).unwrap_or(name), settings.unwrap_or(name));
            errors.extend(
                entry
                    .settings
                    .error
                    .iter()
                    .chain(&entry.error)
                    .take(1)
                    .map(|error| Note::new(settings, error)),
            );
            errors.extend(entry.list.error.iter().map(|error| Note::new(list, error)));
            warnings.extend(
                entry
                    .last_good
                    .iter()
                    .flat_map(|named| &named.warnings)
                    .map(|warning| Note::new(list, warning)),
            );
        }
        (errors, warnings)
    }
}

fn read_settings(text: &str, read_remote: ReadRemote) -> Result<(DictionarySettings, Vec<Fault>)> {
    // Names are looked up at each load, since a dictionary can come or go while this file stays.
    let mut report = settings::read(text, read_remote, |_| Ok(()));
    let warnings = std::mem::take(&mut report.warnings);
    Ok((report.into_result()?, warnings))
}
