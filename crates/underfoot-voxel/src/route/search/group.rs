//! One search for many starts: A* backward from their goal, toward the box that holds them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::heuristic::Heuristic;
use crate::cell::{Bounds, Cell};
use crate::route::navigation::cache::NavCache;
use crate::route::options::Terms;
use crate::route::outcome::Route;
use crate::rule::moves::{Spot, Step};

/// A box that holds no cell.
const NOWHERE: Bounds = Bounds { min: Cell::new(1, 1, 1), max: Cell::new(0, 0, 0) };

/// The best way from a spot to the goal that is known.
#[derive(Clone, Copy)]
struct Visit {
    cost: u64,
    /// Its first move. The goal has none.
    step: Option<Step>,
    is_expanded: bool,
}

impl NavCache<'_> {
    /// A cheapest route to `to` from each start that the search comes to within `budget` nodes. With
    /// `within`, that route is cut short where it first comes so near.
    pub(crate) fn routes_to(
        &mut self,
        to: Cell,
        starts: &[Cell],
        terms: Terms,
        budget: u32,
    ) -> Vec<Option<Route>> {
        let (goal, abilities) = (self.rule.resolve(to), self.rule.abilities());
        let mut resolve = |from: Cell| {
            let (start, _) = self.ends(from, to).ok()?;
            let mut is_barred = |cell| terms.bars(abilities, cell, self.rule.site(cell).floor);
            (!is_barred(start) && !is_barred(goal)).then_some(Spot::from(start))
        };
        let starts: Vec<_> = starts.iter().map(|&from| resolve(from)).collect();
        let (visits, nodes) =
            self.search_backward(goal, starts.iter().flatten().copied().collect(), terms, budget);
        let next = |spot: Spot| {
            let is_end =
                spot.part == 0 && spot.cell.distance_squared(goal) <= terms.within_squared();
            visits[&spot].step.filter(|_| !is_end)
        };
        let route_from = |start: Spot| {
            visits.get(&start).filter(|visit| visit.is_expanded)?;
            let steps: Vec<_> = std::iter::successors(next(start), |it| next(it.spot())).collect();
            let cost = steps.iter().map(|step| u64::from(step.cost)).sum();
            Some(Route { start: start.cell, steps, cost, nodes, limit: None, reason: None })
        };
        starts.into_iter().map(|start| route_from(start?)).collect()
    }

    /// Returns what it has found, and how many nodes it has expanded.
    fn search_backward(
        &mut self,
        goal: Cell,
        mut unreached: FxHashSet<Spot>,
        terms: Terms,
        budget: u32,
    ) -> (FxHashMap<Spot, Visit>, u32) {
        let Self { rule, graph, interrupt, .. } = self;
        let area = unreached.iter().map(|it| Bounds::of(it.cell)).reduce(Bounds::joined);
        let Bounds { min, max } = area.unwrap_or(Bounds::of(goal));
        let (abilities, goal) = (rule.abilities(), Spot::from(goal));
        let heuristic = Heuristic::new(abilities, Cell::default());
        let estimate = |Cell { x, y, z }| {
            let outside = |along: i32, low: i32, high: i32| along - along.clamp(low, high);
            let (x, z) = (outside(x, min.x, max.x), outside(z, min.z, max.z));
            heuristic.estimate(Cell::new(x, outside(y, min.y, max.y), z))
        };
        let mut visits = FxHashMap::default();
        visits.insert(goal, Visit { cost: 0, step: None, is_expanded: false });
        let (mut queue, mut nodes) = (BinaryHeap::from([Reverse((0, goal))]), 0);
        while !unreached.is_empty() && nodes < budget && !interrupt.is_raised() {
            let Some(Reverse((_, spot))) = queue.pop() else { break };
            let Some(visit) = visits.get_mut(&spot).filter(|it| !it.is_expanded) else { continue };
            visit.is_expanded = true;
            let so_far = visit.cost;
            nodes += 1;
            unreached.remove(&spot);
            rule.possible_sources(spot, |rule, from| {
                // A route may start in a cell that it would not enter.
                if from.part == 0 && !rule.admits(from.cell) && !unreached.contains(&from) {
                    return;
                }
                let known = visits.get(&from).map_or(u64::MAX, |visit| visit.cost);
                let step = (known > so_far).then(|| graph.step_between(from, spot, rule)).flatten();
                let Some(mut step) = step else { return };
                if from.cell != spot.cell {
                    step.cost += u32::from(terms.extra_cost(spot.cell));
                }
                let cost = so_far + u64::from(step.cost);
                if cost < known && !terms.bars_move(abilities, from.cell, step, NOWHERE) {
                    visits.insert(from, Visit { cost, step: Some(step), is_expanded: false });
                    queue.push(Reverse((cost + estimate(from.cell), from)));
                }
            });
        }
        (visits, nodes)
    }
}
