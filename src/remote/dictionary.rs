//! One remote dictionary: it looks for each word in memory, then in the store, then at the service.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use moka::sync::Cache;
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::flights::{Flight, Flights};
use super::lookup::{Answer, AnswerLayer, LookupOutcome, UnknownCause};
use super::metrics::DictionaryMetrics;
use super::pending::PendingLookups;
use super::retention::DatedAnswer;
use super::settings::RemoteSettings;
use super::store::Store;
use super::upstream::{Attempt, Upstream};

const WORDS_IN_MEMORY: u64 = 100_000;
const REQUESTS_AT_ONCE: usize = 8;
/// Far more than the requests, so that words which other processes are asking about do not hold up the rest.
const LOOKUPS_AT_ONCE: usize = 256;
/// The store is polled for a word that another process is asking about. The interval doubles.
const FIRST_POLL: Duration = Duration::from_millis(25);
const SLOWEST_POLL: Duration = Duration::from_millis(500);
const SECONDS_BETWEEN_SWEEPS: u64 = 15;

pub(super) struct RemoteDictionary {
    settings: Arc<RemoteSettings>,
    memory: Cache<String, DatedAnswer>,
    flights: Flights,
    store: Arc<Store>,
    pending: Arc<PendingLookups>,
    upstream: Upstream,
    requests: Semaphore,
    metrics: DictionaryMetrics,
}

impl RemoteDictionary {
    pub fn start(
        settings: Arc<RemoteSettings>,
        store: Arc<Store>,
        pending: Arc<PendingLookups>,
        metrics: DictionaryMetrics,
    ) -> Arc<Self> {
        let dictionary = Arc::new(Self {
            memory: Cache::new(WORDS_IN_MEMORY),
            flights: Flights::default(),
            upstream: Upstream::new(settings.clone(), store.clone(), metrics.clone()),
            requests: Semaphore::new(REQUESTS_AT_ONCE),
            settings,
            store,
            pending,
            metrics,
        });
        tokio::spawn(maintain(Arc::downgrade(&dictionary)));
        dictionary
    }

    pub fn settings(&self) -> &Arc<RemoteSettings> {
        &self.settings
    }

    pub async fn ask(
        self: Arc<Self>,
        words: Vec<String>,
        words_held: usize,
        give_up: Instant,
    ) -> Vec<Answer> {
        let mut answers = vec![Answer::Unknown; words.len()];
        let (mut subscriptions, mut flights) = (Vec::new(), Vec::new());
        let reservation = self.pending.reserve(words_held);
        let is_too_late = self.pending.is_too_late(give_up);
        for (answer, word) in answers.iter_mut().zip(words) {
            match self.memory.get(&word).filter(|kept| self.settings.retention.keeps(kept)) {
                Some(kept) => *answer = self.count(Ok((kept.is_word, AnswerLayer::Memory))),
                None if reservation.is_none() => *answer = self.count(Err(UnknownCause::Crowded)),
                None if is_too_late => *answer = self.count(Err(UnknownCause::Deadline)),
                None => {
                    let (subscription, flight) = self.flights.join(&word);
                    subscriptions.push((answer, subscription, flight.is_none()));
                    flights.extend(flight);
                }
            }
        }
        if !flights.is_empty() {
            self.pending.spawn(self.clone().look_up(flights));
        }
        for (answer, subscription, is_shared) in subscriptions {
            let outcome = self.pending.wait(subscription.outcome(), give_up).await;
            let outcome = outcome.flatten().unwrap_or(Err(UnknownCause::Deadline));
            *answer = self.count(
                outcome
                    .map(|(is_word, layer)| (is_word, if is_shared { AnswerLayer::Shared } else { layer })),
            );
        }
        answers
    }

    fn count(&self, outcome: LookupOutcome) -> Answer {
        match outcome {
            Ok((is_word, layer)) => {
                self.metrics.count_answers(layer, 1);
                if is_word { Answer::Yes } else { Answer::No }
            }
            Err(cause) => {
                self.metrics.count_unknown(cause);
                Answer::Unknown
            }
        }
    }

    async fn look_up(self: Arc<Self>, flights: Vec<Flight>) {
        let words: Vec<&str> = flights.iter().map(|flight| &*flight.word).collect();
        let Ok(stored) = self.store.find(&self.settings, &words).await else {
            return flights.into_iter().for_each(|flight| flight.complete(Err(UnknownCause::Store)));
        };
        let mut unasked = Vec::new();
        for flight in flights {
            match stored.get(&flight.word) {
                Some(&answer) => self.remember(flight, answer, AnswerLayer::Store),
                None => unasked.push(flight),
            }
        }
        // A call queues only a few words at a time, so that a long one does not starve the others.
        let call_requests = Semaphore::new(REQUESTS_AT_ONCE);
        stream::iter(unasked)
            .for_each_concurrent(LOOKUPS_AT_ONCE, |flight| self.ask_upstream(flight, &call_requests))
            .await;
    }

    async fn ask_upstream(&self, flight: Flight, call_requests: &Semaphore) {
        let mut poll = FIRST_POLL;
        loop {
            let turn = async {
                let permits = (call_requests.acquire().await, self.requests.acquire().await);
                (!flight.close_if_abandoned()).then_some(permits)
            };
            match self.upstream.attempt(&flight.word, turn).await {
                Ok(Attempt::Answered(answer, layer)) => return self.remember(flight, answer, layer),
                Ok(Attempt::AskedElsewhere) => sleep(poll).await,
                Err(cause) => return flight.complete(Err(cause)),
            }
            poll = SLOWEST_POLL.min(poll * 2);
        }
    }

    fn remember(&self, flight: Flight, answer: DatedAnswer, layer: AnswerLayer) {
        if self.settings.retention.keeps(&answer) {
            self.memory.insert(flight.word.clone(), answer);
        }
        flight.complete(Ok((answer.is_word, layer)));
    }
}

/// Refreshes the quota's gauge, stores unsaved answers and deletes expired ones, even while nobody
/// asks. The store logs its own failures, and the next round tries again.
async fn maintain(dictionary: Weak<RemoteDictionary>) {
    for second in 0.. {
        let Some(dictionary) = dictionary.upgrade() else { return };
        dictionary.upstream.save_unsaved().await;
        if second % SECONDS_BETWEEN_SWEEPS == 0 {
            if let Ok(left) = dictionary.store.quota_left(&dictionary.settings).await {
                dictionary.metrics.set_quota_left(left);
            }
            dictionary.store.sweep().await.ok();
        }
        drop(dictionary);
        sleep(Duration::from_secs(1)).await;
    }
}
