//! Which tiles are neighbours, under a world's layout and wrapping.
//!
//! A world takes, stores and gives tiles in its own layout. Only offsets between tiles are always
//! axial, and this file is the one conversion.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::coord::{Direction, Disc, Hex};

/// What the two numbers of a tile mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// x grows to the east, and y to the south-east.
    #[default]
    Axial,
    /// Column and row, with the odd rows half a tile to the right.
    OddR,
    /// Column and row, with the even rows half a tile to the right.
    EvenR,
    /// Column and row, with the odd columns half a tile lower.
    OddQ,
    /// Column and row, with the even columns half a tile lower.
    EvenQ,
}

impl Layout {
    /// Whether tiles stand in straight columns and have flat tops, rather than in straight rows.
    #[inline]
    pub const fn has_flat_tops(self) -> bool {
        matches!(self, Self::OddQ | Self::EvenQ)
    }

    /// How many whole tiles a straight row or column lies ahead of its axial coordinate.
    #[inline]
    pub(crate) fn shear(self, line: i32) -> i32 {
        (line + i32::from(matches!(self, Self::EvenR | Self::EvenQ))) >> 1
    }

    #[inline]
    pub(crate) fn axial(self, tile: Hex) -> [i32; 2] {
        let (x, y) = (i32::from(tile.x), i32::from(tile.y));
        match self {
            Self::Axial => [x, y],
            Self::OddR | Self::EvenR => [x - self.shear(y), y],
            Self::OddQ | Self::EvenQ => [x, y - self.shear(x)],
        }
    }

    #[inline]
    pub(crate) fn tile(self, [x, y]: [i32; 2]) -> Hex {
        let [x, y] = match self {
            Self::Axial => [x, y],
            Self::OddR | Self::EvenR => [x + self.shear(y), y],
            Self::OddQ | Self::EvenQ => [x, y + self.shear(x)],
        };
        Hex::new(x as i16, y as i16)
    }

    /// A tile's column in a picture.
    #[inline]
    pub(crate) fn column(self, tile: Hex) -> i32 {
        i32::from(tile.x) + if self == Self::Axial { self.shear(tile.y.into()) } else { 0 }
    }
}

/// Its name in a manifest.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Distances and neighbours in one world. [`HexWorld::geometry`](crate::HexWorld::geometry) gives
/// it. The like-named methods of [`Hex`] are right only for an axial world that does not wrap.
///
/// ```
/// use underfoot_hex::{Direction, Geometry, Hex, Layout};
///
/// let geometry = Geometry::from(Layout::OddR);
/// assert_eq!(geometry.step(Hex::new(4, 1), Direction::SouthEast), Hex::new(5, 2));
/// assert_eq!(geometry.distance(Hex::new(0, 0), Hex::new(3, 6)), 6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    layout: Layout,
    seam: Option<Seam>,
}

/// The columns of a map whose east is joined to its west.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Seam {
    west: i32,
    columns: u16,
}

impl From<Layout> for Geometry {
    fn from(layout: Layout) -> Self {
        Self { layout, seam: None }
    }
}

impl Geometry {
    /// Joins the last of some columns to the first. With flat tops, their number must be even.
    pub(crate) fn wrapped(self, west: i32, columns: u16) -> Self {
        Self { seam: Some(Seam { west, columns }), ..self }
    }

    /// What the two numbers of a tile mean.
    #[inline]
    pub fn layout(self) -> Layout {
        self.layout
    }

    /// After how many columns the map wraps, if it does.
    #[inline]
    pub fn period(self) -> Option<u16> {
        self.seam.map(|seam| seam.columns)
    }

    /// Whether the methods of [`Hex`] hold.
    #[inline]
    pub(crate) fn is_axial_plane(self) -> bool {
        self == Self::default()
    }

