//! Lines of sight. Whatever a body collides with is opaque, and so is what is not loaded.

use std::cmp::Ordering;

use underfoot_core::Interrupt;

use super::Terrain;
use super::cursor::Blocks;
use crate::block::Traits;
use crate::cell::{Bounds, Cell, SIXTEENTHS};

/// Points are rounded to this many parts of a metre. In whole numbers a line passes exactly through
/// an edge or it does not, so it is blocked both ways or neither.
const UNIT: i64 = 1 << 12;

impl Terrain {
    /// The first cell that blocks the line between two points, if any does. The cells of the two
    /// points block it only if they are not loaded, so a wall can be seen.
    pub fn sight(&self, from: [f64; 3], to: [f64; 3]) -> Option<Cell> {
        Line::new(from, to).first_block(&mut Blocks::new(self))
    }

    /// The cells within `radius` of a point's cell whose middles are in [`sight`](Self::sight) of the
    /// point, sorted by x, y and z. The work grows with the fourth power of the radius.
    pub fn visible(&self, from: [f64; 3], radius: u8) -> Vec<Cell> {
        self.visible_until(from, radius, &Interrupt::default())
    }

    pub(crate) fn visible_until(
        &self,
        from: [f64; 3],
        radius: u8,
        interrupt: &Interrupt,
    ) -> Vec<Cell> {
        let (eye, reach) = (cell_of(rounded(from)), i32::from(radius));
        let mut blocks = Blocks::new(self);
        let cells = Bounds::of(eye).grown(reach, reach, reach).cells();
        let mut seen: Vec<_> = cells
            .filter(|cell| cell.distance_squared(eye) <= u64::from(radius).pow(2))
            .take_while(|_| !interrupt.is_raised())
            .filter(|cell| Line::new(from, cell.middle()).first_block(&mut blocks).is_none())
            .collect();
        seen.sort_unstable();
        seen
    }
}

fn rounded(point: [f64; 3]) -> [i64; 3] {
    point.map(|along| (along.clamp(i32::MIN.into(), i32::MAX.into()) * UNIT as f64).round() as i64)
}

fn cell_of(point: [i64; 3]) -> Cell {
    point.map(|along| along.div_euclid(UNIT) as i32).into()
}

struct Line {
    from: [i64; 3],
    delta: [i64; 3],
    end: [i32; 3],
    /// The cell that it has got to.
    cell: [i32; 3],
    /// Along each axis, how far from `from` it next leaves a cell.
    exits: [i64; 3],
}

impl Line {
    fn new(from: [f64; 3], to: [f64; 3]) -> Self {
        let (from, to) = (rounded(from), rounded(to));
        let delta = [0, 1, 2].map(|axis| to[axis] - from[axis]);
        let exits = [0, 1, 2].map(|axis| {
            let inside = from[axis].rem_euclid(UNIT);
            if delta[axis] > 0 { UNIT - inside } else { inside }
        });
        Self { from, delta, end: cell_of(to).into(), cell: cell_of(from).into(), exits }
    }

    fn first_block(mut self, blocks: &mut Blocks) -> Option<Cell> {
        let mut entry = None;
        loop {
            let cell = Cell::from(self.cell);
            if blocks.shape(cell).is(Traits::UNLOADED) {
                return Some(cell);
            }
            let crossing = self.next_crossing()?;
            let height = self.height_at(crossing.trailing_zeros() as usize);
            if let Some(entry) = entry
                && let Some([bottom, top]) = span(blocks, cell)
                && crosses([entry, height], bottom, top)
            {
                return Some(cell);
            }
            if crossing.count_ones() > 1
                && let Some(corner) = self.closed_corner(blocks, 0, crossing, height)
            {
                return Some(corner);
            }
            self.cell = self.beyond(crossing);
            (0..3)
                .filter(|axis| crossing >> axis & 1 == 1)
                .for_each(|axis| self.exits[axis] += UNIT);
            entry = Some(height);
        }
    }

    /// A bit for each axis along which it leaves its cell next: several at an edge or a corner.
    /// `None` at its end.
    fn next_crossing(&self) -> Option<u8> {
        let share = |axis: usize, of: usize| {
            i128::from(self.exits[axis]) * i128::from(self.delta[of].abs())
        };
        (0..3).filter(|&axis| self.cell[axis] != self.end[axis]).fold(None, |axes, axis| {
            let Some(axes): Option<u8> = axes else { return Some(1 << axis) };
            let first = axes.trailing_zeros() as usize;
            Some(match share(axis, first).cmp(&share(first, axis)) {
                Ordering::Less => 1 << axis,
                Ordering::Equal => axes | 1 << axis,
                Ordering::Greater => axes,
            })
        })
    }

    /// Its height where it next leaves a cell along an axis, in metres.
    fn height_at(&self, axis: usize) -> f64 {
        let length = self.delta[axis].abs() as f64;
        let scaled = self.from[1] as f64 * length + self.delta[1] as f64 * self.exits[axis] as f64;
        scaled / (length * UNIT as f64)
    }

    fn beyond(&self, axes: u8) -> [i32; 3] {
        [0, 1, 2].map(|axis| {
            self.cell[axis] + i32::from(axes >> axis & 1) * self.delta[axis].signum() as i32
        })
    }

    /// A block at an edge or a corner, if every way round that by the axes not yet `crossed` has one.
    fn closed_corner(
        &self,
        blocks: &mut Blocks,
        crossed: u8,
        axes: u8,
        height: f64,
    ) -> Option<Cell> {
        let mut found = None;
        for next in [1, 2, 4].into_iter().filter(|axis| axes & !crossed & axis != 0) {
            if crossed | next == axes {
                return None;
            }
            let cell = Cell::from(self.beyond(crossed | next));
            let is_closed =
                span(blocks, cell).is_some_and(|[bottom, top]| (bottom..=top).contains(&height));
            let block = if is_closed {
                cell
            } else {
                self.closed_corner(blocks, crossed | next, axes, height)?
            };
            found = found.or(Some(block));
        }
        found
    }
}

/// The bottom and top of what is opaque in a cell, in metres.
fn span(blocks: &mut Blocks, cell: Cell) -> Option<[f64; 2]> {
    let shape = blocks.shape(cell);
    let sixteenths = match () {
        () if shape.is(Traits::UNLOADED) => [0, SIXTEENTHS],
        () if shape.is(Traits::SOLID) => [shape.low.into(), SIXTEENTHS.min(shape.high.into())],
        () => return None,
    };
    Some(sixteenths.map(|it| f64::from(cell.y) + f64::from(it) / f64::from(SIXTEENTHS)))
}

/// Whether a line between two heights passes through a span. One along its top does not.
fn crosses([entry, exit]: [f64; 2], bottom: f64, top: f64) -> bool {
    entry.min(exit) < top && (entry.max(exit) > bottom || entry.min(exit) == bottom)
}
