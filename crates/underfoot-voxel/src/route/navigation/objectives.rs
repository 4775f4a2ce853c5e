//! The navigator's queries that go beyond one start and one goal: routes with options, the nearest
//! of many goals, all that a budget reaches, a flight, and a stroll.

use underfoot_core::Outcome;
use underfoot_core::sim::Random;

use super::cache::NavCache;
use super::navigator::Navigator;
use crate::cell::Cell;
use crate::profile::Profile;
use crate::route::options::Terms;
use crate::route::outcome::{Limit, NoRoute, Route};
use crate::route::query::Extent;
use crate::route::search::astar::Stop;
use crate::route::search::best_first::Problem;
use crate::route::search::objective::Objective;
use crate::rule::MoveAbilities;
use crate::terrain::Terrain;

/// After this many nodes, an unlimited search asks the index what can be reached at all.
const INDEX_QUERY: u32 = 4096;

/// How many cells a stroll draws before it settles for one that costs extra to enter.
const STROLL_DRAWS: usize = 8;

/// An answer, and the nodes that it took. The count is the same on any navigator.
pub(crate) type Counted<T> = (T, u32);

/// A creature at a start, and how it may search from there.
#[derive(Clone, Copy)]
pub(crate) struct Departure<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) profile: &'a Profile,
    pub(crate) from: Cell,
    pub(crate) extent: Extent,
    pub(crate) terms: Terms<'a>,
}

impl Departure<'_> {
    fn max_nodes(&self) -> u32 {
        match self.extent {
            Extent::Limited => self.profile.max_nodes(),
            Extent::Nodes(nodes) => nodes,
            Extent::Unlimited => u32::MAX,
        }
    }
}

impl Navigator {
    /// The cheapest route to any of some goals, with no limit on the search.
    pub fn nearest(
        &mut self,
        terrain: &Terrain,
        profile: &Profile,
        from: Cell,
        goals: &[Cell],
    ) -> Outcome<Route, NoRoute> {
        let abilities = MoveAbilities::new(profile);
        let route = self.cache(terrain, &abilities).route_to_any(from, goals);
        route.map_or_else(Outcome::Unreachable, Outcome::Found)
    }

    /// Each cell whose cheapest route costs at most `budget`, with that cost, sorted by x, y and z.
    /// It has the start, unless the creature cannot be there. `None` if there are over `most_cells`.
    pub fn reachable(
        &mut self,
        terrain: &Terrain,
        profile: &Profile,
        from: Cell,
        budget: u64,
        most_cells: u32,
    ) -> Option<Vec<(Cell, u64)>> {
        let abilities = MoveAbilities::new(profile);
        let mut cache = self.cache(terrain, &abilities);
        let Ok(start) = cache.start(from) else { return Some(Vec::new()) };
        let problem = unbounded(start, Objective::Budget(budget), Terms::NONE);
        (cache.solve(&problem, most_cells) == Stop::Exhausted).then(|| {
            let reached = cache
                .best_first
                .reached(cache.graph)
                .map(|(node, cost)| (cache.graph.cell(node), cost));
            let mut reached: Vec<_> = reached.collect();
            reached.sort_unstable();
            reached
        })
    }

    /// As [`route`](Self::route), under a departure's terms.
    pub(crate) fn route_with(
        &mut self,
        departure: Departure,
        to: Cell,
    ) -> Counted<Outcome<Route, NoRoute>> {
        let Departure { terrain, profile, from, extent, terms } = departure;
        if !terms.is_plain() {
            return self.route_near(departure, to, None);
        }
        match self.route(terrain, profile, from, to, extent) {
            Outcome::Unreachable(why) if terms.options.closest => {
                self.route_near(departure, to, Some(why))
            }
            outcome => (outcome, 0),
        }
    }

    /// A route to a goal or near it, by a best-first search. `why` is the reason that the goal is
    /// out of reach, if that is known already.
    pub(crate) fn route_near(
        &mut self,
        departure: Departure,
        to: Cell,
        why: Option<NoRoute>,
    ) -> Counted<Outcome<Route, NoRoute>> {
        let abilities = MoveAbilities::new(departure.profile);
        let mut cache = self.cache(departure.terrain, &abilities);
        let outcome = cache.route_near(departure, to, why).unwrap_or_else(Outcome::Unreachable);
        (outcome, cache.filled)
    }

