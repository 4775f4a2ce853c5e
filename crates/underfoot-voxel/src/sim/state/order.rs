//! An order to go somewhere, and what an agent keeps while it carries one out.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::Canonical;
use underfoot_core::vector::Vector;

use crate::cell::Cell;
use crate::route::query::Search;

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
}
canonical!(ActiveOrder {
    order,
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
            target_position: Vector::ZERO,
            waiting_since: None,
            search: None,
            shortfall: None,
            last_stuck: None,
            patience: None,
        }
    }
}
