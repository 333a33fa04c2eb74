//! Where answers come from, why some do not, and the quota that is left.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use super::store::Quota;

/// Whether a word is one and who said so, or why nobody did.
pub(super) type Outcome = Result<(bool, Layer), Cause>;

#[derive(Clone, Copy)]
pub(super) enum Layer {
    List,
    Memory,
    /// Another caller's look-up.
    Shared,
    Store,
    Service,
}

/// Why a word is unknown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Fault,
    Backoff,
    Quota,
    Store,
    Deadline,
    /// Too many words are waiting already.
    Crowded,
}

type Labels = ([(&'static str, String); 1], [(&'static str, &'static str); 1]);

#[derive(Clone, Default)]
pub(super) struct Metrics {
    answers: Family<Labels, Counter>,
    unknowns: Family<Labels, Counter>,
    requests: Family<Labels, Counter>,
    quota_left: Family<Labels, Gauge>,
    pub store_errors: Counter,
}

impl Metrics {
    pub fn register(&self, registry: &mut Registry) {
        let Self { answers, unknowns, requests, quota_left, store_errors } = self.clone();
        registry.register("answers", "Words ruled on, by the layer that knew them", answers);
        registry.register("unknowns", "Words left without a ruling, by cause", unknowns);
        registry.register("requests", "Requests to the service, by outcome", requests);
        registry.register("quota_left", "Requests that the quota still allows", quota_left);
        registry.register("store_errors", "Operations on the store that failed", store_errors);
    }

    pub fn of(&self, dictionary: &str) -> Meter {
        Meter { metrics: self.clone(), dictionary: dictionary.to_owned() }
    }
}

/// The metrics of one dictionary.
#[derive(Clone)]
pub(super) struct Meter {
    metrics: Metrics,
    dictionary: String,
}

impl Meter {
    pub fn dictionary(&self) -> &str {
        &self.dictionary
    }

    pub fn answered(&self, layer: Layer, words: usize) {
        let layer = match layer {
            Layer::List => "list",
            Layer::Memory => "memory",
            Layer::Shared => "shared",
            Layer::Store => "store",
            Layer::Service => "service",
        };
        self.metrics.answers.get_or_create(&self.labels("layer", layer)).inc_by(words as u64);
    }

    pub fn unanswered(&self, cause: Cause) {
        let cause = match cause {
            Cause::Fault => "fault",
            Cause::Backoff => "backoff",
            Cause::Quota => "quota",
            Cause::Store => "store",
            Cause::Deadline => "deadline",
            Cause::Crowded => "crowded",
        };
        self.metrics.unknowns.get_or_create(&self.labels("cause", cause)).inc();
    }

    pub fn requested(&self, outcome: &'static str) {
        self.metrics.requests.get_or_create(&self.labels("outcome", outcome)).inc();
    }

    pub fn show_quota(&self, left: Quota) {
        for (period, left) in [("minute", left.per_minute), ("month", left.per_month)] {
            let labels = self.labels("period", period);
            if let Some(left) = left {
                self.metrics.quota_left.get_or_create(&labels).set(left);
            } else {
                self.metrics.quota_left.remove(&labels);
            }
        }
    }

    fn labels(&self, name: &'static str, value: &'static str) -> Labels {
        ([("dictionary", self.dictionary.clone())], [(name, value)])
    }
}
