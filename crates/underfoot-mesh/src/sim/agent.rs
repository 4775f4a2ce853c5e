//! An agent's state, and what callers see of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::{Row, Shared};
use underfoot_core::vector::Vector;
use underfoot_crowd::CrowdState;

use super::course::Course;
use crate::order::Order;
use crate::route::NoRoute;
use crate::world::{MeshWorld, Mover};

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AgentState {
    /// It has no order.
    Idle,
    /// It is on its way.
    Moving,
    /// It has reached the end of its route.
    Arrived,
    /// It has no route. It keeps its order, and goes on when it can.
    Blocked,
}
canonical!(enum AgentState);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Agent {
    pub profile: u8,
    pub position: Vector,
    pub velocity: Vector,
    /// The level direction that it faces.
    pub facing: Vector,
    pub state: AgentState,
    pub crowd: CrowdState,
    pub task: Option<Task>,
    pub course: Option<Course>,
    /// Whether the ground under it may have changed.
    pub is_unsettled: bool,
}
canonical!(Agent { profile, position, velocity, facing, state, crowd, task, course, is_unsettled });

/// An order that is being carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub order: Shared<Order>,
    /// Where its target was when it last planned.
    pub target: Vector,
    /// The tick since which it has wanted a new route.
    pub waiting_since: Option<u64>,
    /// For how many ticks others have kept it from getting any nearer.
    pub stalled: u32,
    pub refusal: Option<NoRoute>,
}
canonical!(Task { order, target, waiting_since, stalled, refusal });

impl Agent {
    pub(crate) fn new(mover: Mover, position: Vector) -> Self {
        Self {
            profile: mover.0,
            position,
            velocity: Vector::ZERO,
            facing: Vector::new(0.0, 0.0, -1.0),
            state: AgentState::Idle,
            crowd: CrowdState::default(),
            task: None,
            course: None,
            is_unsettled: true,
        }
    }

    pub(crate) fn mover(&self) -> Mover {
        Mover(self.profile)
    }

    pub(crate) fn is_on_link(&self) -> bool {
        self.course.as_ref().is_some_and(|course| course.link().is_some())
    }

    /// Where its next route starts: a link that has been begun is always finished.
    pub(crate) fn footing(&self) -> Vector {
        self.course.as_ref().filter(|it| it.link().is_some()).map_or(self.position, Course::target)
    }

    /// Gives up its course, but for the rest of a link.
    pub(crate) fn leave_course(&mut self) {
        self.course = self.course.as_ref().and_then(Course::only_link);
    }

    pub(crate) fn want_route(&mut self, tick: u64) {
        if let Some(task) = &mut self.task {
            task.waiting_since.get_or_insert(tick);
        }
    }
}

impl Row for Agent {
    fn is_active(&self) -> bool {
        let is_busy =
            |task: &Task| task.waiting_since.is_some() || task.order.goal.agent().is_some();
        self.course.is_some()
            || self.is_unsettled
            || self.velocity != Vector::ZERO
            || self.crowd.is_giving_way()
            || self.task.as_ref().is_some_and(is_busy)
    }
}

/// What callers see of an agent.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AgentReport {
    /// Its id.
    pub id: u64,
    /// The name of its profile.
    pub profile: String,
    /// Twice its radius.
    pub width: f64,
    /// The middle of its feet.
    pub position: [f64; 3],
    /// In metres a second.
    pub velocity: [f64; 3],
    /// In degrees: 0 is north, toward −z, and 90 east.
    pub heading: f64,
    /// What it is doing.
    pub state: AgentState,
    /// Why it is blocked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<NoRoute>,
    /// The kind of the link that it is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The corner that it is making for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<[f64; 3]>,
    /// The tick in which it will arrive, if nothing disturbs it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<u64>,
}

impl MeshWorld {
    pub(crate) fn report(&self, id: u64, agent: &Agent) -> AgentReport {
        let (profile, course) = (&self.baker(agent.mover()).profile, agent.course.as_ref());
        AgentReport {
            id,
            profile: profile.name.clone(),
            width: 2.0 * profile.radius,
            position: agent.position.reported(),
            velocity: agent.velocity.reported(),
            heading: (agent.facing.bearing() + 360.0) % 360.0,
            state: agent.state,
            reason: agent.task.as_ref().and_then(|task| task.refusal),
            link: course.and_then(Course::link).map(|link| link.kind.clone()),
            next: course.map(|course| course.target().reported()),
            arrival: course
                .map(|it| self.tick.saturating_add(it.ticks_left(self.pace(agent.mover())))),
        }
    }

    /// Where each agent is, by id.
    pub fn positions(&self) -> impl Iterator<Item = (u64, [f64; 3])> {
        self.agents.iter().map(|(id, agent)| (id, agent.position.reported()))
    }
}
