//! What Prometheus sees. Every label is a constant or an operator's file, never a caller's text.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

use super::workers::Workers;
use super::{MemoryPool, Refusal};
use crate::Kernel;
use crate::api::Catalog;
use crate::error::printable;
use crate::remote::Remotes;

type Labels<const N: usize, V = &'static str> = [(&'static str, V); N];

const BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0];

pub(crate) struct Metrics {
    registry: Registry,
    calls: Family<Labels<2>, Counter>,
    call_seconds: Family<Labels<1>, Histogram, fn() -> Histogram>,
    refusals: Family<Labels<1>, Counter>,
    queue_depth: Gauge,
    busy_workers: Gauge,
    open_streams: Gauge,
    memory_reserved: Gauge,
    memory_budget: Gauge,
    pub connections: Gauge,
    pub reloads: Counter,
    pub reload_failures: Counter,
    file_errors: Gauge,
    dictionaries: Family<Labels<2, String>, Gauge>,
}

impl Metrics {
    pub(super) fn new(kernel: Kernel, remotes: &Remotes) -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("tilewalk");
        remotes.register_metrics(&mut registry);
        let into = &mut registry;
        let build = add(
            into,
            "build_info",
            "The release, and the kernel in use",
            Family::<Labels<2>, Gauge>::default(),
        );
        build.get_or_create(&[("version", env!("CARGO_PKG_VERSION")), ("kernel", kernel.name())]).set(1);
        let metrics = Self {
            calls: add(into, "calls", "Calls that have ended", Family::default()),
            call_seconds: add(
                into,
                "call_seconds",
                "From a call's arrival to its last reply",
                Family::new_with_constructor(|| Histogram::new(BUCKETS)),
            ),
            refusals: add(into, "refusals", "Calls and connections that were turned away", Family::default()),
            queue_depth: add(
                into,
                "queue_depth",
                "Calls that are waiting for a worker or for memory",
                Gauge::default(),
            ),
            busy_workers: add(into, "busy_workers", "Workers that are searching", Gauge::default()),
            open_streams: add(
                into,
                "open_streams",
                "Calls that have sent a reply and have more",
                Gauge::default(),
            ),
            memory_reserved: add(
                into,
                "memory_reserved_bytes",
                "What open calls have reserved",
                Gauge::default(),
            ),
            memory_budget: add(into, "memory_budget_bytes", "What open calls may reserve", Gauge::default()),
            connections: add(into, "connections", "Open connections", Gauge::default()),
            reloads: add(into, "reloads", "Reloads of changed files", Counter::default()),
            reload_failures: add(into, "reload_failures", "Files that failed to load", Counter::default()),
            file_errors: add(
                into,
                "file_errors",
                "Board and dictionary files that are failing now",
                Gauge::default(),
            ),
            dictionaries: add(into, "dictionary_info", "The version of each dictionary", Family::default()),
            registry,
        };
        // A series that starts at zero lets `rate` see its first increase.
        for refusal in Refusal::ALL {
            drop(metrics.refusals.get_or_create(&[("reason", refusal.label())]));
        }
        metrics
    }

    pub(super) fn record_call(&self, method: &'static str, status: &'static str, seconds: f64) {
        self.calls.get_or_create(&[("method", method), ("status", status)]).inc();
        self.call_seconds.get_or_create(&[("method", method)]).observe(seconds);
    }

    pub(super) fn record_refusal(&self, refusal: Refusal) {
        self.refusals.get_or_create(&[("reason", refusal.label())]).inc();
    }

    pub(super) fn record_catalog(&self, catalog: &Catalog) {
        self.file_errors.set(catalog.errors().count() as i64);
        self.dictionaries.clear();
        for (name, named) in catalog.dictionaries.iter() {
            let name = printable(name).replace(['"', '\\'], "_");
            self.dictionaries.get_or_create(&[("name", name), ("version", named.version.clone())]).set(1);
        }
    }

    /// In the OpenMetrics text format.
    pub(super) fn render(&self, workers: &Workers, memory: &MemoryPool) -> Result<String, std::fmt::Error> {
        self.queue_depth.set((workers.waiting() + memory.waiting()) as i64);
        self.memory_reserved.set(memory.reserved() as i64);
        self.memory_budget.set(memory.limit() as i64);
        self.busy_workers.set(workers.busy() as i64);
        self.open_streams.set(workers.open_streams() as i64);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).map(|()| text)
    }
}
