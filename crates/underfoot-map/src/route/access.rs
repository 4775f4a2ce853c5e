//! Which spawns and hill crowns the bodies have cut off.
//!
//! The bare ground falls into connected regions, and bodies split each region into parts. A place is
//! cut off unless it is in the largest part of its region, the *main part*.

use std::collections::{BTreeMap, VecDeque};

use underfoot_core::Interrupt;
use underfoot_grid::{Cell, Grid, Regions};

use crate::cache::Interrupted;
use crate::model::body::Role;
use crate::model::coordinates::{Frame, WorldPoint};
use crate::world::MapWorld;

/// How many steps a protected path runs on into the main part, so that a body cannot close the
/// same passage a little further along.
const PROTECTED_OVERRUN: u32 = 32;

/// Something that troops must be able to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Spawn(usize),
    HillCrown(usize),
}

impl MapWorld {
    fn targets(&self) -> impl Iterator<Item = Target> {
        let spawns = (0..self.bodies.len()).filter(|&id| self.bodies[id].role == Role::Spawn);
        spawns.map(Target::Spawn).chain((0..self.crowns.len()).map(Target::HillCrown))
    }

    /// The cells of which troops must be able to reach one.
    fn cells_of(&self, target: Target) -> impl Iterator<Item = Cell> {
        let (centre, radius) = match target {
            Target::Spawn(id) => (self.bodies[id].centre(), 0.0),
            Target::HillCrown(index) => (self.crowns[index].centre, self.crowns[index].radius),
        };
        self.frame().cells_round(centre, radius)
    }
}

/// Whether troops can reach a place. A repair must not move a target to a later variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reachability {
    /// It is in a main part.
    Reachable,
    /// It is on a cliff or in water, whatever the bodies do.
    Impassable,
    /// Its ground can be walked on, but bodies cover it or shut it in.
    CutOff,
}

/// Which cells of a map are in a main part.
pub(crate) struct Access<'a> {
    frame: Frame,
    grid: &'a Grid,
    /// The regions of the ground alone.
    bare: Regions,
    /// Indexed by the regions of `grid`.
    is_main_part: Vec<bool>,
    interrupt: &'a Interrupt,
}

impl<'a> Access<'a> {
    pub(crate) fn new(map: &'a MapWorld, interrupt: &'a Interrupt) -> Result<Self, Interrupted> {
        Ok(Self::over(map, map.try_walkable(interrupt)?, interrupt))
    }

    /// For the ground of `map`, with the bodies that made `grid`.
    pub(crate) fn over(map: &MapWorld, grid: &'a Grid, interrupt: &'a Interrupt) -> Self {
        let (bare, parts) = (Regions::new(&map.bare_ground(interrupt)), grid.regions().all());
        let mut largest = BTreeMap::new();
        for (index, part) in parts.iter().enumerate() {
            let best = largest.entry(bare.of(part.first_cell)).or_insert(index);
            if part.size > parts[*best].size {
                *best = index;
            }
        }
        let mut is_main_part = vec![false; parts.len()];
        for index in largest.into_values() {
            is_main_part[index] = true;
        }
        Self { frame: *map.frame(), grid, bare, is_main_part, interrupt }
    }

    fn in_main_part(&self, cell: Cell) -> bool {
        self.grid.regions().of(cell).is_some_and(|part| self.is_main_part[part])
    }

    fn among(&self, cells: impl Iterator<Item = Cell>) -> Reachability {
        let mut reachability = Reachability::Impassable;
        for cell in cells {
            if self.in_main_part(cell) {
                return Reachability::Reachable;
            }
            if self.bare.of(cell).is_some() {
                reachability = Reachability::CutOff;
            }
        }
        reachability
    }

    /// The reachability of a spawn at a point.
    pub(crate) fn at(&self, point: WorldPoint) -> Reachability {
        self.among(self.frame.cells_round(point, 0.0))
    }

    fn of(&self, map: &MapWorld, target: Target) -> Reachability {
        self.among(map.cells_of(target))
    }

    pub(crate) fn cut_off(&self, map: &MapWorld) -> impl Iterator<Item = Target> {
        map.targets()
            .take_while(|_| !self.interrupt.is_raised())
            .filter(move |&target| self.of(map, target) == Reachability::CutOff)
    }

    /// The cells to keep open so that no target is less reachable `after` than `before`, or `None`
    /// if none is. `later` is the access of `after`.
    pub(crate) fn protected_cells(
        &self,
        before: &MapWorld,
        after: &MapWorld,
        later: &Access,
    ) -> Option<Vec<Cell>> {
        let is_lost = |&target: &Target| later.of(after, target) > self.of(before, target);
        let lost: Vec<_> =
            before.targets().take_while(|_| !self.interrupt.is_raised()).filter(is_lost).collect();
        let path = |&target: &Target| {
            self.path_out(after.cells_of(target).filter(|&cell| self.in_main_part(cell)), later)
        };
        (!lost.is_empty()).then(|| lost.iter().flat_map(path).collect())
    }

    /// A shortest path from any of `starts` to well inside a main part of `later`.
    fn path_out(&self, starts: impl Iterator<Item = Cell>, later: &Access) -> Vec<Cell> {
        let mut came_from: BTreeMap<_, _> = starts.map(|cell| (cell, None)).collect();
        let mut queue: VecDeque<_> = came_from.keys().map(|&cell| (cell, 0)).collect();
        let mut deepest = (0, None);
        while let Some((cell, steps_inside)) =
            queue.pop_front().filter(|_| deepest.0 < PROTECTED_OVERRUN)
        {
            if self.interrupt.is_raised() {
                break;
            }
            let steps_inside = if later.in_main_part(cell) { steps_inside + 1 } else { 0 };
            if steps_inside > deepest.0 {
                deepest = (steps_inside, Some(cell));
            }
            for next in [cell.step(1, 0), cell.step(-1, 0), cell.step(0, 1), cell.step(0, -1)] {
                if self.grid.is_open(next) && !came_from.contains_key(&next) {
                    came_from.insert(next, Some(cell));
                    queue.push_back((next, steps_inside));
                }
            }
        }
        std::iter::successors(deepest.1, |cell| came_from[cell]).collect()
    }
}
