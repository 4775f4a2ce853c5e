//! The metrics in Prometheus's text format.

use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;

use crate::runtime::shared::{Role, Shared};

pub(super) fn render(shared: &Shared) -> String {
    let (metrics, state, role) = (&shared.metrics, shared.present(), shared.role.borrow().clone());
    let mut registry = Registry::with_prefix("underfoot");
    registry.register("call_seconds", "Time to answer a call", metrics.call_seconds.clone());
    registry.register("errors", "Refusals, by JSON-RPC code", metrics.errors.clone());
    registry.register("commit_seconds", "Time to journal a group", metrics.commit_seconds.clone());
    registry.register("failed_snapshots", "Snapshots not stored", metrics.failed_snapshots.clone());
    registry.register("connections", "Open connections", metrics.connections.clone());
    registry.register("subscribers", "Open subscriptions", metrics.subscribers.clone());
    registry.register("unsent_bytes", "Answers not yet sent", metrics.unsent_bytes.clone());
    registry.register("incoming_bytes", "Long messages held", metrics.incoming_bytes.clone());
    let lag = (metrics.remote_sequence.get() as u64).saturating_sub(state.stamp.sequence);
    let queued = shared.requests.max_capacity() - shared.requests.capacity();
    for (name, help, value) in [
        ("sequence", "The number of the present state", state.stamp.sequence),
        ("tick", "The tick that ended last", state.stamp.tick),
        ("agents", "Agents in the world", state.agents as u64),
        ("queued_writes", "Writes that wait for their turn", queued as u64),
        ("running_reads", "Reads under way", shared.readers.running() as u64),
        ("replica_lag", "Changes that the writer has made and this process has not", lag),
        ("writer", "1 if this process makes the changes", (role == Role::Writer).into()),
        ("healthy", "1 unless the process is read-only or halted", role.error().is_none().into()),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    let mut text = String::new();
    // Writing to a `String` cannot fail.
    let _ = prometheus_client::encoding::text::encode(&mut text, &registry);
    text
}