    /// A route to a cell at least `distance` from a threat. One that is cornered gets a partial route
    /// to the farthest cell that was searched.
    pub(crate) fn flee(
        &mut self,
        departure: Departure,
        threat: Cell,
        distance_squared: u64,
    ) -> Counted<Outcome<Route, NoRoute>> {
        let abilities = MoveAbilities::new(departure.profile);
        let mut cache = self.cache(departure.terrain, &abilities);
        let outcome = cache.start(departure.from).map_or_else(Outcome::Unreachable, |start| {
            let objective = Objective::away(start, threat, distance_squared);
            let stop =
                cache.solve(&unbounded(start, objective, departure.terms), departure.max_nodes());
            let nearness =
                |cell: Cell| distance_squared.saturating_sub(cell.distance_squared(threat));
            match stop {
                Stop::Arrived => Outcome::Found(cache.route_to_last()),
                Stop::Paused => Outcome::Partial(cache.route_to_least(nearness, Limit::MaxNodes)),
                Stop::Exhausted => cache.closest_route(nearness, NoRoute::CutOff),
            }
        });
        (outcome, cache.filled)
    }

    /// A random cell near a centre that a short walk leads to, if there is any but the start.
    pub(crate) fn stroll(
        &mut self,
        departure: Departure,
        centre: Cell,
        radius_squared: u64,
        mut random: Random,
    ) -> Counted<Option<Cell>> {
        let abilities = MoveAbilities::new(departure.profile);
        let mut cache = self.cache(departure.terrain, &abilities);
        let Ok(start) = cache.start(departure.from) else { return (None, 0) };
        let objective = Objective::Stroll { centre, radius_squared };
        cache.solve(&unbounded(start, objective, departure.terms), departure.profile.max_nodes());
        let reached = cache.best_first.reached(cache.graph).skip(1);
        let cells: Vec<_> = reached.map(|(node, _)| cache.graph.cell(node)).collect();
        let draws =
            (0..STROLL_DRAWS).filter_map(|_| cells.get(random.below(cells.len() as u64) as usize));
        let extra_cost = |&cell: &Cell| {
            let site = cache.rule.site(cell);
            cache.rule.entry_cost(cell, site).max(0) + i32::from(departure.terms.extra_cost(cell))
        };
        (draws.copied().min_by_key(extra_cost), cache.filled)
    }
}

fn unbounded(start: Cell, objective: Objective, terms: Terms) -> Problem {
    Problem { start, objective, terms, range_squared: None }
}

