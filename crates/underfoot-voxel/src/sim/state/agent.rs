//! What the world keeps of each agent, and what callers see of it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::{Canonical, Row};
use underfoot_core::vector::Vector;
use underfoot_crowd::{Avoidance, Member, Neighbours};

use super::record::Record;
use crate::cell::Cell;
use crate::profile::Profile;
use crate::route::query::Search;
use crate::rule::Hold;
use crate::sim::course::Action;
use crate::sim::course::pilot::Progress;
use crate::sim::orders::refusal::Refusal;
use crate::sim::physics::body::Body;
use crate::sim::physics::collision::size_of_body;
use crate::sim::physics::ground::Ground;
use crate::sim::physics::volume::SKIN;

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
    /// What it followed is gone.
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
canonical!(enum Detail);

/// Where an agent is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// To a cell.
    Cell(Cell),
    /// After the agent with this id, or else the player, wherever that goes.
    Follow(u64),
}

impl Canonical for Goal {
    fn write(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Cell(cell) => (0_u8, cell).write(bytes),
            Self::Follow(id) => (1_u8, id).write(bytes),
        }
    }
}

/// An order to go somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Order {
    /// Where to.
    pub goal: Goal,
    /// Whether to go at `speed.sprint`, if the profile has one.
    pub sprint: bool,
    /// Whether to search past the profile's `follow_range` and `max_nodes`.
    pub unlimited: bool,
}
canonical!(Order { goal, sprint, unlimited });

impl Order {
    /// Walk to a cell.
    pub fn to(cell: Cell) -> Self {
        Self { goal: Goal::Cell(cell), sprint: false, unlimited: false }
    }

    /// Walk after an agent or a player.
    pub fn follow(id: u64) -> Self {
        Self { goal: Goal::Follow(id), sprint: false, unlimited: false }
    }

    /// At a sprint.
    #[must_use]
    pub fn sprinting(self) -> Self {
        Self { sprint: true, ..self }
    }

    /// With no limit on the search.
    #[must_use]
    pub fn unlimited(self) -> Self {
        Self { unlimited: true, ..self }
    }
}

/// An order, while it is carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ActiveOrder {
    pub order: Order,
    /// Where its target was when it last planned.
    #[serde(rename = "sighted")]
    pub target_position: Vector,
    /// The tick since which it has wanted a new route.
    pub waiting_since: Option<u64>,
    /// A search that is too long for one tick.
    pub search: Option<Search>,
    /// The squared distance from the goal at which its last partial route ended.
    pub shortfall: Option<u64>,
    /// Where it was last stuck, and how many times in a row.
    #[serde(rename = "snag")]
    pub last_stuck: Option<(Vector, u8)>,
    /// For how many more ticks it avoids other agents; `None` until it has set out.
    pub patience: Option<u32>,
    /// For how many ticks, lately, it has stood face to face with another.
    pub standoff: f64,
}
canonical!(ActiveOrder {
    order,
    target_position,
    waiting_since,
    search,
    shortfall,
    last_stuck,
    patience,
    standoff
});

impl ActiveOrder {
    pub(crate) fn new(order: Order) -> Self {
        Self {
            order,
            target_position: Vector::ZERO,
            waiting_since: None,
            search: None,
            shortfall: None,
            last_stuck: None,
            patience: None,
            standoff: 0.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Agent {
    /// The index of its profile in the profile table.
    #[serde(rename = "breed")]
    pub profile_index: u32,
    pub body: Body,
    /// In degrees a second.
    pub turn_rate: f64,
    pub detail: Detail,
    pub activity: AgentState,
    pub failure: Option<Failure>,
    /// For how many more ticks it neither steers nor turns.
    pub locked: u16,
    #[serde(rename = "errand")]
    pub active_order: Option<ActiveOrder>,
    pub progress: Option<Progress>,
    pub record: Record,
    /// Whether ticks may skip it. This is part of the index, so it is neither hashed nor saved.
    #[serde(skip)]
    pub is_asleep: bool,
}

impl Canonical for Agent {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        let Self {
            profile_index,
            body,
            turn_rate,
            detail,
            activity,
            failure,
            locked,
            active_order,
            progress,
            record,
            is_asleep: _,
        } = self;
        (profile_index, body, turn_rate, detail, activity).write(bytes);
        (failure, locked, active_order, progress, record).write(bytes);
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
            detail,
            activity: AgentState::Idle,
            failure: None,
            locked: 0,
            active_order: None,
            progress: None,
            record: Record::default(),
            is_asleep: false,
        }
    }

    pub(crate) fn body_in(ground: &Ground, at: Cell, heading: f64) -> Body {
        let site = ground.site(at);
        let position = ground.middle(at, site.floor);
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
            let middle = site.path_type.fits().then(|| ground.middle(at, site.floor));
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
            if matches!(active_order.order.goal, Goal::Follow(_)) {
                active_order.target_position = NOWHERE;
            }
        }
        self.want_route(tick);
    }

