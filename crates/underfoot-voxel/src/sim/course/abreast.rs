//! Lets a body in a crowd take a ledge where it stands, abreast of the place where its route does.
//!
//! Routes to one goal tend to cross a ledge at one cell, for which all would otherwise queue.

use underfoot_core::sim::Shared;
use underfoot_core::vector::{Vector, floor};

use super::pilot::Progress;
use super::{Action, Course, Leg};
use crate::cell::{Bounds, Cell};
use crate::rule::moves::Move;
use crate::sim::physics::ground::{Ground, Medium};
use crate::sim::physics::volume::SKIN;

/// How far from its route's crossing a body may take a ledge, in metres.
const FARTHEST: f64 = 12.0;

/// How many legs before and after the ledge it may leave out. A route that follows a slanting ledge
/// has several short ones.
const MOST_OPEN_LEGS: usize = 4;

/// All that two moves share if one is as good as the other.
#[derive(Clone, Copy, PartialEq)]
struct Crossing {
    kind: Move,
    from: Medium,
    to: Medium,
}

impl Crossing {
    fn between(from: Cell, to: Cell, ground: &Ground) -> Option<Self> {
        let media = (ground.medium(from)?, ground.medium(to)?);
        Some(Self { kind: ground.rule().step(from, to)?.kind, from: media.0, to: media.1 })
    }
}

impl Progress {
    /// If the body's next move is up or down a ledge, and it can make the same move from the cell that
    /// it stands in, it sets about that. One that `is_held_up` does so even if it must then plan again.
    pub(crate) fn cross_abreast(&mut self, feet: Vector, is_held_up: bool, ground: &Ground) {
        let legs = self.legs_left();
        let Some(last_open) = open_legs(legs).checked_sub(1) else { return };
        let [approach, crossing, rest @ ..] = &legs[last_open..] else { return };
        let is_ledge = crossing.action.can_wait()
            && crossing.from.y == feet.y
            && (feet - crossing.from).length_squared() <= FARTHEST * FARTHEST
            && [1.0, 2.0].contains(&(crossing.to - crossing.from).level().length_squared())
            && (self.leg as usize + last_open + 1) < self.valid_legs as usize;
        let Some(aim) = rest.get(open_legs(rest).saturating_sub(1)).filter(|_| is_ledge) else {
            return;
        };
        // A slanting ledge is made of edges that face both ways.
        let onward = aim.to - feet;
        let [east, south] = [onward.x, onward.z].map(|it| it.signum() as i32);
        let mut sides = [[east, 0], [0, south]];
        sides.rotate_left(usize::from(onward.z.abs() > onward.x.abs()));
        let stand = Stand { feet, ground, approach, crossing };
        let course = sides.into_iter().find_map(|side| {
            let mut legs = stand.legs_across(side)?;
            if rejoin(&mut legs, rest, ground) {
                return Some(Course { legs, ..*self.course });
            }
            // It plans again on the other side, which must not be a pit.
            let landing = legs.last().filter(|_| is_held_up)?.toward;
            ground.rule().step(landing, stand.cell())?;
            Some(Course { legs, reaches_goal: false, shortfall: None, ..*self.course })
        });
        let Some(course) = course else { return };
        // The new legs are valid, and so are the old ones if all were.
        let is_valid = self.valid_legs as usize >= self.course.legs.len();
        let crossed = open_legs(&course.legs) as u32 + 1;
        self.valid_legs = if is_valid { u32::MAX } else { crossed };
        self.next_leg();
        (self.course, self.leg) = (Shared::new(course), 0);
    }
}

/// How many of the first few legs are in the open.
fn open_legs(legs: &[Leg]) -> usize {
    let is_open = |leg: &&Leg| matches!(leg.action, Action::Roam { .. });
    legs.iter().take(MOST_OPEN_LEGS).take_while(is_open).count()
}

/// Leads on from the last leg to the farthest turning point of `rest` that is in sight, if any is.
fn rejoin(legs: &mut Vec<Leg>, rest: &[Leg], ground: &Ground) -> bool {
    let (count, from) = (legs.len(), legs[legs.len() - 1].to);
    let is_in_sight = |next: &Leg| {
        let Action::Roam { hold, wet } = next.action else { return false };
        ground.is_open_between(from, next.to, ground.collider.width, Medium::any(hold, from.y, wet))
    };
    let Some(next) = rest[..open_legs(rest)].iter().rposition(is_in_sight) else { return false };
    legs.extend_from_slice(&rest[next..]);
    legs[count].from = from;
    for index in (0..count).rev() {
        let Leg { from, to, beyond, .. } = legs[index + 1];
        legs[index].beyond = (to - from).length() + beyond;
    }
    true
}

/// A body on its way to a ledge.
struct Stand<'a> {
    feet: Vector,
    ground: &'a Ground<'a>,
    approach: &'a Leg,
    crossing: &'a Leg,
}

impl Stand<'_> {
    fn cell(&self) -> Cell {
        let corner = (self.ground.class_width() - 1.0) / 2.0;
        let [x, z] = [self.feet.x, self.feet.z].map(|along| floor(along - corner));
        Cell { x, z, ..self.approach.toward }
    }

    /// The legs that take it over one side of its cell, if that is a ledge like its route's.
    fn legs_across(&self, [east, south]: [i32; 2]) -> Option<Vec<Leg>> {
        let Self { feet, ground, approach, crossing } = *self;
        let (cell, across) = (self.cell(), Vector::new(east.into(), 0.0, south.into()));
        let middle = ground.middle(cell, 0).with_y(feet.y);
        // Nearly every side is no ledge at all, which is quick to see.
        if ground.is_bare(Bounds::of(cell.offset(east, 0, south))) {
            return None;
        }
        let landing = |from: Cell| from.offset(east, 0, south).at_layer(crossing.toward.y);
        ground.medium(landing(cell))?;
        let planned = Crossing::between(approach.toward, crossing.toward, ground)?;
        let is_same = |from| Crossing::between(from, landing(from), ground) == Some(planned);
        if !is_same(cell) {
            return None;
        }
        let shift = feet - middle - across * (feet - middle).dot(across);
        let sign = |along: f64| i32::from(along > 0.0) - i32::from(along < 0.0);
        let room = (ground.class_width() - ground.collider.width) / 2.0 + SKIN;
        let to = (middle + across).with_y(crossing.to.y);
        let over = Leg { from: middle, to, toward: landing(cell), ..*crossing };
        let aside = cell.offset(sign(shift.x), 0, sign(shift.z));
        if shift.length() <= room || is_same(aside) {
            return Some(vec![Leg { from: feet, to: to + shift, ..over }]);
        }
        // It juts into a column with no such ledge. If its own floor goes on there, as at a slanting
        // ledge, it can still make straight for the landing.
        if ground.medium(aside.offset(east, 0, south)) == Some(planned.from) {
            return Some(vec![Leg { from: feet, ..over }]);
        }
        let is_new = cell != approach.toward;
        is_new.then(|| vec![Leg { from: feet, to: middle, toward: cell, ..*approach }, over])
    }
}
