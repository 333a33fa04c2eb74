//! Puts a word to the service: under a lease, within the quota, and not while it is failing.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use foldhash::HashMap;

use super::backoff::Backoff;
use super::http::{Client, Fault};
use super::metrics::{Cause, Layer, Meter};
use super::retention::Ruling;
use super::store::{Claim, Lease, Spending, Store};
use super::{RemoteSettings, lock};

/// For how long after its last yes a service is believed when it says no.
const TRUST: Duration = Duration::from_secs(10 * 60);
/// How long a word is left alone after its request failed.
const REST: Duration = Duration::from_secs(5);
/// What a lease allows for the store's work, beyond the requests.
const LEASE_MARGIN: Duration = Duration::from_secs(5);
/// How long a refusal by the store is taken to hold, which spares it a question for every word.
const REFUSAL_HOLDS: Duration = Duration::from_millis(500);

pub(super) enum Attempt {
    Answered(Ruling, Layer),
    /// Another process has the word's lease.
    AskedElsewhere,
}

pub(super) struct Service {
    settings: Arc<RemoteSettings>,
    client: Client,
    store: Arc<Store>,
    meter: Meter,
    state: Mutex<State>,
    /// Held while `known_word` is asked, so that one request serves all who wait for it.
    vouching: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct State {
    backoff: Backoff,
    /// `None` until `known_word` has had its yes, and again after each pause.
    last_yes: Option<Instant>,
    refusal: Option<(Instant, Cause)>,
    /// Answers that were paid for just as the store went down. Nothing is asked while it is down,
    /// so they are few.
    unsaved: HashMap<String, (Lease, Ruling)>,
}

impl Service {
    pub fn new(settings: Arc<RemoteSettings>, store: Arc<Store>, meter: Meter) -> Self {
        let client = Client::new(settings.clone());
        Self { settings, client, store, meter, state: Mutex::default(), vouching: Default::default() }
    }

    pub async fn attempt(&self, word: &str) -> Result<Attempt, Cause> {
        let unsaved = lock(&self.state).unsaved.remove(word);
        if let Some((lease, ruling)) = unsaved.filter(|(_, ruling)| self.settings.retention.keeps(ruling)) {
            return self.save(lease, ruling).await;
        }
        self.check_open()?;
        // A service that is new, or has been failing, first proves itself with a single request.
        self.vouch(Duration::MAX).await?;

        // The lease has room for the word, and for `known_word` after it.
        let term = 2 * self.settings.timeout + LEASE_MARGIN;
        let lease = match self.store.claim(&self.settings, word, term).await? {
            Claim::Answered(ruling) => return Ok(Attempt::Answered(ruling, Layer::Store)),
            Claim::Taken => return Ok(Attempt::AskedElsewhere),
            Claim::Resting => return Err(Cause::Backoff),
            Claim::Free(lease, spending) => self.admit(spending).map(|()| lease)?,
        };
        match self.question(word).await {
            Ok(is_word) => self.save(lease, self.settings.retention.stamp(is_word)).await,
            Err(cause) => {
                self.store.rest(&self.settings, &lease, REST).await?;
                Err(cause)
            }
        }
    }

    /// Stores what could not be stored when it arrived, so that no other replica pays for it again.
    pub async fn save_unsaved(&self) {
        let unsaved: Vec<_> = lock(&self.state).unsaved.values().cloned().collect();
        for (lease, ruling) in unsaved {
            if self.store.record(&self.settings, &lease, ruling).await.is_ok() {
                lock(&self.state).unsaved.remove(&lease.word);
            }
        }
    }

    async fn question(&self, word: &str) -> Result<bool, Cause> {
        let is_word = match self.request(word).await {
            Ok(is_word) => is_word,
            Err(fault) => return Err(self.back_off(&fault, fault.concerns_every_word()).await),
        };
        if !is_word {
            self.vouch(TRUST).await?;
        }
        let mut state = lock(&self.state);
        state.backoff.note_answer();
        if is_word && let Some(last_yes) = &mut state.last_yes {
            *last_yes = Instant::now();
        }
        Ok(is_word)
    }

    /// Asks `known_word`, unless the service has said yes within `recently`. A wrong URL says no
    /// to everything, and must not be believed.
    async fn vouch(&self, recently: Duration) -> Result<(), Cause> {
        let Some(known_word) = &self.settings.known_word else { return Ok(()) };
        let _turn = self.vouching.lock().await;
        if lock(&self.state).last_yes.is_some_and(|then| then.elapsed() < recently) {
            return Ok(());
        }
        lock(&self.state).last_yes = None;
        self.check_open()?;
        self.admit(self.store.spend(&self.settings).await?)?;
        match self.request(known_word).await {
            Ok(true) => {
                lock(&self.state).last_yes = Some(Instant::now());
                Ok(())
            }
            Ok(false) => Err(self.back_off(&Fault::LacksKnownWord, true).await),
            Err(fault) => Err(self.back_off(&fault, true).await),
        }
    }

    async fn request(&self, word: &str) -> Result<bool, Fault> {
        let reply = self.client.ask(word).await;
        self.meter.requested(reply.as_ref().map_or_else(Fault::label, |&yes| if yes { "yes" } else { "no" }));
        reply
    }

    async fn save(&self, lease: Lease, ruling: Ruling) -> Result<Attempt, Cause> {
        if let Err(down) = self.store.record(&self.settings, &lease, ruling).await {
            lock(&self.state).unsaved.insert(lease.word.clone(), (lease, ruling));
            return Err(down.into());
        }
        Ok(Attempt::Answered(ruling, Layer::Service))
    }

    fn check_open(&self) -> Result<(), Cause> {
        let state = lock(&self.state);
        match state.refusal {
            _ if state.backoff.is_paused(Instant::now()) => Err(Cause::Backoff),
            Some((then, cause)) if then.elapsed() < REFUSAL_HOLDS => Err(cause),
            _ => Ok(()),
        }
    }

    /// Whether the store has counted a request, which may then be made.
    fn admit(&self, spending: Spending) -> Result<(), Cause> {
        self.meter.show_quota(spending.left);
        let refusal = spending.refusal.map(|cause| (Instant::now(), cause));
        let earlier = std::mem::replace(&mut lock(&self.state).refusal, refusal);
        let Some(cause) = spending.refusal else { return Ok(()) };
        if cause == Cause::Quota && earlier.is_none_or(|(_, earlier)| earlier != cause) {
            tracing::warn!(dictionary = self.meter.dictionary(), "a remote dictionary's quota is spent");
        }
        Err(cause)
    }

    async fn back_off(&self, fault: &Fault, at_once: bool) -> Cause {
        let pause = {
            let (mut state, now) = (lock(&self.state), Instant::now());
            let pause = if at_once { state.backoff.pause(now) } else { state.backoff.note_fault(now) };
            if let Some(wait) = fault.retry_after() {
                state.backoff.pause_until(now + wait);
            }
            if pause.is_some() {
                state.last_yes = None;
            }
            pause.max(fault.retry_after())
        };
        let pause_seconds = pause.map(|pause| pause.as_secs());
        tracing::warn!(
            dictionary = self.meter.dictionary(),
            pause_seconds,
            "a remote dictionary failed: {fault}"
        );
        // The service's own wish also binds other replicas, and this one after a restart.
        if let Some(wait) = fault.retry_after() {
            self.store.pause(&self.settings, wait).await.ok();
        }
        Cause::Fault
    }
}
