//! A short reach, worked out for all the tiles round the start at once.
//!
//! The window is 16 lines of 16 cells, a byte each, with costs in the unit of the mover's table. Each
//! round takes one more step from every tile (Bellman and Ford's algorithm). The loops have no
//! branches, so the compiler turns them into vector code. It applies the rule of `Steps` to whole
//! lines, and must agree with it.

#![allow(clippy::inline_always, reason = "vector code gets its instruction set by being inlined")]

use fearless_simd::Level;

use super::reach::Budget;
use crate::board::{CLOSED, Cell, Mark, Plane, Steps, ones};
use crate::coord::{Direction, Hex};

const SIDE: usize = 16;
const CELLS: usize = SIDE * SIDE;
/// The most steps that the window holds in every direction.
const RADIUS: usize = 7;
const MIDDLE: usize = RADIUS * SIDE + RADIUS;
/// The cost of what cannot be entered, and the total of what is not reached.
const FAR: u8 = u8::MAX;
/// Totals up to this have their top bit clear.
const MAX_POINTS: u64 = 127;

type Window = [u8; CELLS];

/// The reach, unless it leaves the window or needs more than a byte.
pub(super) fn reach(
    level: Level,
    steps: &Steps,
    from: Hex,
    start: Cell,
    budget: Budget,
) -> Option<Vec<(Hex, u64)>> {
    let points = budget.points / u64::from(steps.board.cost_table.unit);
    let is_near_seam = steps.cells.frame.geometry.is_near_seam(from, RADIUS as u32 + 1);
    if points > MAX_POINTS || !steps.trusts_marks || is_near_seam {
        return None;
    }
    let area = Area { steps, from, start };
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        return fearless_simd::Simd::vectorize(
            avx2,
            #[inline(always)]
            || area.reach(points as u8, budget.has_free_step),
        );
    }
    _ = level;
    area.reach(points as u8, budget.has_free_step)
}

/// The cells round a start.
#[derive(Clone, Copy)]
struct Area<'a> {
    steps: &'a Steps<'a>,
    from: Hex,
    start: Cell,
}

/// All bits set or clear.
#[inline(always)]
fn mask(holds: bool) -> u8 {
    u8::from(holds).wrapping_neg()
}

/// Replaces each byte by its entry in a list, or by `otherwise`.
#[inline(always)]
fn look_up(keys: &Window, bits: u8, list: impl Iterator<Item = [u8; 2]>, otherwise: u8) -> Window {
    let mut values = [otherwise; CELLS];
    for [key, entry] in list {
        for at in 0..CELLS {
            values[at] ^= mask(keys[at] & bits == key) & (entry ^ otherwise);
        }
    }
    values
}

