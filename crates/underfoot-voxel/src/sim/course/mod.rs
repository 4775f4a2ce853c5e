//! A course: a route as straight legs, with the door and dig actions between them. `build` makes
//! one from a route, with `passage` and `trail` where a body is among real boxes, and `pilot` steers a
//! body along it.
//!
//! Each leg stays inside space that the movement rule found clear, or inside cells no worse than
//! the route's own. That is what guarantees that a route can be walked.

mod abreast;
mod build;
mod doors;
mod passage;
pub(crate) mod pilot;
mod trail;

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::Canonical;
use underfoot_core::vector::Vector;

use super::physics::ground::Ground;
use super::physics::volume::Volume;
use crate::cell::Cell;
use crate::rule::Hold;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub legs: Vec<Leg>,
    pub reaches_goal: bool,
    /// The squared distance from its end to the goal, if its route is partial.
    pub shortfall: Option<u64>,
    /// The total length of the legs, in metres.
    pub length: f64,
}
canonical!(Course { legs, reaches_goal, shortfall, length });

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub from: Vector,
    pub to: Vector,
    pub action: Action,
    /// The cell at the end of the move that this leg is part of.
    pub toward: Cell,
    /// The length of the legs that follow, in metres.
    pub beyond: f64,
}
canonical!(Leg { from, to, action, toward, beyond });

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Action {
    /// Across open ground, water or air. Only here may a crowd turn a body from its line.
    Roam { hold: Hold, wet: bool },
    /// On foot, up a step or off an edge, to end with this hold.
    Walk(Hold),
    /// Up or down a stair, by both its halves.
    Stair,
    /// Up onto a ledge.
    Jump,
    /// Over a gap, from its edge.
    Leap,
    /// Borne by water, a ladder or wings.
    Carry(Hold),
    /// Standing still, it changes a block.
    #[serde(rename = "Chore")]
    Edit(BlockAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BlockAction {
    pub task: BlockTask,
    pub at: Cell,
    pub ticks: u32,
}
canonical!(BlockAction { task, at, ticks });

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BlockTask {
    /// A door, with its other half.
    Open,
    /// One half of a door whose other half bears the body.
    OpenHalf,
    Shut,
    Dig,
}
canonical!(enum BlockTask);

impl Canonical for Action {
    fn write(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Roam { hold, wet } => (0_u8, hold, wet).write(bytes),
            Self::Walk(hold) => (1_u8, hold).write(bytes),
            Self::Jump => 2_u8.write(bytes),
            Self::Leap => 3_u8.write(bytes),
            Self::Carry(hold) => (4_u8, hold).write(bytes),
            Self::Edit(block_action) => (5_u8, block_action).write(bytes),
            Self::Stair => 6_u8.write(bytes),
        }
    }
}

impl Action {
    /// What bears the body all the way, if it is not on foot.
    pub(crate) fn carried(self) -> Option<Hold> {
        match self {
            Self::Carry(hold) => Some(hold),
            Self::Roam { hold, .. } if hold != Hold::Stand => Some(hold),
            _ => None,
        }
    }
}

impl Leg {
    /// Whether water or a ladder should hold a body here, rather than let it walk or fall on.
    pub(crate) fn ends_held(&self, position: Vector) -> bool {
        match self.action {
            Action::Walk(hold) => hold != Hold::Stand && position.y < self.to.y + 0.5,
            action => matches!(action, Action::Edit(_)),
        }
    }

    /// The box in which a block change could affect this leg: the body's path, its floor, and the
    /// blocks beside it.
    pub(crate) fn surroundings(&self, ground: &Ground) -> Volume {
        let leaves_ground = matches!(self.action, Action::Jump | Action::Leap);
        let above = if leaves_ground { ground.profile.jump } else { 0.0 };
        let way = ground.class_volume(self.from).union(ground.class_volume(self.to));
        way.grown(Vector::new(1.0, 1.0, 1.0), Vector::new(1.0, above, 1.0))
    }

    /// Whether a body in the midst of it should finish its move before it takes another course.
    pub(crate) fn commits(&self) -> bool {
        !matches!(self.action, Action::Roam { .. } | Action::Edit(_))
    }
}
