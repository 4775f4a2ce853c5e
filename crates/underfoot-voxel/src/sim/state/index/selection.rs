//! Selects the agents that a tick must run or read.

use underfoot_crowd::Avoidance;

use crate::sim::physics::volume::{SKIN, Volume};
use crate::sim::state::State;
use crate::sim::state::agent::Agent;
use crate::sim::tick::crowd::Crowd;

/// Once the searches have met each agent this many times, a turn for every one is quicker.
const VISITS_PER_AGENT: usize = 8;

/// Some of the agents. Both lists are of ids, in order.
pub(crate) struct Selection {
    /// Those that take a turn: all that are awake, and the sleepers that are disturbed.
    pub acting: Vec<u64>,
    /// The acting agents, and all that their turns may read.
    pub seen: Vec<u64>,
}

impl Selection {
    /// `None` if it would be no quicker than a turn for every agent.
    pub(crate) fn of(state: &State) -> Option<Self> {
        let index = &state.index;
        if index.is_all_disturbed || !index.has_sleepers_for(index.awake.len()) {
            return None;
        }
        let mut budget = VISITS_PER_AGENT * state.agents.len();
        let mut acting: Vec<_> = state.agents.active().map(|(id, _)| id).collect();
        let uses_orca =
            |it: &Agent| state.profile_table.profile(it.profile_index).avoidance == Avoidance::Orca;
        for (_, disturbance) in index.disturbances.iter() {
            let mut visits = 0;
            index.sleepers.reaching(&disturbance.area, |point| {
                visits += 1;
                if !disturbance.is_of_player || state.agents.get(point.id).is_some_and(uses_orca) {
                    acting.push(point.id);
                }
            });
            budget = budget.checked_sub(visits)?;
        }
        acting.sort_unstable();
        acting.dedup();
        // A selected turn costs several times as much as a turn in a pass over all agents.
        if 4 * acting.len() > state.agents.len() {
            return None;
        }
        let mut seen = acting.clone();
        for &id in &acting {
            let before = seen.len();
            add_seen_by(state, id, state.agents.get(id)?, &mut seen);
            budget = budget.checked_sub(seen.len() - before)?;
        }
        seen.sort_unstable();
        seen.dedup();
        Some(Self { acting, seen })
    }
}

/// Adds an agent's target, the sleepers that can steer it, and the nearest one if that could be the
/// closest yet.
fn add_seen_by(state: &State, id: u64, agent: &Agent, seen: &mut Vec<u64>) {
    let target = agent.active_order.as_ref().and_then(|it| it.order.goal.target()?.agent());
    seen.extend(target.filter(|&id| state.agents.contains(id)));
    let here = agent.body.position;
    let range = Crowd::range_of_turn(state.profile_table.profile(agent.profile_index))
        + state.index.widest();
    let mut closest = agent.record.closest.unwrap_or(f64::INFINITY);
    state.index.sleepers.near(&Volume::of_point(here), range.max(closest) + SKIN, |point| {
        if point.id != id {
            seen.push(point.id);
            closest = closest.min((point.position - here).length());
        }
        range.max(closest) + SKIN
    });
}
