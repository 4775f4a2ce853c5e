//! Time for the demos to report. No world reads a clock, and wasm32 has none, so the caller gives it.

use std::fmt;
use std::time::Duration;

/// Tells the time since any fixed moment. Outside the stable API.
#[derive(Clone, Copy)]
pub struct Clock<'a>(pub &'a dyn Fn() -> Duration);

impl<'a> Clock<'a> {
    /// Starts to measure.
    pub fn start(self) -> Stopwatch<'a> {
        Stopwatch { clock: self, started: self.0() }
    }
}

impl fmt::Debug for Clock<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Clock").field(&self.0()).finish()
    }
}

/// A measurement under way. Outside the stable API.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch<'a> {
    clock: Clock<'a>,
    started: Duration,
}

impl Stopwatch<'_> {
    /// The time since it was started.
    pub fn elapsed(&self) -> Duration {
        self.clock.0().saturating_sub(self.started)
    }
}
