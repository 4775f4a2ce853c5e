//! The nearest place where a body may stand.
//!
//! The search is a branch and bound over the positions that a file can store. It splits squares of
//! them, nearest first, and discards a square whole when the fault at its middle is too deep to be
//! escaped anywhere inside it. So it finds gaps of a centimetre without visiting every centimetre.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;
use std::ops::ControlFlow;

use underfoot_core::Interrupt;
use underfoot_grid::Cell;

use crate::check::contact::Contact;
use crate::check::defect::{Defect, Item};
use crate::model::body::{Body, Piece, Role};
use crate::model::buckets::Buckets;
use crate::model::class::Class;
use crate::model::coordinates::{GridPoint, WorldPoint};
use crate::model::geometry::{Bounds, Rectangle};
use crate::model::surface::Relief;
use crate::repair::outcome::Obstacle;
use crate::route::access::{Access, Reachability};
use crate::world::{MapWorld, RING_GAP, within};

/// A new place is this far inside every limit, in metres, so that it is also legal to a game whose
/// arithmetic differs in the last digits.
pub(crate) const MARGIN: f64 = 0.005;

/// Squares whose middles fail on the ground are not split below this side, in metres. The ground
/// changes slowly, so such squares are many, and seldom hide anything.
const GROUND_DETAIL: f64 = 0.05;

/// A search gives up, with the best place that it has, after about this many measurements.
pub(crate) const MAX_WORK: usize = 20_000_000;

/// An obstacle at the middle of a square.
#[derive(Clone, Copy)]
struct Fault {
    obstacle: Obstacle,
    /// Whether every place in the square has it too.
    throughout: bool,
}

/// Notes the faults of one square, and breaks at the first that rules all of it out.
#[derive(Default)]
struct Faults {
    worst: Option<Fault>,
    work: usize,
}

