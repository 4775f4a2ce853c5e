//! A grid prepared for searching: its corners, contracted, with their distances to landmarks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::contraction::{Arc, Contraction, NONE};
use super::corners::Corners;
use crate::cell::Cell;
use crate::route::regions::Regions;
use crate::tiles::{Cost, Tiles, open_cost};

/// As many as fill a cache line.
const LANDMARKS: usize = 16;

/// The cost from a node to each landmark, clamped to `i32::MAX`.
///
/// By the triangle inequality, two nodes are at least as far apart as these differ (Goldberg and
/// Harrelson, 2005). Clamping the costs can only make a difference smaller.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct LandmarkCosts([i32; LANDMARKS]);

impl LandmarkCosts {
    pub(super) const FAR: Self = Self([i32::MAX; LANDMARKS]);

    /// Lowers the cost to each landmark that is nearer through a neighbour `cost` away.
    pub(super) fn relax(&mut self, neighbour: &Self, cost: Cost) {
        let cost = cost.min(i32::MAX as Cost) as u32;
        for (own, theirs) in self.0.iter_mut().zip(neighbour.0) {
            *own = (*own as u32).min(theirs as u32 + cost) as i32;
        }
    }

    pub(super) fn least_cost_to(&self, other: &Self) -> Cost {
        let differences = self.0.iter().zip(other.0).map(|(own, theirs)| (own - theirs).abs());
        differences.fold(0, i32::max) as Cost
    }
}

/// Nodes are numbered in the order contracted, with the core last. Arcs lead only to higher numbers,
/// except within the core.
#[derive(Clone, Debug)]
pub(crate) struct Hierarchy {
    pub(super) corners: Corners,
    pub(super) cells: Vec<Cell>,
    pub(super) landmark_costs: Vec<LandmarkCosts>,
    pub(super) first_core: u32,
    width: usize,
    /// By cell.
    nodes: Vec<u32>,
    /// Where each node's arcs start, and then where the last one's end.
    arc_starts: Vec<usize>,
    /// Each arc's end and cost. `vias` are stored separately, because only a finished route needs them.
    arcs: Vec<(u32, u32)>,
    vias: Vec<u32>,
}

impl Hierarchy {
    pub(crate) fn new(tiles: &Tiles, regions: &Regions) -> Self {
        let (corners, cells) = Corners::find(tiles);
        let mut graph = Self {
            corners,
            cells,
            landmark_costs: Vec::new(),
            first_core: 0,
            width: tiles.width,
            nodes: vec![NONE; tiles.width * tiles.height],
            arc_starts: vec![0],
            arcs: Vec::new(),
            vias: Vec::new(),
        };
        graph.number_cells();
        let lines = graph.cells.iter().map(|&cell| graph.lines_from(tiles, cell)).collect();
        graph.renumber(&Contraction::of(lines));
        graph.place_landmarks(regions);
        graph
    }

    /// The node at a cell, if it is a corner.
    pub(super) fn node(&self, cell: Cell) -> u32 {
        self.nodes[cell.z as usize * self.width + cell.x as usize]
    }

    pub(super) fn arcs(&self, node: u32) -> &[(u32, u32)] {
        &self.arcs[self.arc_range(node)]
    }

    /// The node that the arc between two others passes, or [`NONE`] if it is a line on the grid.
    pub(super) fn via(&self, first: u32, second: u32) -> u32 {
        let (range, higher) = (self.arc_range(first.min(second)), first.max(second));
        let position = self.arcs[range.clone()].iter().position(|&(to, _)| to == higher);
        position.map_or(NONE, |position| self.vias[range.start + position])
    }

    fn arc_range(&self, node: u32) -> Range<usize> {
        self.arc_starts[node as usize]..self.arc_starts[node as usize + 1]
    }

    fn number_cells(&mut self) {
        for (node, cell) in (0..).zip(&self.cells) {
            self.nodes[cell.z as usize * self.width + cell.x as usize] = node;
        }
    }

