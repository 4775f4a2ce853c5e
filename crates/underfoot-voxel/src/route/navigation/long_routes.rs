//! How an unlimited search keeps within a navigator's memory limit: once the graph has outgrown that,
//! the navigator drops it, and begins again with a compact search.

use underfoot_core::Outcome;

use super::cache::NavCache;
use crate::cell::Cell;
use crate::route::outcome::{Limit, NoRoute, Route};
use crate::route::search::astar::Stop;
use crate::route::search::best_first::Problem;
use crate::route::search::compact::CompactSearch;

/// How many nodes a search expands between two looks at its memory.
const CHECK_INTERVAL: u32 = 1024;

impl NavCache<'_> {
    /// Calls `run` with ever more nodes, from `spent` up to `budget`. If it pauses short of that, the
    /// data has outgrown the limit.
    pub(super) fn run_within_memory(
        &mut self,
        spent: u32,
        budget: u32,
        run: impl Fn(&mut Self, u32) -> Stop,
    ) -> Stop {
        let mut nodes = spent;
        loop {
            nodes = nodes.saturating_add(CHECK_INTERVAL).min(budget);
            match run(self, nodes) {
                Stop::Paused if nodes < budget && !self.has_outgrown_limit() => {}
                stop => return stop,
            }
        }
    }

    fn has_outgrown_limit(&self) -> bool {
        let searches = self.astar.bytes() + self.best_first.bytes();
        self.graph.bytes() + searches + self.rule.cache_bytes() > self.memory_limit
    }

    fn drop_graph(&mut self) {
        (*self.graph, *self.astar, *self.best_first) = Default::default();
        *self.suspended = None;
        self.rule.trim_caches();
    }

    /// As an unlimited `astar`.
    pub(super) fn long_route(&mut self, start: Cell, goal: Cell) -> Outcome<Route, NoRoute> {
        self.drop_graph();
        if !self.connects(start, goal) {
            return Outcome::Unreachable(NoRoute::CutOff);
        }
        let problem = Problem::plain(self.rule.abilities(), start, goal);
        self.solve_compactly(&problem, goal, None, false)
    }

    /// As an unlimited `best_first`. With `closest`, a search that does not arrive, or whose goal is
    /// known to be out of reach for some reason `why`, gives the route that ends nearest the goal.
    pub(super) fn solve_compactly(
        &mut self,
        problem: &Problem,
        goal: Cell,
        why: Option<NoRoute>,
        closest: bool,
    ) -> Outcome<Route, NoRoute> {
        self.filled = self.filled.saturating_sub(self.best_first.nodes());
        self.drop_graph();
        let search = CompactSearch::run(&mut self.rule, problem, goal, self.interrupt);
        self.filled = self.filled.saturating_add(search.nodes);
        match (search.end, why) {
            (Some(end), None) => Outcome::Found(search.route(&mut self.rule, problem, end)),
            _ if closest => Outcome::Partial(Route {
                limit: Some(Limit::Closest),
                reason: why.or(Some(NoRoute::CutOff)),
                ..search.route(&mut self.rule, problem, search.first_nearest)
            }),
            _ => Outcome::Unreachable(NoRoute::CutOff),
        }
    }
}
