//! Loads a service's boards and dictionaries, and swaps in each new version of them.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::Arc;

use super::{Capacity, Service};
use crate::Error;
use crate::api::{Catalog, Engine, Settings};
use crate::directories::{Directories, Sources};
use crate::loader::Scope;
use crate::remote::{Remotes, StoreLocation};

/// All that a service is made from.
pub(crate) struct Config {
    pub sources: Sources,
    pub settings: Settings,
    pub store: StoreLocation,
    pub capacity: Capacity,
}

/// Why a service or a server did not start.
#[derive(Debug)]
pub(crate) enum StartError {
    /// An option is at fault, and the message names it.
    Option(Error),
    System(io::Error),
}

impl From<io::Error> for StartError {
    fn from(cause: io::Error) -> Self {
        Self::System(cause)
    }
}

/// A number that differs on every call.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

impl Service {
    /// Loads every file, and follows the files from then on.
    pub fn start(config: Config) -> Result<Arc<Self>, StartError> {
        let Config { sources, settings, store, capacity } = config;
        let mut directories = Directories::new(sources, settings.limits);
        directories.loader.allow_remotes(super::read_remote);
        let catalog = directories.load(Scope::All, Scope::All).and_then(|catalog| {
            catalog.dictionaries.get(&catalog.default_dictionary)?;
            Ok(catalog)
        });
        let catalog = catalog.map_err(|error| StartError::Option(error.within("--dict")))?;
        let service = Self::new(Engine::new(catalog, settings, fresh_seed), capacity, Remotes::new(store));
        service.report(&service.engine().catalog, None);
        let owner = service.clone();
        let following = directories.follow(move |catalog| owner.swap_in(catalog))?;
        service.following.get_or_init(|| following);
        Ok(service)
    }

    fn swap_in(&self, catalog: Catalog) {
        let earlier = self.engine();
        self.metrics.reloads.inc();
        self.report(&catalog, Some(&earlier.catalog));
        self.engine.store(Arc::new(earlier.with_catalog(catalog)));
    }

    /// Logs and counts what is new in a catalog.
    fn report(&self, catalog: &Catalog, earlier: Option<&Catalog>) {
        let known: HashSet<_> =
            earlier.iter().flat_map(|earlier| earlier.errors().chain(earlier.warnings())).collect();
        let is_new = |note: &&_| !known.contains(*note);
        for error in catalog.errors().filter(is_new) {
            self.metrics.reload_failures.inc();
            tracing::error!(file = error.file, cause = error.message, "a file failed to load");
        }
        for warning in catalog.warnings().filter(is_new) {
            tracing::warn!(file = warning.file, cause = warning.message, "a file needs a look");
        }
        for (name, named) in catalog.dictionaries.iter() {
            if earlier
                .and_then(|earlier| earlier.dictionaries.loaded(name))
                .is_none_or(|known| known.version != named.version)
            {
                tracing::info!(
                    name,
                    version = named.version,
                    words = named.dictionary.len(),
                    "dictionary loaded"
                );
            }
        }
        for (name, board) in catalog.boards.iter() {
            if earlier
                .is_some_and(|earlier| !earlier.boards.loaded(name).is_some_and(|known| known.is(board)))
            {
                tracing::info!(name, cells = board.cell_count(), "board loaded");
            }
        }
        self.metrics.record_catalog(catalog);
    }
}