    /// Ends its order. A follower keeps the order, to set off again when its target moves.
    pub(crate) fn finish(&mut self, failure: Option<Failure>) {
        self.activity = if failure.is_some() { AgentState::Failed } else { AgentState::Arrived };
        self.failure = failure;
        let follows = |active_order: &ActiveOrder| {
            matches!(active_order.order.goal, Goal::Follow(_))
                && failure != Some(Failure::TargetGone)
        };
        let active_order = self.active_order.take().filter(follows);
        self.active_order = active_order.map(|it| ActiveOrder {
            target_position: it.target_position,
            ..ActiveOrder::new(it.order)
        });
    }

    /// Whether only its surroundings can make it move.
    pub(crate) fn is_passive(&self) -> bool {
        self.active_order.is_none() && self.progress.is_none() && self.locked == 0
    }

    /// Whether it stands still for a long search, which starts from where it is.
    pub(crate) fn is_searching(&self) -> bool {
        self.active_order.as_ref().is_some_and(|active_order| active_order.search.is_some())
    }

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

    pub(crate) fn report(
        &self,
        id: u64,
        profile: &Profile,
        neighbours: &Neighbours,
        tick: u64,
    ) -> AgentReport {
        let nearest = neighbours.nearest;
        AgentReport {
            id,
            profile: profile.id.clone(),
            width: size_of_body(profile).0,
            position: self.body.position.reported(),
            velocity: self.body.velocity.reported(),
            heading: self.body.heading,
            hold: self.body.hold,
            state: self.activity,
            reason: self.failure,
            locked: self.locked,
            avoidance: neighbours.avoidance,
            flockmates: neighbours.count_flockmates(profile.flock.radius),
            nearest,
            closest: nearest.into_iter().chain(self.record.closest).reduce(f64::min),
            hurt_ticks: self.record.hurt_ticks(tick),
            wet_ticks: self.record.wet_ticks(tick),
            longest_fall: self.record.longest_fall,
        }
    }
}

/// An agent, as callers see it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AgentReport {
    /// The number that it was spawned with.
    pub id: u64,
    /// The id of its profile.
    pub profile: String,
    /// The width of its box, in metres.
    pub width: f64,
    /// The middle of its feet.
    pub position: [f64; 3],
    /// In metres a second.
    pub velocity: [f64; 3],
    /// In degrees: 0 is north, and 90 east.
    pub heading: f64,
    /// What keeps it up, unless it is airborne.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<Hold>,
    /// What it is doing.
    pub state: AgentState,
    /// Why it has failed, if it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Failure>,
    /// For how many more ticks a knock keeps it from steering.
    pub locked: u16,
    /// The kind of avoidance that it uses now.
    pub avoidance: Avoidance,
    /// How many agents it flocks with.
    pub flockmates: u32,
    /// The distance to the nearest other agent, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<f64>,
    /// The least that `nearest` has been.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<f64>,
    /// For how many ticks it has touched or stood on a hazard or lava.
    pub hurt_ticks: u64,
    /// For how many ticks it has touched water.
    pub wet_ticks: u64,
    /// Its longest fall, from apex to landing, in metres.
    pub longest_fall: f64,
}
