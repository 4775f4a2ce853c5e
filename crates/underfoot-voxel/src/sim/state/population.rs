//! Adds, changes and removes agents between their turns, and keeps the index and the profile table
//! in step.

use underfoot_core::sim::Table;
use underfoot_crowd::{Member, ORCA_MIN_NEIGHBOURS};

use super::State;
use super::agent::Agent;
use super::index::IndexKey;
use super::profile_table::ProfileTable;
use super::report::AgentReport;
use crate::sim::physics::volume::Volume;
use crate::sim::tick::crowd::{Crowd, ORCA_RANGE};

impl State {
    /// Adds an agent, in place of any with its id.
    pub(crate) fn insert_agent(&mut self, id: u64, mut agent: Agent) {
        agent.is_asleep = false;
        self.profile_table.count_user(agent.profile_index, 1);
        let profile = self.profile_table.profile(agent.profile_index);
        match self.agents.get(id) {
            Some(old) => {
                self.index.replace(
                    id,
                    [(old, self.profile_table.profile(old.profile_index)), (&agent, profile)],
                );
                self.profile_table.count_user(old.profile_index, -1);
            }
            None => self.index.add(id, &agent, profile),
        }
        self.agents.insert(id, agent);
    }

    pub(crate) fn remove_agent(&mut self, id: u64) -> Option<Agent> {
        let agent = self.agents.remove(id)?;
        self.index.remove(id, &agent, self.profile_table.profile(agent.profile_index));
        self.profile_table.count_user(agent.profile_index, -1);
        self.changes_applied.remove(id);
        Some(agent)
    }

    /// Wakes an agent and updates it. `update` must not change its profile.
    pub(crate) fn update_agent<T>(
        &mut self,
        id: u64,
        update: impl FnOnce(&mut Agent, &ProfileTable) -> T,
    ) -> Option<T> {
        let agent = self.agents.get_mut(id)?;
        let (before, from) = (IndexKey::of(agent), agent.body.position);
        agent.is_asleep = false;
        let result = update(agent, &self.profile_table);
        self.index.update_key(
            id,
            [before, IndexKey::of(agent)],
            self.profile_table.profile(agent.profile_index),
        );
        self.index.disturb_by_agent(Volume::of_point(from));
        if agent.body.position != from {
            self.index.disturb_by_agent(Volume::of_point(agent.body.position));
        }
        Some(result)
    }

    /// Wakes an agent. Call it before changing the agent directly, in anything but position or
    /// profile.
    pub(crate) fn wake(&mut self, id: u64) {
        self.update_agent(id, |_, _| {});
    }

    /// Replaces all agents. The profile table must already count the new ones.
    pub(crate) fn replace_agents(&mut self, mut agents: Table<u64, Agent>) {
        self.index = self.index.emptied();
        for (id, agent) in agents.iter_mut() {
            agent.is_asleep = false;
            self.index.add(id, agent, self.profile_table.profile(agent.profile_index));
        }
        self.agents = agents;
    }

    pub(crate) fn report(&self, id: u64) -> Option<AgentReport> {
        let agent = self.agents.get(id)?;
        let profile = self.profile_table.profile(agent.profile_index);
        let mut members = self.neighbours_in_report(id, agent, |_| {});
        members.push(agent.as_member(id, profile));
        members.sort_unstable_by_key(|member| member.id);
        let mut crowd = Crowd::default();
        crowd.gather(members.into_iter(), self.index.widest(), self.index.players());
        let neighbours =
            crowd.neighbours(crowd.index_of(id)?, profile, agent.detail, f64::INFINITY);
        Some(agent.report(id, profile, &neighbours, self.tick))
    }

    /// Enough others to give an agent's report: the nearest, its flockmates, and as many as put
    /// `Orca` in force. `on_read` is told of each that is looked at.
    pub(crate) fn neighbours_in_report(
        &self,
        id: u64,
        agent: &Agent,
        mut on_read: impl FnMut(u64),
    ) -> Vec<Member> {
        /// A search radius that matches no agent.
        const NOWHERE: f64 = f64::NEG_INFINITY;

        let profile = self.profile_table.profile(agent.profile_index);
        let me = agent.as_member(id, profile);
        let flock_range = me.flock.map_or(NOWHERE, |_| profile.flock.radius);
        let (mut members, mut nearest, mut at_hand) = (Vec::new(), f64::INFINITY, 0);
        self.index.near(me.position, f64::INFINITY, |other_id| {
            on_read(other_id);
            if let Some(other) = self.agents.get(other_id).filter(|_| other_id != id) {
                let squared = (other.body.position - me.position).length_squared();
                let is_at_hand =
                    at_hand < ORCA_MIN_NEIGHBOURS && squared <= ORCA_RANGE * ORCA_RANGE;
                let is_mate =
                    me.flock == Some(other.profile_index) && squared <= flock_range * flock_range;
                if squared < nearest || is_at_hand || is_mate {
                    members.push(
                        other.as_member(other_id, self.profile_table.profile(other.profile_index)),
                    );
                }
                (nearest, at_hand) = (nearest.min(squared), at_hand + usize::from(is_at_hand));
            }
            let for_nearest = if nearest > 0.0 { nearest.sqrt() } else { NOWHERE };
            let for_orca = if at_hand < ORCA_MIN_NEIGHBOURS { ORCA_RANGE } else { NOWHERE };
            for_nearest.max(for_orca).max(flock_range)
        });
        members
    }
}
