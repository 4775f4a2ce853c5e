//! One query: climb the hierarchy from the goal, then search from the start until the two meet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contraction::NONE;
use super::hierarchy::{Hierarchy, LandmarkCosts, Queued};
use super::scratch::Scratch;
use crate::cell::Cell;
use crate::tiles::{Cost, Tiles, open_cost, steps};

/// The working memory of a search through the hierarchy.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontiers {
    from_start: Labels,
    to_goal: Labels,
    climb: BinaryHeap<Reverse<u32>>,
    open: BinaryHeap<Queued>,
    pending: Vec<u32>,
}

#[cfg(test)]
impl Frontiers {
    /// How many nodes the last search reached from its two ends.
    pub(crate) fn nodes_reached(&self) -> usize {
        self.from_start.touched.len() + self.to_goal.touched.len()
    }
}

/// The lowest known cost and the parent of each node. Only touched nodes are reset, so a short search is cheap
/// on a large map.
#[derive(Clone, Debug, Default)]
struct Labels {
    costs: Vec<Cost>,
    parents: Vec<u32>,
    touched: Vec<u32>,
}

impl Labels {
    /// Costlier than any route, and safe to add to one.
    const UNREACHED: Cost = Cost::MAX / 4;

    fn reset(&mut self, nodes: usize) {
        self.touched.drain(..).for_each(|node| self.costs[node as usize] = Self::UNREACHED);
        self.costs.resize(nodes, Self::UNREACHED);
        self.parents.resize(nodes, NONE);
    }

    /// Records a cost if it is the lowest yet, and then says whether the node is newly reached.
    fn improve(&mut self, node: u32, cost: Cost, parent: u32) -> Option<bool> {
        let known = self.costs[node as usize];
        (cost < known).then(|| {
            (self.costs[node as usize], self.parents[node as usize]) = (cost, parent);
            let is_first = known == Self::UNREACHED;
            self.touched.extend(is_first.then_some(node));
            is_first
        })
    }

    fn path_back(&self, from: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(from), |&node| {
            Some(self.parents[node as usize]).filter(|&parent| parent != NONE)
        })
    }
}

/// Where the route between two cells turns if it takes its diagonal steps first.
fn bend(from: Cell, to: Cell) -> Cell {
    let diagonal = steps(from, to).1 as i32;
    from.step((to.x - from.x).signum() * diagonal, (to.z - from.z).signum() * diagonal)
}

/// The turns of a route that no obstacle lengthens, if its diagonal steps can come first.
pub(crate) fn direct(tiles: &Tiles, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let mut cell = from;
    while cell != to {
        let (x, z) = ((to.x - cell.x).signum(), (to.z - cell.z).signum());
        if !tiles.allows(cell, x, z) {
            return None;
        }
        cell = cell.step(x, z);
    }
    let mut turns = vec![from];
    extend(&mut turns, to);
    Some(turns)
}

fn extend(turns: &mut Vec<Cell>, to: Cell) {
    let Some(&from) = turns.last().filter(|&&from| from != to) else { return };
    turns.extend(Some(bend(from, to)).filter(|&bend| bend != from && bend != to));
    turns.push(to);
}

impl Hierarchy {
    /// The turns of a shortest route between two cells of one region that has no [`direct`] route.
    /// Gives `None` if the scratch's interrupt is raised.
    pub(crate) fn search(
        &self,
        tiles: &Tiles,
        from: Cell,
        to: Cell,
        scratch: &mut Scratch,
    ) -> Option<Vec<Cell>> {
        let goal = self.climb(tiles, to, scratch);
        let meeting = self.search_forward(tiles, from, &goal, scratch)?;
        Some(self.unpack(from, meeting, to, scratch))
    }

