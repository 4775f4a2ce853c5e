//! Lays a course along a route.

use std::collections::BTreeSet;

use underfoot_core::vector::Vector;

use super::doors::Doors;
use super::{Action, Chore, Course, Leg, Task};
use crate::block::Traits;
use crate::cell::Cell;
use crate::rule::Hold;
use crate::rule::moves::{Move, Step};
use crate::sim::physics::body::Body;
use crate::sim::physics::ground::{Going, Ground};
use crate::sim::physics::volume::{SKIN, Volume};

/// How many moves one straight line tries to replace, each if the last was clear. An edit anywhere
/// in the box round a line makes its agent plan again, so lines are kept from growing without end.
const SHORTCUTS: [usize; 3] = [48, 96, 192];

/// A cell of the route.
#[derive(Clone, Copy)]
struct Station {
    cell: Cell,
    middle: Vector,
    hold: Hold,
    going: Option<Going>,
}

struct Layer<'a> {
    ground: &'a Ground<'a>,
    legs: Vec<Leg>,
    /// Where the last leg ends.
    at: Vector,
    toward: Cell,
    doors: Doors,
    dug: BTreeSet<Cell>,
}

impl Course {
    /// The course of a body that first finishes the legs `under_way`, and so gets to `start`.
    /// If there are none, it is in that cell or above it.
    pub(crate) fn lay(
        ground: &Ground,
        body: &Body,
        under_way: &[Leg],
        start: Cell,
        steps: &[Step],
        shortfall: Option<u64>,
    ) -> Self {
        let site = ground.site(start);
        let station = |cell, floor, hold| Station {
            cell,
            middle: ground.middle(cell, floor),
            hold,
            going: ground.going(cell),
        };
        let mut stations = vec![station(start, site.floor, site.hold.unwrap_or(Hold::Stand))];
        stations.extend(steps.iter().map(|step| station(step.to, step.floor, step.hold)));
        let mut layer = Layer {
            ground,
            legs: under_way.to_vec(),
            at: under_way.last().map_or(body.position, |leg| leg.to),
            toward: start,
            doors: Doors::default(),
            dug: BTreeSet::new(),
        };
        layer.approach(body.hold, &stations[0]);
        let laid = layer.follow(&stations, steps);

        let (mut legs, mut length) = (layer.legs, 0.0);
        for leg in legs.iter_mut().rev() {
            leg.beyond = length;
            length += (leg.to - leg.from).length();
        }
        legs.shrink_to_fit();
        let reaches_goal = shortfall.is_none() && laid == steps.len();
        Self { legs, reaches_goal, shortfall: shortfall.filter(|_| laid == steps.len()), length }
    }
}