    /// Whether a tile within `radius` steps of this one may lie beyond the seam.
    #[inline]
    pub(crate) fn is_near_seam(self, tile: Hex, radius: u32) -> bool {
        self.seam.is_some_and(|Seam { west, columns }| {
            let column = self.layout.column(tile) - west;
            column.min(i32::from(columns) - 1 - column) < radius as i32
        })
    }

    /// The tile at an axial offset from another.
    #[inline]
    pub fn shift(self, tile: Hex, offset: Hex) -> Hex {
        let [x, y] = self.layout.axial(tile);
        self.onto_map(self.layout.tile([x + i32::from(offset.x), y + i32::from(offset.y)]))
    }

    /// Brings a tile that lies beyond the seam round to the other side.
    #[inline]
    pub(crate) fn onto_map(self, tile: Hex) -> Hex {
        let Some(Seam { west, columns }) = self.seam else { return tile };
        let column = self.layout.column(tile) - west;
        if (0..columns.into()).contains(&column) {
            return tile;
        }
        Hex::new((i32::from(tile.x) - column + column.rem_euclid(columns.into())) as i16, tile.y)
    }

    /// The axial offset between two tiles, the shorter way round.
    #[inline]
    pub(crate) fn offset(self, from: Hex, to: Hex) -> [i32; 2] {
        let ([from_x, from_y], [to_x, to_y]) = (self.layout.axial(from), self.layout.axial(to));
        let (x, y) = (to_x - from_x, to_y - from_y);
        let Some(columns) = self.period().map(i32::from) else { return [x, y] };
        let is_flat = self.layout.has_flat_tops();
        let half_columns = 2 * x + if is_flat { 0 } else { y };
        if half_columns.abs() <= columns {
            return [x, y];
        }
        let laps = half_columns.signum() * ((half_columns.abs() + columns - 1) / (2 * columns));
        [x - laps * columns, if is_flat { y + laps * columns / 2 } else { y }]
    }

    /// The number of steps between two tiles, over open ground.
    #[inline]
    pub fn distance(self, from: Hex, to: Hex) -> u32 {
        length(self.offset(from, to))
    }

    /// The next tile in a direction. With flat tops, each direction is turned 30° clockwise from
    /// its name.
    #[inline]
    pub fn step(self, tile: Hex, direction: Direction) -> Hex {
        self.shift(tile, direction.offset())
    }

    pub(crate) fn crosses_seam(self, tile: Hex, direction: Direction) -> bool {
        self.step(tile, direction) != Self::from(self.layout).step(tile, direction)
    }

    /// The six tiles around one, in the order of [`Direction::ALL`].
    pub fn neighbours(self, tile: Hex) -> [Hex; 6] {
        Direction::ALL.map(|direction| self.step(tile, direction))
    }

    /// The direction and number of steps to another tile, if it lies on a straight line.
    #[inline]
    pub fn line(self, from: Hex, to: Hex) -> Option<(Direction, u16)> {
        let [x, y] = self.offset(from, to);
        Hex::default().line_to(Hex::new(x.try_into().ok()?, y.try_into().ok()?))
    }

    /// The tiles at a distance, in the order of [`Hex::ring`]. Where a ring goes right round a map
    /// that wraps, a tile may come twice.
    pub fn ring(self, centre: Hex, radius: u16) -> impl Iterator<Item = Hex> {
        let tiles = Hex::default().ring(radius).map(move |offset| self.shift(centre, offset));
        // A ring that wraps has tiles that are not at its radius.
        tiles.filter(move |&tile| self.distance(centre, tile) == u32::from(radius))
    }

    #[inline]
    pub(crate) fn contains(self, disc: Disc, tile: Hex) -> bool {
        self.distance(disc.centre, tile) <= disc.radius
    }
}

/// The number of steps in an axial offset.
#[inline]
pub(crate) fn length([x, y]: [i32; 2]) -> u32 {
    (x.unsigned_abs() + y.unsigned_abs() + (x + y).unsigned_abs()) / 2
}
