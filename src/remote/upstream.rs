//! Asks the service about a word: under a lease, within the quota, and not while it is failing.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use foldhash::HashMap;

use super::backoff::Backoff;
use super::http::{HttpClient, RequestFault};
use super::lock::lock;
use super::lookup::{AnswerLayer, UnknownCause};
use super::metrics::DictionaryMetrics;
use super::probes::{Evidence, NON_WORD, Unconfirmed};
use super::retention::DatedAnswer;
use super::settings::RemoteSettings;
use super::store::{Charge, Claim, Lease, Store};

/// The probe of settings that have no `known_word`, unless the service lacks it.
const LIKELY_WORD: &str = "house";
/// How long a word is left alone after its request failed.
const COOL_DOWN: Duration = Duration::from_secs(5);
/// What a lease allows for the store's work, beyond the requests.
const LEASE_MARGIN: Duration = Duration::from_secs(5);
/// How long the store's refusal to count a word is remembered, to save a query for every word.
const REFUSAL_HOLDS: Duration = Duration::from_millis(500);

pub(super) enum Attempt {
    Answered(DatedAnswer, AnswerLayer),
    /// Another process has the word's lease.
    AskedElsewhere,
}

pub(super) struct Upstream {
    settings: Arc<RemoteSettings>,
    client: HttpClient,
    store: Arc<Store>,
    metrics: DictionaryMetrics,
    state: Mutex<UpstreamState>,
    evidence: Evidence,
    /// Held while a probe is asked, so that one request serves all who wait for it.
    probing: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct UpstreamState {
    backoff: Backoff,
    /// No word is sent while these are due: the first at the start and after each pause, and the
    /// second after it has failed.
    has_passed_known_word: bool,
    has_failed_non_word: bool,
    /// Without `known_word`: whether [`LIKELY_WORD`] has had a no, and the first word that had a yes.
    lacks_likely_word: bool,
    first_yes: Option<String>,
    refusal: Option<(Instant, UnknownCause)>,
    /// Answers that arrived while the store was down. They are few, since nothing is asked then.
    unsaved: HashMap<String, (Lease, DatedAnswer)>,
}

impl Upstream {
    pub fn new(settings: Arc<RemoteSettings>, store: Arc<Store>, metrics: DictionaryMetrics) -> Self {
        let client = HttpClient::new(settings.clone());
        let (state, evidence, probing) = Default::default();
        Self { settings, client, store, metrics, state, evidence, probing }
    }

    /// `turn` gives the word its turn to be asked, or `None` if it is no longer wanted. The turn is
    /// dropped as soon as the reply is there.
    pub async fn attempt<T>(
        &self,
        word: &str,
        turn: impl Future<Output = Option<T>>,
    ) -> Result<Attempt, UnknownCause> {
        let under_way = self.evidence.expect_word();
        let turn = turn.await.ok_or(UnknownCause::Deadline)?;
        // Boxed, because many words may be waiting for a turn and few have one.
        Box::pin(self.attempt_in_turn(word, (turn, under_way))).await
    }

    async fn attempt_in_turn<T>(&self, word: &str, turn: T) -> Result<Attempt, UnknownCause> {
        let unsaved = lock(&self.state).unsaved.remove(word);
        if let Some((lease, answer)) = unsaved.filter(|(_, answer)| self.settings.retention.keeps(answer)) {
            return self.save(lease, answer).await;
        }
        self.check_may_ask()?;
        self.send_due_probes().await?;

        // The lease has room for the word, and for a probe after it.
        let term = 2 * self.settings.timeout + LEASE_MARGIN;
        let lease = match self.store.claim(&self.settings, word, term).await? {
            Claim::Answered(answer) => return Ok(Attempt::Answered(answer, AnswerLayer::Store)),
            Claim::Taken => return Ok(Attempt::AskedElsewhere),
            Claim::CoolingDown => return Err(UnknownCause::Backoff),
            Claim::Free(lease, charge) => self.admit(charge).map(|()| lease)?,
        };
        match self.ask(word, turn).await {
            Ok(is_word) => self.save(lease, self.settings.retention.stamp(is_word)).await,
            Err(cause) => {
                self.store.cool_down(&self.settings, &lease, COOL_DOWN).await?;
                Err(cause)
            }
        }
    }

