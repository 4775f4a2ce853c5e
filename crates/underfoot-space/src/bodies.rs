//! What a sector holds.
//!
//! A sector's bodies depend only on the seed and its coordinates. Generating them again is quicker
//! than fetching them from a large table, so they are never stored.

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_core::sim::Random;

use crate::geometry::{Position, Sector};
use crate::settings::{Base, Settings};

/// The least distance from a body to its sector's sides.
const MARGIN: f64 = 0.1;
/// The least distance between two bodies.
const SPACING: f64 = 0.07;
/// A ship this near a wormhole falls in.
const WORMHOLE_REACH: f64 = 0.0025;

/// The keys of the seed's separate streams.
const SECTOR_STREAM: u64 = 0;
const PLACEMENT_STREAM: u64 = 1;

/// Something in a sector.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Body {
    /// Ships fly through it.
    Planet {
        /// Where it is.
        position: Position,
    },
    /// A ship that ends a tick on it is thrown elsewhere.
    Wormhole {
        /// Where it is.
        position: Position,
        /// Where it leads.
        destination: Position,
    },
}

impl Body {
    /// Where it is.
    pub fn position(&self) -> Position {
        let (Self::Planet { position } | Self::Wormhole { position, .. }) = self;
        *position
    }
}

impl Base {
    pub(crate) fn bodies(&self, sector: Sector) -> impl Iterator<Item = Body> {
        let Settings { seed, planet_odds, wormhole_odds, max_bodies, .. } = self.settings;
        let mut random = Random::new(seed).fork(SECTOR_STREAM).fork(sector.key());
        let occupied = random.one_in(planet_odds.into());
        let count = if occupied { random.below(u64::from(max_bodies) + 1) as usize } else { 0 };
        let mut placed = [Position::new(0.0, 0.0); *Settings::BODY_COUNTS.end() as usize];
        (0..count).map(move |index| {
            let position = free_spot(sector, &placed[..index], &mut random);
            placed[index] = position;
            if random.one_in(wormhole_odds.into()) {
                Body::Wormhole { position, destination: self.random_position(&mut random) }
            } else {
                Body::Planet { position }
            }
        })
    }

    /// Where a ship at `ship`, which is in `sector`, is thrown to, if it is on a wormhole.
    #[inline]
    pub(crate) fn wormhole_exit(&self, ship: Position, sector: Sector) -> Option<Position> {
        if self.settings.planet_odds == 0 || self.settings.wormhole_odds == 0 {
            return None;
        }
        self.bodies(sector).find_map(|body| match body {
            Body::Wormhole { position, destination } => {
                (position.distance(ship) <= WORMHOLE_REACH).then_some(destination)
            }
            Body::Planet { .. } => None,
        })
    }

    /// Where a ship that is given no position starts.
    pub(crate) fn placement(&self, id: u64, tick: u64) -> Position {
        self.random_position(
            &mut Random::new(self.settings.seed).fork(PLACEMENT_STREAM).fork(id).fork(tick),
        )
    }

    fn random_position(&self, random: &mut Random) -> Position {
        self.perimeter.place([random.fraction(), random.fraction()])
    }
}

/// A random point of the sector, clear of those `taken`. Eight bodies rule out a fifth of the area
/// at most, so few tries are needed.
pub(crate) fn free_spot(sector: Sector, taken: &[Position], random: &mut Random) -> Position {
    let mut offset = || MARGIN + (1.0 - 2.0 * MARGIN) * random.fraction();
    loop {
        let spot = sector.at(offset(), offset());
        if taken.iter().all(|other| other.distance(spot) >= SPACING) {
            return spot;
        }
    }
}
