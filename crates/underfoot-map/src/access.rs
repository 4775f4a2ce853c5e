//! Where troops can walk, and which spawns and hill crowns the bodies have cut off.
//!
//! The bare ground falls into regions, and bodies split each region into parts. The largest part of
//! a region is its *mainland*. What cannot reach a mainland is cut off.

use std::collections::{BTreeMap, VecDeque};

use underfoot_core::Interrupt;
use underfoot_grid::{Regions, Tiles};

use crate::cache::Interrupted;
use crate::feature::Way;
use crate::geometry::{Bounds, Rectangle};
use crate::{Body, Cell, Frame, Grid, MapWorld, Role, WorldPoint};

/// How many steps a lifeline runs on after it reaches the mainland, so that a body cannot close the
/// same passage a little further along.
const LIFELINE_OVERRUN: u32 = 32;

/// Something that troops must be able to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Spawn(usize),
    Crown(usize),
}

impl Frame {
    /// A body blocks each cell whose middle is nearer to it than this, in metres.
    pub(crate) fn blocking_distance(&self) -> f64 {
        self.tile_size() / 2.0
    }

    /// The cells whose middles are nearer than `distance` to a shape.
    pub(crate) fn cells_near(&self, shape: Rectangle, distance: f64) -> impl Iterator<Item = Cell> {
        let cells = self.cells_across(shape, distance);
        cells.filter(move |&cell| shape.distance(self.to_world(cell)) < distance)
    }

    /// Those cells and a few more. The box round a long diagonal is mostly empty, so each row is
    /// cut to where it crosses the shape.
    fn cells_across(&self, shape: Rectangle, distance: f64) -> impl Iterator<Item = Cell> {
        let Bounds { min, max } = shape.bounds().grown(distance);
        let sides = [(shape.axis, shape.half.x), (shape.axis.across(), shape.half.z)];
        (self.nearest_cell(min).z..=self.nearest_cell(max).z).flat_map(move |row| {
            let (z, mut west, mut east) = (self.to_world(Cell::new(0, row)).z, min.x, max.x);
            // Two sides that run along the row do not cut it.
            for (normal, half) in sides.into_iter().filter(|(normal, _)| normal.x.abs() > 1e-6) {
                let middle = shape.centre.x - (z - shape.centre.z) * normal.z / normal.x;
                let reach = (half + distance) / normal.x.abs();
                (west, east) = (west.max(middle - reach), east.min(middle + reach));
            }
            let [first, last] = [west, east].map(|x| self.nearest_cell(WorldPoint::new(x, z)).x);
            Cell::new(first, row).through(Cell::new(last, row))
        })
    }

    fn cells_round(&self, centre: WorldPoint, radius: f64) -> impl Iterator<Item = Cell> {
        self.cells_near(Rectangle::along(centre, centre, 0.0), radius.max(self.tile_size()))
    }
}

impl MapWorld {
    fn bare_ground(&self, interrupt: &Interrupt) -> Tiles {
        let frame = self.frame();
        let is_open = |cell| self.surface.cells[frame.index(cell)].walkable;
        let mut tiles = Tiles::from_fn_until(frame.width(), frame.height(), interrupt, is_open);
        let mut lay = |way: Way, is_open: bool| {
            for strip in self.strips(way) {
                for [start, end] in strip.segments().take_while(|_| !interrupt.is_raised()) {
                    let cells =
                        frame.cells_near(Rectangle::along(start, end, 0.0), strip.width / 2.0);
                    cells.for_each(|cell| tiles.set(cell, is_open));
                }
            }
        };
        // A surface that is not the game's may lack its rivers.
        if !self.trusts_surface {
            lay(Way::River, false);
        }
        if !self.surface.is_bridged {
            lay(Way::Bridge, true);
        }
        tiles
    }

    pub(crate) fn walkable_among(&self, bodies: &[Body], interrupt: &Interrupt) -> Grid {
        let (frame, bare) = (self.frame(), self.bare_ground(interrupt));
        let (mut tiles, reach) = (bare.clone(), frame.blocking_distance());
        let having = |wanted: fn(Role) -> bool| {
            bodies
                .iter()
                .filter(move |body| wanted(body.role))
                .take_while(|_| !interrupt.is_raised())
        };
        for wall in having(|role| role == Role::Wall) {
            frame.cells_near(wall.shape, reach).for_each(|cell| tiles.set(cell, false));
        }
        // A gate opens the whole thickness of a wall that runs through it.
        for gate in having(|role| role == Role::Gate) {
            for cell in frame.cells_near(gate.shape, 1.0 + reach) {
                tiles.set(cell, bare.is_open(cell));
            }
        }
        for body in having(|role| role != Role::Wall && role.blocks_troops()) {
            frame.cells_near(body.shape, reach).for_each(|cell| tiles.set(cell, false));
        }
        Grid::new(tiles)
    }

    fn targets(&self) -> impl Iterator<Item = Target> {
        let spawns = (0..self.bodies.len()).filter(|&id| self.bodies[id].role == Role::Spawn);
        spawns.map(Target::Spawn).chain((0..self.crowns.len()).map(Target::Crown))
    }

    /// The cells of which troops must be able to reach one.
    fn cells_of(&self, target: Target) -> impl Iterator<Item = Cell> {
        let (centre, radius) = match target {
            Target::Spawn(id) => (self.bodies[id].centre(), 0.0),
            Target::Crown(index) => (self.crowns[index].centre, self.crowns[index].radius),
        };
        self.frame().cells_round(centre, radius)
    }
}