    /// Stores what could not be stored when it arrived, so that no other replica pays for it again.
    pub async fn save_unsaved(&self) {
        let unsaved: Vec<_> = lock(&self.state).unsaved.values().cloned().collect();
        for (lease, answer) in unsaved {
            if self.store.record(&self.settings, &lease, answer).await.is_ok() {
                lock(&self.state).unsaved.remove(&lease.word);
            }
        }
    }

    async fn ask<T>(&self, word: &str, turn: T) -> Result<bool, UnknownCause> {
        let answer = match self.request(word).await {
            Ok(is_word) => self.evidence.doubt(is_word),
            Err(fault) if fault.may_refuse_one_word() => {
                // If a known word is refused too, this pauses the dictionary.
                self.confirm(self.evidence.doubt(false)).await?;
                tracing::warn!(
                    dictionary = self.metrics.dictionary(),
                    "a remote dictionary refused one word: {fault}"
                );
                return Err(UnknownCause::Fault);
            }
            Err(fault) => return Err(self.back_off(&fault, fault.concerns_every_word()).await),
        };
        drop(turn);
        self.evidence.wait_for_other_words(answer).await;
        self.confirm(answer).await?;
        let mut state = lock(&self.state);
        state.backoff.note_answer();
        if answer.is_word {
            state.first_yes.get_or_insert_with(|| word.to_owned());
        }
        Ok(answer.is_word)
    }

    /// Sends a probe, unless a later request has already confirmed the answer.
    async fn confirm(&self, answer: Unconfirmed) -> Result<(), UnknownCause> {
        if self.evidence.confirms(answer) {
            return Ok(());
        }
        let _guard = self.probing.lock().await;
        if self.evidence.confirms(answer) {
            Ok(())
        } else if answer.is_word {
            self.probe_non_word().await
        } else {
            self.probe_known_word().await
        }
    }

    async fn send_due_probes(&self) -> Result<(), UnknownCause> {
        let is_known_word_due =
            || self.settings.known_word.is_some() && !lock(&self.state).has_passed_known_word;
        let is_non_word_due = || lock(&self.state).has_failed_non_word;
        if is_known_word_due() || is_non_word_due() {
            let _guard = self.probing.lock().await;
            if is_known_word_due() {
                self.probe_known_word().await?;
            }
            if is_non_word_due() {
                self.probe_non_word().await?;
            }
        }
        Ok(())
    }

    async fn probe_known_word(&self) -> Result<(), UnknownCause> {
        let reply = match &self.settings.known_word {
            Some(word) => self.probe(word).await?,
            None => self.probe_guessed_word().await?,
        };
        match reply {
            Ok(true) => lock(&self.state).has_passed_known_word = true,
            Ok(false) => return Err(self.back_off(&RequestFault::LacksKnownWord, true).await),
            Err(fault) => return Err(self.back_off(&fault, true).await),
        }
        Ok(())
    }

    /// Asks [`LIKELY_WORD`], or where the service lacks that, a word to which it has said yes before.
    async fn probe_guessed_word(&self) -> Result<Result<bool, RequestFault>, UnknownCause> {
        if !lock(&self.state).lacks_likely_word {
            match self.probe(LIKELY_WORD).await? {
                Ok(false) => lock(&self.state).lacks_likely_word = true,
                reply => return Ok(reply),
            }
        }
        let mut known = lock(&self.state).first_yes.clone();
        if known.is_none() {
            let stored = self.store.page(&self.settings, "").await?;
            known = stored.into_iter().find_map(|(word, is_word)| is_word.then_some(word));
        }
        let reply = match known {
            Some(word) => self.probe(&word).await?,
            None => Ok(false),
        };
        // With no yes at all, the service may only be down.
        lock(&self.state).lacks_likely_word = matches!(reply, Ok(true));
        Ok(reply)
    }

