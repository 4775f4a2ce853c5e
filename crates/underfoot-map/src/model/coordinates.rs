//! The coordinate contract: where a position in a file, in the grid and in the world meet.

use std::ops::{Add, Div, Mul, RangeInclusive, Sub};

use underfoot_core::SizeError;
use underfoot_core::vector::Vector2;
use underfoot_grid::{Cell, Grid};

/// A position in metres from the middle of the map. Everything is measured between these.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldPoint {
    /// Grows to the east.
    pub x: f64,
    /// Grows to the south.
    pub z: f64,
}

impl WorldPoint {
    /// A position in metres.
    pub const fn new(x: f64, z: f64) -> Self {
        Self { x, z }
    }

    /// How many metres lie between two positions.
    pub fn distance(self, other: Self) -> f64 {
        self.towards(other).length()
    }

    pub(crate) fn towards(self, other: Self) -> Vector2 {
        Vector2::new(other.x - self.x, other.z - self.z)
    }

    pub(crate) fn moved(self, by: Vector2) -> Self {
        Self::new(self.x + by.x, self.z + by.z)
    }

    /// The position `share` of the way to `other`.
    pub(crate) fn mix(self, other: Self, share: f64) -> Self {
        self.moved(self.towards(other) * share)
    }
}

/// A position in cells. Whole numbers are the middles of cells, where heights are sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GridPoint {
    /// The column.
    pub x: f64,
    /// The row.
    pub z: f64,
}

impl GridPoint {
    /// A position in cells.
    pub const fn new(x: f64, z: f64) -> Self {
        Self { x, z }
    }

    /// The cell that holds this position. A border belongs to its even side.
    pub fn cell(self) -> Cell {
        Cell::new(nearest_whole(self.x), nearest_whole(self.z))
    }
}

/// `round_ties_even`, which is a library call on baseline x86-64 and so too slow for the audit.
fn nearest_whole(value: f64) -> i32 {
    /// Doubles this large have no fraction, so adding it rounds.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
    ((value + ROUNDER) - ROUNDER) as i32
}

impl From<Cell> for GridPoint {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x.into(), cell.z.into())
    }
}

/// The conversion along one axis. It is generic because terrain is built in single precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis<Number> {
    /// The grid coordinate of the world's origin.
    pub(crate) middle: Number,
    pub(crate) tile_size: Number,
}

impl<N> Axis<N>
where
    N: Copy + Add<Output = N> + Sub<Output = N> + Mul<Output = N> + Div<Output = N>,
{
    pub(crate) fn to_world(self, grid: N) -> N {
        (grid - self.middle) * self.tile_size
    }

    pub(crate) fn to_grid(self, world: N) -> N {
        world / self.tile_size + self.middle
    }
}

/// The size of a map, and so the one conversion between its grid and the world.
///
/// ```
/// use underfoot_map::{Frame, GridPoint, WorldPoint};
///
/// let frame = Frame::new(100, 60, 2.0)?;
/// assert_eq!(frame.to_world(GridPoint::new(50.0, 0.0)), WorldPoint::new(1.0, -59.0));
/// # Ok::<(), underfoot_map::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    width: usize,
    height: usize,
    pub(crate) axes: [Axis<f64>; 2],
    authored_in_metres: bool,
}

impl Frame {
    /// The most cells on a side.
    pub const MAX_SIDE: usize = Grid::MAX_SIDE;

    /// The sides that a cell may have, in metres.
    pub(crate) const TILE_SIZES: RangeInclusive<f64> = 0.05..=100.0;

    /// A map of `width` by `height` cells, each `tile_size` metres square.
    pub fn new(width: usize, height: usize, tile_size: f64) -> Result<Self, SizeError> {
        Grid::check_size(width, height)?;
        if !Self::TILE_SIZES.contains(&tile_size) {
            return Err(SizeError::new(format_args!(
                "a tile size of {tile_size} is out of range: it must be 0.05 to 100 metres"
            )));
        }
        Ok(Self::unchecked(width, height, tile_size))
    }

    /// The frame of a bare grid, whose cells are a metre square.
    pub(crate) fn of_grid(grid: &Grid) -> Self {
        Self::unchecked(grid.width(), grid.height(), 1.0)
    }

