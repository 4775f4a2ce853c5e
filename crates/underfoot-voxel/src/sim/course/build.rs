//! Builds a course from a route. Each kind of move becomes legs in `add_move`.

use std::collections::BTreeSet;

use underfoot_core::vector::Vector;

use super::doors::{Doors, Swings};
use super::trail::{Trail, point};
use super::{Action, BlockAction, BlockTask, Course, Leg};
use crate::block::Traits;
use crate::cell::Cell;
use crate::rule::moves::{Move, Spot, Step};
use crate::rule::{Hold, Rule};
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
    part: u8,
    middle: Vector,
    hold: Hold,
    medium: Option<Medium>,
}

impl Waypoint {
    fn new(ground: &Ground, Spot { cell, part }: Spot, floor: u8, hold: Hold) -> Self {
        let medium = (part == 0).then(|| ground.medium(cell)).flatten();
        Self { cell, part, middle: ground.middle(cell, floor), hold, medium }
    }

    fn spot(&self) -> Spot {
        Spot { cell: self.cell, part: self.part }
    }
}

pub(super) struct CourseBuilder<'a> {
    pub ground: &'a Ground<'a>,
    pub rule: Rule<'a>,
    pub legs: Vec<Leg>,
    /// Where the last leg ends.
    pub at: Vector,
    pub toward: Cell,
    /// The way on from there that is no legs yet.
    pub trail: Option<Trail>,
    pub swings: Swings,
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
        let mut builder = CourseBuilder {
            ground,
            rule: ground.rule(),
            legs: under_way.to_vec(),
            at: under_way.last().map_or(body.position, |leg| leg.to),
            toward: start,
            trail: None,
            swings: Swings::after(ground.terrain, under_way),
            doors: Doors::default(),
            dug: BTreeSet::new(),
        };
        let site = builder.rule.site(start);
        let first =
            Waypoint::new(ground, start.into(), site.floor, site.hold.unwrap_or(Hold::Stand));
        if builder.approach_through_clutter(body.hold, start).is_none() {
            builder.approach(body.hold, &first);
        }
        let built = builder.follow(first, steps);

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

    /// Leads to the middle of the first cell from a part of that or of another, if the body is in one.
    fn approach_through_clutter(&mut self, hold: Option<Hold>, start: Cell) -> Option<()> {
        let (spot, part, sample) = self.rule.spot_in_clutter(self.at)?;
        let way = self.rule.way_to_middle(spot, Some(start))?;
        self.enter_part(hold, spot.cell, &part, point(spot.cell, sample));
        if spot.part == 0 {
            self.reach_middle(spot.cell, &part);
        }
        self.follow(Waypoint::new(self.ground, spot, (part.level / 2) as u8, part.hold), &way);
        Some(())
    }

    /// Adds the legs of the steps, and returns how many steps it could add.
    fn follow(&mut self, first: Waypoint, steps: &[Step]) -> usize {
        let others =
            steps.iter().map(|it| Waypoint::new(self.ground, it.spot(), it.floor, it.hold));
        let waypoints: Vec<_> = [first].into_iter().chain(others).collect();
        let mut index = 0;
        loop {
            if let Some(medium) = waypoints[index].medium {
                let ahead = steps[index..].iter().zip(waypoints[index..].windows(2));
                let alike = ahead.take_while(|(step, ends)| {
                    ends[1].medium == Some(medium)
                        && self.is_free(step.kind, &ends[0], &ends[1])
                        && !self.is_undermined(&ends[1])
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
                    let links = self.rule.links_of(waypoints[index].spot(), step);
                    if links.is_empty() {
                        self.add_move(step.kind, &waypoints[index], &waypoints[index + 1]);
                    } else {
                        let middle = steps[index..].iter().find(|it| it.part == 0);
                        self.toward = middle.unwrap_or(step).to;
                        self.add_passage(&links, step.spot());
                    }
                    index += 1;
                }
                _ => {
                    self.end_trail(waypoints[index].hold);
                    return index;
                }
            }
        }
    }

    /// Whether a move is a straight line in the open when both its cells have the same medium.
    fn is_free(&self, kind: Move, from: &Waypoint, to: &Waypoint) -> bool {
        let (Cell { x, z, .. }, is_by_body) = (from.cell, self.ground.fits_body());
        // A body may cross a corner that has no floor.
        if is_by_body && from.hold == Hold::Stand && x != to.cell.x && z != to.cell.z {
            let level = |cell| self.ground.medium(cell).and_then(|it| it.level);
            let corners = [Cell { x, ..to.cell }, Cell { z, ..to.cell }];
            return kind == Move::Diagonal && corners.map(level) == [Some(to.middle.y); 2];
        }
        matches!(kind, Move::Walk | Move::Diagonal | Move::Swim | Move::Fly)
    }

    /// Whether the course has dug away what a later cell stands on.
    fn is_undermined(&self, waypoint: &Waypoint) -> bool {
        let width = self.ground.abilities.width();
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
        if from.x == to.x || from.z == to.z || ground.fits_body() {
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
            (_, Some(medium)) if self.is_free(kind, from, to) => self.cross(to, medium),
            (Move::Gap, _) => {
                // From a corner's edge it would already touch the columns beside it.
                let is_straight = from.cell.x == to.cell.x || from.cell.z == to.cell.z;
                let run_up = if is_straight { 0.5 } else { 0.0 };
                let to_edge = (to.middle - from.middle).level().capped(run_up);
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
            (Move::Diagonal, _) if hold == Hold::Stand => {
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
            (Move::Climb, _) if hold == Hold::Stand => {
                self.climb_over(kind, Hold::Hang, to, Vec::new());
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
        let mut blocks = self.rule.blocks_to_dig(cell).unwrap_or_default();
        blocks.retain(|&(at, _)| self.dug.insert(at));
        let physics = self.ground.physics();
        self.add_block_actions(blocks.into_iter().map(|(at, ticks)| BlockAction {
            task: BlockTask::Dig,
            at,
            ticks: physics.ticks(ticks),
        }));
    }

    pub(super) fn add_block_actions(
        &mut self,
        block_actions: impl IntoIterator<Item = BlockAction>,
    ) {
        for block_action in block_actions {
            self.push(Action::Edit(block_action), self.at);
        }
    }

    pub(super) fn go(&mut self, action: Action, to: Vector) {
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