    async fn probe_non_word(&self) -> Result<(), UnknownCause> {
        let reply = self.probe(NON_WORD).await?;
        lock(&self.state).has_failed_non_word = matches!(reply, Ok(true));
        match reply {
            Ok(true) => Err(self.back_off(&RequestFault::HasNonWord, true).await),
            Err(fault) if !fault.is_reply() => Err(self.back_off(&fault, true).await),
            Err(fault) if fault.concerns_every_word() => {
                self.back_off(&fault, true).await;
                Ok(())
            }
            // Some services refuse what is not in their alphabet, or their plan.
            Ok(false) | Err(_) => Ok(()),
        }
    }

    /// A request that needs no lease. The outer error says why it was not sent.
    async fn probe(&self, word: &str) -> Result<Result<bool, RequestFault>, UnknownCause> {
        if lock(&self.state).backoff.is_paused(Instant::now()) {
            return Err(UnknownCause::Backoff);
        }
        self.admit(self.store.charge(&self.settings).await?)?;
        Ok(self.request(word).await)
    }

    async fn request(&self, word: &str) -> Result<bool, RequestFault> {
        let number = self.evidence.note_request();
        let reply = self.client.ask(word).await;
        if reply.as_ref().err().is_none_or(RequestFault::is_reply) {
            self.evidence.note_reply(number, matches!(reply, Ok(true)));
        }
        self.metrics.count_request(
            reply.as_ref().map_or_else(RequestFault::label, |&yes| if yes { "yes" } else { "no" }),
        );
        reply
    }

    async fn save(&self, lease: Lease, answer: DatedAnswer) -> Result<Attempt, UnknownCause> {
        if let Err(down) = self.store.record(&self.settings, &lease, answer).await {
            lock(&self.state).unsaved.insert(lease.word.clone(), (lease, answer));
            return Err(down.into());
        }
        Ok(Attempt::Answered(answer, AnswerLayer::Service))
    }

    fn check_may_ask(&self) -> Result<(), UnknownCause> {
        let state = lock(&self.state);
        match state.refusal {
            _ if state.backoff.is_paused(Instant::now()) => Err(UnknownCause::Backoff),
            Some((then, cause)) if then.elapsed() < REFUSAL_HOLDS => Err(cause),
            _ => Ok(()),
        }
    }

    /// Whether the store has counted a request, which may then be made.
    fn admit(&self, charge: Charge) -> Result<(), UnknownCause> {
        self.metrics.set_quota_left(charge.left);
        let refusal = charge.refusal.map(|cause| (Instant::now(), cause));
        let earlier = std::mem::replace(&mut lock(&self.state).refusal, refusal);
        let Some(cause) = charge.refusal else { return Ok(()) };
        if cause == UnknownCause::Quota && earlier.is_none_or(|(_, earlier)| earlier != cause) {
            tracing::warn!(dictionary = self.metrics.dictionary(), "a remote dictionary's quota is spent");
        }
        Err(cause)
    }

    async fn back_off(&self, fault: &RequestFault, at_once: bool) -> UnknownCause {
        let pause = {
            let (mut state, now) = (lock(&self.state), Instant::now());
            let pause = if at_once { state.backoff.pause(now) } else { state.backoff.note_fault(now) };
            if let Some(wait) = fault.retry_after() {
                state.backoff.pause_until(now + wait);
            }
            if pause.is_some() {
                state.has_passed_known_word = false;
            }
            pause.max(fault.retry_after())
        };
        let pause_seconds = pause.map(|pause| pause.as_secs());
        tracing::warn!(
            dictionary = self.metrics.dictionary(),
            pause_seconds,
            "a remote dictionary failed: {fault}"
        );
        // Stored, so that `Retry-After` holds for other replicas too, and after a restart.
        if let Some(wait) = fault.retry_after() {
            self.store.pause(&self.settings, wait).await.ok();
        }
        UnknownCause::Fault
    }
}
