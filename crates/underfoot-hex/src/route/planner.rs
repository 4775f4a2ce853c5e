//! The queries, and the reasons when one has no route.

use underfoot_core::Outcome;

use super::answer::{Barrier, End, NoRoute, Route};
use super::estimate::{Estimate, Home};
use super::probe::probe;
use super::scratch::{Scratch, SearchResult, Width};
use super::search::Task;
use crate::board::{Barriers, Bitboard, ChunkPos, ChunkedTiles, MoverView, Obstacles};
use crate::coord::{Disc, Hex};
use crate::rules::{BuildingId, FactionId};
use crate::world::HexWorld;

/// Up to this distance the probe costs less than asking whether the goal is cut off.
const NEAR: u32 = 64;

/// Everything about a mover that can change its route.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mover {
    faction: Option<FactionId>,
    range: Option<u32>,
    /// Sorted.
    through: Vec<BuildingId>,
}

impl Mover {
    /// A member of a faction. The default mover belongs to none, and so can enter no faction's zone.
    pub fn of(faction: impl Into<Option<FactionId>>) -> Self {
        Self { faction: faction.into(), ..Self::default() }
    }

    /// Keeps [`Planner::route`] to the tiles within `range` steps of its goal, the start included.
    #[must_use]
    pub fn within(self, range: u32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Lets routes pass through these buildings.
    #[must_use]
    pub fn through(mut self, buildings: impl IntoIterator<Item = BuildingId>) -> Self {
        self.through.extend(buildings);
        self.through.sort_unstable();
        self
    }
}

/// Answers queries about one state of a world. [`HexWorld::planner`] gives one.
#[derive(Clone, Copy, Debug)]
pub struct Planner<'a> {
    pub(crate) world: &'a HexWorld,
    pub(crate) obstacles: &'a Obstacles,
}

/// Where a route may end. Every tile can be entered.
#[derive(Clone, Copy)]
struct Goals<'a> {
    tiles: &'a ChunkedTiles,
    only: Option<Hex>,
}

impl<'a> Planner<'a> {
    /// Plans among these buildings and vehicles, in place of the world's own.
    #[must_use]
    pub fn among(self, obstacles: &'a Obstacles) -> Self {
        Self { obstacles, ..self }
    }

    /// What a step onto a tile costs; `None` if the mover cannot enter it.
    #[inline]
    pub fn step_cost(&self, tile: Hex, mover: &Mover) -> Option<u32> {
        self.mover_view(mover).cost(tile)
    }

    /// The cheapest route. Among equals it is the one that, step by step from the start, takes the
    /// earliest [`Direction`](crate::Direction).
    pub fn route(
        &self,
        from: Hex,
        to: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        outcome(self.route_to_tile(from, to, mover, scratch))
    }

    /// The cheapest route to any of the goals. It costs about as much as one [`Self::route`].
    pub fn nearest(
        &self,
        from: Hex,
        goals: impl IntoIterator<Item = Hex>,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        outcome(self.route_to_any(from, Bitboard::group(goals), mover, scratch))
    }

    /// Every tile that a route of at most `budget` reaches, with its cost, sorted by tile. The
    /// start is one of them, at no cost.
    pub fn reachable(
        &self,
        from: Hex,
        budget: u64,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Vec<(Hex, u64)> {
        let (board, exits) = (self.mover_view(mover), Bitboard::group(from.neighbours()));
        // A step costs the same from any side, so searching outward from the start's neighbours
        // gives the costs from the start.
        let estimate = Estimate::new(from, 0, None);
        let limit = budget.min(u64::MAX >> 8);
        let task = Task { board: &board, start: None, goals: &exits, estimate, unit: 1, limit };
        let width = if limit < u32::MAX.into() { Width::Wide } else { Width::Widest };
        let SearchResult::Tiles(mut tiles) = scratch.search(task, width) else { return Vec::new() };
        tiles.push((from, 0));
        tiles.sort_unstable();
        tiles.dedup_by_key(|(tile, _)| *tile);
        tiles
    }

    pub(crate) fn mover_view<'m>(&self, mover: &'m Mover) -> MoverView<'m>
    where
        'a: 'm,
    {
        MoverView {
            through: &mover.through,
            ..self.world.mover_view(self.obstacles, mover.faction)
        }
    }