impl Area<'_> {
    #[inline(always)]
    fn reach(self, points: u8, has_free_step: bool) -> Option<Vec<(Hex, u64)>> {
        let (steps, table) = (self.steps, self.steps.board.cost_table);
        let (mut marks, mut halts) = (self.load(Plane::Mark), [0; CELLS]);
        let mut costs =
            look_up(&self.load(Plane::Terrain), u8::MAX, table.small_costs.iter().copied(), FAR);
        let unusual = Mark::SPECIAL | if table.crowd_factor == 1 { 0 } else { Mark::OCCUPIED };
        if marks.iter().fold(0, |any, mark| any | mark) & unusual != 0 {
            self.price_unusual(&marks, unusual, &mut costs);
        }
        marks[MIDDLE] = 0;
        let taken = mask(steps.cells.turns.is_some()) & Mark::OCCUPIED;
        for at in 0..CELLS {
            let control = marks[at] & Mark::CONTROL;
            halts[at] = mask(control != 0) & mask(control != steps.side);
            costs[at] |= halts[at] & mask(marks[at] & taken != 0);
        }
        let mut totals = self.spread(&costs, &halts, points)?;

        let mut tiles = Vec::with_capacity(64);
        if has_free_step {
            self.add_free_steps(&totals, &mut tiles);
        }
        for at in 0..CELLS {
            totals[at] |= mask(marks[at] & taken != 0);
        }
        for (first, quarter) in (0..).step_by(64).zip(totals.as_chunks::<64>().0) {
            let cost = |at: usize| u64::from(quarter[at]) * u64::from(table.unit);
            tiles.extend(ones(reached(quarter)).map(|at| (self.tile(first + at), cost(at))));
        }
        Some(tiles)
    }

    #[inline(always)]
    fn load(self, plane: Plane) -> Window {
        let (cells, mut window) = (self.steps.cells, [0; CELLS]);
        let mut first = self.start - (RADIUS as Cell) * (cells.frame.stride as Cell + 1);
        for line in window.as_chunks_mut::<SIDE>().0 {
            *line = cells.run(plane, first);
            first += cells.frame.stride as Cell;
        }
        window
    }

    #[inline(always)]
    fn tile(self, at: usize) -> Hex {
        let frame = &self.steps.cells.frame;
        let from_middle = |axis: usize| axis as i32 - RADIUS as i32;
        let [x, y] = frame.transposed([from_middle(at % SIDE), from_middle(at / SIDE)]);
        let (layout, [from_x, from_y]) =
            (frame.geometry.layout(), frame.geometry.layout().axial(self.from));
        layout.tile([from_x + x, from_y + y])
    }

    /// Where in the window the next cell in a direction is.
    #[inline(always)]
    fn beside(self, at: usize, direction: Direction) -> usize {
        let Hex { x, y } = direction.offset();
        let [along, across] = self.steps.cells.frame.transposed([x.into(), y.into()]);
        at.wrapping_add_signed((along + across * SIDE as i32) as isize)
    }

    #[inline(never)]
    fn price_unusual(self, marks: &Window, unusual: u8, costs: &mut Window) {
        let board = &self.steps.board;
        for at in (0..CELLS).filter(|&at| marks[at] & unusual != 0) {
            let cost = board.cost(self.tile(at)).unwrap_or(CLOSED);
            costs[at] = (cost / board.cost_table.unit).try_into().unwrap_or(FAR);
        }
    }

    /// What entering each cell costs from each direction, with the edge on that side.
    #[inline(always)]
    fn costs_by_side(self, costs: &Window) -> [Window; 6] {
        let mut sides = [*costs; 6];
        let edges = &self.steps.board.cost_table.small_edges;
        for (plane, pair) in
            Plane::EDGES.into_iter().zip(sides.as_chunks_mut::<2>().0).filter(|_| !edges.is_empty())
        {
            let numbers = self.load(plane);
            for (side, shift) in pair.iter_mut().zip([0, 4]) {
                let list = edges.iter().map(|[number, cost]| [number << shift, *cost]);
                let crossings = look_up(&numbers, 15 << shift, list, 0);
                for at in 0..CELLS {
                    side[at] = side[at].saturating_add(crossings[at]);
                }
            }
        }
        sides
    }

    /// The least total of each cell, up to `points`; `None` if a route may have too many steps.
    #[inline(always)]
    fn spread(self, costs: &Window, halts: &Window, points: u8) -> Option<Window> {
        let sides = self.costs_by_side(costs);
        let mut totals = [FAR; CELLS];
        totals[MIDDLE] = 0;
        // The totals from which a route may go on, with a line of margin before and after.
        let mut onward = [FAR; CELLS + 2 * SIDE];
        onward[SIDE + MIDDLE] = 0;
        for _ in 0..RADIUS {
            let mut offers = totals;
            for (side, direction) in sides.iter().zip(Direction::ALL) {
                let neighbours = &onward[self.beside(SIDE, direction)..][..CELLS];
                for at in 0..CELLS {
                    offers[at] = offers[at].min(neighbours[at].saturating_add(side[at]));
                }
            }
            let mut changed = 0;
            for at in 0..CELLS {
                totals[at] = offers[at] | mask(offers[at] > points);
                let next = totals[at] | halts[at] | mask(totals[at] == points);
                changed |= next ^ onward[SIDE + at];
                onward[SIDE + at] = next;
            }
            if changed == 0 {
                return Some(totals);
            }
        }
        None
    }

    /// Adds the neighbours of the start that cost more than the points.
    #[inline(always)]
    fn add_free_steps(self, totals: &Window, tiles: &mut Vec<(Hex, u64)>) {
        for direction in Direction::ALL {
            let at = self.beside(MIDDLE, direction);
            if totals[at] == FAR {
                let step = self.steps.step(self.start, direction);
                tiles.extend(
                    (step.is_open() && !step.is_taken).then(|| (self.tile(at), step.cost.into())),
                );
            }
        }
    }
}

/// A bit for each total whose top bit is clear, found eight at a time.
#[inline(always)]
fn reached(totals: &[u8; 64]) -> u64 {
    const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    const GATHER: u64 = 0x0002_0408_1020_4081;
    totals.as_chunks::<8>().0.iter().rev().fold(0, |bits, bytes| {
        bits << 8 | (!u64::from_le_bytes(*bytes) & TOP_BITS).wrapping_mul(GATHER) >> 56
    })
}
