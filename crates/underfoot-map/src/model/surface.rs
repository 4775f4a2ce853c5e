//! The ground of a map, and measurements of it under a footprint.

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_grid::Cell;

use crate::model::coordinates::{Frame, GridPoint, WorldPoint};
use crate::model::geometry::{Bounds, Rectangle};

/// What one cell of the ground is like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// In metres.
    pub height: f32,
    /// Whether it is part of the way up a hill, which bodies must leave clear.
    pub ramp: bool,
    /// Whether the engine fills it with water.
    pub water: bool,
    /// Whether troops can cross it when no body stands there.
    pub walkable: bool,
    /// What else it is.
    pub cover: Cover,
}

/// What a cell is, beyond its height and its water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cover {
    /// None of the others.
    Bare,
    /// The game scatters trees on it.
    Forest,
    /// Level ground that is kept clear of forest.
    Field,
    /// The rock of a mountain.
    Mountain,
    /// Dry ground that is too near a river for troops.
    Bank,
    /// Water, or its bank, that troops can wade.
    Ford,
}

impl Ground {
    /// Dry, walkable ground at a height in metres.
    pub const fn at(height: f32) -> Self {
        Self { height, ramp: false, water: false, walkable: true, cover: Cover::Bare }
    }
}

/// The ground of a whole map.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    frame: Frame,
    pub(crate) cells: Vec<Ground>,
    /// Whether its walkable cells already allow for the banks, fords and bridges, as a game's own do.
    pub(crate) is_bridged: bool,
}

/// The highest and the lowest ground under a footprint.
pub(crate) struct Relief {
    pub(crate) metres: f64,
    top: WorldPoint,
    bottom: WorldPoint,
}

impl Surface {
    /// Asks for each cell in turn, row by row.
    pub fn from_fn(frame: Frame, ground: impl FnMut(Cell) -> Ground) -> Self {
        let mut cells = Vec::with_capacity(frame.width() * frame.height());
        cells.extend(frame.cells().map(ground));
        Self::new(frame, cells)
    }

    /// There is one of `cells` for each of the frame's, row by row.
    pub(crate) fn new(frame: Frame, cells: Vec<Ground>) -> Self {
        Self { frame, cells, is_bridged: false }
    }

    /// A cell on the map.
    pub(crate) fn cell_mut(&mut self, cell: Cell) -> &mut Ground {
        &mut self.cells[self.frame.index(cell)]
    }

    /// The size of the map.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// One cell, if it is on the map.
    pub fn ground(&self, cell: Cell) -> Option<Ground> {
        self.frame.contains(cell).then(|| self.cells[self.frame.index(cell)])
    }

    /// The height in metres, blended between the four nearest cells.
    pub fn height(&self, point: WorldPoint) -> f64 {
        self.blend(self.frame.to_grid(point))
    }

    /// The nearest cell on the map.
    pub(crate) fn under(&self, point: WorldPoint) -> Ground {
        self.cells[self.frame.index(self.frame.nearest_cell(point))]
    }

    /// The cells within `slack` metres of a point on both axes, clamped to the map.
    pub(crate) fn around(&self, point: WorldPoint, slack: f64) -> impl Iterator<Item = Ground> {
        let Bounds { min, max } = Bounds::at(point).grown(slack);
        let cells = self.frame.nearest_cell(min).through(self.frame.nearest_cell(max));
        cells.map(|cell| self.cells[self.frame.index(cell)])
    }

    pub(crate) fn relief(&self, points: impl Iterator<Item = WorldPoint>) -> Relief {
        let mut highest = (f64::NEG_INFINITY, WorldPoint::default());
        let mut lowest = (f64::INFINITY, WorldPoint::default());
        points.for_each(|point| {
            let height = self.height(point);
            if height > highest.0 {
                highest = (height, point);
            }
            if height < lowest.0 {
                lowest = (height, point);
            }
        });
        Relief { metres: highest.0 - lowest.0, top: highest.1, bottom: lowest.1 }
    }

    /// Whether the top of a relief stays over `limit` above its bottom, wherever the two move
    /// together within `slack` metres on each axis. Their difference is piecewise bilinear, so it is
    /// enough to test where the cell borders and the sides of that square cross.
    pub(crate) fn relief_exceeds_throughout(
        &self,
        relief: &Relief,
        slack: f64,
        limit: f64,
    ) -> bool {
        let [top, bottom] = [relief.top, relief.bottom].map(|point| self.frame.to_grid(point));
        let reach = slack / self.frame.tile_size();
        let creases = |first: f64, second: f64| {
            let lines = move |at: f64| {
                ((at - reach) as i32..=(at + reach) as i32).map(move |line| f64::from(line) - at)
            };
            let inside = lines(first).chain(lines(second)).filter(move |shift| shift.abs() < reach);
            [-reach, reach].into_iter().chain(inside)
        };
        let height = |from: GridPoint, x, z| self.blend(GridPoint::new(from.x + x, from.z + z));
        creases(top.x, bottom.x).all(|x| {
            creases(top.z, bottom.z).all(|z| height(top, x, z) - height(bottom, x, z) > limit)
        })
    }

    /// The share of a footprint that lies on ramps.
    pub(crate) fn ramp_share(&self, shape: &Rectangle) -> f64 {
        let on_ramp = shape.lattice().filter(|&point| self.under(point).ramp).count();
        on_ramp as f64 / shape.lattice_size() as f64
    }

    fn blend(&self, GridPoint { x, z }: GridPoint) -> f64 {
        let clamp = |value: f64, side: usize| value.min(side as f64 - 1.001).max(0.0);
        let point = GridPoint::new(clamp(x, self.frame.width()), clamp(z, self.frame.height()));
        let corner = Cell::new(point.x as i32, point.z as i32);
        let (east, south) = (point.x - f64::from(corner.x), point.z - f64::from(corner.z));
        // A map one cell wide has no further corner, and gives that corner no weight.
        let height = |index: usize| self.cells.get(index).map_or(0.0, |cell| cell.height.into());
        let row = |first: usize| height(first) * (1.0 - east) + height(first + 1) * east;
        let first = self.frame.index(corner);
        row(first) * (1.0 - south) + row(first + self.frame.width()) * south
    }
}
