//! What is put on the map, and taken off it, while a game runs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;

use super::Team;
use crate::cell::Cell;

/// Cells that nobody may enter, unless the building is a gate of their team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Building {
    /// Its top-left cell.
    pub at: Cell,
    /// Its columns and rows.
    pub size: [u16; 2],
    /// The columns and rows from `at` to each of its cells, for a footprint that is no rectangle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shape: Vec<[i16; 2]>,
    /// The team that it opens to, if it is a gate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gate: Option<Team>,
}

impl Building {
    /// A rectangle, from its top-left cell.
    pub fn new(at: Cell, columns: u16, rows: u16) -> Self {
        Self { at, size: [columns, rows], shape: Vec::new(), gate: None }
    }

    /// A footprint of any shape, as the columns and rows from `at` to each of its cells.
    pub fn shaped(at: Cell, shape: impl IntoIterator<Item = [i16; 2]>) -> Self {
        Self { shape: shape.into_iter().collect(), ..Self::new(at, 1, 1) }
    }

    /// The same building as a gate that opens to a team.
    #[must_use]
    pub fn gate(self, team: Team) -> Self {
        Self { gate: Some(team), ..self }
    }
}

/// One step, both ways, between two cells at any distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Portal {
    /// One end.
    pub from: Cell,
    /// The other end.
    pub to: Cell,
    /// What the step costs, from 0.01 to 1,000.
    pub cost: f64,
}

impl Portal {
    /// A portal between two cells.
    pub fn new(from: Cell, to: Cell, cost: f64) -> Self {
        Self { from, to, cost }
    }
}

canonical!(Building { at, size, shape, gate });
canonical!(Portal { from, to, cost });
