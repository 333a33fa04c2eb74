//! Dictionaries that ask an online service, which answers one word a request under a quota.
//!
//! A word is looked for in these layers, in order, until one knows it:
//!
//! 1. the dictionary's own list, which the caller has already searched;
//! 2. memory ([`dictionary`]);
//! 3. a lookup that another caller has under way ([`flights`]);
//! 4. the store, which outlives the process and which replicas share ([`store`]);
//! 5. the service ([`upstream`]).

mod backoff;
mod causes;
mod dictionary;
mod flights;
mod http;
mod lock;
mod lookup;
mod metrics;
mod pending;
mod probes;
mod quota;
mod retention;
mod settings;
mod spellings;
mod store;
mod tls;
mod upstream;
mod word_path;

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use prometheus_client::registry::Registry;

pub(crate) use lookup::{Answer, Inquiry};
pub(crate) use settings::RemoteSettings;
pub(crate) use store::StoreLocation;

use dictionary::RemoteDictionary;
use lock::lock;
use lookup::AnswerLayer;
use metrics::RemoteMetrics;
use pending::PendingLookups;
use store::Store;

/// Every remote dictionary of a process. It outlives reloads, and opens nothing until it is asked.
#[derive(Clone)]
pub(crate) struct Remotes {
    store: Arc<Store>,
    metrics: RemoteMetrics,
    pending: Arc<PendingLookups>,
    dictionaries: Arc<Mutex<HashMap<String, Arc<RemoteDictionary>>>>,
}

impl Remotes {
    pub fn new(store: StoreLocation) -> Self {
        let metrics = RemoteMetrics::default();
        let store = Arc::new(Store::new(store, metrics.store_errors.clone()));
        Self { store, metrics, pending: Arc::default(), dictionaries: Arc::default() }
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.metrics.register(registry.sub_registry_with_prefix("remote"));
    }

    /// Counts words that the dictionary's own list had, so that they never came to [`Self::ask`].
    pub fn count_listed(&self, name: &str, words: usize) {
        self.metrics.of(name).count_answers(AnswerLayer::List, words);
    }

    /// An answer for each of the words. Dropping the future fails no other caller.
    pub async fn ask(&self, name: &str, settings: &Arc<RemoteSettings>, inquiry: Inquiry) -> Vec<Answer> {
        let (dictionary, Inquiry { words, words_held, give_up }) = (self.dictionary(name, settings), inquiry);
        spellings::ask_in_turn(&words, |round| dictionary.clone().ask(round, words_held, give_up)).await
    }

    /// From now on callers get the answers that there are, and wait for no more.
    pub fn stop_waiting(&self) {
        self.pending.stop_waiting();
    }

    /// Waits until every request that has been sent is answered and stored, since it is paid for.
    pub async fn drain(&self) {
        self.pending.drain().await;
    }

    /// The next page of remembered answers, in order of word. `""` starts, and an empty page ends.
    pub async fn known(
        &self,
        settings: &Arc<RemoteSettings>,
        after: &str,
    ) -> Result<Vec<(String, bool)>, String> {
        self.store.page(settings, after).await.map_err(|down| down.to_string())
    }

    /// Changed settings get a new one, so that a corrected key does not wait out the old key's back-off.
    fn dictionary(&self, name: &str, settings: &Arc<RemoteSettings>) -> Arc<RemoteDictionary> {
        let mut dictionaries = lock(&self.dictionaries);
        if let Some(dictionary) =
            dictionaries.get(name).filter(|dictionary| dictionary.settings() == settings)
        {
            return dictionary.clone();
        }
        let dictionary = RemoteDictionary::start(
            settings.clone(),
            self.store.clone(),
            self.pending.clone(),
            self.metrics.of(name),
        );
        dictionaries.insert(name.to_owned(), dictionary.clone());
        dictionary
    }
}