    fn unchecked(width: usize, height: usize, tile_size: f64) -> Self {
        let axes = [width, height].map(|side| Axis { middle: side as f64 / 2.0 - 0.5, tile_size });
        Self { width, height, axes, authored_in_metres: false }
    }

    /// Says that the map's file gives world positions, not grid positions. Repairs land on
    /// hundredths of the file's unit, and reports speak in it.
    #[must_use]
    pub fn authored_in_metres(self) -> Self {
        Self { authored_in_metres: true, ..self }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The side of a cell, in metres.
    pub fn tile_size(&self) -> f64 {
        self.axes[0].tile_size
    }

    /// Where a grid position, or the middle of a cell, is in the world.
    pub fn to_world(&self, point: impl Into<GridPoint>) -> WorldPoint {
        let point = point.into();
        WorldPoint::new(self.axes[0].to_world(point.x), self.axes[1].to_world(point.z))
    }

    /// Where a world position is in the grid.
    pub fn to_grid(&self, point: WorldPoint) -> GridPoint {
        GridPoint::new(self.axes[0].to_grid(point.x), self.axes[1].to_grid(point.z))
    }

    pub(crate) fn is_authored_in_metres(&self) -> bool {
        self.authored_in_metres
    }

    /// The position that a file or a call means by a pair of numbers.
    pub(crate) fn read(&self, [x, z]: [f64; 2]) -> WorldPoint {
        if self.authored_in_metres {
            WorldPoint::new(x, z)
        } else {
            self.to_world(GridPoint::new(x, z))
        }
    }

    /// A position in the units of the file.
    pub(crate) fn authored(&self, point: WorldPoint) -> [f64; 2] {
        let grid = self.to_grid(point);
        if self.authored_in_metres { [point.x, point.z] } else { [grid.x, grid.z] }
    }

    /// The numbers that a file gives for a position, in hundredths.
    pub(crate) fn hundredths(&self, point: WorldPoint) -> [i64; 2] {
        self.authored(point).map(|number| (number * 100.0).round() as i64)
    }

    pub(crate) fn read_hundredths(&self, hundredths: [i64; 2]) -> WorldPoint {
        self.read(hundredths.map(|number| number as f64 / 100.0))
    }

    /// The numbers that a file or an answer gives for a position.
    pub(crate) fn write(&self, point: WorldPoint) -> [f64; 2] {
        self.hundredths(point).map(|number| number as f64 / 100.0)
    }

    /// The unit of the file, in metres.
    pub(crate) fn unit(&self) -> f64 {
        if self.authored_in_metres { 1.0 } else { self.tile_size() }
    }

    /// The nearest cell on the map.
    pub(crate) fn nearest_cell(&self, point: WorldPoint) -> Cell {
        let (cell, last) = (self.to_grid(point).cell(), self.last_cell());
        Cell::new(cell.x.clamp(0, last.x), cell.z.clamp(0, last.z))
    }

    pub(crate) fn last_cell(&self) -> Cell {
        Cell::new(self.width as i32 - 1, self.height as i32 - 1)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::default().through(self.last_cell())
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (cell.x as usize) < self.width && (cell.z as usize) < self.height
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.z as usize * self.width + cell.x as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_axis_has_its_own_half_cell_offset() {
        let frame = Frame::new(150, 96, 1.5).unwrap();
        let corner = frame.to_world(Cell::new(0, 0));
        assert_eq!(corner, WorldPoint::new(-111.75, -71.25));
        assert_eq!(frame.to_grid(corner), GridPoint::new(0.0, 0.0));
    }

    #[test]
    fn a_border_belongs_to_the_even_cell() {
        assert_eq!(GridPoint::new(2.5, 3.5).cell(), Cell::new(2, 4));
        assert_eq!(GridPoint::new(-0.5, -1.51).cell(), Cell::new(0, -2));
    }

    #[test]
    fn a_written_position_reads_back_exactly() {
        let grid = Frame::new(150, 96, 1.5).unwrap();
        for frame in [grid, grid.authored_in_metres()] {
            let point = frame.read([12.07, -3.3]);
            assert_eq!(frame.write(point), [12.07, -3.3]);
        }
    }
}
