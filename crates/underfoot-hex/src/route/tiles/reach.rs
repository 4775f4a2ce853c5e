//! The tiles on which a mover can stop, within some points.

use super::labels::Flag;
use super::search::{POLL_INTERVAL, unit_bits};
use super::window;
use crate::board::{Cell, Cells, Steps};
use crate::coord::{Direction, Hex};
use crate::route::mover::Mover;
use crate::route::planner::Planner;
use crate::route::scratch::Scratch;

/// What a mover has to spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub(crate) points: u64,
    /// Whether it may take one step whatever that costs, as at the start of a turn.
    pub(crate) has_free_step: bool,
}

impl Planner<'_> {
    /// Each such tile with its cost, the start among them.
    pub(crate) fn reach_on(
        &self,
        cells: &Cells,
        from: Hex,
        budget: Budget,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Vec<(Hex, u64)> {
        let Some(start) = cells.cell(from) else { return vec![(from, 0)] };
        let steps = self.steps(cells, from, mover);
        let near =
            scratch.level.and_then(|level| window::reach(level, &steps, from, start, budget));
        near.unwrap_or_else(|| dijkstra(&steps, start, budget, scratch))
    }
}

fn dijkstra(steps: &Steps, start: Cell, budget: Budget, scratch: &mut Scratch) -> Vec<(Hex, u64)> {
    let (frame, labels) = (&steps.cells.frame, scratch.labels.get_or_insert_default());
    let (unit_bits, mut tiles) = (unit_bits(steps, [0; 2]), Vec::with_capacity(64));
    labels.restart(frame.len(), 0);
    labels.lower(start, 0);
    labels.push(start, 0);
    while let Some(node) = labels.pop() {
        if !labels.has(node.cell, Flag::TAKEN) {
            tiles.push((frame.tile(node.cell), node.label));
        }
        if (tiles.len() as u64).is_multiple_of(POLL_INTERVAL) && scratch.interrupt.is_raised() {
            break;
        }
        let is_free = budget.has_free_step && node.cell == start;
        if labels.has(node.cell, Flag::HALTS) || (node.label >= budget.points && !is_free) {
            continue;
        }
        for direction in Direction::ALL {
            let step = steps.step(node.cell, direction);
            let cost = node.label + u64::from(step.cost);
            if step.is_open() && (is_free || cost <= budget.points) && labels.lower(step.to, cost) {
                labels.flags[step.to as usize] =
                    (u8::from(step.halts) * Flag::HALTS) | (u8::from(step.is_taken) * Flag::TAKEN);
                labels.push(step.to, cost >> unit_bits);
            }
        }
    }
    tiles
}
