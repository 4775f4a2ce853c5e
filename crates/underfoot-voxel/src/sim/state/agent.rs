//! What the world keeps of each agent.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::{Canonical, Row};
use underfoot_core::vector::Vector;
use underfoot_crowd::CrowdState;

use super::order::ActiveOrder;
use super::record::Record;
use crate::cell::Cell;
use crate::rule::Hold;
use crate::sim::course::pilot::Progress;
use crate::sim::orders::refusal::Refusal;
use crate::sim::physics::body::Body;
use crate::sim::physics::ground::Ground;

/// A target position far from any real one, which forces a follower to plan again.
const NOWHERE: Vector = Vector::new(0.0, 1e9, 0.0);

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AgentState {
    /// It has no goal.
    Idle,
    /// It is on its way.
    Moving,
    /// It has reached its goal.
    Arrived,
    /// It cannot go on.
    Failed,
}
canonical!(enum AgentState);

/// Why an agent cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Failure {
    /// No route starts where it is.
    Start,
    /// It cannot be at the goal.
    Goal,
    /// No route joins it to the goal.
    CutOff,
    /// Within its search limits, it can get no nearer.
    NoNearer,
    /// What it follows is beyond its `follow_range`.
    OutOfRange,
    /// What it followed or fled is gone.
    TargetGone,
    /// Its body has not moved as it asked, three times in one place.
    Stuck,
}
canonical!(enum Failure);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "no route starts where it is",
            Self::Goal => "it cannot be at the goal",
            Self::CutOff => "no route joins it to the goal",
            Self::NoNearer => "within its search limits, it can get no nearer",
            Self::OutOfRange => "what it follows is beyond its follow_range",
            Self::TargetGone => "what it followed is gone",
            Self::Stuck => "its body does not move as it asks",
        })
    }
}

/// How much simulation detail an agent gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Detail {
    /// All that its profile asks for.
    #[default]
    Full,
    /// It never uses `Orca`.
    Reduced,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Agent {
    /// The index of its profile in the profile table.
    #[serde(rename = "breed")]
    pub profile_index: u32,
    pub body: Body,
    /// In degrees a second.
    pub turn_rate: f64,
    /// What its paces are multiplied by.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub speed_factor: f64,
    pub detail: Detail,
    pub activity: AgentState,
    pub failure: Option<Failure>,
    /// For how many more ticks it neither steers nor turns.
    pub locked: u16,
    #[serde(rename = "errand")]
    pub active_order: Option<ActiveOrder>,
    pub progress: Option<Progress>,
    pub record: Record,
    #[serde(default)]
    pub crowd: CrowdState,
    /// Whether ticks may skip it. This is part of the index, so it is neither hashed nor saved.
    #[serde(skip)]
    pub is_asleep: bool,
}

const fn one() -> f64 {
    1.0
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde calls it")]
fn is_one(factor: &f64) -> bool {
    *factor == 1.0
}

impl Canonical for Agent {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        let Self {
            profile_index,
            body,
            turn_rate,
            speed_factor,
            detail,
            activity,
            failure,
            locked,
            active_order,
            progress,
            record,
            crowd,
            is_asleep: _,
        } = self;
        // The factor takes bytes only where it is set, and a spare bit says so.
        let has_factor = !is_one(speed_factor);
        let flags = *detail as u8 | u8::from(has_factor) << 7;
        (profile_index, body, turn_rate, flags, activity).write(bytes);
        if has_factor {
            speed_factor.write(bytes);
        }
        (failure, locked, active_order, progress, record).write(bytes);
        crowd.write(bytes);
    }
}

impl Row for Agent {
    fn is_active(&self) -> bool {
        !self.is_asleep
    }
}

impl Agent {
    /// An idle agent in the middle of a cell that it fits in.
    pub(crate) fn new(
        profile_index: u32,
        ground: &Ground,
        at: Cell,
        heading: f64,
        detail: Detail,
    ) -> Self {
        Self {
            profile_index,
            body: Self::body_in(ground, at, heading),
            turn_rate: ground.profile.turn_rate_deg_per_s,
            speed_factor: 1.0,
            detail,
            activity: AgentState::Idle,
            failure: None,
            locked: 0,
            active_order: None,
            progress: None,
            record: Record::default(),
            crowd: CrowdState::default(),
            is_asleep: false,
        }
    }

    pub(crate) fn body_in(ground: &Ground, at: Cell, heading: f64) -> Body {
        let site = ground.site(at);
        let position = ground.feet_in(at, site);
        let hold = ground.hold_in(site);
        let contact = ground.collider.contact(position, hold == Some(Hold::Stand));
        Body { position, velocity: Vector::ZERO, heading, hold, apex: position.y, contact }
    }

    /// Moves its body clear of the blocks that a new size overlaps.
    pub(crate) fn make_room(&mut self, ground: &Ground) -> Result<(), Refusal> {
        let (collider, feet) = (ground.collider, self.body.position);
        if !collider.fits(feet) {
            let at = ground.locate(feet);
            let site = ground.site(at);
            let middle = site.path_type.fits().then(|| ground.feet_in(at, site));
            self.body.position = middle.ok_or(Refusal::NoRoom { at, path_type: site.path_type })?;
        }
        // The new body may not have the same hold. The next tick finds out.
        self.body.hold = if ground.profile.can_fly { Some(Hold::Fly) } else { None };
        Ok(())
    }

    /// Asks for a new route, and keeps to its course meanwhile.
    pub(crate) fn want_route(&mut self, tick: u64) {
        if let Some(active_order) =
            self.active_order.as_mut().filter(|_| self.activity == AgentState::Moving)
        {
            active_order.waiting_since.get_or_insert(tick);
        }
    }

    /// Drops its course and asks for a new route, after it was moved off the course.
    pub(crate) fn drop_course(&mut self, tick: u64) {
        self.progress = None;
        if let Some(active_order) = &mut self.active_order {
            (active_order.search, active_order.shortfall, active_order.patience) =
                (None, None, None);
            if active_order.order.goal.target().is_some() {
                active_order.target_position = NOWHERE;
            }
        }
        self.want_route(tick);
    }

    /// Whether only its surroundings can make it move.
    pub(crate) fn is_passive(&self) -> bool {
        self.active_order.is_none()
            && self.progress.is_none()
            && self.locked == 0
            && !self.crowd.is_giving_way()
    }

    /// Whether it stands still for a long search, which starts from where it is.
    pub(crate) fn is_searching(&self) -> bool {
        self.active_order.as_ref().is_some_and(|active_order| active_order.search.is_some())
    }
}
