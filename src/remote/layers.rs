//! One remote dictionary: the way of a word from memory, through the store, to the service.

use std::sync::{Arc, Weak};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use moka::sync::Cache;
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::flights::{Flight, Flights};
use super::lobby::Lobby;
use super::metrics::{Cause, Layer, Meter, Outcome};
use super::retention::Ruling;
use super::service::{Attempt, Service};
use super::store::Store;
use super::{Answer, Inquiry, RemoteSettings};

const WORDS_IN_MEMORY: u64 = 100_000;
const REQUESTS_AT_ONCE: usize = 8;
/// Far more, so that words which other processes are asking about do not hold up the rest.
const QUESTIONS_AT_ONCE: usize = 256;
/// How soon, and at last how often, to look whether another process has answered a word.
const FIRST_POLL: Duration = Duration::from_millis(25);
const SLOWEST_POLL: Duration = Duration::from_millis(500);
const UPKEEP_INTERVAL: Duration = Duration::from_secs(15);

pub(super) struct Layers {
    settings: Arc<RemoteSettings>,
    memory: Cache<String, Ruling>,
    flights: Flights,
    store: Arc<Store>,
    lobby: Arc<Lobby>,
    service: Service,
    requests: Semaphore,
    meter: Meter,
}

impl Layers {
    pub fn start(
        settings: Arc<RemoteSettings>,
        store: Arc<Store>,
        lobby: Arc<Lobby>,
        meter: Meter,
    ) -> Arc<Self> {
        let layers = Arc::new(Self {
            memory: Cache::new(WORDS_IN_MEMORY),
            flights: Flights::default(),
            service: Service::new(settings.clone(), store.clone(), meter.clone()),
            requests: Semaphore::new(REQUESTS_AT_ONCE),
            settings,
            store,
            lobby,
            meter,
        });
        tokio::spawn(keep_up(Arc::downgrade(&layers)));
        layers
    }

    pub fn settings(&self) -> &Arc<RemoteSettings> {
        &self.settings
    }

    pub async fn ask(self: Arc<Self>, inquiry: Inquiry) -> Vec<Answer> {
        let mut answers = vec![Answer::Unknown; inquiry.words.len()];
        let (mut tickets, mut flights) = (Vec::new(), Vec::new());
        let room = self.lobby.enter(inquiry.words_held);
        for (answer, word) in answers.iter_mut().zip(inquiry.words) {
            match self.memory.get(&word).filter(|ruling| self.settings.retention.keeps(ruling)) {
                Some(ruling) => *answer = self.count(Ok((ruling.is_word, Layer::Memory))),
                None if room.is_none() => *answer = self.count(Err(Cause::Crowded)),
                None => {
                    let (ticket, flight) = self.flights.join(&word);
                    tickets.push((answer, ticket, flight.is_none()));
                    flights.extend(flight);
                }
            }
        }
        if !flights.is_empty() {
            self.lobby.set_off(self.clone().look_up(flights));
        }
        for (answer, ticket, is_shared) in tickets {
            let outcome = self.lobby.wait(ticket.outcome(), inquiry.give_up).await;
            let outcome = outcome.flatten().unwrap_or(Err(Cause::Deadline));
            *answer = self.count(
                outcome.map(|(is_word, layer)| (is_word, if is_shared { Layer::Shared } else { layer })),
            );
        }
        answers
    }

    fn count(&self, outcome: Outcome) -> Answer {
        match outcome {
            Ok((is_word, layer)) => {
                self.meter.answered(layer, 1);
                if is_word { Answer::Yes } else { Answer::No }
            }
            Err(cause) => {
                self.meter.unanswered(cause);
                Answer::Unknown
            }
        }
    }

    async fn look_up(self: Arc<Self>, flights: Vec<Flight>) {
        let words: Vec<&str> = flights.iter().map(|flight| &*flight.word).collect();
        let Ok(stored) = self.store.recall(&self.settings, &words).await else {
            return flights.into_iter().for_each(|flight| flight.land(Err(Cause::Store)));
        };
        let mut unasked = Vec::new();
        for flight in flights {
            match stored.get(&flight.word) {
                Some(&ruling) => self.settle(flight, ruling, Layer::Store),
                None => unasked.push(flight),
            }
        }
        // A call queues only a few words at a time, so that a long one does not starve the others.
        let turns = Semaphore::new(REQUESTS_AT_ONCE);
        stream::iter(unasked)
            .for_each_concurrent(QUESTIONS_AT_ONCE, |flight| self.question(flight, &turns))
            .await;
    }

    async fn question(&self, flight: Flight, turns: &Semaphore) {
        let mut poll = FIRST_POLL;
        loop {
            let permits = (turns.acquire().await, self.requests.acquire().await);
            if flight.close_if_deserted() {
                return;
            }
            // Boxed, because many words may be waiting and few are being asked.
            let attempt = Box::pin(self.service.attempt(&flight.word)).await;
            drop(permits);
            match attempt {
                Ok(Attempt::Answered(ruling, layer)) => return self.settle(flight, ruling, layer),
                Ok(Attempt::AskedElsewhere) => sleep(poll).await,
                Err(cause) => return flight.land(Err(cause)),
            }
            poll = SLOWEST_POLL.min(poll * 2);
        }
    }

    fn settle(&self, flight: Flight, ruling: Ruling, layer: Layer) {
        if self.settings.retention.keeps(&ruling) {
            self.memory.insert(flight.word.clone(), ruling);
        }
        flight.land(Ok((ruling.is_word, layer)));
    }
}

/// Does what must be done even while nobody asks: time and other replicas change the quota, and
/// answers expire. The store logs its own failures, and the next round tries again.
async fn keep_up(layers: Weak<Layers>) {
    while let Some(layers) = layers.upgrade() {
        if let Ok(left) = layers.store.quota_left(&layers.settings).await {
            layers.meter.show_quota(left);
        }
        layers.service.save_unsaved().await;
        layers.store.sweep().await.ok();
        drop(layers);
        sleep(UPKEEP_INTERVAL).await;
    }
}
