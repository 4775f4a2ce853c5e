//! Which cells a map has, and the square that each one is.

use underfoot_core::SizeError;
use underfoot_core::sim::Canonical;

use super::square::{Area, Square};
use crate::cell::Cell;
use crate::grid::Grid;
use crate::refusal::Refusal;

/// How far from `0,0` a map may start, on each axis.
const MAX_ORIGIN: u32 = 500_000;
/// Cells beyond this are all equally off the map, so clamping to it keeps the sums in range.
const FAR: i32 = 1 << 24;

/// Which rows or columns of a staggered map are shifted by half a cell.
///
/// Such a map is a square grid turned by 45°. A straight step goes to a cell that shares an edge on
/// the screen, and a diagonal one to a cell that shares a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// Odd rows are shifted to the right.
    OddRows,
    /// Even rows are shifted to the right.
    EvenRows,
    /// Odd columns are shifted down.
    OddColumns,
    /// Even columns are shifted down.
    EvenColumns,
}

impl Stagger {
    /// Its name in `getworld`.
    pub fn word(self) -> &'static str {
        ["odd_rows", "even_rows", "odd_columns", "even_columns"][self as usize]
    }

    /// Whether rows are shifted, and 1 if the even ones are.
    fn parts(self) -> (bool, i32) {
        (matches!(self, Self::OddRows | Self::EvenRows), self as i32 % 2)
    }
}

/// A cell's column and row on the square grid that a staggered map is.
#[inline]
pub(crate) fn turn(stagger: Option<Stagger>, cell: Cell) -> Cell {
    let Some((by_rows, even)) = stagger.map(Stagger::parts) else { return cell };
    let halves = |along: i32, line: i32| 2 * along + ((line + even) & 1) - even;
    let (across, down) =
        if by_rows { (halves(cell.x, cell.z), cell.z) } else { (cell.x, halves(cell.z, cell.x)) };
    Cell::new(i32::midpoint(down, across), (down - across) / 2)
}

/// The inverse of [`turn`].
#[inline]
pub(crate) fn turn_back(stagger: Option<Stagger>, cell: Cell) -> Cell {
    let Some((by_rows, even)) = stagger.map(Stagger::parts) else { return cell };
    let (across, down) = (cell.x - cell.z, cell.x + cell.z);
    if by_rows {
        Cell::new((across + even) >> 1, down)
    } else {
        Cell::new(across, (down + even) >> 1)
    }
}

