//! The peers at their best: small nodes, whole costs, the octile heuristic, and each cell's moves
//! worked out beforehand, so that they allocate nothing to expand one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use underfoot_grid::{Cell, GridWorld};

const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;
const STEPS: [(i16, i16); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

type Node = (i16, i16);

pub(crate) struct Peer {
    width: usize,
    /// For each cell: its cost, and a bit for each step that is allowed.
    cells: Vec<[u8; 2]>,
}

impl Peer {
    pub(crate) fn new(world: &GridWorld) -> Self {
        let [width, height] = world.frame().size().map(|side| side as usize);
        let mut peer = Self { width, cells: vec![[0; 2]; width * height] };
        peer.update(world, world.frame().origin(), world.frame().last());
        peer
    }

    /// Reads a box of cells again, with those round it.
    pub(crate) fn update(&mut self, world: &GridWorld, first: Cell, last: Cell) {
        let cost =
            |cell| world.terrain(cell).and_then(|id| world.rules().terrains[id.index()].cost);
        for from in first.step(-1, -1).through(last.step(1, 1)) {
            let Some(index) = world.frame().cell_index(from) else { continue };
            let moves = STEPS.iter().rev().fold(0, |moves, &(x, z)| {
                let passed =
                    [(0, 0), (x, 0), (0, z), (x, z)].map(|(x, z)| from.step(x.into(), z.into()));
                moves << 1 | u8::from(passed.into_iter().all(|cell| cost(cell).is_some()))
            });
            self.cells[index] = [cost(from).unwrap_or(0.0) as u8, moves];
        }
    }

    #[inline]
    fn index(&self, (x, z): Node) -> usize {
        z as usize * self.width + x as usize
    }

    #[inline]
    fn successors(&self, (x, z): Node) -> impl Iterator<Item = (Node, u32)> {
        let [cost, moves] = self.cells[self.index((x, z))];
        (0..8).filter(move |way| moves >> way & 1 == 1).map(move |way: usize| {
            let next = (x + STEPS[way].0, z + STEPS[way].1);
            let both = u32::from(cost + self.cells[self.index(next)][0]);
            (next, both * if way < 4 { STRAIGHT } else { DIAGONAL })
        })
    }

    pub(crate) fn cost_of(units: u32) -> Option<f64> {
        (units < u32::MAX).then(|| f64::from(units) / f64::from(2 * STRAIGHT))
    }

    /// The A* of the `pathfinding` crate. It does not search for an end that is blocked.
    pub(crate) fn route(&self, ends: [Cell; 2]) -> Option<f64> {
        let [start, goal] = ends.map(|cell| (cell.x as i16, cell.z as i16));
        if [start, goal].iter().any(|&end| self.cells[self.index(end)][0] == 0) {
            return None;
        }
        let octile = |&(x, z): &Node| {
            let (across, down) = (u32::from(x.abs_diff(goal.0)), u32::from(z.abs_diff(goal.1)));
            2 * (across.abs_diff(down) * STRAIGHT + across.min(down) * DIAGONAL)
        };
        let found = pathfinding::prelude::astar(
            &start,
            |&it| self.successors(it),
            octile,
            |&it| it == goal,
        );
        Self::cost_of(found?.1)
    }

    /// Dijkstra's method with a binary heap and an array of costs.
    pub(crate) fn field(&self, goal: Cell) -> Vec<u32> {
        let (mut costs, goal) = (vec![u32::MAX; self.cells.len()], (goal.x as i16, goal.z as i16));
        let entry =
            |cost: u32, (x, z): Node| Reverse(u64::from(cost) << 32 | (z as u64) << 16 | x as u64);
        let mut open = BinaryHeap::from([entry(0, goal)]);
        costs[self.index(goal)] = 0;
        while let Some(Reverse(packed)) = open.pop() {
            let (cost, node) = ((packed >> 32) as u32, (packed as i16, (packed >> 16) as i16));
            if cost > costs[self.index(node)] {
                continue;
            }
            for (next, step) in self.successors(node) {
                if cost + step < costs[self.index(next)] {
                    costs[self.index(next)] = cost + step;
                    open.push(entry(cost + step, next));
                }
            }
        }
        costs
    }
}
