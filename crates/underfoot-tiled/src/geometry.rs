//! Where a map's cells are among its pixels.

use underfoot_core::vector::Vector2;

/// The shape of a map's cells, which settles its kind of world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cells {
    Squares,
    Hexagons,
}

impl Cells {
    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Squares => "grid",
            Self::Hexagons => "hex",
        }
    }
}

/// How a map's cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    /// An oblique map too, which is only drawn skewed.
    Orthogonal,
    Isometric,
    Staggered(Stagger),
    Hexagonal(Stagger),
}

/// Which lines of cells are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stagger {
    /// Columns are shifted down; or else rows are shifted right.
    pub(crate) columns: bool,
    /// The odd ones; or else the even.
    pub(crate) odd: bool,
}

/// A rectangle of columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) origin: [i32; 2],
    pub(crate) size: [u32; 2],
}

impl Bounds {
    pub(crate) fn area(self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// The position of a cell among [`Self::cells`].
    pub(crate) fn index(self, cell: [i32; 2]) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| cell[axis].wrapping_sub(self.origin[axis]) as u32);
        let [width, height] = self.size;
        (x < width && y < height).then(|| y as usize * width as usize + x as usize)
    }

    pub(crate) fn span(self, axis: usize) -> std::ops::Range<i32> {
        self.origin[axis]..self.origin[axis] + self.size[axis] as i32
    }

    /// Row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = [i32; 2]> {
        self.span(1).flat_map(move |y| self.span(0).map(move |x| [x, y]))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub(crate) orientation: Orientation,
    pub(crate) tile_size: Vector2,
    /// The length of a hexagon's sides that lie along the stagger's axis; otherwise 0.
    pub(crate) side: f64,
}

impl Geometry {
    pub(crate) fn cells(self) -> Cells {
        let is_hexagonal = matches!(self.orientation, Orientation::Hexagonal(_));
        if is_hexagonal { Cells::Hexagons } else { Cells::Squares }
    }

    /// Where a step in the objects' coordinates leads on the screen. They differ only in an
    /// isometric map, whose objects are measured along its two axes in tile heights.
    pub(crate) fn step_on_screen(self, step: Vector2) -> Vector2 {
        if self.orientation != Orientation::Isometric {
            return step;
        }
        let aspect = self.tile_size.x / self.tile_size.z;
        Vector2::new((step.x - step.z) * aspect, step.x + step.z) * 0.5
    }

    /// The inverse of [`Self::step_on_screen`].
    pub(crate) fn step_on_map(self, step: Vector2) -> Vector2 {
        if self.orientation != Orientation::Isometric {
            return step;
        }
        let across = step.x * self.tile_size.z / self.tile_size.x;
        Vector2::new(step.z + across, step.z - across)
    }

    pub(crate) fn lattice(self) -> Lattice {
        let (pitch, stagger) = match self.orientation {
            Orientation::Orthogonal => (self.tile_size, None),
            Orientation::Isometric => (Vector2::both(self.tile_size.z), None),
            Orientation::Staggered(it) | Orientation::Hexagonal(it) => (self.tile_size, Some(it)),
        };
        let Some(stagger) = stagger else { return Lattice { pitch, height: 1.0, stagger } };
        // Tiled rounds a staggered map's tiles down to an even size.
        let even = |size: f64| (size - size % 2.0).max(1.0);
        let (width, height) = if stagger.columns { (pitch.z, pitch.x) } else { (pitch.x, pitch.z) };
        let (width, height) = (even(width), even(height));
        let side = self.side.clamp(0.0, height);
        let between_rows = (((height - side) / 2.0).floor() + side).max(1.0);
        let pitch = Vector2::new(width, between_rows);
        Lattice { pitch, height: height / between_rows, stagger: Some(stagger) }
    }
}

/// Every orientation as level rows of cells, one unit apart each way. A map whose columns are
/// staggered is transposed to make it so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// The pixels in a unit.
    pitch: Vector2,
    /// The height of a cell: over 1 where rows interlock.
    height: f64,
    stagger: Option<Stagger>,
}

impl Lattice {
    /// Turns a map's column and row into the lattice's, or back.
    pub(crate) fn transposed<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.stagger.is_some_and(|stagger| stagger.columns) { [y, x] } else { [x, y] }
    }

    /// The point of the lattice at an object's position.
    pub(crate) fn point(self, pixel: Vector2) -> Vector2 {
        let [x, y] = self.transposed([pixel.x, pixel.z]);
        Vector2::new(x / self.pitch.x, y / self.pitch.z)
    }

    /// The centre of the cell in column 0 of a row.
    pub(crate) fn row_centre(self, row: i32) -> Vector2 {
        let is_shifted = self.stagger.is_some_and(|stagger| stagger.odd == (row & 1 == 1));
        Vector2::new(if is_shifted { 1.0 } else { 0.5 }, f64::from(row) + self.height / 2.0)
    }

    /// The map's column and row of the cell that holds a point of the lattice.
    pub(crate) fn cell_at(self, point: Vector2) -> [i32; 2] {
        let row = point.z.floor() as i32;
        let column_in = |row| (point.x - self.row_centre(row).x + 0.5).floor();
        // The top of a cell is a gable, and the corners beside it belong to the row above.
        let from_middle = (point.x - self.row_centre(row).x - column_in(row)).abs();
        let is_above = point.z - f64::from(row) < 2.0 * from_middle * (self.height - 1.0);
        let row = row.saturating_sub(is_above.into());
        self.transposed([column_in(row) as i32, row])
    }
}
