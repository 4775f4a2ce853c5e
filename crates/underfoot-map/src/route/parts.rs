//! The parts into which bodies split the ground.
//!
//! The bare ground falls into connected regions, and bodies split each region into parts. The
//! largest part of a region is its *main part*.

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};

use underfoot_core::Interrupt;
use underfoot_grid::{Cell, Regions};

/// How many steps a protected path runs on into the main part, so that a body cannot close the
/// same passage a little further along.
const PROTECTED_OVERRUN: u32 = 32;

pub(super) struct Parts<'a> {
    /// The regions of the ground alone.
    bare: Regions,
    /// The regions that are left between the bodies.
    open: Cow<'a, Regions>,
    /// Indexed by the regions of `open`.
    is_main: Vec<bool>,
}

impl<'a> Parts<'a> {
    pub(super) fn new(bare: Regions, open: Cow<'a, Regions>) -> Self {
        let (parts, mut largest) = (open.all(), BTreeMap::new());
        for (index, part) in parts.iter().enumerate() {
            let best = largest.entry(bare.of(part.first_cell)).or_insert(index);
            if part.size > parts[*best].size {
                *best = index;
            }
        }
        let mut is_main = vec![false; parts.len()];
        for index in largest.into_values() {
            is_main[index] = true;
        }
        Self { bare, open, is_main }
    }

    /// Whether troops could stand on a cell if there were no bodies.
    pub(super) fn is_ground(&self, cell: Cell) -> bool {
        self.bare.of(cell).is_some()
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.open.of(cell).is_some()
    }

    pub(super) fn in_main_part(&self, cell: Cell) -> bool {
        self.open.of(cell).is_some_and(|part| self.is_main[part])
    }

    /// A shortest path from any of `starts` to well inside a main part of `later`.
    pub(super) fn path_out(
        &self,
        starts: impl Iterator<Item = Cell>,
        later: &Parts,
        interrupt: &Interrupt,
    ) -> Vec<Cell> {
        let is_open = |cell| self.is_open(cell);
        path_into(starts, is_open, |cell| later.in_main_part(cell), PROTECTED_OVERRUN, interrupt)
    }
}

pub(super) fn beside(cell: Cell) -> [Cell; 4] {
    [cell.step(1, 0), cell.step(-1, 0), cell.step(0, 1), cell.step(0, -1)]
}

/// A shortest path over open cells whose last `depth` cells are inside an area, or as many as can
/// be. It is listed from its end, and is empty if the area cannot be reached.
pub(super) fn path_into(
    starts: impl Iterator<Item = Cell>,
    is_open: impl Fn(Cell) -> bool,
    is_inside: impl Fn(Cell) -> bool,
    depth: u32,
    interrupt: &Interrupt,
) -> Vec<Cell> {
    let mut came_from: BTreeMap<_, _> = starts.map(|cell| (cell, None)).collect();
    let mut queue: VecDeque<_> = came_from.keys().map(|&cell| (cell, 0)).collect();
    let mut deepest = (0, None);
    while let Some((cell, steps_inside)) = queue.pop_front().filter(|_| deepest.0 < depth) {
        if interrupt.is_raised() {
            break;
        }
        let steps_inside = if is_inside(cell) { steps_inside + 1 } else { 0 };
        if steps_inside > deepest.0 {
            deepest = (steps_inside, Some(cell));
        }
        for next in beside(cell) {
            if is_open(next) && !came_from.contains_key(&next) {
                came_from.insert(next, Some(cell));
                queue.push_back((next, steps_inside));
            }
        }
    }
    std::iter::successors(deepest.1, |cell| came_from[cell]).collect()
}
