//! The legs of a body's moves between the parts of cells.

use underfoot_core::vector::{Vector, floor};

use super::Action;
use super::build::CourseBuilder;
use super::trail::{Point, Trail, beside, distance, point, sample};
use crate::cell::{Cell, UNITS};
use crate::rule::Hold;
use crate::rule::body::{DoorState, Link, Mask, Part};
use crate::rule::moves::{Move, Spot};

/// A jump or a drop goes on for up to so many samples past its edge. The pilot takes a longer jump for
/// one that has a run-up.
const RUN_OUT: usize = 14;

/// A trail is pulled straight after so many parts, which bounds the work of that.
const TRAIL_PARTS: usize = 8;

impl CourseBuilder<'_> {
    /// Goes to the sample of a part that the body is at or above.
    pub(super) fn enter_part(&mut self, hold: Option<Hold>, cell: Cell, part: &Part, at: Point) {
        self.set_doors(&part.doors);
        let to = place(at, cell.y * UNITS + part.level);
        match hold {
            Some(hold) if hold != Hold::Stand => self.go(Action::Carry(hold), to),
            _ => self.go(Action::Walk(part.hold), to),
        }
    }

    /// Adds the links of a move to `to`. They keep near the line to the middle of `self.toward`.
    pub(super) fn add_passage(&mut self, links: &[Link], to: Spot) -> Option<()> {
        for link in links {
            self.add_link(link)?;
        }
        let last = links.last()?.to;
        if to.part == 0 {
            let part = self.rule.part(last)?;
            if last == to {
                self.reach_middle(to.cell, &part);
            } else {
                self.end_trail(part.hold);
                self.stride(gait(part.hold), self.level_with(point(to.cell, Mask::MIDDLE)));
            }
        }
        Some(())
    }

    pub(super) fn reach_middle(&mut self, cell: Cell, part: &Part) {
        self.trail().cross(cell, part.mask, Mask::MIDDLE);
        self.end_trail(part.hold);
    }

    fn add_link(&mut self, link: &Link) -> Option<()> {
        let (from, to) = (self.rule.part(link.from)?, self.rule.part(link.to)?);
        let (here, aim) = (self.trail().end(), point(self.toward, Mask::MIDDLE));
        let detour = |&at: &Point| (distance(here, at) + distance(at, aim)).to_bits();
        let landings = link.landings.samples().map(|it| point(link.to.cell, it));
        let landing = landings.min_by_key(detour)?;
        let origin = link.side.map_or(landing, |side| beside(landing, side.opposite()));
        self.trail().cross(link.from.cell, from.mask, sample(link.from.cell, origin));

        let levels =
            [(link.from, &from), (link.to, &to)].map(|(it, part)| it.cell.y * UNITS + part.level);
        let is_level = levels[0] == levels[1] && from.hold == to.hold;
        let swings = self.swings.actions(self.ground.terrain, &link.doors);
        if !is_level || !swings.is_empty() || self.trail().parts() >= TRAIL_PARTS {
            self.end_trail(from.hold);
            self.add_block_actions(swings);
        }
        if is_level {
            self.trail().step(landing);
        } else if from.hold == Hold::Stand && link.kind != Move::Climb && levels[1] < levels[0] {
            let room = self.rule.clear_fall(link.to.cell, [levels[1], levels[0]]) & to.mask;
            self.stride(Action::Walk(to.hold), place(run_out(link, room, landing, aim), levels[1]));
        } else if [from.hold, to.hold] == [Hold::Stand; 2] && link.kind != Move::Climb {
            let end = place(run_out(link, to.mask, landing, aim), levels[1]);
            self.go_up(link, landing, levels[1] - levels[0], end);
        } else {
            let hold = match (link.kind, from.hold) {
                (Move::Climb, _) => Hold::Hang,
                (_, Hold::Stand) => to.hold,
                (_, hold) => hold,
            };
            let top = levels[0].max(levels[1]);
            self.stride(Action::Carry(hold), place(origin, top));
            self.stride(Action::Carry(hold), place(landing, top));
            let down =
                if link.kind == Move::Drop { Action::Walk(to.hold) } else { Action::Carry(hold) };
            self.go(down, place(landing, levels[1]));
        }
        Some(())
    }

    fn go_up(&mut self, link: &Link, landing: Point, rise: i32, to: Vector) {
        if link.kind == Move::Jump {
            self.go(Action::Jump, to);
        } else if self.rule.runs_into_ledge(link, sample(link.to.cell, landing), rise) {
            self.stride(Action::Stair, to);
        } else {
            // A walk mounts its ledge even if nothing is in the way.
            self.go(Action::Walk(Hold::Stand), to);
        }
    }

    fn set_doors(&mut self, doors: &[DoorState]) {
        let swings = self.swings.actions(self.ground.terrain, doors);
        self.add_block_actions(swings);
    }

    /// The trail under way, or a new one from where the last leg ends.
    fn trail(&mut self) -> &mut Trail {
        let at = [self.at.x, self.at.z].map(|along| floor(along * f64::from(UNITS) + 0.5));
        self.trail.get_or_insert_with(|| Trail::new(at))
    }

    pub(super) fn end_trail(&mut self, hold: Hold) {
        for corner in self.trail.take().map(Trail::into_corners).unwrap_or_default() {
            self.stride(gait(hold), self.level_with(corner));
        }
    }

    fn level_with(&self, at: Point) -> Vector {
        place(at, 0).with_y(self.at.y)
    }

    /// As [`go`](Self::go), but a leg that goes straight on from a level one, or up more stairs,
    /// joins it. So the body does not stop at each edge.
    fn stride(&mut self, action: Action, to: Vector) {
        let (motion, is_level) = ((to - self.at).level(), to.y == self.at.y);
        let walk = Action::Walk(Hold::Stand);
        let joined = self.legs.last().filter(|last| last.toward == self.toward).and_then(|last| {
            let (before, was_level) = ((last.to - last.from).level(), last.to.y == last.from.y);
            let is_straight_on =
                before.x * motion.z == before.z * motion.x && before.dot(motion) > 0.0;
            match (last.action, action) {
                _ if !is_straight_on => None,
                (Action::Stair, _) if action == Action::Stair || (action == walk && is_level) => {
                    Some(Action::Stair)
                }
                (_, Action::Walk(_) | Action::Stair) if last.action == walk && was_level => {
                    Some(action)
                }
                _ => (last.action == action && was_level && is_level).then_some(action),
            }
        });
        match (joined, self.legs.last_mut()) {
            (Some(action), Some(last)) => (last.action, last.to, self.at) = (action, to, to),
            _ => self.go(action, to),
        }
    }
}

/// How far past a landing a body goes on in its direction, while that brings it nearer its aim.
fn run_out(link: &Link, room: Mask, landing: Point, aim: Point) -> Point {
    let has_room = |at| room.has(sample(link.to.cell, at));
    let next = |&at: &Point| {
        let next = beside(at, link.side?);
        (has_room(at) && has_room(next) && distance(next, aim) < distance(at, aim)).then_some(next)
    };
    std::iter::successors(Some(landing), next).take(RUN_OUT).last().unwrap_or(landing)
}

fn gait(hold: Hold) -> Action {
    if hold == Hold::Stand { Action::Walk(hold) } else { Action::Carry(hold) }
}

fn place([x, z]: Point, level: i32) -> Vector {
    Vector::new(x.into(), level.into(), z.into()) * (1.0 / f64::from(UNITS))
}
