//! Builds a course from a route. Each kind of move becomes legs in `add_move`.

use std::collections::BTreeSet;

use underfoot_core::vector::Vector;

use super::doors::Doors;
use super::{Action, BlockAction, BlockTask, Course, Leg};
use crate::block::Traits;
use crate::cell::Cell;
use crate::rule::Hold;
use crate::rule::moves::{Move, Step};
use crate::sim::physics::body::Body;
use crate::sim::physics::ground::{Ground, Medium};
use crate::sim::physics::volume::{SKIN, Volume};

/// How many moves one straight line tries to replace; each is tried if the one before was clear. An
/// edit anywhere in a line's bounding box makes its agent plan again, so length is capped.
const SHORTCUTS: [usize; 3] = [48, 96, 192];

/// A cell of the route.
#[derive(Clone, Copy)]
struct Waypoint {
    cell: Cell,
    middle: Vector,
    hold: Hold,
    medium: Option<Medium>,
}

struct CourseBuilder<'a> {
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
    pub(crate) fn build(
        ground: &Ground,
        body: &Body,
        under_way: &[Leg],
        start: Cell,
        steps: &[Step],
        shortfall: Option<u64>,
    ) -> Self {
        let site = ground.site(start);
        let waypoint = |cell, floor, hold| Waypoint {
            cell,
            middle: ground.middle(cell, floor),
            hold,
            medium: ground.medium(cell),
        };
        let mut waypoints = vec![waypoint(start, site.floor, site.hold.unwrap_or(Hold::Stand))];
        waypoints.extend(steps.iter().map(|step| waypoint(step.to, step.floor, step.hold)));
        let mut builder = CourseBuilder {
            ground,
            legs: under_way.to_vec(),
            at: under_way.last().map_or(body.position, |leg| leg.to),
            toward: start,
            doors: Doors::default(),
            dug: BTreeSet::new(),
        };
        builder.approach(body.hold, &waypoints[0]);
        let built = builder.follow(&waypoints, steps);

        let (mut legs, mut length) = (builder.legs, 0.0);
        for leg in legs.iter_mut().rev() {
            leg.beyond = length;
            length += (leg.to - leg.from).length();
        }
        legs.shrink_to_fit();
        let reaches_goal = shortfall.is_none() && built == steps.len();
        Self { legs, reaches_goal, shortfall: shortfall.filter(|_| built == steps.len()), length }
    }
}