    pub(crate) fn route_to_tile(
        &self,
        from: Hex,
        to: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<Route, NoRoute> {
        let (board, steps) = (self.mover_view(mover), from.distance(to));
        let in_range = mover.range.is_none_or(|range| steps <= range);
        let is_near = (1..=NEAR).contains(&steps);
        if is_near
            && in_range
            && let Some(route) = self.direct(&board, from, to, scratch)
        {
            return Ok(route);
        }
        if let Some(by) = board.obstacle(to).filter(|_| steps > 0) {
            return Err(NoRoute::Blocked { end: End::Goal, by });
        }
        Self::check_start(&board, from)?;
        if steps == 0 {
            return Ok(Route { cost: 0, waypoints: vec![from] });
        }
        let mut goal = [(ChunkPos::of(to), Bitboard::NONE)];
        goal[0].1.insert(to);
        let goals = Goals { tiles: &goal, only: Some(to) };
        if self.is_kept_apart(&board, from, goals) {
            return Err(self.cut_off(&board, from, goals, scratch));
        }
        if in_range {
            let direct = if is_near { None } else { self.direct(&board, from, to, scratch) };
            let range = mover.range.map(|radius| Disc { centre: to, radius });
            if let Some(route) =
                direct.or_else(|| self.search(&MoverView { range, ..board }, from, goals, scratch))
            {
                return Ok(route);
            }
        }
        match mover.range.and_then(|_| self.search(&board, from, goals, scratch)) {
            Some(route) => {
                let distances = route.waypoints.iter().map(|corner| corner.distance(to));
                Err(NoRoute::OutOfRange { enough: distances.fold(steps, u32::max) })
            }
            None => Err(self.cut_off(&board, from, goals, scratch)),
        }
    }

    /// `goals` is sorted by chunk.
    pub(crate) fn route_to_any(
        &self,
        from: Hex,
        mut goals: Vec<(ChunkPos, Bitboard)>,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<Route, NoRoute> {
        let board = self.mover_view(mover);
        let first = goals.iter().find_map(|(chunk, tiles)| tiles.tiles(*chunk).next());
        let is_there =
            goals.iter().any(|(chunk, tiles)| *chunk == ChunkPos::of(from) && tiles.contains(from));
        goals.retain_mut(|(chunk, tiles)| {
            *tiles = *tiles & !board.view(*chunk).closed();
            !tiles.is_empty()
        });
        if goals.is_empty() && !is_there {
            let by = first.and_then(|goal| board.obstacle(goal));
            return Err(by.map_or(NoRoute::NoGoal, |by| NoRoute::Blocked { end: End::Goal, by }));
        }
        Self::check_start(&board, from)?;
        if is_there {
            return Ok(Route { cost: 0, waypoints: vec![from] });
        }
        let goals = Goals { tiles: &goals, only: None };
        let route = if self.is_kept_apart(&board, from, goals) {
            None
        } else {
            self.search(&board, from, goals, scratch)
        };
        route.ok_or_else(|| self.cut_off(&board, from, goals, scratch))
    }

    /// A mover that can take no step has no route, not even to where it stands.
    fn check_start(board: &MoverView, from: Hex) -> Result<(), NoRoute> {
        let can_leave = |barriers| {
            let board = MoverView { barriers, ..*board };
            from.neighbours().into_iter().any(|tile| board.cost(tile).is_some())
        };
        if can_leave(Barriers::All) {
            return Ok(());
        }
        Err(match board.obstacle(from) {
            Some(by) => NoRoute::Blocked { end: End::Start, by },
            None => NoRoute::CutOff(first_barrier(can_leave)),
        })
    }

    fn home(&self, board: &MoverView, from: Hex) -> Option<Home> {
        Some(Home::new(self.world.home(board.faction?)?, from, board.ground.min_cost()))
    }

    /// The route with no detour, where that is sure to be the cheapest.
    fn direct(
        &self,
        board: &MoverView,
        from: Hex,
        to: Hex,
        scratch: &mut Scratch,
    ) -> Option<Route> {
        probe(board, from, to, self.home(board, from), &mut scratch.probe_lines)
    }

    /// Searches with the narrowest lanes that give a sure answer.
    fn search(
        &self,
        board: &MoverView,
        from: Hex,
        goals: Goals,
        scratch: &mut Scratch,
    ) -> Option<Route> {
        let (min_cost, home) = (board.ground.min_cost(), self.home(board, from));
        let estimate = Estimate::new(from, min_cost.outside_home, home);
        let exact = Task {
            board,
            start: Some(from),
            goals: goals.tiles,
            estimate,
            unit: 1,
            limit: u64::MAX,
        };

        // Outside the home, step costs share a large divisor. In that unit most routes fit 16 bits.
        let through_home =
            home.map_or(u64::MAX, |home| home.least_through(from, goals.only, min_cost));
        let limit = ((through_home - 1) / u64::from(min_cost.unit)).min(u16::MAX.into());
        let estimate = Estimate::new(from, min_cost.outside_home / min_cost.unit, None);
        let least = goals.only.map_or(0, |goal| estimate.at(goal));
        let narrow = Task { estimate, unit: min_cost.unit, limit, ..exact };
        let narrow = (least + least / 8 <= limit).then_some((narrow, Width::Narrow));

        for (task, width) in
            narrow.into_iter().chain([(exact, Width::Wide), (exact, Width::Widest)])
        {
            match scratch.search(task, width) {
                SearchResult::Route(route) => return Some(route),
                SearchResult::Unsure => {}
                SearchResult::NoRoute | SearchResult::Tiles(_) => break,
            }
        }
        None
    }

    fn is_kept_apart(&self, board: &MoverView, from: Hex, goals: Goals) -> bool {
        let regions = &self.world.regions;
        let is_apart_from = |exit| {
            if let Some(goal) = goals.only {
                regions.keeps_apart(board, exit, goal)
            } else {
                let mut tiles = goals.tiles.iter().flat_map(|(chunk, tiles)| tiles.tiles(*chunk));
                tiles.all(|goal| regions.keeps_apart(board, exit, goal))
            }
        };
        // Every tile beside an open start is joined to it.
        if board.cost(from).is_some() {
            return is_apart_from(from);
        }
        from.neighbours().into_iter().filter(|&exit| board.cost(exit).is_some()).all(is_apart_from)
    }

    /// Finds which kind of barrier is the cause, once it is known that there is no route.
    fn cut_off(
        &self,
        board: &MoverView,
        from: Hex,
        goals: Goals,
        scratch: &mut Scratch,
    ) -> NoRoute {
        NoRoute::CutOff(first_barrier(|barriers| {
            let board = MoverView { barriers, ..*board };
            !self.is_kept_apart(&board, from, goals)
                && (self.world.regions.is_exact()
                    || self.search(&board, from, goals, scratch).is_some())
        }))
    }
}

/// The first kind of barrier that leaves no way, given that all of them together leave none.
fn first_barrier(mut leaves_a_way: impl FnMut(Barriers) -> bool) -> Barrier {
    if !leaves_a_way(Barriers::Terrain) {
        Barrier::Terrain
    } else if !leaves_a_way(Barriers::TerrainAndZones) {
        Barrier::Zones
    } else {
        Barrier::Buildings
    }
}

pub(crate) fn outcome<Path>(result: Result<Path, NoRoute>) -> Outcome<Path, NoRoute> {
    result.map_or_else(Outcome::Unreachable, Outcome::Found)
}

impl HexWorld {
    /// Plans among the world's own buildings and vehicles.
    pub fn planner(&self) -> Planner<'_> {
        Planner { world: self, obstacles: &self.obstacles }
    }
}
