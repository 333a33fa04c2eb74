//! Feeds the files of two directories to a [`Loader`].

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::container;
use super::directory::{Directory, Location, file_name};
use super::sources::{Pick, Sources};
use crate::api::Catalog;
use crate::loader::{Loader, Note, Role, Scope};
use crate::{Limits, Result};

/// A directory of boards and one of dictionaries, with the built-in ones behind them.
pub struct Directories {
    /// For checking a file without loading it.
    pub loader: Loader,
    /// Of boards, and of dictionaries.
    pub(super) both: [Directory; 2],
    sources: Sources,
}

impl Directories {
    /// Lists the files, and reads none yet.
    pub fn new(sources: Sources, limits: Limits) -> Self {
        Self::with_neighbours(sources, limits, |_| Vec::new())
    }

    /// Also finds the files that lie beside a picked one, which it may name.
    pub fn looking_beside(sources: Sources, limits: Limits) -> Self {
        Self::with_neighbours(sources, limits, Pick::neighbours)
    }

    fn with_neighbours(sources: Sources, limits: Limits, neighbours: fn(&Pick) -> Vec<Location>) -> Self {
        let mut board_files: Vec<Location> = sources.board.iter().flat_map(neighbours).collect();
        board_files.extend(sources.board.iter().flat_map(|board| board.extra_file("yaml")));
        let picks = sources.dictionaries();
        let files = picks.clone().filter(|pick| matches!(pick, Pick::File(_)));
        let file_names: BTreeSet<String> = files.map(Pick::name).collect();
        let mut list_files: Vec<Location> = picks.clone().flat_map(neighbours).collect();
        list_files.retain(|file| Role::of(&file.name).is_some_and(|(name, _)| !file_names.contains(name)));
        list_files.extend(
            picks.clone().flat_map(|pick| pick.companions().into_iter().chain(pick.extra_file("txt"))),
        );

        let mut loader = Loader::new(limits);
        loader.add_built_in_lists();
        loader.limit_memory(container::memory_limit());
        picks.for_each(|pick| loader.override_settings(pick.name(), sources.overrides.clone()));
        let both = [
            Directory::new(sources.boards.clone(), board_files),
            Directory::new(sources.dicts.clone(), list_files),
        ];
        let mut directories = Self { loader, both, sources };
        directories.scan(|_, _| true);
        directories
    }

    /// Takes in each change for which `has_settled` holds, given the file's path and how long it has
    /// stood still. Returns whether there is anything new to load or report.
    pub(super) fn scan(&mut self, has_settled: impl Fn(&Path, Duration) -> bool) -> bool {
        let mut has_changed = false;
        for directory in &mut self.both {
            let home = directory.path.clone();
            has_changed |= directory.scan(|name, still| has_settled(&home.join(name), still));
        }
        if has_changed {
            self.loader.set_files(self.both[0].files(), self.both[1].files());
        }
        has_changed
    }

    /// Reads whatever is in scope and has changed. A file that fails is in the catalog's errors.
    ///
    /// # Errors
    /// If the default dictionary is to be cut by rank, and has no ranks.
    pub fn load(&mut self, boards: Scope, dictionaries: Scope) -> Result<Catalog> {
        let mut loaded = self.loader.load(boards, dictionaries);
        for (errors, directory) in
            [&mut loaded.boards.errors, &mut loaded.dictionaries.errors].into_iter().zip(&self.both)
        {
            errors.extend(directory.fault.iter().map(|fault| Note::new(&file_name(&directory.path), fault)));
        }
        let default = self.sources.default_dictionary.name();
        if let Some((whole, max_rank)) = loaded.dictionaries.loaded(&default).zip(self.sources.max_rank) {
            let cut = whole.with_max_rank(max_rank)?;
            loaded.dictionaries.insert(&default, cut.into());
        }
        Ok(Catalog::new(loaded, default))
    }
}
