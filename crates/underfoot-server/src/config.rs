//! What an operator can set.

use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::time::Duration;

use underfoot_core::Hosted;
use underfoot_core::kind::Reload;
use underfoot_core::sim::OnChangedBase;

/// How a server runs.
#[derive(Debug)]
pub struct Config {
    /// Whether to take one message a line on standard input, and stop when it ends.
    pub stdio: bool,
    /// Where to take HTTP and WebSocket connections.
    pub listen: Option<SocketAddr>,
    /// Who may call over the network.
    pub access: AccessConfig,
    /// How many ticks a second run by themselves, within [`TICK_RATES`]; 0 for none.
    pub tick_rate: f64,
    /// What to do with a stored state whose map or settings have changed.
    pub on_changed_base: OnChangedBase,
    /// What callers may ask for.
    pub limits: Limits,
    /// How the world reloads its edited files while a viewer is open.
    pub reload: Option<Reload>,
}

/// The rates, in ticks a second, at which a world can run by itself.
pub const TICK_RATES: RangeInclusive<f64> = 0.001..=1000.0;

/// Who may call over the network.
#[derive(Default)]
pub struct AccessConfig {
    /// The secret that every caller must give. Any address but loopback needs one.
    pub token: Option<String>,
    /// The origins of the web pages that may call, beside the server's own.
    pub origins: Vec<String>,
    /// The host names that the server answers to, beside `localhost` and its addresses.
    pub hosts: Vec<String>,
}

impl std::fmt::Debug for AccessConfig {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Admission");
        fields.field("origins", &self.origins).field("hosts", &self.hosts).finish_non_exhaustive()
    }
}

/// What callers may ask for.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The longest message, in bytes.
    pub message_bytes: usize,
    /// The most calls in a batch.
    pub batch_calls: usize,
    /// The most ticks in one `step`.
    pub ticks_per_call: u64,
    /// The most agents in the world.
    pub agents: usize,
    /// The most open connections.
    pub connections: usize,
    /// The most bytes of answers that wait to be sent, over all connections.
    pub unsent_bytes: usize,
    /// The most reads that run at once.
    pub parallel_reads: usize,
    /// How long a read may take, and how long a write may wait for its turn.
    pub deadline: Duration,
    /// How many ticks can always be rewound, after a restart too.
    pub history_ticks: u64,
}

impl Default for Limits {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            message_bytes: 16 << 20,
            batch_calls: 1000,
            ticks_per_call: Hosted::TICKS_PER_CALL,
            agents: 1_000_000,
            connections: 1000,
            unsent_bytes: 256 << 20,
            // More than the cores, so that a few long searches do not block short ones.
            parallel_reads: (2 * cores).max(4),
            deadline: Duration::from_secs(30),
            history_ticks: underfoot_core::sim::Limits::default().history_ticks,
        }
    }
}
