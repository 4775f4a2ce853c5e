//! What Prometheus scrapes.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

type Label = [(&'static str, String); 1];

#[derive(Debug)]
pub(crate) struct Metrics {
    pub(crate) call_seconds: Family<Label, Histogram, fn() -> Histogram>,
    pub(crate) errors: Family<Label, Counter>,
    pub(crate) commit_seconds: Histogram,
    pub(crate) failed_snapshots: Counter,
    pub(crate) connections: Gauge,
    pub(crate) subscribers: Gauge,
    pub(crate) unsent_bytes: Gauge,
    pub(crate) incoming_bytes: Gauge,
    /// The highest sequence number that another process is known to have reached.
    pub(crate) remote_sequence: Gauge,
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
            remote_sequence: Gauge::default(),
        }
    }

    /// `method` must exist, or callers could create any number of time series.
    pub(crate) fn count_call(&self, method: String, took: Duration) {
        self.call_seconds.get_or_create(&[("method", method)]).observe(took.as_secs_f64());
    }

    pub(crate) fn count_error(&self, code: i32) {
        self.errors.get_or_create(&[("code", code.to_string())]).inc();
    }
}

/// A guard that adds one to a gauge until it is dropped.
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
