//! What Prometheus scrapes.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::Standing;
use crate::hub::Hub;

type Label = [(&'static str, String); 1];

#[derive(Debug)]
pub(crate) struct Metrics {
    call_seconds: Family<Label, Histogram, fn() -> Histogram>,
    errors: Family<Label, Counter>,
    pub(crate) commit_seconds: Histogram,
    pub(crate) failed_snapshots: Counter,
    pub(crate) connections: Gauge,
    pub(crate) subscribers: Gauge,
    pub(crate) unsent_bytes: Gauge,
    pub(crate) incoming_bytes: Gauge,
    /// The highest sequence number that another process is known to have reached.
    pub(crate) heard_sequence: Gauge,
}

/// From 25 µs to 26 s.
fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(25e-6, 4.0, 11))
}

impl Metrics {
    pub(crate) fn new() -> Self {
        Self {
            call_seconds: Family::new_with_constructor(seconds),
            errors: Family::default(),
            commit_seconds: seconds(),
            failed_snapshots: Counter::default(),
            connections: Gauge::default(),
            subscribers: Gauge::default(),
            unsent_bytes: Gauge::default(),
            incoming_bytes: Gauge::default(),
            heard_sequence: Gauge::default(),
        }
    }

    /// `method` must be one that exists, or callers could make series without end.
    pub(crate) fn count_call(&self, method: String, took: Duration) {
        self.call_seconds.get_or_create(&[("method", method)]).observe(took.as_secs_f64());
    }

    pub(crate) fn count_error(&self, code: i32) {
        self.errors.get_or_create(&[("code", code.to_string())]).inc();
    }
}

/// Counts something in a gauge for as long as it lives.
pub(crate) struct Counted(Gauge);

impl Counted {
    pub(crate) fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}

pub(crate) fn render(hub: &Hub) -> String {
    let (metrics, state, standing) = (&hub.metrics, hub.present(), hub.standing.borrow().clone());
    let mut registry = Registry::with_prefix("underfoot");
    registry.register("call_seconds", "Time to answer a call", metrics.call_seconds.clone());
    registry.register("errors", "Refusals, by JSON-RPC code", metrics.errors.clone());
    registry.register("commit_seconds", "Time to journal a group", metrics.commit_seconds.clone());
    registry.register("failed_snapshots", "Snapshots not stored", metrics.failed_snapshots.clone());
    registry.register("connections", "Open connections", metrics.connections.clone());
    registry.register("subscribers", "Open subscriptions", metrics.subscribers.clone());
    registry.register("unsent_bytes", "Answers not yet sent", metrics.unsent_bytes.clone());
    registry.register("incoming_bytes", "Long messages held", metrics.incoming_bytes.clone());
    let lag = (metrics.heard_sequence.get() as u64).saturating_sub(state.stamp.sequence);
    let queued = hub.orders.max_capacity() - hub.orders.capacity();
    for (name, help, value) in [
        ("sequence", "The number of the present state", state.stamp.sequence),
        ("tick", "The tick that ended last", state.stamp.tick),
        ("agents", "Agents in the world", state.agents as u64),
        ("queued_writes", "Writes that wait for their turn", queued as u64),
        ("running_reads", "Reads under way", hub.readers.running() as u64),
        ("replica_lag", "Changes that the writer has made and this process has not", lag),
        ("writer", "1 if this process makes the changes", (standing == Standing::Writer).into()),
        (
            "healthy",
            "1 unless the process is read-only or halted",
            standing.fault().is_none().into(),
        ),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    let mut text = String::new();
    // Writing to a `String` cannot fail.
    let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
    text
}
