//! Bounds on a route's cost, from each tile's costs to and from a few far-flung tiles (Goldberg and
//! Harrelson's ALT).
//!
//! They are measured over terrain and edges alone, since vehicles, buildings and closed zones only
//! add to a cost. An edit of terrain or an edge drops them. They are measured again only once the
//! searches without them have done as much work, so a map that is always changing pays at most double.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::labels::Labels;
use crate::board::{Barriers, Cell, Steps};
use crate::coord::Direction;

const LANDMARKS: usize = 8;
/// A table takes 32 bytes for each tile, so a larger map has none.
const MAX_TILES: u64 = 1 << 18;
const MAX_TABLES: usize = 32;
/// The cost of a tile that is not reached, and the most that is recorded.
const FAR: i16 = i16::MAX;

/// A cell's cost from each landmark, and then `FAR` less its cost to each. Along a step, no entry
/// rises by more than the step costs.
type Costs = [i16; 2 * LANDMARKS];

/// The tables of one state of the ground, which all clones of a world share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks(Arc<Mutex<BTreeMap<Key, Measured>>>);

/// Whose table of costs applies, and the most that a step counts as.
type Key = (Option<u16>, u32);

#[derive(Debug, Default)]
struct Measured {
    /// One for each part of the map that has been worth it.
    tables: Vec<Arc<Table>>,
    /// The expansions of the searches that had none.
    work: u64,
}

/// The landmarks for one kind of mover.
#[derive(Clone, Copy)]
pub(super) struct MoverLandmarks<'a> {
    all: &'a Landmarks,
    key: Key,
}

impl Landmarks {
    pub(super) fn of(&self, costs: Option<u16>, most_per_step: u32) -> MoverLandmarks<'_> {
        MoverLandmarks { all: self, key: (costs, most_per_step) }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<Key, Measured>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MoverLandmarks<'_> {
    /// A table for the part of the map that has `start`, if there is one or it is due.
    pub(super) fn table(self, steps: &Steps, start: Cell) -> Option<Arc<Table>> {
        let tiles = steps.cells.frame.tiles();
        let mut all = self.all.lock();
        let has_room = all.values().map(|it| it.tables.len()).sum::<usize>() < MAX_TABLES;
        let measured = all.get_mut(&self.key)?;
        if let Some(table) = measured.tables.iter().find(|table| table.covers(start)) {
            return Some(table.clone());
        }
        if !has_room || tiles > MAX_TILES || measured.work < 2 * LANDMARKS as u64 * tiles {
            return None;
        }
        measured.work = 0;
        // Other threads go on without it meanwhile.
        drop(all);
        let table = Arc::new(Table::measure(&steps.up_to(Barriers::Terrain), start, self.key.1));
        self.all.lock().entry(self.key).or_default().tables.push(table.clone());
        Some(table)
    }

    pub(super) fn count_work(self, expansions: u64) {
        let mut all = self.all.lock();
        // A game may give every vehicle a speed of its own.
        if all.len() < 8 * MAX_TABLES || all.contains_key(&self.key) {
            all.entry(self.key).or_default().work += expansions;
        }
    }
}

#[derive(Debug)]
pub(super) struct Table {
    costs: Vec<Costs>,
    /// The points that 1 stands for.
    scale: u32,
}

impl Table {
    /// Each landmark is the tile that is farthest from the start and the earlier landmarks.
    fn measure(steps: &Steps, start: Cell, most_per_step: u32) -> Self {
        let (table, cells) = (steps.board.cost_table, steps.cells.frame.len());
        let cheapest = steps.board.ground.min_cost_under(table).outside_home.min(most_per_step);
        // The coarser the scale, the farther it reaches, and the more a step's cost is rounded down.
        let scale = if cheapest <= 32 * table.unit { table.unit } else { cheapest / 16 };
        let mut labels = Labels::default();
        let mut measure = |from, is_backward| {
            flood(steps, &mut labels, from, is_backward, |cost| cost.min(most_per_step) / scale)
        };
        let (mut costs, mut nearest) = (vec![[0; 2 * LANDMARKS]; cells], measure(start, false));
        for index in 0..LANDMARKS {
            let reached = (0..).zip(&nearest).filter(|(_, cost)| **cost < FAR);
            let landmark = reached.max_by_key(|(_, cost)| **cost).map_or(start, |(cell, _)| cell);
            let (from, to) = (measure(landmark, false), measure(landmark, true));
            for (cell, costs) in costs.iter_mut().enumerate() {
                (costs[index], costs[LANDMARKS + index]) = (from[cell], FAR - to[cell]);
                nearest[cell] = if index == 0 { from[cell] } else { nearest[cell].min(from[cell]) };
            }
        }
        Self { costs, scale }
    }

    fn covers(&self, cell: Cell) -> bool {
        self.costs[cell as usize][LANDMARKS..].iter().any(|&cost| cost > 0)
    }

    pub(super) fn toward(&self, goals: &[Cell]) -> Bound<'_> {
        let least = |least: Costs, &goal: &Cell| {
            std::array::from_fn(|at| least[at].min(self.costs[goal as usize][at]))
        };
        Bound {
            costs: &self.costs,
            scale: self.scale,
            goals: goals.iter().fold([FAR; 2 * LANDMARKS], least),
        }
    }
}

/// Dijkstra's algorithm: each cell's cost from a cell, or backward to it.
fn flood(
    steps: &Steps,
    labels: &mut Labels,
    from: Cell,
    is_backward: bool,
    weigh: impl Fn(u32) -> u32,
) -> Vec<i16> {
    let mut costs = vec![FAR; steps.cells.frame.len()];
    labels.restart(costs.len(), 0);
    labels.lower(from, 0);
    labels.push(from, 0);
    while let Some(node) = labels.pop().filter(|node| node.label < FAR as u64) {
        costs[node.cell as usize] = node.label as i16;
        for direction in Direction::ALL {
            let Some(next) = steps.cells.neighbour(node.cell, direction) else { continue };
            let step = if is_backward {
                steps.step(next, direction.opposite())
            } else {
                steps.step(node.cell, direction)
            };
            let label = node.label + u64::from(weigh(step.cost));
            if step.is_open() && labels.lower(next, label) {
                labels.push(next, label);
            }
        }
    }
    costs
}

/// A table, and the least of each of its entries over some goals.
#[derive(Clone, Copy)]
pub(super) struct Bound<'a> {
    costs: &'a [Costs],
    goals: Costs,
    scale: u32,
}

impl Bound<'_> {
    #[inline]
    pub(super) fn at(&self, cell: Cell) -> u64 {
        let rises =
            self.goals.iter().zip(&self.costs[cell as usize]).map(|(goal, here)| goal - here);
        u64::from(rises.fold(0, i16::max).unsigned_abs()) * u64::from(self.scale)
    }
}
