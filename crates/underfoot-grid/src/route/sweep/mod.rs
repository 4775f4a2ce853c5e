//! The search for maps that have weights, or that change.
//!
//! The map is cut into blocks of 16 × 16 squares, and neighbours share their outer row or column. The
//! [`kernel`] finds the least costs across one block, a row at a time in vector registers. The
//! [`wave`] is A* over blocks: it sweeps the most promising one, and passes on each side that fell.
//! [`landmarks`] keep it to a narrow band round the route.
//!
//! A search runs from the goals to the start, until every square on every cheapest route has its
//! exact cost in the [`field`]. The route is read off those costs by a fixed rule, so neither the
//! landmarks nor the order of the sweeps can change it.
//!
//! An edit costs the [`weights`] of the blocks that it touches. Where it makes a square cheaper, the
//! landmarks are lowered from there on, as far as they have to be.

mod field;
mod graph;
mod kernel;
mod landmarks;
mod layout;
mod wave;
mod weights;

use fearless_simd::Level;
use underfoot_core::Interrupt;

pub(crate) use self::field::Field;
use self::graph::Graph;
pub(crate) use self::wave::Until;
use self::wave::Wave;
use super::dijkstra::Dijkstra;
use crate::board::{Board, Square};

/// For how many classes of mover a scratch keeps weights and landmarks.
const MAX_GRAPHS: usize = 16;

/// Runs searches, and keeps what makes the next ones quicker.
#[derive(Clone, Debug)]
pub(crate) struct Sweeper {
    /// The one that was used last comes last.
    graphs: Vec<Graph>,
    wave: Wave,
    pub(crate) interrupt: Interrupt,
}

impl Default for Sweeper {
    fn default() -> Self {
        Self::with_level(Level::new())
    }
}

impl Sweeper {
    pub(crate) fn portable() -> Self {
        Self::with_level(Level::baseline())
    }

    fn with_level(level: Level) -> Self {
        Self { graphs: Vec::new(), wave: Wave::new(level), interrupt: Interrupt::default() }
    }

    pub(crate) fn sweeps(&self) -> u64 {
        self.wave.sweeps
    }

    /// The costs from some open seeds, exact along every cheapest route to an open `start`.
    pub(crate) fn search(&mut self, board: &Board, seeds: &[Square], start: Square) -> &Field {
        let graph = graph_of(&mut self.graphs, board, &mut self.wave, &self.interrupt);
        graph.search(seeds, start, &mut self.wave, &self.interrupt);
        if self.wave.field.cost(start).is_none() {
            self.widen(board, seeds, Until::Reached(&[start]));
        }
        &self.wave.field
    }

    /// The costs from some open seeds, exact for every place up to some cost.
    pub(crate) fn flood(&mut self, board: &Board, seeds: &[Square], until: Until<'_>) -> &Field {
        let graph = graph_of(&mut self.graphs, board, &mut self.wave, &self.interrupt);
        graph.flood(seeds, until, &mut self.wave, &self.interrupt);
        self.widen(board, seeds, until);
        &self.wave.field
    }

    /// Places now all the landmarks that searches would otherwise earn one by one.
    pub(crate) fn prepare(&mut self, board: &Board, near: Square) {
        let graph = graph_of(&mut self.graphs, board, &mut self.wave, &self.interrupt);
        graph.prepare(near, &mut self.wave, &self.interrupt);
    }

    /// Searches again in 64 bits, if the last search ran out of range rather than out of map.
    fn widen(&mut self, board: &Board, seeds: &[Square], until: Until<'_>) {
        if self.interrupt.is_raised() || !self.wave.field.has_overflowed() {
            return;
        }
        let (mut search, mut exact_to, mut reached) = (Dijkstra::new(board, seeds), u64::MAX, 0);
        while let Some((_, cost)) = search.next() {
            let cost_at = |square| search.costs.get(square).wrapping_sub(1);
            if until.is_met(cost, &mut reached, cost_at) || self.interrupt.is_raised() {
                exact_to = cost;
                break;
            }
        }
        self.wave.field.widen(search.costs, exact_to);
    }
}

/// The graph for a board, brought up to date with it.
fn graph_of<'a>(
    graphs: &'a mut Vec<Graph>,
    board: &Board,
    wave: &mut Wave,
    interrupt: &Interrupt,
) -> &'a mut Graph {
    if let Some(index) = graphs.iter().rposition(|graph| graph.board().is_like(board)) {
        graphs[index].update(board, wave, interrupt);
        graphs[index..].rotate_left(1);
    } else {
        graphs.drain(..graphs.len().saturating_sub(MAX_GRAPHS - 1));
        graphs.push(Graph::new(board));
    }
    let last = graphs.len() - 1;
    &mut graphs[last]
}
