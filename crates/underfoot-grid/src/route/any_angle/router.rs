//! One any-angle route: the cheaper of the shortest route and the smoothed route by cells.

use super::leg;
use super::point::Point;
use super::smooth::{ROUNDING, smooth};
use crate::board::{Board, Square};
use crate::refusal::Refusal;
use crate::route::answer::Route;
use crate::route::{Obstruction, Planner, Scratch, Target};
use crate::world::GridWorld;

/// Further than any map reaches.
const FURTHEST: f64 = 1e6;

/// A route of straight legs. Whole numbers are the middles of cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnyAngleRoute {
    /// The start, each bend, and the end.
    pub points: Vec<[f64; 2]>,
    /// The sum of its length in each cell times that cell's cost, and of its portals' costs.
    pub cost: f64,
    /// The index of each point from which a portal leads to the next.
    pub portals: Vec<usize>,
    /// Why a partial route does not reach the goal.
    pub obstruction: Option<Obstruction>,
}

/// A start or a goal.
#[derive(Clone, Copy)]
pub(super) struct End {
    /// As the caller gave it.
    place: [f64; 2],
    point: Point,
    pub(super) nearest: Square,
}

impl End {
    pub(super) fn new(
        world: &GridWorld,
        field: &'static str,
        place: [f64; 2],
    ) -> Result<Self, Refusal> {
        place.iter().try_for_each(|&it| Refusal::unless_within(field, it, -FURTHEST..=FURTHEST))?;
        let point = Point::of_place(world.frame().in_squares(place));
        Ok(Self { place, point, nearest: point.cells()[0].into() })
    }

    /// The square that stands for it in a route by cells. It is closed if the mover cannot be here.
    pub(super) fn square(self, board: &Board) -> Square {
        let found = if board.size == 1 {
            self.point.cells().map(Square::from).into_iter().find(|&it| board.is_open(it))
        } else {
            let [x, y] = self.point.place().map(|it| [it.floor() as i32, it.ceil() as i32]);
            let around = [0, 1, 2, 3].map(|corner| Square::new(x[corner % 2], y[corner / 2]));
            around.into_iter().find(|&it| !board.is_open(it))
        };
        found.unwrap_or(self.nearest)
    }
}

/// Finds and prices legs for one mover.
pub(super) struct Router<'a> {
    planner: &'a Planner<'a>,
    board: &'a Board,
    least_cost: f64,
    costs_differ: bool,
}

impl<'a> Router<'a> {
    pub(super) fn new(planner: &'a Planner<'a>) -> Self {
        let (least_cost, costs_differ) = planner.board.least_cost(planner.ground);
        Self { planner, board: &planner.board, least_cost, costs_differ }
    }

    /// `goal` is the exact end of a whole route, if it has one.
    pub(super) fn plan(
        &self,
        start: End,
        goal: Option<End>,
        target: &Target,
        closest: bool,
        scratch: &mut Scratch,
    ) -> Result<AnyAngleRoute, Obstruction> {
        let from = start.square(self.board);
        let is_open =
            |goal: &End| self.board.is_open(from) && self.board.is_open(goal.square(self.board));
        let direct =
            goal.filter(is_open).and_then(|goal| self.shortest([start.point, goal.point], scratch));
        let direct = match direct {
            Some(points) if self.board.links().is_empty() && self.is_cheapest(&points) => {
                return Ok(self.route(vec![points], start, goal, None));
            }
            other => other.map(|points| self.route(vec![points], start, goal, None)),
        };
        let by_cells = self.planner.route_or_closest(from, target, closest, scratch);
        let pulled = by_cells.map(|(route, obstruction)| {
            let goal = goal.filter(|_| obstruction.is_none());
            let walks = self.walks(&route, start, goal);
            // The shortest route between the same ends has been tried already.
            let is_new = direct.is_none() || walks.len() > 1;
            let pulled = walks.into_iter().map(|walk| self.pull(walk, is_new, scratch)).collect();
            self.route(pulled, start, goal, obstruction)
        });
        match (direct, pulled) {
            (Some(direct), Ok(pulled)) => {
                let is_better =
                    pulled.obstruction.is_none() && is_cheaper(pulled.cost, direct.cost);
                Ok(if is_better { pulled } else { direct })
            }
            (direct, pulled) => direct.map_or(pulled, Ok),
        }
    }

