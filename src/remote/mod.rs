//! Dictionaries that ask an online service, which answers one word a request under a quota.
//!
//! A word goes down through these layers, and stops at the first that knows it:
//!
//! 1. the dictionary's own list, which the caller has already searched;
//! 2. memory ([`layers`]);
//! 3. a look-up that another caller has under way ([`flights`]);
//! 4. the store, which outlives the process and which replicas share ([`store`]);
//! 5. the service ([`service`]).

mod backoff;
mod flights;
mod http;
mod layers;
mod lobby;
mod metrics;
mod retention;
mod service;
mod settings;
mod store;
mod tls;
mod word_path;

use std::error::Error;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use foldhash::HashMap;
use prometheus_client::registry::Registry;

pub(crate) use settings::RemoteSettings;
pub(crate) use store::StoreLocation;

use crate::error::printable;
use layers::Layers;
use lobby::Lobby;
use metrics::{Layer, Metrics};
use store::Store;

/// Whether a remote dictionary has a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Yes,
    No,
    Unknown,
}

/// What one call wants to know.
pub(crate) struct Inquiry {
    /// Distinct, in lower case and all letters.
    pub words: Vec<String>,
    /// How many words the call keeps in memory while it waits, these included.
    pub words_held: usize,
    /// What has no answer by then is unknown.
    pub give_up: Instant,
}

/// Every remote dictionary of a process. It outlives reloads, and opens nothing until it is asked.
#[derive(Clone)]
pub(crate) struct Remotes {
    store: Arc<Store>,
    metrics: Metrics,
    lobby: Arc<Lobby>,
    dictionaries: Arc<Mutex<HashMap<String, Arc<Layers>>>>,
}

impl Remotes {
    pub fn new(store: StoreLocation) -> Self {
        let metrics = Metrics::default();
        let store = Arc::new(Store::new(store, metrics.store_errors.clone()));
        Self { store, metrics, lobby: Arc::default(), dictionaries: Arc::default() }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.metrics.register(registry.sub_registry_with_prefix("remote"));
    }

    /// Counts words that the dictionary's own list had, so that they never came to [`Self::ask`].
    pub fn count_listed(&self, name: &str, words: usize) {
        self.metrics.of(name).answered(Layer::List, words);
    }

    /// An answer for each of the words. Dropping the future fails no other caller.
    pub async fn ask(&self, name: &str, settings: &Arc<RemoteSettings>, inquiry: Inquiry) -> Vec<Answer> {
        self.layers(name, settings).ask(inquiry).await
    }

    /// From now on callers get the answers that there are, and wait for no more.
    pub fn dismiss_callers(&self) {
        self.lobby.dismiss();
    }

    /// Waits until every request that has been sent is answered and stored, since it is paid for.
    pub async fn drain(&self) {
        self.lobby.drain().await;
    }

    /// The next page of remembered answers, in order of word. `""` starts, and an empty page ends.
    pub async fn known(
        &self,
        settings: &Arc<RemoteSettings>,
        after: &str,
    ) -> Result<Vec<(String, bool)>, String> {
        self.store.page(settings, after).await.map_err(|down| down.to_string())
    }

    /// New settings start afresh, so a corrected key does not wait out the old key's back-off.
    fn layers(&self, name: &str, settings: &Arc<RemoteSettings>) -> Arc<Layers> {
        let mut dictionaries = lock(&self.dictionaries);
        if let Some(layers) = dictionaries.get(name).filter(|layers| layers.settings() == settings) {
            return layers.clone();
        }
        let layers =
            Layers::start(settings.clone(), self.store.clone(), self.lobby.clone(), self.metrics.of(name));
        dictionaries.insert(name.to_owned(), layers.clone());
        layers
    }
}

/// No lock here guards a change of several steps, so a panic leaves nothing half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An error and its causes, on one line that is safe to log.
fn with_causes(error: &dyn Error) -> String {
    let mut line = error.to_string();
    for cause in std::iter::successors(error.source(), |&cause| cause.source()).map(ToString::to_string) {
        if !line.contains(&cause) {
            line = format!("{line}: {cause}");
        }
    }
    printable(&line)
}
