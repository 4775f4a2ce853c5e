//! Which spawns, hill crowns and crossings the bodies have cut off.
//!
//! A spawn or a crown is cut off unless it is in a main [part](super::parts). [`Banks`] judges the
//! crossings.

use std::borrow::Cow;

use underfoot_core::Interrupt;
use underfoot_grid::{Cell, Grid, Regions, Tiles};

use super::banks::Banks;
use super::parts::Parts;
use crate::cache::Interrupted;
use crate::model::body::Role;
use crate::model::coordinates::{Frame, WorldPoint};
use crate::model::crossing::Crossing;
use crate::world::MapWorld;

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

/// Where troops can go between the bodies of a map.
pub(crate) struct Access<'a> {
    frame: Frame,
    bare: &'a Tiles,
    parts: Parts<'a>,
    /// `None` on a map with no crossing.
    banks: Option<Banks>,
    interrupt: &'a Interrupt,
}

impl<'a> Access<'a> {
    pub(crate) fn new(map: &'a MapWorld, interrupt: &'a Interrupt) -> Result<Self, Interrupted> {
        Self::over(map, map.try_walkable(interrupt)?, interrupt)
    }

    /// For the ground of `map`, with the bodies that made `grid`.
    pub(crate) fn over(
        map: &'a MapWorld,
        grid: &'a Grid,
        interrupt: &'a Interrupt,
    ) -> Result<Self, Interrupted> {
        let (frame, bare) = (*map.frame(), map.try_bare_ground(interrupt)?);
        let parts = Parts::new(Regions::new(bare), Cow::Borrowed(grid.regions()));
        let banks = (!map.crossings.is_empty()).then(|| Banks::new(map, bare, grid.tiles()));
        Ok(Self { frame, bare, parts, banks, interrupt })
    }

    fn among(&self, cells: impl Iterator<Item = Cell>) -> Reachability {
        let mut reachability = Reachability::Impassable;
        for cell in cells {
            if self.parts.in_main_part(cell) {
                return Reachability::Reachable;
            }
            if self.parts.is_ground(cell) {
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

    /// The crossings that would be clear if there were no bodies, and are not.
    pub(crate) fn blocked_crossings<'m>(&self, map: &'m MapWorld) -> Vec<&'m Crossing> {
        let Some(banks) = &self.banks else { return Vec::new() };
        let crossings = map.crossings.iter().take_while(|_| !self.interrupt.is_raised());
        let mut blocked: Vec<_> = crossings.filter(|crossing| !banks.is_clear(crossing)).collect();
        if !blocked.is_empty() {
            let without_bodies = Banks::new(map, self.bare, self.bare);
            blocked.retain(|it| !self.interrupt.is_raised() && without_bodies.is_clear(it));
        }
        blocked
    }

    /// The cells to keep open so that no target or crossing is worse off `after` than `before`, or
    /// `None` if none is. `later` is the access of `after`.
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
            let starts = after.cells_of(target).filter(|&cell| self.parts.in_main_part(cell));
            self.parts.path_out(starts, &later.parts, self.interrupt)
        };
        let mut cells: Vec<_> = lost.iter().flat_map(path).collect();
        if let Some((banks, later)) = self.banks.as_ref().zip(later.banks.as_ref()) {
            for crossing in before.crossings.iter().take_while(|_| !self.interrupt.is_raised()) {
                cells.extend(banks.protected_cells(crossing, later, self.interrupt));
            }
        }
        (!lost.is_empty() || !cells.is_empty()).then_some(cells)
    }
}
