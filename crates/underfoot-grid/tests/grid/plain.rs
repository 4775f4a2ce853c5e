//! The movement rule and Dijkstra's method, written again as plainly as can be.

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use pathfinding::prelude::dijkstra_all;
use underfoot_grid::{Cell, GridWorld, Steps};

const FINE: f64 = 1e9;

/// A map that is not staggered, as one mover finds it.
pub(crate) struct Plain<'a> {
    world: &'a GridWorld,
    /// For each place, row by row.
    costs: Vec<Option<f64>>,
}

impl<'a> Plain<'a> {
    /// `extra` is an overlay, in which an infinite cost closes a cell.
    pub(crate) fn new(
        world: &'a GridWorld,
        profile: &str,
        team: u16,
        extra: &BTreeMap<Cell, f64>,
    ) -> Self {
        let profile = world.rules().profiles.iter().find(|it| it.name == profile).unwrap();
        let cost = |cell: Cell| {
            let terrain = &world.rules().terrains[world.terrain(cell)?.index()];
            let building = world.building_at(cell).and_then(|id| world.building(id));
            let is_shut =
                building.is_some_and(|it| it.gate != Some(team)) && !profile.over_buildings;
            let cost = profile.costs.get(&terrain.name).copied().unwrap_or(terrain.cost)?;
            Some(cost + extra.get(&cell).unwrap_or(&0.0))
                .filter(|cost| cost.is_finite() && !is_shut)
        };
        let far = i32::from(profile.size) - 1;
        let dearest = |place: Cell| {
            place
                .through(place.step(far, far))
                .try_fold(0.0_f64, |most, cell| Some(most.max(cost(cell)?)))
        };
        Self { world, costs: world.frame().cells().map(dearest).collect() }
    }

    pub(crate) fn cost(&self, place: Cell) -> Option<f64> {
        self.costs[self.world.frame().cell_index(place)?]
    }

    pub(crate) fn step(&self, from: Cell, to: Cell) -> Option<f64> {
        let mean = f64::midpoint(self.cost(from)?, self.cost(to)?);
        let beside =
            [Cell::new(from.x, to.z), Cell::new(to.x, from.z)].map(|it| self.cost(it).is_some());
        let walk = match (
            from.x.abs_diff(to.x),
            from.z.abs_diff(to.z),
            self.world.rules().steps,
            beside,
        ) {
            (0, 1, ..) | (1, 0, ..) => Some(mean),
            (1, 1, Steps::Eight, [true, true])
            | (1, 1, Steps::CutCorners, [true, _] | [_, true]) => Some(mean * SQRT_2),
            _ => None,
        };
        let portals = self
            .world
            .portals()
            .filter(|(_, it)| [[it.from, it.to], [it.to, it.from]].contains(&[from, to]));
        portals.map(|(_, portal)| portal.cost).chain(walk).reduce(f64::min)
    }

    /// The cost to every place that can be reached.
    pub(crate) fn costs_from(&self, start: Cell) -> BTreeMap<Cell, f64> {
        let steps = |&here: &Cell| {
            let ends = self.world.portals().flat_map(|(_, portal)| [portal.from, portal.to]);
            let around = here.step(-1, -1).through(here.step(1, 1)).chain(ends);
            around.filter_map(move |next| Some((next, (self.step(here, next)? * FINE) as u64)))
        };
        let reached = dijkstra_all(&start, steps)
            .into_iter()
            .map(|(cell, (_, cost))| (cell, cost as f64 / FINE));
        reached.chain(self.cost(start).map(|_| (start, 0.0))).collect()
    }
}
