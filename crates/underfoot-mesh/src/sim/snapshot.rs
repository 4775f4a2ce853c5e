//! The stored form of the state.

use serde::{Deserialize, Serialize};
use underfoot_core::sim::Table;
use underfoot_core::vector::Vector;

use super::agent::Agent;
use super::course::Course;
use crate::level::is_in_range;
use crate::refusal::Refusal;
use crate::world::MeshWorld;
use crate::world::edits::Edits;

/// A [`MeshWorld`]'s state, without its level, its rules or its meshes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    tick: u64,
    /// The names of the profiles that agents' numbers stand for.
    profiles: Vec<String>,
    agents: Table<u64, Agent>,
    edits: Edits,
    /// The obstacles and links that the manifest had, to tell them from the game's own.
    first_edits: Edits,
}

impl Snapshot {
    pub(super) fn of(world: &MeshWorld) -> Self {
        Self {
            tick: world.tick,
            profiles: world.rules().profiles.iter().map(|profile| profile.name.clone()).collect(),
            agents: world.agents.clone(),
            edits: world.edits.clone(),
            first_edits: world.base.first_edits.clone(),
        }
    }

    pub(super) fn restore(self, on: &MeshWorld) -> Result<MeshWorld, Refusal> {
        let damaged = |problem: &dyn std::fmt::Display| Refusal::invalid("snapshot", problem);
        self.edits.validate(on.rules()).map_err(|refusal| damaged(&refusal))?;
        if !(self.edits.obstacles.is_empty() && self.edits.overlays.is_empty()) {
            on.require_bake("snapshot")?;
        }
        if let Some((id, _)) = self.agents.iter().find(|(_, agent)| !is_sound(agent, on)) {
            return Err(damaged(&format_args!(
                "agent {id} is in no state that an agent can be in"
            )));
        }
        let mut world = on.clone();
        (world.tick, world.agents) = (self.tick, self.agents);
        world.edit(|edits| *edits = self.edits);
        Ok(world)
    }

    /// This state on a world whose files have changed.
    pub(super) fn fitted_to(mut self, world: &MeshWorld, notes: &mut Vec<String>) -> Self {
        let rules = world.rules();
        let numbers: Vec<_> =
            self.profiles.iter().map(|name| rules.profile_named("profile", name).ok()).collect();
        for (id, agent) in self.agents.iter_mut() {
            let number = numbers.get(usize::from(agent.profile)).copied().flatten();
            if number.is_none() {
                notes.push(format!("the profile of agent {id} is gone, so it now has the first"));
            }
            agent.profile = number.unwrap_or(0);
        }
        let (old, new) = (&self.first_edits, &world.base.first_edits);
        merge(&mut self.edits.obstacles, [&old.obstacles, &new.obstacles], "obstacle", notes);
        merge(&mut self.edits.links, [&old.links, &new.links], "link", notes);
        let is_known = |name: &String| rules.profile_named("profiles", name).is_ok();
        let links = self.edits.links.iter().filter_map(|(id, link)| {
            let mut kept = link.clone();
            kept.profiles.retain(is_known);
            if kept.profiles.is_empty() && !link.profiles.is_empty() {
                notes.push(format!("link {id} is dropped, since all of its profiles are gone"));
                return None;
            }
            Some((id, kept))
        });
        self.edits.links = links.collect();
        self
    }
}

/// Applies what has changed in the manifest to each row that the game has left as it was.
fn merge<V: Clone + PartialEq>(
    state: &mut Table<u64, V>,
    [old, new]: [&Table<u64, V>; 2],
    what: &str,
    notes: &mut Vec<String>,
) {
    let added = new.iter().filter(|&(id, _)| old.get(id).is_none());
    for (id, _) in old.iter().chain(added).filter(|&(id, _)| old.get(id) != new.get(id)) {
        match new.get(id) {
            _ if state.get(id) == new.get(id) => {}
            _ if state.get(id) != old.get(id) => {
                notes.push(format!(
                    "{what} {id} has changed in the manifest, but stays as the game left it"
                ));
            }
            Some(row) => _ = state.insert(id, row.clone()),
            None => _ = state.remove(id),
        }
    }
}

fn is_sound(agent: &Agent, world: &MeshWorld) -> bool {
    // An agent may stand a little outside the range of a level's vertices, and fly a link very fast.
    let is_finite = |vector: Vector| is_in_range(vector * 1e-6);
    let is_walkable = |course: &Course| {
        let (path, links) = (&course.route.path, &course.route.links);
        (course.leg as usize) < path.len().saturating_sub(1)
            && path.iter().all(|&place| is_finite(place.into()))
            && is_finite(course.anchor)
            && course.later.is_finite()
            && links.iter().all(|link| (link.leg as usize) < path.len() && link.seconds.is_finite())
    };
    usize::from(agent.profile) < world.rules().profiles.len()
        && [agent.position, agent.velocity, agent.facing].into_iter().all(is_finite)
        && agent.course.as_ref().is_none_or(is_walkable)
        && agent.task.as_ref().is_none_or(|task| {
            let may_avoid = task.order.avoid.is_empty() || world.require_bake("avoid").is_ok();
            task.order.validate().is_ok()
                && may_avoid
                && is_finite(task.target)
                && task.stalled < 1 << 30
        })
}
