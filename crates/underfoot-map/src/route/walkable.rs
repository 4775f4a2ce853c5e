//! Rasterises the ground, the features and the bodies into the grid that routes are found on.

use underfoot_core::Interrupt;
use underfoot_grid::{Cell, Grid, Tiles};

use crate::cache::Interrupted;
use crate::model::body::{Body, Role};
use crate::model::coordinates::{Frame, WorldPoint};
use crate::model::crossing::Crossing;
use crate::model::feature::{Feature, Strip, StripKind};
use crate::model::geometry::{Bounds, Rectangle};
use crate::world::MapWorld;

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

    /// A superset of [`Self::cells_near`]. The box round a long diagonal is mostly empty, so each
    /// row is cut to where it crosses the shape.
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

    fn cells_of_strip(&self, strip: &Strip) -> impl Iterator<Item = Cell> {
        let lines = strip.segments().map(|[start, end]| Rectangle::along(start, end, 0.0));
        lines.flat_map(|line| self.cells_near(line, strip.width / 2.0))
    }

    /// The way over the water, if a feature is a bridge that lies where it is given.
    pub(crate) fn crossing_of(&self, feature: &Feature) -> Option<Crossing> {
        let bridge = feature.as_strip(StripKind::Bridge).filter(|bridge| bridge.deck.is_none())?;
        let [start, end] = bridge.segments().next()?;
        let mut crossing = Crossing::new(feature.name(), start.mix(end, 0.5));
        for cell in self.cells_of_strip(bridge) {
            let along = crossing.centre.towards(self.to_world(cell)).dot(start.towards(end));
            crossing.halves[usize::from(along > 0.0)].push(cell);
        }
        Some(crossing)
    }

    pub(super) fn cells_round(
        &self,
        centre: WorldPoint,
        radius: f64,
    ) -> impl Iterator<Item = Cell> {
        self.cells_near(Rectangle::along(centre, centre, 0.0), radius.max(self.tile_size()))
    }
}

impl MapWorld {
    /// Where troops can walk, given the ground and the bodies on it.
    pub fn walkable(&self) -> &Grid {
        self.caches.walkable.get(|interrupt| self.walkable_among(&self.bodies, interrupt))
    }

    pub(crate) fn try_walkable(&self, interrupt: &Interrupt) -> Result<&Grid, Interrupted> {
        self.caches
            .walkable
            .try_get(interrupt, |interrupt| self.walkable_among(&self.bodies, interrupt))
    }

    /// Where troops could walk if there were no bodies.
    pub(super) fn try_bare_ground(&self, interrupt: &Interrupt) -> Result<&Tiles, Interrupted> {
        self.caches.bare_ground.try_get(interrupt, |interrupt| {
            let frame = self.frame();
            let is_open = |cell| self.surface.cells[frame.index(cell)].walkable;
            let mut tiles = Tiles::from_fn_until(frame.width(), frame.height(), interrupt, is_open);
            let bridges = self.strips(StripKind::Bridge).take_while(|_| !interrupt.is_raised());
            for bridge in bridges.filter(|it| it.deck.is_none() && !self.surface.is_bridged) {
                frame.cells_of_strip(bridge).for_each(|cell| tiles.set(cell, true));
            }
            tiles
        })
    }

    pub(crate) fn walkable_among(&self, bodies: &[Body], interrupt: &Interrupt) -> Grid {
        let frame = self.frame();
        let Ok(bare) = self.try_bare_ground(interrupt) else {
            return Grid::new(Tiles::from_fn(1, 1, |_| false));
        };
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
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::surface::Ground;
    use crate::testing::{at, land, seeded, square};

    #[test]
    fn a_gate_leaves_a_bridge_open_and_a_river_closed() {
        let (gate, middle) = (square(Role::Gate, 0.0, 0.0, 2.0), Cell::new(30, 30));
        let moat = |x: f64, _| Ground { walkable: x.abs() > 3.0, ..Ground::at(0.0) };
        let mut bridged = land(moat, [gate]);
        assert!(!bridged.walkable().is_open(middle));
        bridged.add_feature(Feature::bridge("bridge", at(-6.0, 0.0), at(6.0, 0.0), 3.0));
        assert!(bridged.walkable().is_open(middle));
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
