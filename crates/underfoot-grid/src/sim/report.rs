//! What callers see of a unit.

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_core::draw::Point;

use super::path::Timing;
use super::unit::{Task, Trouble, Unit};
use crate::cell::Cell;
use crate::rules::Team;
use crate::world::GridWorld;

/// What a unit is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum UnitState {
    /// It has no order.
    Idle,
    /// It is on its way.
    Moving,
    /// It has an order, and could not step in the last tick, or has no route.
    Blocked,
    /// It has no order, and is getting out of a friend's way or going back to its cell.
    Yielding,
    /// It is near enough to the unit that it follows, or far enough from the one that it flees.
    Watching,
}

/// What callers see of a unit.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnitReport {
    /// Its id.
    pub id: u64,
    /// Its cell; the top-left one, if it has several.
    pub position: Cell,
    /// What it is doing.
    pub state: UnitState,
    /// The name of its profile.
    pub profile: String,
    /// Its team.
    pub team: Team,
    /// The cell that it is stepping to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<Cell>,
    /// How far it is on its way there, from 0 to 1.
    pub progress: f64,
    /// Where to draw it: between its cell and the next, or the one that it gave way from.
    pub point: [f64; 2],
    /// The tick in which it arrives, if its route is booked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<u64>,
}

impl Unit {
    fn state(&self) -> UnitState {
        match self.task {
            Task::Idle if self.timing == Timing::Free => UnitState::Idle,
            Task::Idle | Task::Returning | Task::Leaving => UnitState::Yielding,
            Task::Watching => UnitState::Watching,
            Task::Stuck => UnitState::Blocked,
            _ if self.waited > 0 || self.trouble == Trouble::CutOff => UnitState::Blocked,
            Task::Going | Task::InGroup => UnitState::Moving,
        }
    }

    /// The share of its next step that it has made. Below zero, the share of its last that it owes.
    fn share_of_step(&self) -> f64 {
        // One that waits has paid for its step, but is not drawn on the unit in its way.
        let is_waiting = self.waited > 0 || (self.is_booked() && self.progress > self.effort);
        if self.progress >= 0 && (is_waiting || !self.has_next()) {
            return 0.0;
        }
        (self.progress as f64 / self.effort.max(1) as f64).clamp(-1.0, 1.0)
    }
}

impl GridWorld {
    pub(super) fn report(&self, id: u64, unit: &Unit) -> UnitReport {
        let (frame, Point { x, y }) = (self.frame(), self.point_of(unit));
        UnitReport {
            id,
            position: frame.cell(unit.at),
            state: unit.state(),
            profile: self.ground.base.profile(unit.class).name.clone(),
            team: unit.class.team,
            next: unit.has_next().then(|| frame.cell(unit.next)),
            progress: unit.share_of_step().max(0.0),
            point: [x, y],
            arrival: unit.booked_arrival(),
        }
    }

    fn point_of(&self, unit: &Unit) -> Point {
        let share = unit.share_of_step();
        let toward = if share < 0.0 { unit.behind } else { unit.next };
        let share = if unit.at.steps_to(toward) == 1 { share.abs() } else { 0.0 };
        let along = |from: i32, to: i32| f64::from(from) + f64::from(to - from) * share;
        self.frame().on_plane([along(unit.at.x, toward.x), along(unit.at.y, toward.y)])
    }

    /// The middle of each unit's body on a picture's plane, with its size and its team.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = (Point, i32, Team)> {
        self.state.units.iter().map(|(_, unit)| {
            let (corner, size) = (self.point_of(unit), self.size_of(unit));
            let [near, far] =
                [0.0, f64::from(size - 1) / 2.0].map(|it| self.frame().on_plane([it; 2]));
            (
                Point::new(corner.x + far.x - near.x, corner.y + far.y - near.y),
                size,
                unit.class.team,
            )
        })
    }

    /// Each unit's cell, by id. It is far lighter than [`agents`](underfoot_core::Simulation::agents).
    pub fn positions(&self) -> impl Iterator<Item = (u64, Cell)> {
        self.state.units.iter().map(|(id, unit)| (id, self.frame().cell(unit.at)))
    }

    /// The solid unit that holds a cell.
    pub fn unit_at(&self, cell: Cell) -> Option<u64> {
        self.state.occupancy.holder(self.frame().square(cell))
    }
}