/// How a place lies, from the best to the worst that a repair can be blamed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It is on a mainland.
    Served,
    /// It is on a cliff or in water, whatever the bodies do.
    Impassable,
    /// Its ground can be walked on, but bodies cover it or shut it in.
    CutOff,
}

/// Which cells of a map are on a mainland.
pub(crate) struct Access<'a> {
    frame: Frame,
    grid: &'a Grid,
    /// The regions of the ground alone.
    bare: Regions,
    /// By part.
    is_mainland: Vec<bool>,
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
        let mut is_mainland = vec![false; parts.len()];
        for index in largest.into_values() {
            is_mainland[index] = true;
        }
        Self { frame: *map.frame(), grid, bare, is_mainland, interrupt }
    }

    fn on_mainland(&self, cell: Cell) -> bool {
        self.grid.regions().of(cell).is_some_and(|part| self.is_mainland[part])
    }

    fn among(&self, cells: impl Iterator<Item = Cell>) -> Standing {
        let mut standing = Standing::Impassable;
        for cell in cells {
            if self.on_mainland(cell) {
                return Standing::Served;
            }
            if self.bare.of(cell).is_some() {
                standing = Standing::CutOff;
            }
        }
        standing
    }

    /// How troops that start at a point would fare.
    pub(crate) fn at(&self, point: WorldPoint) -> Standing {
        self.among(self.frame.cells_round(point, 0.0))
    }

    fn of(&self, map: &MapWorld, target: Target) -> Standing {
        self.among(map.cells_of(target))
    }

    pub(crate) fn cut_off(&self, map: &MapWorld) -> impl Iterator<Item = Target> {
        map.targets()
            .take_while(|_| !self.interrupt.is_raised())
            .filter(move |&target| self.of(map, target) == Standing::CutOff)
    }

    /// For each target that is worse off `after` than `before`, the cells of a way that it had.
    /// `later` is the access after; `None` means that nothing was lost.
    pub(crate) fn lifelines(
        &self,
        before: &MapWorld,
        after: &MapWorld,
        later: &Access,
    ) -> Option<Vec<Cell>> {
        let is_lost = |&target: &Target| later.of(after, target) > self.of(before, target);
        let lost: Vec<_> =
            before.targets().take_while(|_| !self.interrupt.is_raised()).filter(is_lost).collect();
        let lifeline = |&target: &Target| {
            self.way_out(after.cells_of(target).filter(|&cell| self.on_mainland(cell)), later)
        };
        (!lost.is_empty()).then(|| lost.iter().flat_map(lifeline).collect())
    }

    /// A shortest way from any of `starts` to well inside the `later` mainland.
    fn way_out(&self, starts: impl Iterator<Item = Cell>, later: &Access) -> Vec<Cell> {
        let mut came_from: BTreeMap<_, _> = starts.map(|cell| (cell, None)).collect();
        let mut queue: VecDeque<_> = came_from.keys().map(|&cell| (cell, 0)).collect();
        let mut deepest = (0, None);
        while let Some((cell, inland)) = queue.pop_front().filter(|_| deepest.0 < LIFELINE_OVERRUN)
        {
            if self.interrupt.is_raised() {
                break;
            }
            let inland = if later.on_mainland(cell) { inland + 1 } else { 0 };
            if inland > deepest.0 {
                deepest = (inland, Some(cell));
            }
            for next in [cell.step(1, 0), cell.step(-1, 0), cell.step(0, 1), cell.step(0, -1)] {
                if self.grid.is_open(next) && !came_from.contains_key(&next) {
                    came_from.insert(next, Some(cell));
                    queue.push_back((next, inland));
                }
            }
        }
        std::iter::successors(deepest.1, |cell| came_from[cell]).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{at, land, meadow, seeded, square};
    use crate::{Feature, Ground};

    #[test]
    fn a_gate_leaves_a_bridge_open_and_a_river_closed() {
        let (gate, middle) = (square(Role::Gate, 0.0, 0.0, 2.0), Cell::new(30, 30));
        let moat = |x: f64, _| Ground { walkable: x.abs() > 3.0, ..Ground::at(0.0) };
        let mut bridged = land(moat, [gate.clone()]);
        bridged.add_feature(Feature::bridge("bridge", at(-6.0, 0.0), at(6.0, 0.0), 3.0));
        assert!(bridged.walkable().is_open(middle));

        let mut flooded = MapWorld { trusts_surface: false, ..meadow([gate]) };
        flooded.add_feature(Feature::river("river", &[at(0.0, -30.0), at(0.0, 30.0)], 3.0));
        assert!(!flooded.walkable().is_open(middle));
    }

    #[test]
    fn a_long_diagonal_is_scanned_without_its_box() {
        let frame = Frame::new(1024, 1024, 1.0).unwrap();
        let diagonal = Rectangle::along(at(-500.0, -500.0), at(500.0, 500.0), 0.0);
        assert!(frame.cells_across(diagonal, 4.0).count() < 15 * 1024);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_scan_misses_no_cell(ends in [-40..40, -40..40, -3..3, -40..40], width in 0.0..9.0, distance in 0.0..5.0) {
            let (frame, [x, z, east, south]) = (Frame::new(50, 41, 1.5).unwrap(), ends.map(f64::from));
            for end in [at(x + east, south), at(south, z + east)] {
                let shape = Rectangle::along(at(x, z), end, width);
                let all = frame.cells().filter(|&cell| shape.distance(frame.to_world(cell)) < distance);
                prop_assert!(frame.cells_near(shape, distance).eq(all));
            }
        }
    }
}
