//! The galaxy's edge, and what becomes of a ship that crosses it.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::geometry::{Position, Sector};
use crate::refusal::Refusal;

/// Which rules apply at the galaxy's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// Sectors −U to U are all whole, and a ship is always inside.
    #[default]
    Next,
    /// That of Galactic Empire 3.2e, with its faults: sector U has no width, a corner is hit twice,
    /// and a ship that has been repelled still faces the edge.
    Classic,
}

/// What the perimeter does to a ship that crosses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// It stops the ship, and throws it back.
    #[default]
    Repels,
    /// It leads to the opposite side.
    Wraps,
}

/// What became of a ship that crossed the perimeter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Crossing {
    /// It came in on the opposite side.
    Wrapped {
        /// Where it is now.
        to: Position,
    },
    /// It was stopped and thrown back.
    Repelled {
        /// Where it is now.
        to: Position,
        /// How many impacts it suffered.
        impacts: u8,
        /// The heading that it is turned to, toward the galaxy's middle; `None` if it is not turned.
        inward: Option<f64>,
    },
}

/// The edge of a square galaxy that reaches U sectors from sector 0 in each direction.
///
/// ```
/// use underfoot_space::{Crossing, Edge, Perimeter, Position, Rules};
///
/// let perimeter = Perimeter::new(300, Edge::Wraps, Rules::Next)?;
/// assert_eq!(perimeter.sectors_per_axis(), 601);
/// assert_eq!(perimeter.cross(Position::new(300.5, 0.0), 0.0), None);
/// let to = Position::new(-299.75, 0.0);
/// assert_eq!(perimeter.cross(Position::new(301.25, 0.0), 0.0), Some(Crossing::Wrapped { to }));
/// # Ok::<(), underfoot_space::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Perimeter {
    radius: u16,
    edge: Edge,
    rules: Rules,
    /// The least and the greatest coordinates that are inside.
    lowest: f64,
    highest: f64,
}

impl Perimeter {
    /// The values that U may have.
    pub const RADII: RangeInclusive<u16> = 1..=32_000;

    /// The perimeter of a galaxy whose U is `radius`.
    pub fn new(radius: u16, edge: Edge, rules: Rules) -> Result<Self, Refusal> {
        Refusal::unless_within("univmax", radius, &Self::RADII)?;
        let highest = match rules {
            Rules::Next => (f64::from(radius) + 1.0).next_down(),
            Rules::Classic => f64::from(radius),
        };
        Ok(Self { radius, edge, rules, lowest: -f64::from(radius), highest })
    }

    /// U: sectors are numbered from −U to U.
    pub fn radius(&self) -> u16 {
        self.radius
    }

    /// Whether it wraps or repels.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// The rules that apply at this edge.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many whole sectors lie along an axis.
    pub fn sectors_per_axis(&self) -> u32 {
        2 * u32::from(self.radius) + u32::from(self.rules == Rules::Next)
    }

    /// Whether a point is inside.
    #[inline]
    pub fn contains(&self, position: Position) -> bool {
        self.holds(position.x) && self.holds(position.y)
    }

    /// A point that is uniform over the galaxy, from two fractions that are uniform over 0 to 1.
    pub fn place(&self, fractions: [f64; 2]) -> Position {
        fractions.map(|fraction| self.clamp(self.lowest + fraction * self.span())).into()
    }

    /// What becomes of a ship that has moved to `position` at `speed`; `None` if that is inside.
    #[inline]
    pub fn cross(&self, position: Position, speed: f64) -> Option<Crossing> {
        (!self.contains(position)).then(|| match self.edge {
            Edge::Wraps => Crossing::Wrapped { to: self.correct(position, |at| self.wrap(at)) },
            Edge::Repels => self.repel(position, speed),
        })
    }

    /// `target`, or the image of it beyond an edge if the way across that edge is shorter.
    pub fn nearest_image(&self, from: Position, target: Position) -> Position {
        if (self.edge, self.rules) != (Edge::Wraps, Rules::Next) {
            return target;
        }
        let span = self.span();
        let nearest = |from: f64, to: f64| {
            if (to - from).abs() > span / 2.0 { to - span.copysign(to - from) } else { to }
        };
        Position::new(nearest(from.x, target.x), nearest(from.y, target.y))
    }

    pub(crate) fn check_position(
        &self,
        field: &'static str,
        position: Position,
    ) -> Result<(), Refusal> {
        let inside = self.contains(position).then_some(());
        inside.ok_or(Refusal::PositionOutside { field, position, perimeter: *self })
    }

    pub(crate) fn check_sector(&self, field: &'static str, sector: Sector) -> Result<(), Refusal> {
        let numbered = self.contains(sector.at(0.0, 0.0)).then_some(());
        numbered.ok_or(Refusal::SectorOutside { field, sector, radius: self.radius })
    }

    /// The coordinates that are inside, in words.
    pub(crate) fn interval(&self) -> String {
        match self.rules {
            Rules::Next => format!("from {} to just under {}", self.lowest, self.radius + 1),
            Rules::Classic => format!("from {} to {}", self.lowest, self.highest),
        }
    }

    fn span(&self) -> f64 {
        f64::from(self.sectors_per_axis())
    }

    #[inline]
    fn holds(&self, coordinate: f64) -> bool {
        (self.lowest..=self.highest).contains(&coordinate)
    }

    /// Keeps a coordinate inside: rounding can push one that is just short of the far edge onto it.
    fn clamp(&self, coordinate: f64) -> f64 {
        coordinate.clamp(self.lowest, self.highest)
    }

    fn correct(&self, position: Position, crossed: impl Fn(f64) -> f64) -> Position {
        [position.x, position.y].map(|at| if self.holds(at) { at } else { crossed(at) }).into()
    }

    fn wrap(&self, coordinate: f64) -> f64 {
        let span = self.span();
        if self.rules == Rules::Classic {
            return coordinate - span.copysign(coordinate);
        }
        // The remainder is exact, and within one span of the inside.
        let near = coordinate % span;
        if self.holds(near) { near } else { self.clamp(near - span.copysign(near)) }
    }

    fn repel(&self, position: Position, speed: f64) -> Crossing {
        let depth = match self.rules {
            Rules::Next => (2 + u32::from((speed / 1000.0) as u16)).min((self.radius / 2).into()),
            Rules::Classic => 2,
        };
        let landing = f64::from(self.radius) - f64::from(depth);
        let to = self.correct(position, |at| if at < 0.0 { -landing } else { landing });
        if self.rules == Rules::Classic {
            let impacts = u8::from(!self.holds(position.x)) + u8::from(!self.holds(position.y));
            return Crossing::Repelled { to, impacts, inward: None };
        }
        Crossing::Repelled { to, impacts: 1, inward: Some(to.bearing(Sector::new(0, 0).middle())) }
    }
}
