//! An order to go somewhere, and what an agent keeps while it carries one out.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::Canonical;
use underfoot_core::vector::Vector;

use super::target::TargetId;
use super::task::TaskState;
use crate::cell::Cell;
use crate::route::query::Search;

/// Where an agent is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// To a cell.
    Cell(Cell),
    /// After the agent that has this id when the order is given, or else the player.
    Follow(u64),
    /// After an agent or a player, wherever that goes.
    Pursue(TargetId),
    /// Away from an agent or a player, whenever that comes near.
    Flee(TargetId),
}

impl Goal {
    /// Whom it follows or flees. [`Self::Follow`] is resolved before any agent holds it.
    #[inline]
    pub(crate) fn target(self) -> Option<TargetId> {
        match self {
            Self::Pursue(target) | Self::Flee(target) => Some(target),
            Self::Cell(_) | Self::Follow(_) => None,
        }
    }
}

impl Canonical for Goal {
    fn write(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Cell(cell) => (0_u8, cell).write(bytes),
            Self::Follow(id) => (1_u8, id).write(bytes),
            Self::Pursue(target) => (2_u8, target).write(bytes),
            Self::Flee(target) => (3_u8, target).write(bytes),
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
    pub fn pursue(target: TargetId) -> Self {
        Self { goal: Goal::Pursue(target), sprint: false, unlimited: false }
    }

    /// Keep away from an agent or a player.
    pub fn flee(threat: TargetId) -> Self {
        Self { goal: Goal::Flee(threat), sprint: false, unlimited: false }
    }

    /// Walk after the agent that has an id now, or else the player.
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
    /// What a plain order to a cell has no need of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<Box<TaskState>>,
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
}
canonical!(ActiveOrder {
    order,
    task,
    target_position,
    waiting_since,
    search,
    shortfall,
    last_stuck,
    patience
});

impl ActiveOrder {
    pub(crate) fn new(order: Order) -> Self {
        Self {
            order,
            task: None,
            target_position: Vector::ZERO,
            waiting_since: None,
            search: None,
            shortfall: None,
            last_stuck: None,
            patience: None,
        }
    }
}