impl NavCache<'_> {
    fn solve(&mut self, problem: &Problem, budget: u32) -> Stop {
        self.best_first.begin(self.graph, problem);
        self.go_on(problem, budget)
    }

    fn go_on(&mut self, problem: &Problem, budget: u32) -> Stop {
        let before = self.best_first.nodes();
        let stop = self.best_first.run(self.graph, &mut self.rule, problem, budget, self.interrupt);
        self.filled = self.filled.saturating_add(self.best_first.nodes() - before);
        stop
    }

    /// It pauses only if its data outgrows the navigator's limit.
    fn go_on_within_memory(&mut self, problem: &Problem) -> Stop {
        let run = |cache: &mut Self, nodes| cache.go_on(problem, nodes);
        self.run_within_memory(self.best_first.nodes(), u32::MAX, run)
    }

    fn route_to_any(&mut self, from: Cell, goals: &[Cell]) -> Result<Route, NoRoute> {
        let (start, abilities) = (self.start(from)?, self.rule.abilities());
        let ends: Vec<_> = goals.iter().map(|&goal| self.ends(start, goal)).collect();
        let mut goals: Vec<_> =
            ends.iter().filter_map(|ends| Some(ends.as_ref().ok()?.1)).collect();
        if goals.is_empty() {
            return Err(ends.first().and_then(|ends| ends.err()).unwrap_or(NoRoute::CutOff));
        }
        let problem =
            |goals: &[Cell]| unbounded(start, Objective::any_of(abilities, goals), Terms::NONE);
        let mut stop = self.solve(&problem(&goals), INDEX_QUERY);
        if stop == Stop::Paused {
            goals.retain(|&goal| self.connects(start, goal));
            if !goals.is_empty() {
                let problem = problem(&goals);
                self.best_first.begin(self.graph, &problem);
                stop = self.go_on_within_memory(&problem);
                if stop == Stop::Paused {
                    let outcome = self.solve_compactly(&problem, start, None, false);
                    return outcome.found().ok_or(NoRoute::CutOff);
                }
            }
        }
        if stop == Stop::Arrived { Ok(self.route_to_last()) } else { Err(NoRoute::CutOff) }
    }

    fn route_near(
        &mut self,
        departure: Departure,
        to: Cell,
        why: Option<NoRoute>,
    ) -> Result<Outcome<Route, NoRoute>, NoRoute> {
        let Departure { profile, extent, terms, .. } = departure;
        let (start, goal) = (self.start(departure.from)?, self.rule.resolve(to));
        let (abilities, radius_squared) = (self.rule.abilities(), terms.within_squared());
        let refuse =
            |why: Option<NoRoute>| why.filter(|_| !terms.options.closest).map_or(Ok(why), Err);
        let mut why = refuse(why.or_else(|| self.goal_fault(start, goal, terms)))?;

        let range = f64::from(profile.search.follow_range);
        let is_too_far = extent == Extent::Limited
            && (start.distance_squared(goal) as f64).sqrt() > range + terms.options.within;
        let range_squared = is_too_far.then_some((range * range) as u64);
        let objective = Objective::near(abilities, goal, radius_squared);
        let mut problem = Problem { start, objective, terms, range_squared };
        let mut stop = self.solve(&problem, departure.max_nodes().min(INDEX_QUERY));
        if stop == Stop::Paused && extent == Extent::Unlimited {
            let index = self.indexes.promote(&abilities.without_costs());
            let nearest = index.nearest(&mut self.rule, start, goal, self.interrupt);
            if nearest.distance_squared(goal) > radius_squared {
                why = refuse(why.or(Some(NoRoute::CutOff)))?;
                problem.objective = Objective::near(abilities, nearest, 0);
                self.best_first.begin(self.graph, &problem);
            }
        }
        if stop == Stop::Paused && extent == Extent::Unlimited {
            stop = self.go_on_within_memory(&problem);
            if stop == Stop::Paused {
                return Ok(self.solve_compactly(&problem, goal, why, terms.options.closest));
            }
        } else if stop == Stop::Paused {
            stop = self.go_on(&problem, departure.max_nodes());
        }
        if stop == Stop::Arrived && why.is_none() {
            return Ok(Outcome::Found(self.route_to_last()));
        }

        let has_seen_all = stop == Stop::Exhausted && !self.best_first.was_clipped();
        let checks_ends =
            radius_squared == 0 && (extent != Extent::Limited || profile.is_standard());
        if why.is_none() && (has_seen_all || (checks_ends && self.is_enclosed(start, goal))) {
            why = refuse(Some(NoRoute::CutOff))?;
        }
        let distance = |cell: Cell| cell.distance_squared(goal);
        let limit = if is_too_far { Limit::FollowRange } else { Limit::MaxNodes };
        Ok(match why {
            Some(why) => self.closest_route(distance, why),
            None => Outcome::Partial(self.route_to_least(distance, limit)),
        })
    }

    /// Why the body may not be at a goal, if only the goal itself will do.
    fn goal_fault(&mut self, start: Cell, goal: Cell, terms: Terms) -> Option<NoRoute> {
        if terms.within_squared() > 0 {
            return None;
        }
        let is_avoided = terms.bars(self.rule.abilities(), goal, self.rule.site(goal).floor);
        self.ends(start, goal).err().or(is_avoided.then_some(NoRoute::Avoided { at: goal }))
    }

    /// The route of a search that has arrived.
    fn route_to_last(&self) -> Route {
        let (end, _) = self.best_first.reached(self.graph).next_back().unwrap_or_default();
        self.best_first.route(self.graph, end, None)
    }

    /// The route to the first of the searched cells that rank least.
    fn route_to_least(&self, rank: impl Fn(Cell) -> u64, limit: Limit) -> Route {
        let least = self
            .best_first
            .reached(self.graph)
            .min_by_key(|&(node, _)| rank(self.graph.cell(node)));
        let end = least.map_or_else(|| self.best_first.start(), |(node, _)| node);
        self.best_first.route(self.graph, end, Some(limit))
    }

    fn closest_route(&self, rank: impl Fn(Cell) -> u64, why: NoRoute) -> Outcome<Route, NoRoute> {
        Outcome::Partial(Route { reason: Some(why), ..self.route_to_least(rank, Limit::Closest) })
    }
}