impl CourseBuilder<'_> {
    /// Leads to the middle of the first cell, unless the body can roam on from where it is.
    fn approach(&mut self, hold: Option<Hold>, start: &Waypoint) {
        let (to, has_hold) = (start.middle, hold == Some(start.hold));
        if start.medium.is_some_and(|it| has_hold && it.level.is_none_or(|y| y == self.at.y)) {
            return;
        }
        match hold {
            Some(hold) if hold != Hold::Stand => self.go(Action::Carry(hold), to),
            _ => self.go(Action::Walk(start.hold), to),
        }
    }

    /// Adds the legs of the steps, and returns how many steps it could add.
    fn follow(&mut self, waypoints: &[Waypoint], steps: &[Step]) -> usize {
        let mut index = 0;
        loop {
            if let Some(medium) = waypoints[index].medium {
                let ahead = steps[index..].iter().zip(&waypoints[index + 1..]);
                let alike = ahead.take_while(|(step, waypoint)| {
                    is_free(step.kind)
                        && waypoint.medium == Some(medium)
                        && !self.is_undermined(waypoint)
                });
                let mut last = index + alike.count();
                let area =
                    waypoints[index..=last].iter().map(|it| self.ground.class_volume(it.middle));
                if area
                    .reduce(Volume::union)
                    .is_some_and(|it| self.doors.opens_floor(self.ground, &it))
                {
                    last = index;
                }
                self.roam(&waypoints[index..=last], medium);
                index = last;
            }
            match steps.get(index) {
                Some(step) if !self.is_undermined(&waypoints[index + 1]) => {
                    self.add_move(step.kind, &waypoints[index], &waypoints[index + 1]);
                    index += 1;
                }
                _ => return index,
            }
        }
    }

    /// Whether the course has dug away what a later cell stands on.
    fn is_undermined(&self, waypoint: &Waypoint) -> bool {
        let width = self.ground.profile.class.width();
        let layer = if waypoint.middle.y > f64::from(waypoint.cell.y) { 0 } else { -1 };
        let is_dug = |column| {
            self.dug.contains(&waypoint.cell.offset(column % width, layer, column / width))
        };
        !self.dug.is_empty() && (0..width * width).any(is_dug)
    }

    /// Crosses cells that are all alike, in as few straight lines as a short search finds.
    fn roam(&mut self, waypoints: &[Waypoint], medium: Medium) {
        let mut index = 0;
        loop {
            // The class's width keeps a margin from corners, but only a body in the middle has it.
            let is_centred = self.at == waypoints[index].middle;
            let width =
                if is_centred { self.ground.class_width() } else { self.ground.collider.width };
            let is_in_sight = |far: usize| {
                self.ground.is_open_between(self.at, waypoints[far].middle, width, medium)
            };
            let seen = farthest(index, waypoints.len() - 1, is_in_sight);
            if seen == index && is_centred && index + 1 < waypoints.len() {
                index += 1;
                self.cross(&waypoints[index], medium);
            } else {
                index = seen;
                self.toward = waypoints[seen].cell;
                self.go(
                    Action::Roam { hold: medium.hold, wet: medium.wet },
                    waypoints[seen].middle,
                );
            }
            if index + 1 == waypoints.len() {
                return;
            }
        }
    }

    /// One move in the open.
    fn cross(&mut self, waypoint: &Waypoint, medium: Medium) {
        self.toward = waypoint.cell;
        let is_wet_anyway =
            medium.hold == Hold::Stand && self.round_corner(waypoint.middle, medium.wet);
        self.go(
            Action::Roam { hold: medium.hold, wet: medium.wet || is_wet_anyway },
            waypoint.middle,
        );
    }

    /// A diagonal brushes both cells beside it. If one of them is harmful or wet, this detours
    /// through the other. Returns whether the body touches water even so.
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
    fn is_plain_stair(&self, from: &Waypoint, to: &Waypoint) -> bool {
        let higher = if from.middle.y > to.middle.y { from } else { to };
        let support = self.ground.terrain.shape(higher.cell.offset(0, -1, 0));
        self.ground.profile.class.width() == 1
            && higher.middle.y == f64::from(higher.cell.y)
            && (to.middle.y - from.middle.y).abs() <= 1.0
            && support.stairs.is_some()
            && !support.is(Traits::WATER)
    }

    fn add_move(&mut self, kind: Move, from: &Waypoint, to: &Waypoint) {
        self.toward = to.cell;
        if kind == Move::Dig {
            self.dig(to.cell);
        }
        let mut doors = self.doors.block_actions(self.ground, from.middle, to.middle);
        doors.before.retain(|block_action| !self.dug.contains(&block_action.at));
        self.add_block_actions(doors.before);
        let medium = from.medium.zip(to.medium).and_then(|(one, other)| one.joined(other));
        let hold = if from.hold == Hold::Stand { to.hold } else { from.hold };
        match (kind, medium) {
            (_, Some(medium)) if is_free(kind) => self.cross(to, medium),
            (Move::Gap, _) => {
                let to_edge = (to.middle - from.middle).level().capped(0.5);
                self.go(Action::Walk(Hold::Stand), from.middle + to_edge);
                self.go(Action::Leap, to.middle);
            }
            (Move::Swim | Move::Fly, _) => {
                let (shut, open) = shut_and_open(doors.midway);
                self.add_block_actions(open);
                self.go(Action::Carry(hold), to.middle);
                self.add_block_actions(shut);
            }
            _ if !doors.midway.is_empty() => self.climb_over(kind, hold, to, doors.midway),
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
            _ => self.climb_over(kind, hold, to, Vec::new()),
        }
    }

    /// Moves up, across at the higher floor, then down, through the space that the rule checked.
    fn climb_over(&mut self, kind: Move, hold: Hold, to: &Waypoint, at_top: Vec<BlockAction>) {
        let top = self.at.y.max(to.middle.y);
        let (shut, open) = shut_and_open(at_top);
        self.go(Action::Carry(hold), self.at.with_y(top));
        self.add_block_actions(shut);
        self.go(Action::Carry(hold), to.middle.with_y(top));
        self.add_block_actions(open);
        let down = if kind == Move::Drop { Action::Walk(to.hold) } else { Action::Carry(hold) };
        self.go(down, to.middle);
    }

    fn dig(&mut self, cell: Cell) {
        let mut blocks = self.ground.rule().blocks_to_dig(cell).unwrap_or_default();
        blocks.retain(|&(at, _)| self.dug.insert(at));
        let physics = self.ground.physics();
        self.add_block_actions(blocks.into_iter().map(|(at, ticks)| BlockAction {
            task: BlockTask::Dig,
            at,
            ticks: physics.ticks(ticks),
        }));
    }

    fn add_block_actions(&mut self, block_actions: impl IntoIterator<Item = BlockAction>) {
        for block_action in block_actions {
            self.push(Action::Edit(block_action), self.at);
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

/// The farthest waypoint in `first..=last` that a binary search finds in line of sight.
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

fn shut_and_open(block_actions: Vec<BlockAction>) -> (Vec<BlockAction>, Vec<BlockAction>) {
    block_actions.into_iter().partition(|block_action| block_action.task == BlockTask::Shut)
}

/// Whether a move of this kind is a straight line when both its cells have the same medium.
fn is_free(kind: Move) -> bool {
    matches!(kind, Move::Walk | Move::Diagonal | Move::Swim | Move::Fly)
}
