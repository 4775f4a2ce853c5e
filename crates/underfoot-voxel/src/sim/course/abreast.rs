//! Lets a body in a crowd take a ledge where it stands, abreast of the place where its route does.
//!
//! Routes to one goal tend to cross a ledge at one cell, for which all would otherwise queue.

use underfoot_core::sim::Shared;
use underfoot_core::vector::Vector;

use super::pilot::Progress;
use super::{Action, Course, Leg};
use crate::cell::Cell;
use crate::rule::moves::Step;
use crate::sim::physics::ground::{Ground, Medium};
use crate::sim::physics::volume::{SKIN, Volume};

/// How far along the ledge from its route's crossing a body may take it, in metres.
const FARTHEST: f64 = 12.0;

impl Progress {
    /// If the body's next move is up or down a ledge, and it can make the same move from where it
    /// stands, it sets about that.
    pub(crate) fn cross_abreast(&mut self, feet: Vector, ground: &Ground) {
        let [approach, crossing, rest @ ..] = self.legs_left() else { return };
        let across = (crossing.to - crossing.from).level();
        let is_ledge = !approach.commits()
            && crossing.action.can_wait()
            && crossing.from.y == feet.y
            && across.length_squared() == 1.0
            && self.leg + 1 < self.valid_legs;
        let offset = feet - crossing.from;
        let shift = offset - across * offset.dot(across);
        if !is_ledge || offset.dot(across).abs() > 0.5 || shift.length() > FARTHEST {
            return;
        }
        let Some(toward) = same_move([approach.toward, crossing.toward], shift, ground) else {
            return;
        };
        let to = crossing.to + shift;
        let mut legs = vec![Leg { from: feet, to, toward, ..*crossing }];
        let rejoins = rest.first().is_some_and(|next| {
            let Action::Roam { hold, wet } = next.action else { return false };
            ground.is_open_between(to, next.to, ground.collider.width, Medium::any(hold, to.y, wet))
        });
        let course = if rejoins {
            legs.extend_from_slice(rest);
            legs[1].from = to;
            legs[0].beyond = (legs[1].to - to).length() + legs[1].beyond;
            Course { legs, ..*self.course }
        } else {
            // It plans again on the other side.
            Course { legs, reaches_goal: false, shortfall: None, ..*self.course }
        };
        self.valid_legs = self.valid_legs.saturating_sub(self.leg + 1);
        self.next_leg();
        (self.course, self.leg) = (Shared::new(course), 0);
    }
}

/// The cell in which a move ends if it is shifted sideways, provided that it is the same move, and
/// no dearer, in every column that the body then covers.
fn same_move([from, to]: [Cell; 2], shift: Vector, ground: &Ground) -> Option<Cell> {
    let describe = |from: Cell, to: Cell| {
        let Step { kind, floor, hold, cost, .. } = ground.rule().step(from, to)?;
        Some((kind, floor, hold, cost, ground.medium(from)?, ground.medium(to)?))
    };
    let planned = describe(from, to)?;
    // A cell stands for as many columns as its class is wide.
    let half = 0.5 - (ground.class_width() - ground.collider.width) / 2.0 - SKIN;
    let (sideways, distance) = (shift * (1.0 / shift.length().max(SKIN)), shift.length());
    let shifted = |cell: Cell, columns: f64| {
        Cell::containing(
            Volume::of_cell(cell).low + Vector::new(0.5, 0.5, 0.5) + sideways * columns,
        )
    };
    let edges = [distance - half, distance + half];
    let is_same = |&edge: &f64| describe(shifted(from, edge), shifted(to, edge)) == Some(planned);
    edges.iter().all(is_same).then(|| shifted(to, distance))
}