    fn lines_from(&self, tiles: &Tiles, from: Cell) -> Vec<Arc> {
        let mut lines = Vec::new();
        self.corners.visit_visible(tiles, from, |to| {
            lines.push(Arc { to: self.node(to), cost: open_cost(from, to) as u32, via: NONE });
        });
        lines
    }

    /// Renumbers the nodes by rank, and packs their arcs.
    fn renumber(&mut self, contraction: &Contraction) {
        let ranked =
            || contraction.order.iter().chain(&contraction.core).map(|&node| node as usize);
        let mut ranks = vec![NONE; self.cells.len()];
        ranked().zip(0..).for_each(|(node, rank)| ranks[node] = rank);
        for node in ranked() {
            for arc in &contraction.arcs[node] {
                self.arcs.push((ranks[arc.to as usize], arc.cost));
                self.vias.push(ranks.get(arc.via as usize).copied().unwrap_or(NONE));
            }
            self.arc_starts.push(self.arcs.len());
        }
        self.first_core = contraction.order.len() as u32;
        self.cells = ranked().map(|node| self.cells[node]).collect();
        self.number_cells();
    }

    /// Spreads landmarks over the largest region, each as far as can be from those before it.
    fn place_landmarks(&mut self, regions: &Regions) {
        self.landmark_costs = vec![LandmarkCosts::FAR; self.cells.len()];
        let size = |&cell: &Cell| regions.of(cell).map(|region| regions.all()[region].size);
        let Some(&seed) = self.cells.iter().max_by_key(|cell| size(cell)) else { return };
        let mut nearest = self.costs_from(self.node(seed));
        for landmark in 0..LANDMARKS {
            let reached = nearest.iter().zip(0..).filter(|(cost, _)| **cost < Cost::MAX);
            let costs = self.costs_from(reached.max().map_or(0, |(_, node)| node));
            for ((cost, nearest), landmark_costs) in
                costs.into_iter().zip(&mut nearest).zip(&mut self.landmark_costs)
            {
                landmark_costs.0[landmark] = cost.min(i32::MAX as Cost) as i32;
                *nearest = if landmark == 0 { cost } else { cost.min(*nearest) };
            }
        }
    }

    /// The cost to every node: up and through the core by Dijkstra's method, then down in one sweep.
    fn costs_from(&self, source: u32) -> Vec<Cost> {
        let mut costs = vec![Cost::MAX; self.cells.len()];
        costs[source as usize] = 0;
        let mut queue = BinaryHeap::from([Queued::new(0, source)]);
        while let Some((cost, node)) = queue.pop().map(Queued::parts) {
            if cost > costs[node as usize] {
                continue;
            }
            for &(to, length) in self.arcs(node) {
                let cost = cost + Cost::from(length);
                if cost < costs[to as usize] {
                    costs[to as usize] = cost;
                    queue.push(Queued::new(cost, to));
                }
            }
        }
        for node in (0..self.first_core).rev() {
            let from_above = self
                .arcs(node)
                .iter()
                .map(|&(to, cost)| costs[to as usize].saturating_add(cost.into()));
            costs[node as usize] = from_above.fold(costs[node as usize], Cost::min);
        }
        costs
    }
}

/// A node in a queue that gives the least cost first, and of equals the lowest node. One word holds
/// both: the largest grid has 2²⁴ cells, and so no route on it costs 2⁴⁰.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Queued(Reverse<u64>);

impl Queued {
    const NODE_BITS: u32 = 24;

    pub(super) fn new(cost: Cost, node: u32) -> Self {
        Self(Reverse(cost << Self::NODE_BITS | u64::from(node)))
    }

    pub(super) fn parts(self) -> (Cost, u32) {
        let Reverse(word) = self.0;
        (word >> Self::NODE_BITS, word as u32 & ((1 << Self::NODE_BITS) - 1))
    }
}