    fn shortest(&self, ends: [Point; 2], scratch: &mut Scratch) -> Option<Vec<Point>> {
        let Scratch { any_angle, interrupt, .. } = scratch;
        (self.board.size == 1).then(|| any_angle.shortest(self.board, ends, interrupt))?
    }

    /// Whether a shortest route is all on the cheapest ground.
    fn is_cheapest(&self, points: &[Point]) -> bool {
        points.windows(2).all(|leg| self.mean_cost(leg[0], leg[1]) == self.least_cost)
    }

    /// The middles of a route's cells, with the exact ends, split at its portals.
    fn walks(&self, route: &Route, start: End, goal: Option<End>) -> Vec<Vec<Point>> {
        let squares: Vec<_> = route.cells().map(|cell| self.board.frame().square(cell)).collect();
        let is_walked = |&from: &Square, &to: &Square| !self.board.takes_portal(from, to);
        let middles = |walk: &[Square]| walk.iter().map(|&it| Point::centre(it.into())).collect();
        let mut walks: Vec<Vec<_>> = squares.chunk_by(is_walked).map(middles).collect();
        let last = walks.len() - 1;
        walks[0].insert(0, start.point);
        walks[last].extend(goal.map(|goal| goal.point));
        walks
    }

    fn pull(&self, mut walk: Vec<Point>, may_search: bool, scratch: &mut Scratch) -> Vec<Point> {
        walk.dedup();
        let ends = [walk[0], walk[walk.len() - 1]];
        let is_open = |cell: [i32; 2]| self.board.is_open(cell.into());
        let is_clear = |from, to| match self.board.size {
            1 => leg::is_clear(from, to, is_open),
            _ => leg::is_clear_for_body(from, to, is_open),
        };
        let cost = |from, to| self.mean_cost(from, to) * (to - from).length();
        let total = |points: &[Point]| points.windows(2).map(|leg| cost(leg[0], leg[1])).sum();
        let smoothed = smooth(walk, is_clear, cost);
        let shortest = may_search.then(|| self.shortest(ends, scratch)).flatten();
        shortest.filter(|it| !is_cheaper(total(&smoothed), total(it))).unwrap_or(smoothed)
    }

    fn mean_cost(&self, from: Point, to: Point) -> f64 {
        if !self.costs_differ || from == to {
            return self.least_cost;
        }
        leg::mean_cost(from, to, |cell| {
            let square = Square::from(cell);
            if self.board.is_open(square) { self.board.cost(square) } else { f64::INFINITY }
        })
    }

    /// Joins some walks, with a portal from each to the next.
    fn route(
        &self,
        walks: Vec<Vec<Point>>,
        start: End,
        goal: Option<End>,
        obstruction: Option<Obstruction>,
    ) -> AnyAngleRoute {
        let (frame, mut points, mut portals) = (self.board.frame(), Vec::new(), Vec::new());
        for walk in walks {
            portals.extend(points.len().checked_sub(1));
            points.extend(bends(walk));
        }
        let mut places: Vec<_> = points.iter().map(|point| frame.place(point.place())).collect();
        // The search rounded the ends, and the answer has them as they were given.
        places[0] = start.place;
        if let Some(goal) = goal.filter(|_| points.len() > 1) {
            places[points.len() - 1] = goal.place;
        }
        let cost_of = |index: usize| {
            let [from, to] = [points[index], points[index + 1]];
            if portals.binary_search(&index).is_ok() {
                return self.board.step_cost(from.cells()[0].into(), to.cells()[0].into());
            }
            let [[x, y], [next_x, next_y]] =
                [index, index + 1].map(|at| frame.in_squares(places[at]));
            self.mean_cost(from, to)
                * ((next_x - x) * (next_x - x) + (next_y - y) * (next_y - y)).sqrt()
        };
        let cost = (0..points.len() - 1).fold(0.0, |sum, index| sum + cost_of(index));
        AnyAngleRoute { points: places, cost, portals, obstruction }
    }
}

fn is_cheaper(cost: f64, than: f64) -> bool {
    cost < than * (1.0 - ROUNDING)
}

/// Leaves out each point that is on the way from the one before it to the one after.
fn bends(mut points: Vec<Point>) -> Vec<Point> {
    points.dedup();
    let mut kept: Vec<Point> = Vec::with_capacity(points.len());
    for point in points {
        if let [.., before, last] = kept[..]
            && (last - before).cross(point - last) == 0
            && (last - before).dot(point - last) > 0
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}
