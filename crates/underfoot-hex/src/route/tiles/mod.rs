//! Routes under strategy rules, searched tile by tile.
//!
//! - [`search`] is A* over [`labels`], which say when a tile is reached. Its estimate is the
//!   distance to the goal or, once many searches have paid for them, a bound from [`landmarks`].
//! - [`trace`] picks one of the best routes from the labels. The pick is the same under any estimate.
//! - [`reach`] lists the tiles within a budget, and [`window`] does so in vectors for a small one.

mod labels;
mod landmarks;
mod reach;
mod search;
mod trace;
mod window;

pub(super) use labels::Labels;
pub(crate) use landmarks::Landmarks;
pub(crate) use reach::Budget;

use self::labels::Clock;
use self::search::{Estimate, Search};
use super::answer::{Barrier, End, NoRoute, Route};
use super::mover::Mover;
use super::planner::Planner;
use super::scratch::Scratch;
use crate::board::{Barriers, Cell, Cells, Obstacle, Steps, Turn};
use crate::coord::{Direction, Disc, Hex};

/// One query, with its ends on the map.
#[derive(Clone, Copy)]
struct Query<'a> {
    from: Hex,
    start: Cell,
    /// The mover can end a route on each.
    goals: &'a [Cell],
    mover: &'a Mover,
}

