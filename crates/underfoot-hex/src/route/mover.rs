//! Who travels.

use crate::board::Turn;
use crate::refusal::Refusal;
use crate::rules::{BuildingId, FactionId, Profile};
use crate::world::HexWorld;

/// Everything about a mover that can change its route.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mover {
    pub(crate) faction: Option<FactionId>,
    /// Its place in the rules' `vehicles`.
    pub(crate) kind: Option<u16>,
    /// `None` crosses one open tile in a tick.
    pub(crate) speed: Option<u32>,
    /// The points that it has spent in this turn.
    pub(crate) spent: u32,
    pub(super) range: Option<u32>,
    /// Sorted.
    pub(super) through: Vec<BuildingId>,
}

impl Mover {
    /// A member of a faction, which pays the terrains' own costs. The default mover belongs to
    /// none, and so can enter no faction's zone. [`HexWorld::mover`] gives one of any kind.
    pub fn of(faction: impl Into<Option<FactionId>>) -> Self {
        Self { faction: faction.into(), ..Self::default() }
    }

    /// Keeps [`Planner::route`](crate::Planner::route) to the tiles within `range` steps of its
    /// goal, the start included.
    #[must_use]
    pub fn within(self, range: u32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Lets routes pass through these buildings.
    #[must_use]
    pub fn through(mut self, buildings: impl IntoIterator<Item = BuildingId>) -> Self {
        self.through.extend(buildings);
        self.through.sort_unstable();
        self
    }

    #[inline]
    pub(crate) fn having_spent(self, spent: u32) -> Self {
        Self { spent, ..self }
    }

    #[inline]
    pub(crate) fn with_profile(Profile { faction, kind, speed }: Profile) -> Self {
        Self { faction, kind, speed: Some(speed), ..Self::default() }
    }
}

impl HexWorld {
    /// A mover like a new vehicle of a profile, which is as for [`Self::spawn`].
    pub fn mover(&self, profile: &str) -> Result<Mover, Refusal> {
        self.rules().profile(profile).map(Mover::with_profile)
    }

    pub(crate) fn speed_of(&self, mover: &Mover) -> u32 {
        mover.speed.unwrap_or_else(|| self.rules().plain_speed())
    }

    /// The least that a step could cost a mover on any terrain of the rules.
    pub(crate) fn cheapest_step(&self, mover: &Mover) -> u32 {
        let least = self.cost_table(mover.kind).min_cost(u64::MAX);
        let has_home = mover.faction.and_then(|own| self.home(own)).is_some();
        if has_home { least.at_home } else { least.outside_home }
    }

    /// A mover's turn so far, if the world has turns.
    #[inline]
    pub(crate) fn turn_of(&self, mover: &Mover) -> Option<Turn> {
        self.rules().turns.map(|_| Turn::new(self.speed_of(mover), mover.spent))
    }
}
