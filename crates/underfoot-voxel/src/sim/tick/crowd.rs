//! The crowd's settings in a voxel world, and what a profile asks of it.

use std::ops::Deref;
use std::sync::Arc;

use underfoot_crowd::{Avoidance, Member, Neighbours, Settings, StripIndex};

use crate::profile::Profile;
use crate::profile::physics::Physics;
use crate::sim::physics::collision::size_of_body;
use crate::sim::state::agent::Detail;

/// `Orca` is in force this near a player, among others that are this near.
pub(crate) const ORCA_PLAYER_RANGE: f64 = 16.0;
pub(crate) const ORCA_RANGE: f64 = 3.0;

/// An agent sees one that is a block away and a block up.
const LEAST_RANGE: f64 = 1.45;

/// Some agents, with every player as an observer.
#[derive(Debug)]
pub(crate) struct Crowd(underfoot_crowd::Crowd, Physics);

impl Crowd {
    fn new(physics: Physics) -> Self {
        let settings = Settings {
            tick_seconds: physics.tick,
            least_range: LEAST_RANGE,
            orca_range: ORCA_RANGE,
            observer_range: Some(ORCA_PLAYER_RANGE),
        };
        Self(underfoot_crowd::Crowd::new(settings), physics)
    }

    /// One scratch may serve worlds with different tick rates.
    pub(crate) fn set_physics(&mut self, physics: Physics) {
        if self.1 != physics {
            *self = Self::new(physics);
        }
    }

    pub(crate) fn gather(
        &mut self,
        members: impl Iterator<Item = Member>,
        widest: f64,
        players: &Arc<StripIndex>,
    ) {
        self.0.rebuild(members, widest);
        self.0.set_observers(Arc::clone(players));
    }

    /// How far along x or z another agent can affect one of this profile, not counting the width of
    /// the widest agent.
    pub(crate) fn range_of_turn(profile: &Profile) -> f64 {
        let range = match profile.avoidance {
            Avoidance::Orca => ORCA_RANGE,
            Avoidance::Flock => StripIndex::range_of_sample(profile.flock.radius),
            _ => 0.0,
        };
        range.max(LEAST_RANGE).max(size_of_body(profile).0)
    }

    /// An agent that is simulated in less than full detail does not use `Orca`.
    #[inline]
    pub(crate) fn neighbours(
        &self,
        own: usize,
        profile: &Profile,
        detail: Detail,
        search_radius: f64,
    ) -> Neighbours<'_> {
        let avoidance = match profile.avoidance {
            Avoidance::Orca if detail != Detail::Full => Avoidance::Separation,
            avoidance => avoidance,
        };
        self.0.neighbours(own, avoidance, profile.flock.radius, search_radius)
    }
}

impl Default for Crowd {
    fn default() -> Self {
        Self::new(Physics::default())
    }
}

impl Deref for Crowd {
    type Target = underfoot_crowd::Crowd;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