impl Faults {
    fn add(&mut self, obstacle: Obstacle, throughout: bool) -> ControlFlow<()> {
        self.worst = Some(Fault { obstacle, throughout });
        if throughout { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Adds a fault if `excess` metres are positive. `slack` is half the side of the square.
    fn measure(&mut self, obstacle: Obstacle, excess: f64, slack: f64) -> ControlFlow<()> {
        if excess > 0.0 {
            self.add(obstacle, excess > slack * SQRT_2)
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// A square of positions, in hundredths of the file's unit. Nearer squares sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Square {
    least_distance_squared: i64,
    side: i64,
    corner: [i64; 2],
}

impl Square {
    fn new(corner: [i64; 2], side: i64, origin: [i64; 2]) -> Self {
        let gap =
            |axis: usize| origin[axis] - origin[axis].clamp(corner[axis], corner[axis] + side - 1);
        Self { least_distance_squared: gap(0).pow(2) + gap(1).pow(2), side, corner }
    }

    fn quarters(self, origin: [i64; 2]) -> [Self; 4] {
        let ([x, z], half) = (self.corner, self.side / 2);
        [[x, z], [x + half, z], [x, z + half], [x + half, z + half]]
            .map(|corner| Self::new(corner, half, origin))
    }
}

/// A search for a place for one body, with its constraints.
#[derive(Clone, Copy)]
pub(crate) struct PlacementSearch<'a> {
    pub(crate) map: &'a MapWorld,
    pub(crate) id: usize,
    pub(crate) body: &'a Body,
    /// Defects that it may keep, if they get no deeper.
    pub(crate) keeps: &'a [Defect],
    /// How deep it may go into a neighbour, which will then have to move.
    pub(crate) allowed_overlap: &'a dyn Fn(usize) -> f64,
    /// Cells that it must not block.
    pub(crate) protected_cells: Option<&'a Buckets<Cell>>,
    /// For a spawn: what troops can reach, and the worst reachability that is acceptable.
    pub(crate) access: Option<(&'a Access<'a>, Reachability)>,
    /// Ends the search early, with any result.
    pub(crate) interrupt: Option<&'a Interrupt>,
}

impl<'a> PlacementSearch<'a> {
    /// A search for a place with no defect at all, which moves no neighbour.
    pub(crate) fn new(map: &'a MapWorld, id: usize, body: &'a Body) -> Self {
        Self {
            map,
            id,
            body,
            keeps: &[],
            allowed_overlap: &|_| 0.0,
            protected_cells: None,
            access: None,
            interrupt: None,
        }
    }

    /// The legal place nearest to `origin`, within `radius` metres of it, and the work it took.
    pub(crate) fn nearest(&self, origin: WorldPoint, radius: f64) -> (Option<WorldPoint>, usize) {
        let frame = self.map.frame();
        let (unit, middle) = (frame.unit() / 100.0, frame.hundredths(origin));
        let side = ((2.0 * radius / unit).min(1e9) as u64 + 4).next_power_of_two() as i64;
        let whole = Square::new(middle.map(|middle| middle - side / 2), side, middle);
        let mut squares = BinaryHeap::from([Reverse(whole)]);
        let (mut best, mut limit, mut work) = (None, radius, 0);
        while let Some(Reverse(square)) = squares.pop() {
            let least = (square.least_distance_squared as f64).sqrt() * unit;
            if least > limit || work > MAX_WORK || self.interrupt.is_some_and(Interrupt::is_raised)
            {
                break;
            }
            let place = frame.read_hundredths(square.corner.map(|corner| corner + square.side / 2));
            let metres = square.side as f64 * unit;
            let mut faults = Faults::default();
            let _ = self.test(place, metres / 2.0, &mut faults);
            work += faults.work;
            let is_worth_splitting = match faults.worst {
                Some(Fault { throughout: true, .. }) => false,
                Some(Fault { obstacle: Obstacle::Item(_) | Obstacle::Edge, .. }) => true,
                Some(_) => metres > GROUND_DETAIL,
                None => {
                    if origin.distance(place) <= limit {
                        (best, limit) = (Some(place), origin.distance(place) - 1e-9);
                    }
                    true
                }
            };
            if is_worth_splitting && square.side > 1 {
                squares.extend(square.quarters(middle).map(Reverse));
            }
        }
        (best, work)
    }

    /// What keeps it from one place, if anything does.
    pub(crate) fn obstacle(&self, place: WorldPoint) -> Option<Obstacle> {
        let mut faults = Faults::default();
        let _ = self.test(place, 0.0, &mut faults);
        faults.worst.map(|fault| fault.obstacle)
    }

    /// How deep a defect may be without counting against a place.
    pub(crate) fn allowance(&self, defect: &Defect) -> f64 {
        let kept = self.keeps.iter().find(|kept| kept.identity() == defect.identity());
        kept.map_or(-MARGIN, |kept| kept.amount)
    }

    /// Tests the square that reaches `slack` metres each way from `place`, cheapest tests first.
    fn test(&self, place: WorldPoint, slack: f64, faults: &mut Faults) -> ControlFlow<()> {
        faults.work += 10;
        faults.measure(Obstacle::Edge, self.off_the_edge(place), slack)?;
        self.map.contacts(self.id, self.body, place, |Contact { defect, lower_bound }| {
            faults.work += 1;
            if defect.amount <= -MARGIN {
                return ControlFlow::Continue(());
            }
            faults.work += self.keeps.len() / 4;
            let is_mine = defect.subject.body() == Some(self.id);
            let other = defect.other.filter(|_| is_mine).unwrap_or(defect.subject);
            let allowed_overlap = other
                .body()
                .map(self.allowed_overlap)
                .filter(|&allowed_overlap| allowed_overlap > 0.0);
            let allowed = allowed_overlap.unwrap_or(-MARGIN).max(self.allowance(&defect));
            if defect.amount <= allowed {
                return ControlFlow::Continue(());
            }
            faults.add(Obstacle::Item(other), lower_bound - allowed > slack * SQRT_2)
        })?;
        let piece = self.body.piece(place);
        self.test_ring(&piece, slack, faults)?;
        self.test_access(&piece, slack, faults)?;
        self.test_ground(&piece, slack, faults)
    }

    /// How many metres a place is outside the part of the map that bodies are kept to.
    fn off_the_edge(&self, place: WorldPoint) -> f64 {
        let frame = self.map.frame();
        let (GridPoint { x, z }, last) = (frame.to_grid(place), GridPoint::from(frame.last_cell()));
        (1.0 - x).max(x - last.x).max(1.0 - z).max(z - last.z) * frame.tile_size()
    }

    /// Keeps a building from hiding its defects by joining the ring of walls, which is exempt.
    fn test_ring(&self, piece: &Piece, slack: f64, faults: &mut Faults) -> ControlFlow<()> {
        if piece.role != Role::Fill || piece.in_ring || self.keeps.is_empty() {
            return ControlFlow::Continue(());
        }
        self.map.body_index.visit(within(&piece.shape, RING_GAP + MARGIN), |id| {
            let wall = &self.map.bodies[id];
            if !wall.role.is_wall() {
                return ControlFlow::Continue(());
            }
            let excess = piece.shape.depth(&wall.shape) + RING_GAP + MARGIN;
            faults.measure(Obstacle::Item(Item::Body(id)), excess, slack)
        })
    }

    fn test_access(&self, piece: &Piece, slack: f64, faults: &mut Faults) -> ControlFlow<()> {
        let (frame, place) = (self.map.frame(), piece.shape.centre);
        if self.access.is_some_and(|(access, worst)| access.at(place) > worst) {
            faults.add(Obstacle::Access, false)?;
        }
        let Some(protected_cells) = self.protected_cells.filter(|_| piece.role.blocks_troops())
        else {
            return ControlFlow::Continue(());
        };
        let reach = frame.blocking_distance();
        protected_cells.visit(piece.shape.bounds().grown(reach), |cell| {
            let excess = reach - piece.shape.distance(frame.to_world(cell));
            faults.measure(Obstacle::Access, excess, slack)
        })
    }

    fn test_ground(&self, piece: &Piece, slack: f64, faults: &mut Faults) -> ControlFlow<()> {
        let (surface, place) = (&self.map.surface, piece.shape.centre);
        // Ruling out a large square whole costs more than splitting it.
        let is_small = slack <= 2.0 * surface.frame().tile_size();
        if !self.map.trusts_surface {
            return ControlFlow::Continue(());
        }
        // A river bed is level, and so would attract every body that is on a bank.
        if surface.under(place).water && !self.may_stay_flooded() {
            let is_flooded = is_small && surface.around(place, slack).all(|ground| ground.water);
            faults.add(Obstacle::Flood, is_flooded)?;
        }
        if !piece.needs_clear_ground() || (!is_small && faults.worst.is_some()) {
            return ControlFlow::Continue(());
        }
        let footing = piece.footing();
        faults.work += footing.lattice_size();
        if let Some(throughout) = self.ramp_fault(&footing, is_small.then_some(slack)) {
            faults.add(Obstacle::Ramp, throughout)?;
        }
        match self.slope_fault(&footing, is_small.then_some(slack)) {
            Some(throughout) => faults.add(Obstacle::Slope, throughout),
            None => ControlFlow::Continue(()),
        }
    }

    /// Whether the ground rises too much under a footing, and if so whether that holds within `slack`.
    fn slope_fault(&self, footing: &Rectangle, slack: Option<f64>) -> Option<bool> {
        let (surface, allowance) = (&self.map.surface, self.kept(Class::Slope).unwrap_or(-MARGIN));
        let limit = (self.map.rules.ground_relief + allowance).max(0.0) + 1e-9;
        let judge = |relief: Relief| {
            let lasts = || {
                slack.is_some_and(|slack| surface.relief_exceeds_throughout(&relief, slack, limit))
            };
            (relief.metres > limit).then(lasts)
        };
        // The corners alone often decide it, and cost less than the lattice.
        match judge(surface.relief(footing.corners().into_iter())) {
            Some(throughout) if throughout || slack.is_none() => Some(throughout),
            _ => judge(surface.relief(footing.lattice())),
        }
    }

    /// Whether too much of a footing is on a ramp, and if so whether that holds within `slack`.
    fn ramp_fault(&self, footing: &Rectangle, slack: Option<f64>) -> Option<bool> {
        let (surface, kept) = (&self.map.surface, self.kept(Class::Ramp));
        let Bounds { min, max } = footing.bounds();
        let reach = (max.x - min.x).max(max.z - min.z) / 2.0 + MARGIN;
        if !surface.around(footing.centre, reach).any(|ground| ground.ramp) {
            return None;
        }
        let share = self.map.rules.ramp_coverage + kept.unwrap_or(0.0);
        let allowed =
            (share * footing.lattice_size() as f64 + kept.map_or(-1e-9, |_| 1e-9)) as usize;
        let is_all_ramp =
            |slack| surface.around(footing.centre, reach + slack).all(|ground| ground.ramp);
        if allowed < footing.lattice_size() && is_all_ramp(slack.unwrap_or(0.0)) {
            return Some(slack.is_some());
        }
        let exceeds = |is_on: &dyn Fn(WorldPoint) -> bool| {
            footing.lattice().filter(|&point| is_on(point)).nth(allowed).is_some()
        };
        // A point on the border of a ramp could be rounded to either side.
        let rounding = if kept.is_some() { 0.0 } else { MARGIN / 5.0 };
        exceeds(&|point| surface.around(point, rounding).any(|ground| ground.ramp)).then(|| {
            let is_deep = |point, slack| surface.around(point, slack).all(|ground| ground.ramp);
            slack.is_some_and(|slack| exceeds(&|point| is_deep(point, slack)))
        })
    }

    fn kept(&self, class: Class) -> Option<f64> {
        self.keeps.iter().find(|kept| kept.class == class).map(|kept| kept.amount)
    }

    fn may_stay_flooded(&self) -> bool {
        self.kept(Class::Water).is_some() && self.map.surface.under(self.body.centre()).water
    }
}

impl MapWorld {
    /// The nearest place, within `radius` metres of where a body is, at which it could be added
    /// with no defect, on dry and level ground. The place can be written with two decimals.
    ///
    /// ```
    /// # use underfoot_map::*;
    /// # let ground = Surface::from_fn(Frame::new(40, 40, 1.0)?, |_| Ground::at(0.0));
    /// let mut map = MapWorld::new(ground, Rules::default())?;
    /// let tent = Body::new("tent", Role::Prop, WorldPoint::new(0.0, 0.0), 4.0, 5.0);
    /// for _ in 0..10 {
    ///     let place = map.nearest_place(&tent, 20.0).expect("there is room for ten");
    ///     map.add_body(tent.clone().at(place));
    /// }
    /// assert_eq!(map.defects(), []);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nearest_place(&self, body: &Body, radius: f64) -> Option<WorldPoint> {
        let mut accepted = self.examine(self.bodies.len(), body);
        accepted.retain(|defect| body.accepted.contains(&defect.class));
        let search = PlacementSearch {
            keeps: &accepted,
            ..PlacementSearch::new(self, self.bodies.len(), body)
        };
        search.nearest(body.centre(), radius).0
    }
}
