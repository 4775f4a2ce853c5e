//! Prefetches the data of the next agents into the CPU's cache.
//!
//! A large crowd does not fit the cache, and reaching an agent's leg takes three dependent reads.
//! So the three prefetches are staggered, `LEAD` agents apart.

use underfoot_core::cache::prefetch;

use crate::sim::state::agent::Agent;

/// How many agents apart the stages of prefetching are.
pub(crate) const LEAD: usize = 3;

/// `later` gives the agent that is so many after the present one.
#[inline]
pub(crate) fn prefetch_agents<'a>(later: impl Fn(usize) -> Option<&'a Agent>) {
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

/// The same for the task of a follower, or of another agent with a standing order.
#[inline]
pub(crate) fn prefetch_tasks<'a>(later: impl Fn(usize) -> Option<&'a Agent>) {
    if let Some(state) = later(2 * LEAD).and_then(Agent::task_state) {
        prefetch(state);
    }
    if let Some(state) = later(LEAD).and_then(Agent::task_state) {
        prefetch(&*state.task);
    }
}
