//! Positions, sectors and headings. x runs east and y runs south.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use underfoot_core::api::read_place;
use underfoot_core::canonical;
use underfoot_core::sim::Canonical;

/// How far into a sector, on each axis, navigation aims.
const MIDDLE: f64 = 0.50001;

/// A point in the galaxy, in sectors. In JSON it is `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Position {
    /// Grows to the east.
    pub x: f64,
    /// Grows to the south.
    pub y: f64,
}
canonical!(Position { x, y });

/// A unit square, named by its north-west corner. In JSON it is `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Sector {
    /// Grows to the east.
    pub x: i32,
    /// Grows to the south.
    pub y: i32,
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        pair::<f64, D>(input, "a position is two numbers, [x, y]").map(Self::from)
    }
}

impl<'de> Deserialize<'de> for Sector {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        pair::<i32, D>(input, "a sector is two whole numbers, [x, y], of 32 bits each")
            .map(Self::from)
    }
}

/// Reads two numbers. In a text format, anything else gives an error that quotes `form`.
fn pair<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
    form: &str,
) -> Result<[T; 2], D::Error> {
    if !input.is_human_readable() {
        return Deserialize::deserialize(input);
    }
    read_place(input, form)
}

impl Position {
    /// A point.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The sector that holds this point.
    #[inline]
    pub fn sector(self) -> Sector {
        Sector::new(floor(self.x), floor(self.y))
    }

    /// The straight distance to another point, in sectors.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        let (east, south) = (other.x - self.x, other.y - self.y);
        (east * east + south * south).sqrt()
    }

    /// The heading toward another point, in degrees: 0 is north and 90 is east.
    pub fn bearing(self, other: Self) -> f64 {
        normalise(libm::atan2(other.x - self.x, self.y - other.y).to_degrees())
    }
}

/// `f64::floor` is a library call on baseline x86-64, and this runs four times a ship a tick.
#[inline]
fn floor(coordinate: f64) -> i32 {
    let truncated = coordinate as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > coordinate))
}

impl Sector {
    /// A sector.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point that navigation aims at.
    pub fn middle(self) -> Position {
        self.at(MIDDLE, MIDDLE)
    }

    /// The point that lies so far east and south of the sector's corner.
    pub(crate) fn at(self, east: f64, south: f64) -> Position {
        Position::new(f64::from(self.x) + east, f64::from(self.y) + south)
    }

    /// A number that no other sector has.
    pub(crate) fn key(self) -> u64 {
        u64::from(self.y as u32) << 32 | u64::from(self.x as u32)
    }
}

macro_rules! pair {
    ($name:ident of $number:ty) => {
        impl From<[$number; 2]> for $name {
            fn from([x, y]: [$number; 2]) -> Self {
                Self { x, y }
            }
        }

        impl From<$name> for [$number; 2] {
            fn from($name { x, y }: $name) -> Self {
                [x, y]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{:?},{:?}", self.x, self.y)
            }
        }
    };
}
pair!(Position of f64);
pair!(Sector of i32);

/// An angle in `0.0..360.0`, from one that is at most a turn outside.
fn normalise(degrees: f64) -> f64 {
    let degrees = if degrees < 0.0 { degrees + 360.0 } else { degrees };
    // A tiny negative angle has just rounded to 360. Adding zero turns -0 into 0.
    if degrees >= 360.0 { degrees - 360.0 } else { degrees + 0.0 }
}

/// A direction, kept with its unit vector so that a ship on a steady course needs no trigonometry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub(crate) struct Heading {
    degrees: f64,
    east: f64,
    south: f64,
}

impl Heading {
    pub(crate) fn degrees(self) -> f64 {
        self.degrees
    }

    /// The shorter turn to a bearing, in degrees; clockwise is positive, and wins a tie.
    pub(crate) fn turn_to(self, bearing: f64) -> f64 {
        let clockwise = normalise(bearing - self.degrees);
        if clockwise > 180.0 { clockwise - 360.0 } else { clockwise }
    }

    #[inline]
    pub(crate) fn turn_toward(&mut self, bearing: f64, most: f64) {
        if bearing != self.degrees {
            let turn = self.turn_to(bearing);
            let reached =
                if turn.abs() <= most { bearing } else { self.degrees + most.copysign(turn) };
            *self = reached.into();
        }
    }

    /// Where `speed / scale` along this heading leads.
    #[inline]
    pub(crate) fn advance(self, from: Position, speed: f64, scale: f64) -> Position {
        Position::new(from.x + speed * self.east / scale, from.y + speed * self.south / scale)
    }
}

impl From<f64> for Heading {
    fn from(degrees: f64) -> Self {
        let degrees = normalise(degrees);
        // The cardinal headings are exact, so a ship that flies along an edge never brushes it.
        let (sine, cosine) = match degrees {
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            _ => libm::sincos(degrees.to_radians()),
        };
        Self { degrees, east: sine, south: -cosine }
    }
}

impl From<Heading> for f64 {
    fn from(heading: Heading) -> Self {
        heading.degrees
    }
}

impl Canonical for Heading {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        self.degrees.write(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sector_is_the_floor_on_both_sides_of_zero() {
        assert_eq!(Position::new(-1e-300, 0.999).sector(), Sector::new(-1, 0));
        assert_eq!(Position::new(-300.0, 300.0).sector(), Sector::new(-300, 300));
    }

    #[test]
    fn a_heading_never_reaches_360() {
        assert_eq!(Heading::from(-1e-20).degrees(), 0.0);
        assert_eq!(Position::new(0.0, 0.0).bearing(Position::new(-1e-20, -1.0)), 0.0);
    }

    #[test]
    fn a_turn_goes_the_shorter_way_across_north() {
        let mut heading = Heading::from(10.0);
        heading.turn_toward(300.0, 30.0);
        assert_eq!(heading.degrees(), 340.0);
    }
}