/// The rectangle of cells that a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    origin: Cell,
    size: [u32; 2],
    stagger: Option<Stagger>,
    /// The turned cell that is square `0,0`.
    pub(crate) corner: Cell,
    /// In squares.
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Frame {
    /// So many columns and rows, from a top-left cell.
    pub fn new(origin: Cell, size: [u32; 2], stagger: Option<Stagger>) -> Result<Self, SizeError> {
        Grid::check_size(size[0] as usize, size[1] as usize)?;
        if origin.x.unsigned_abs().max(origin.z.unsigned_abs()) > MAX_ORIGIN {
            return Err(SizeError::new(format_args!(
                "a grid that starts at {origin} is out of range: it must start within ±{MAX_ORIGIN}"
            )));
        }
        // Of two neighbouring lines one is shifted, so the extremes are in the outer two.
        let outer = |side: u32| {
            [0, 1, side as i32 - 2, side as i32 - 1].map(|at| at.clamp(0, side as i32 - 1))
        };
        let cells =
            outer(size[0]).into_iter().flat_map(|x| outer(size[1]).map(|z| origin.step(x, z)));
        let as_area = |cell| Square::from(<[i32; 2]>::from(turn(stagger, cell))).body(1);
        let Area { min, max } = cells.map(as_area).fold(as_area(origin), Area::joined);
        let [width, height] = min.to(max).map(|span| span as u32 + 1);
        Grid::check_size(width as usize, height as usize)
            .map_err(|error| SizeError::new(format_args!("once it is turned square, {error}")))?;
        Ok(Self { origin, size, stagger, corner: Cell::new(min.x, min.y), width, height })
    }

    /// The top-left cell.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// The bottom-right cell.
    pub fn last(&self) -> Cell {
        self.origin.step(self.size[0] as i32 - 1, self.size[1] as i32 - 1)
    }

    /// The columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Which lines are shifted, if any are.
    pub fn stagger(&self) -> Option<Stagger> {
        self.stagger
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.origin.through(self.last())
    }

    /// A cell's place in [`Self::cells`].
    pub fn cell_index(&self, cell: Cell) -> Option<usize> {
        let x = cell.x.wrapping_sub(self.origin.x) as u32;
        let z = cell.z.wrapping_sub(self.origin.z) as u32;
        (x < self.size[0] && z < self.size[1]).then(|| (z * self.size[0] + x) as usize)
    }

    #[inline]
    pub(crate) fn square(&self, cell: Cell) -> Square {
        let turned =
            turn(self.stagger, Cell::new(cell.x.clamp(-FAR, FAR), cell.z.clamp(-FAR, FAR)));
        Square::new(turned.x - self.corner.x, turned.z - self.corner.z)
    }

    #[inline]
    pub(crate) fn cell(&self, square: Square) -> Cell {
        turn_back(self.stagger, self.corner.step(square.x, square.y))
    }

    /// A place that may have fractions, counted in squares.
    ///
    /// On a staggered map a fraction is a share of the way to the next cell of the line, or to the
    /// next line. So a cell's corners are halfway between it and its neighbours in its line.
    pub(crate) fn in_squares(&self, place: [f64; 2]) -> [f64; 2] {
        let nearest = place.map(|it| it.round().clamp((-FAR).into(), FAR.into()));
        let square = self.square(nearest.map(|it| it as i32).into());
        let [x, y] = [place[0] - nearest[0], place[1] - nearest[1]];
        let [x, y] = match self.stagger.map(Stagger::parts) {
            None => [x, y],
            Some((true, _)) => [y / 2.0 + x, y / 2.0 - x],
            Some((false, _)) => [y + x / 2.0, y - x / 2.0],
        };
        [f64::from(square.x) + x, f64::from(square.y) + y]
    }

    /// The inverse of [`Self::in_squares`].
    pub(crate) fn place(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [x, y] = [x + f64::from(self.corner.x), y + f64::from(self.corner.z)];
        let Some((by_rows, even)) = self.stagger.map(Stagger::parts) else { return [x, y] };
        let along = |halves: f64, line: f64| {
            (halves - f64::from(((line.round() as i32 + even) & 1) - even)) / 2.0
        };
        let (across, down) = (x - y, x + y);
        if by_rows { [along(across, down), down] } else { [across, along(down, across)] }
    }

    /// A square's place in an array of all of them, row by row.
    #[inline]
    pub(crate) fn index(&self, square: Square) -> Option<usize> {
        let (x, y) = (square.x as u32, square.y as u32);
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    /// How many squares there are. The corners of a staggered map have some that are no cells.
    pub(crate) fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    pub(crate) fn squares(&self) -> Area {
        let max = Square::new(self.width as i32 - 1, self.height as i32 - 1);
        Area { min: Square::default(), max }
    }

    pub(crate) fn off_map(&self, field: &'static str, cell: Cell) -> Refusal {
        Refusal::OffMap { field, cell, first: self.origin, last: self.last() }
    }
}

impl Canonical for Frame {
    fn write(&self, bytes: &mut Vec<u8>) {
        (self.origin, self.size, self.stagger.map(|stagger| stagger as u8)).write(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::Stagger::{EvenColumns, EvenRows, OddColumns, OddRows};
    use super::*;

    #[test]
    fn every_cell_has_a_square_of_its_own() {
        for stagger in [None, Some(OddRows), Some(EvenRows), Some(OddColumns), Some(EvenColumns)] {
            for (origin, size) in [([0, 0], [5, 4]), ([-3, -7], [4, 7]), ([2, 1], [1, 1])] {
                let frame = Frame::new(origin.into(), size, stagger).unwrap();
                for cell in frame.cells() {
                    assert!(frame.index(frame.square(cell)).is_some(), "{stagger:?} {cell}");
                    assert_eq!(frame.cell(frame.square(cell)), cell, "{stagger:?}");
                    let place = [f64::from(cell.x) + 0.25, f64::from(cell.z) - 0.375];
                    assert_eq!(frame.place(frame.in_squares(place)), place, "{stagger:?}");
                }
            }
        }
    }

    #[test]
    fn a_straight_step_on_a_staggered_map_crosses_an_edge_on_the_screen() {
        let beside = |stagger, cell: [i32; 2]| {
            let frame = Frame::new(Cell::default(), [6, 6], Some(stagger)).unwrap();
            let around = frame.square(cell.into()).neighbours();
            let mut cells: Vec<[i32; 2]> =
                around[4..].iter().map(|&it| frame.cell(it).into()).collect();
            cells.sort_unstable();
            cells
        };
        assert_eq!(beside(OddRows, [2, 3]), [[2, 2], [2, 4], [3, 2], [3, 4]]);
        assert_eq!(beside(EvenRows, [2, 3]), [[1, 2], [1, 4], [2, 2], [2, 4]]);
        assert_eq!(beside(OddColumns, [3, 2]), [[2, 2], [2, 3], [4, 2], [4, 3]]);
        assert_eq!(beside(EvenColumns, [3, 2]), [[2, 1], [2, 2], [4, 1], [4, 2]]);
    }
}
