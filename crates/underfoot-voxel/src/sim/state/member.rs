//! What the rest of the crowd sees of an agent.

use underfoot_core::vector::Vector;
use underfoot_crowd::{Avoidance, Member};

use super::agent::{Agent, AgentState};
use crate::profile::Profile;
use crate::rule::Hold;
use crate::sim::course::Action;
use crate::sim::physics::collision::size_of_body;
use crate::sim::physics::volume::SKIN;

impl Agent {
    pub(crate) fn as_member(&self, id: u64, profile: &Profile) -> Member {
        let (width, height) = size_of_body(profile);
        let leg = self.progress.as_ref().and_then(|progress| progress.legs_left().first());
        let is_free = leg.is_none_or(|leg| matches!(leg.action, Action::Roam { .. }))
            && self
                .active_order
                .as_ref()
                .is_none_or(|active_order| active_order.patience != Some(0));
        let to_go = leg.map_or(Vector::ZERO, |leg| (leg.to - self.body.position).level());
        Member {
            id,
            direction: to_go * (1.0 / to_go.length().max(SKIN)),
            standoff: self.active_order.as_ref().map_or(0.0, |active_order| active_order.standoff),
            position: self.body.position,
            velocity: self.body.velocity,
            width,
            height,
            flock: (profile.avoidance == Avoidance::Flock).then_some(self.profile_index),
            is_under_way: self.activity == AgentState::Moving,
            yields: is_free
                && self.locked == 0
                && self.body.hold.is_some_and(|it| it != Hold::Hang),
        }
    }
}