    /// Visits the nodes at which a route from a cell can enter the graph, with the cost to each.
    fn entries(&self, tiles: &Tiles, cell: Cell, mut visit: impl FnMut(u32, Cost)) {
        match self.node(cell) {
            NONE => self.corners.visit_visible(tiles, cell, |corner| {
                visit(self.node(corner), open_cost(cell, corner));
            }),
            node => visit(node, 0),
        }
    }

    /// Labels every node above the goal, as far as the core, and gives the goal's landmark costs.
    fn climb(&self, tiles: &Tiles, goal: Cell, scratch: &mut Scratch) -> LandmarkCosts {
        let Scratch { frontiers: Frontiers { to_goal, climb, .. }, interrupt, .. } = scratch;
        climb.clear();
        to_goal.reset(self.cells.len());
        let mut landmark_costs = LandmarkCosts::FAR;
        self.entries(tiles, goal, |node, cost| {
            landmark_costs.relax(&self.landmark_costs[node as usize], cost);
            if to_goal.improve(node, cost, NONE) == Some(true) && node < self.first_core {
                climb.push(Reverse(node));
            }
        });
        // Arcs lead only upward, so in order of rank each node is final when its turn comes.
        while let Some(Reverse(node)) = climb.pop().filter(|_| !interrupt.is_raised()) {
            let so_far = to_goal.costs[node as usize];
            for &(next, cost) in self.arcs(node) {
                let is_new = to_goal.improve(next, so_far + Cost::from(cost), node) == Some(true);
                if is_new && next < self.first_core {
                    climb.push(Reverse(next));
                }
            }
        }
        landmark_costs
    }

    /// A* upward from the start and through the core. Gives the node at which the best route meets
    /// the climb.
    fn search_forward(
        &self,
        tiles: &Tiles,
        start: Cell,
        goal: &LandmarkCosts,
        scratch: &mut Scratch,
    ) -> Option<u32> {
        let Scratch { frontiers: Frontiers { from_start, to_goal, open, .. }, interrupt, .. } =
            scratch;
        from_start.reset(self.cells.len());
        open.clear();
        let estimate =
            |node: u32, cost: Cost| cost + self.landmark_costs[node as usize].least_cost_to(goal);
        self.entries(tiles, start, |node, cost| {
            if from_start.improve(node, cost, NONE).is_some() {
                open.push(Queued::new(estimate(node, cost), node));
            }
        });
        let (mut best, mut meeting) = (Labels::UNREACHED, None);
        while let Some((least, node)) =
            open.pop().map(Queued::parts).filter(|&(least, _)| least < best)
        {
            if interrupt.is_raised() {
                return None;
            }
            let so_far = from_start.costs[node as usize];
            if least > estimate(node, so_far) {
                continue;
            }
            if so_far + to_goal.costs[node as usize] < best {
                (best, meeting) = (so_far + to_goal.costs[node as usize], Some(node));
            }
            for &(next, cost) in self.arcs(node) {
                let cost = so_far + Cost::from(cost);
                if from_start.improve(next, cost, node).is_some() {
                    let least = estimate(next, cost);
                    if least < best {
                        open.push(Queued::new(least, next));
                    }
                }
            }
        }
        meeting
    }

    /// Expands each shortcut on the route into the lines that it stands for.
    fn unpack(&self, from: Cell, meeting: u32, to: Cell, scratch: &mut Scratch) -> Vec<Cell> {
        // The nodes still to pass, with the next one on top.
        let Frontiers { from_start, to_goal, pending, .. } = &mut scratch.frontiers;
        pending.extend(to_goal.path_back(meeting).skip(1));
        pending.reverse();
        pending.extend(from_start.path_back(meeting));

        let mut turns = Vec::with_capacity(64);
        turns.push(from);
        let mut here = NONE;
        while let Some(&next) = pending.last() {
            match if here == NONE { NONE } else { self.via(here, next) } {
                NONE => {
                    extend(&mut turns, self.cells[next as usize]);
                    here = next;
                    pending.pop();
                }
                via => pending.push(via),
            }
        }
        extend(&mut turns, to);
        turns
    }
}