impl Layer<'_> {
    /// Leads to the middle of the first cell, unless the body can roam on from where it is.
    fn approach(&mut self, hold: Option<Hold>, start: &Station) {
        let (to, has_hold) = (start.middle, hold == Some(start.hold));
        if start.going.is_some_and(|it| has_hold && it.level.is_none_or(|y| y == self.at.y)) {
            return;
        }
        match hold {
            Some(hold) if hold != Hold::Stand => self.go(Action::Carry(hold), to),
            _ => self.go(Action::Walk(start.hold), to),
        }
    }

    /// Returns how many of the steps could be laid.
    fn follow(&mut self, stations: &[Station], steps: &[Step]) -> usize {
        let mut index = 0;
        loop {
            if let Some(going) = stations[index].going {
                let ahead = steps[index..].iter().zip(&stations[index + 1..]);
                let alike = ahead.take_while(|(step, station)| {
                    is_free(step.kind)
                        && station.going == Some(going)
                        && !self.is_undermined(station)
                });
                let mut last = index + alike.count();
                let area =
                    stations[index..=last].iter().map(|it| self.ground.class_volume(it.middle));
                if area
                    .reduce(Volume::union)
                    .is_some_and(|it| self.doors.have_holed(self.ground, &it))
                {
                    last = index;
                }
                self.roam(&stations[index..=last], going);
                index = last;
            }
            match steps.get(index) {
                Some(step) if !self.is_undermined(&stations[index + 1]) => {
                    self.take(step.kind, &stations[index], &stations[index + 1]);
                    index += 1;
                }
                _ => return index,
            }
        }
    }

    /// Whether the course has dug away what a later cell stands on.
    fn is_undermined(&self, station: &Station) -> bool {
        let width = self.ground.profile.class.width();
        let layer = if station.middle.y > f64::from(station.cell.y) { 0 } else { -1 };
        let is_dug =
            |column| self.dug.contains(&station.cell.offset(column % width, layer, column / width));
        !self.dug.is_empty() && (0..width * width).any(is_dug)
    }

    /// Crosses cells that are all alike, in as few straight lines as a short search finds.
    fn roam(&mut self, stations: &[Station], going: Going) {
        let mut index = 0;
        loop {
            // The class's width keeps a margin from corners, but only a body in the middle has it.
            let is_centred = self.at == stations[index].middle;
            let width =
                if is_centred { self.ground.class_width() } else { self.ground.collider.width };
            let is_in_sight = |far: usize| {
                self.ground.is_open_between(self.at, stations[far].middle, width, going)
            };
            let seen = farthest(index, stations.len() - 1, is_in_sight);
            if seen == index && is_centred && index + 1 < stations.len() {
                index += 1;
                self.cross(&stations[index], going);
            } else {
                index = seen;
                self.toward = stations[seen].cell;
                self.go(Action::Roam { hold: going.hold, wet: going.wet }, stations[seen].middle);
            }
            if index + 1 == stations.len() {
                return;
            }
        }
    }

    /// One move in the open.
    fn cross(&mut self, station: &Station, going: Going) {
        self.toward = station.cell;
        let is_wet_anyway =
            going.hold == Hold::Stand && self.round_corner(station.middle, going.wet);
        self.go(Action::Roam { hold: going.hold, wet: going.wet || is_wet_anyway }, station.middle);
    }

    /// A diagonal brushes both cells beside it, so if one of them is worse it goes by the other.
    /// Returns whether it meets water even so.
    fn round_corner(&mut self, to: Vector, may_wade: bool) -> bool {
        let (from, ground) = (self.at, self.ground);
        if from.x == to.x || from.z == to.z {
            return false;
        }
        let corners = [Vector { x: to.x, ..from }, Vector { z: to.z, ..from }];
        let [one, other] = corners.map(|feet| {
            let traits = ground.collider.traits_at(&ground.class_volume(feet));
            (traits.any(Traits::HURTS), traits.any(Traits::WATER) && !may_wade)
        });
        if one != other {
            self.go(Action::Walk(Hold::Stand), corners[usize::from(other < one)]);
        }
        one.min(other).1
    }

    /// Whether a step is by a stair whose low half can hold nothing that the route avoids.
    fn is_plain_stair(&self, from: &Station, to: &Station) -> bool {
        let higher = if from.middle.y > to.middle.y { from } else { to };
        let support = self.ground.terrain.shape(higher.cell.offset(0, -1, 0));
        self.ground.profile.class.width() == 1
            && higher.middle.y == f64::from(higher.cell.y)
            && (to.middle.y - from.middle.y).abs() <= 1.0
            && support.stairs.is_some()
            && !support.is(Traits::WATER)
    }

    fn take(&mut self, kind: Move, from: &Station, to: &Station) {
        self.toward = to.cell;
        if kind == Move::Dig {
            self.dig(to.cell);
        }
        let mut doors = self.doors.chores(self.ground, from.middle, to.middle);
        doors.before.retain(|chore| !self.dug.contains(&chore.at));
        self.do_chores(doors.before);
        let going = from.going.zip(to.going).and_then(|(one, other)| one.joined(other));
        let hold = if from.hold == Hold::Stand { to.hold } else { from.hold };
        match (kind, going) {
            (_, Some(going)) if is_free(kind) => self.cross(to, going),
            (Move::Gap, _) => {
                let to_edge = (to.middle - from.middle).level().capped(0.5);
                self.go(Action::Walk(Hold::Stand), from.middle + to_edge);
                self.go(Action::Leap, to.middle);
            }
            (Move::Swim | Move::Fly, _) => {
                let (shut, open) = shut_and_open(doors.midway);
                self.do_chores(open);
                self.go(Action::Carry(hold), to.middle);
                self.do_chores(shut);
            }
            _ if !doors.midway.is_empty() => self.clamber(kind, hold, to, doors.midway),
            (Move::Diagonal, _) => {
                self.round_corner(to.middle, false);
                self.go(Action::Walk(Hold::Stand), to.middle);
            }
            (Move::Step, _) if hold == Hold::Stand && self.is_plain_stair(from, to) => {
                self.go(Action::Stair, to.middle);
            }
            (Move::Jump, _) => self.go(Action::Jump, to.middle),
            (Move::Drop, _) if from.hold == Hold::Stand => {
                self.go(Action::Walk(to.hold), to.middle);
            }
            _ if hold == Hold::Stand => self.go(Action::Walk(hold), to.middle),
            _ => self.clamber(kind, hold, to, Vec::new()),
        }
    }

    /// Up in its own columns, across at the higher floor, then down: the three boxes of a side move.
    fn clamber(&mut self, kind: Move, hold: Hold, to: &Station, at_top: Vec<Chore>) {
        let top = self.at.y.max(to.middle.y);
        let (shut, open) = shut_and_open(at_top);
        self.go(Action::Carry(hold), self.at.with_y(top));
        self.do_chores(shut);
        self.go(Action::Carry(hold), to.middle.with_y(top));
        self.do_chores(open);
        let down = if kind == Move::Drop { Action::Walk(to.hold) } else { Action::Carry(hold) };
        self.go(down, to.middle);
    }

    fn dig(&mut self, cell: Cell) {
        let mut blocks = self.ground.rule().blocks_to_dig(cell).unwrap_or_default();
        blocks.retain(|&(at, _)| self.dug.insert(at));
        self.do_chores(blocks.into_iter().map(|(at, ticks)| Chore { task: Task::Dig, at, ticks }));
    }

    fn do_chores(&mut self, chores: impl IntoIterator<Item = Chore>) {
        for chore in chores {
            self.push(Action::Chore(chore), self.at);
        }
    }

    fn go(&mut self, action: Action, to: Vector) {
        let motion = to - self.at;
        if motion.length() <= SKIN {
            self.at = to;
            return;
        }
        let is_straight_on = |last: &Leg| {
            let before = last.to - last.from;
            before.dot(motion) >= before.length() * motion.length() * (1.0 - 1e-14)
        };
        match self.legs.last_mut() {
            Some(last) if last.action == action && !last.commits() && is_straight_on(last) => {
                (last.to, last.toward, self.at) = (to, self.toward, to);
            }
            _ => self.push(action, to),
        }
    }

    fn push(&mut self, action: Action, to: Vector) {
        let from = std::mem::replace(&mut self.at, to);
        self.legs.push(Leg { from, to, action, toward: self.toward, beyond: 0.0 });
    }
}

/// A station from `first` to `last` that is in sight, as far on as a short search finds.
fn farthest(first: usize, last: usize, is_in_sight: impl Fn(usize) -> bool) -> usize {
    let mut seen = first;
    for mut hidden in SHORTCUTS.map(|moves| last.min(first + moves)) {
        if hidden == seen || is_in_sight(hidden) {
            seen = hidden;
            continue;
        }
        while seen + 1 < hidden {
            let tried = usize::midpoint(seen, hidden);
            *(if is_in_sight(tried) { &mut seen } else { &mut hidden }) = tried;
        }
        break;
    }
    seen
}

fn shut_and_open(chores: Vec<Chore>) -> (Vec<Chore>, Vec<Chore>) {
    chores.into_iter().partition(|chore| chore.task == Task::Shut)
}

/// Whether a move of this kind, between cells of one going, is just a straight line.
fn is_free(kind: Move) -> bool {
    matches!(kind, Move::Walk | Move::Diagonal | Move::Swim | Move::Fly)
}