impl Planner<'_> {
    #[inline]
    pub(crate) fn steps<'m>(&'m self, cells: &'m Cells, from: Hex, mover: &'m Mover) -> Steps<'m> {
        let steps = Steps::new(self.mover_view(mover), cells, from);
        if std::ptr::eq(self.obstacles, self.world.obstacles()) {
            steps
        } else {
            steps.among_other_obstacles()
        }
    }

    pub(super) fn route_to_tile_on(
        &self,
        cells: &Cells,
        from: Hex,
        to: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<Route, NoRoute> {
        let (geometry, best) =
            (cells.frame.geometry, self.route_to_any_on(cells, from, [to], mover, scratch)?);
        let Some(range) = mover.range.map(|radius| Disc { centre: to, radius }) else {
            return Ok(best);
        };
        let enough =
            best.steps().chain([from]).map(|tile| geometry.distance(tile, to)).max().unwrap_or(0);
        if enough <= range.radius {
            return Ok(best);
        }
        let ends = cells.cell(from).zip(cells.cell(to)).filter(|_| geometry.contains(range, from));
        let route = ends.and_then(|(start, goal)| {
            let steps = self.steps(cells, from, mover).within(range);
            self.best_route(&steps, Query { from, start, goals: &[goal], mover }, true, scratch)
        });
        route.ok_or(NoRoute::OutOfRange { enough })
    }

    pub(super) fn route_to_any_on(
        &self,
        cells: &Cells,
        from: Hex,
        tiles: impl IntoIterator<Item = Hex>,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<Route, NoRoute> {
        let (steps, mut goals, mut refusal) = (self.steps(cells, from, mover), Vec::new(), None);
        for tile in tiles {
            match steps.obstacle(tile).filter(|&by| tile != from || by == Obstacle::OffMap) {
                Some(by) => refusal = refusal.or(Some(NoRoute::Blocked { end: End::Goal, by })),
                None => goals.extend(cells.cell(tile)),
            }
        }
        if goals.is_empty() {
            return Err(refusal.unwrap_or(NoRoute::NoGoal));
        }
        let start =
            cells.cell(from).ok_or(NoRoute::Blocked { end: End::Start, by: Obstacle::OffMap })?;
        if goals.contains(&start) {
            return Ok(Route::staying(from));
        }
        let query = Query { from, start, goals: &goals, mover };
        self.best_route(&steps, query, true, scratch)
            .ok_or_else(|| Self::why_none(&steps, query, scratch))
    }

    /// The best route that ends within this turn.
    pub(crate) fn route_this_turn(
        &self,
        cells: &Cells,
        from: Hex,
        to: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Option<Route> {
        let query = Query { from, start: cells.cell(from)?, goals: &[cells.cell(to)?], mover };
        self.best_route(&self.steps(cells, from, mover), query, false, scratch)
    }

    /// Visits each tile on which a route from a start can end.
    pub(super) fn for_each_reached(
        &self,
        cells: &Cells,
        from: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
        mut visit: impl FnMut(Hex),
    ) {
        let Some(start) = cells.cell(from) else { return };
        // An overlay closes nothing, and is slow to search.
        let mut planner = *self;
        planner.steering.overlay = None;
        let steps = planner.steps(cells, from, mover);
        let mut search = Search::new(&steps, self.clock(mover, true), Estimate::None, scratch);
        search.run(start, &[]);
        search.labels.reached().map(|cell| cells.frame.tile(cell)).for_each(&mut visit);
    }

    /// A mover with no points is routed as one that takes a step a turn.
    fn clock(&self, mover: &Mover, may_rest: bool) -> Clock {
        let turn =
            self.world.turn_of(mover).map(|turn| Turn { points: turn.points.max(1), ..turn });
        Clock::new(turn, may_rest)
    }

    fn best_route(
        &self,
        steps: &Steps,
        query: Query,
        may_rest: bool,
        scratch: &mut Scratch,
    ) -> Option<Route> {
        let clock = self.clock(query.mover, may_rest);
        let has_home = query.mover.faction.and_then(|own| self.world.home(own)).is_some();
        // Landmarks are measured at the terrains' costs, and these two can undercut them.
        let landmarks =
            self.world.landmarks().filter(|_| !has_home && self.steering.pricing.is_none());
        let landmarks =
            landmarks.map(|it| it.of(self.world.costs_id(query.mover.kind), clock.most_per_step()));
        let table = landmarks.and_then(|landmarks| landmarks.table(steps, query.start));
        let estimate = match &table {
            Some(table) => Estimate::Landmarks(table.toward(query.goals)),
            None => Estimate::distance(steps, query.goals, self.cheapest(steps, clock, has_home)),
        };
        let mut search = Search::new(steps, clock, estimate, scratch);
        let ends = search.run(query.start, query.goals);
        if let (Some(landmarks), None) = (landmarks, &table) {
            landmarks.count_work(search.expansions);
        }
        let mut route = search.trace(query.from, ends, self.world.rules().ties)?;
        if let Some(turn) = clock.turn() {
            (route.turns, _) = turn.ends(steps, query.from, &route.waypoints, usize::MAX);
        }
        Some(route)
    }

    /// The least that a step can add to a label.
    fn cheapest(&self, steps: &Steps, clock: Clock, has_home: bool) -> u32 {
        let (ground, table) = (steps.board.ground, steps.board.cost_table);
        let least = ground.min_cost_under(table);
        let cheapest = if has_home { least.at_home } else { least.outside_home };
        let lowest_price =
            self.steering.pricing.map_or(cheapest, |_| ground.min_cost().outside_home);
        cheapest.min(lowest_price).min(clock.most_per_step())
    }

    /// Finds the first kind of barrier that leaves no way, once it is known that there is no route.
    fn why_none(steps: &Steps, query: Query, scratch: &mut Scratch) -> NoRoute {
        if let Some(by) = steps.board.obstacle(query.from)
            && Direction::ALL.iter().all(|&way| !steps.step(query.start, way).is_open())
        {
            return NoRoute::Blocked { end: End::Start, by };
        }
        let trials = [
            (Barrier::Terrain, steps.up_to(Barriers::Terrain).without_edges()),
            (Barrier::Edges, steps.up_to(Barriers::Terrain)),
            (Barrier::Zones, steps.up_to(Barriers::TerrainAndZones)),
            (Barrier::Buildings, steps.up_to(Barriers::All)),
        ];
        let barrier = trials.into_iter().find(|(_, steps)| {
            let estimate = Estimate::distance(steps, query.goals, 1);
            Search::new(steps, Clock::new(None, true), estimate, scratch)
                .run(query.start, query.goals)
                .is_empty()
        });
        NoRoute::CutOff(barrier.map_or(Barrier::Vehicles, |(barrier, _)| barrier))
    }
}
