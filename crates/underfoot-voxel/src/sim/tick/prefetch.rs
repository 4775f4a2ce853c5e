//! Asks memory for what agents will read, while earlier ones are worked on.
//!
//! A large crowd does not fit the CPU's cache, and an agent's leg is three reads away, each of which
//! needs the one before. So each is asked for a few agents later than the last.

use underfoot_core::cache::prefetch;

use crate::sim::state::agent::Agent;

/// The agents by which each request comes before the next.
pub(crate) const LEAD: usize = 3;

/// `later` gives the agent that is so many after the present one.
#[inline]
pub(crate) fn ask_ahead<'a>(later: impl Fn(usize) -> Option<&'a Agent>) {
    let progress = |agents| later(agents)?.progress.as_ref();
    if let Some(agent) = later(3 * LEAD) {
        prefetch(agent);
    }
    if let Some(progress) = progress(2 * LEAD) {
        prefetch(&*progress.course);
    }
    if let Some(leg) = progress(LEAD).and_then(|it| it.legs_left().first()) {
        prefetch(leg);
    }
}
