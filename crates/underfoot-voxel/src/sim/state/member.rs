//! What the rest of the crowd sees of an agent.

use underfoot_core::vector::Vector;
use underfoot_crowd::{Avoidance, Member};

use super::agent::{Agent, AgentState};
use super::order::{ActiveOrder, Goal};
use super::target::TargetId;
use crate::profile::Profile;
use crate::rule::Hold;
use crate::sim::course::{Action, Leg};
use crate::sim::physics::collision::size_of_body;
use crate::sim::physics::volume::SKIN;

/// An agent's own search finds those that are this far below it.
const DEEPEST_IN_SIGHT: f64 = 1.0 + SKIN;

impl Agent {
    pub(crate) fn as_member(&self, id: u64, profile: &Profile) -> Member {
        let (width, height) = size_of_body(profile);
        let leg = self.progress.as_ref().and_then(|progress| progress.legs_left().first());
        let to_go = leg.map_or(Vector::ZERO, |leg| (leg.to - self.body.position).level());
        Member {
            id,
            direction: to_go * (1.0 / to_go.length().max(SKIN)),
            state: self.crowd,
            position: self.body.position,
            velocity: self.body.velocity,
            width,
            height,
            flock: (profile.avoidance == Avoidance::Flock).then_some(self.profile_index),
            is_under_way: self.activity == AgentState::Moving,
            yields: self.can_give_way(leg),
        }
    }

    /// The depth of the drop that it is walking off, if that takes it out of sight of its neighbours.
    #[inline]
    pub(crate) fn drop_ahead(&self) -> Option<f64> {
        let leg = self.progress.as_ref()?.legs_left().first()?;
        let depth = self.body.position.y - leg.to.y;
        let is_on_brink = matches!(leg.action, Action::Walk(_)) && self.body.hold.is_some();
        (is_on_brink && depth > DEEPEST_IN_SIGHT).then_some(depth)
    }

    /// Whether it is free to leave the leg that it is on, and to step aside.
    #[inline]
    pub(crate) fn can_give_way(&self, leg: Option<&Leg>) -> bool {
        let is_free = match (leg.map(|leg| leg.action), self.body.hold) {
            (_, None | Some(Hold::Hang)) => false,
            (None | Some(Action::Roam { .. }), _) => true,
            (Some(action), Some(hold)) => hold == Hold::Stand && action.can_wait(),
        };
        let is_willing = |it: &ActiveOrder| it.patience != Some(0) && it.search.is_none();
        is_free && self.locked == 0 && self.active_order.as_ref().is_none_or(is_willing)
    }
}

impl Action {
    /// Whether it is a move on foot, which a body can stop in the midst of.
    pub(crate) fn can_wait(self) -> bool {
        matches!(self, Self::Walk(_) | Self::Stair | Self::Jump)
    }
}

impl Goal {
    /// The number that a crowd knows it by. Only goals that are very far apart share one.
    #[inline]
    pub(crate) fn number(self) -> u64 {
        const ID: u64 = (1 << 61) - 1;
        match self {
            Self::Cell(cell) => {
                let bits = |along: i32, count: u32| u64::from(along as u32 & ((1 << count) - 1));
                bits(cell.x, 24) << 39 | bits(cell.z, 24) << 15 | bits(cell.y, 15)
            }
            Self::Follow(id) | Self::Pursue(TargetId::Agent(id)) => 4 << 61 | id & ID,
            Self::Pursue(TargetId::Player(id)) => 5 << 61 | id & ID,
            Self::Flee(TargetId::Agent(id)) => 6 << 61 | id & ID,
            Self::Flee(TargetId::Player(id)) => 7 << 61 | id & ID,
        }
    }
}
