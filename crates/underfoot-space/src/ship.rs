//! A ship: how it is spawned, its state, and what callers see of it.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::{Canonical, Row};

use crate::geometry::{Heading, Position, Sector};
use crate::refusal::Refusal;

/// The speed of one sector a tick.
pub(crate) const ONE_SECTOR_PER_TICK: f64 = 65_000.0;
pub(crate) const SPEEDS: RangeInclusive<f64> = 0.0..=255_000.0;
const HEADINGS: RangeInclusive<f64> = 0.0..=360.0;
const ACCELERATIONS: RangeInclusive<f64> = 1.0..=1_000_000.0;

/// How a new ship starts. Its orders are to keep its heading and speed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spawn {
    /// Where; at random if `None`.
    pub at: Option<Position>,
    /// In degrees from 0 (north) through 90 (east) to 360. The default is 0.
    pub heading: f64,
    /// 0 to 255,000, where warp 1 is 1,000. The default is 0.
    pub speed: f64,
    /// The speed gained in a tick: 1 to 1,000,000, by default 5,000. The ship brakes by twice this,
    /// and turns by a tenth of it in degrees.
    pub acceleration: f64,
    /// Whether it flies on by itself after an impact. The default is false.
    pub npc: bool,
}

impl Default for Spawn {
    fn default() -> Self {
        Self { at: None, heading: 0.0, speed: 0.0, acceleration: 5000.0, npc: false }
    }
}

impl Spawn {
    /// A default ship, at rest at a position.
    pub fn at(position: Position) -> Self {
        Self { at: Some(position), ..Self::default() }
    }

    /// This ship, under way.
    #[must_use]
    pub fn flying(self, heading: f64, speed: f64) -> Self {
        Self { heading, speed, ..self }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ship {
    pub(crate) position: Position,
    pub(crate) heading: Heading,
    pub(crate) speed: f64,
    pub(crate) ordered_heading: f64,
    pub(crate) ordered_speed: f64,
    pub(crate) acceleration: f64,
    pub(crate) damage: f64,
    /// Boxed, since most ships have none and smaller rows make a tick faster.
    pub(crate) voyage: Option<Box<Voyage>>,
    pub(crate) arrived: bool,
    pub(crate) npc: bool,
    #[serde(skip)]
    pub(crate) asleep: Asleep,
}
canonical!(Ship {
    position,
    heading,
    speed,
    ordered_heading,
    ordered_speed,
    acceleration,
    damage,
    voyage,
    arrived,
    npc,
    asleep
});

/// What the autopilot has been told.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Voyage {
    /// The point in the target sector that it steers for.
    pub(crate) aim: Position,
    pub(crate) cruise: f64,
}
canonical!(Voyage { aim, cruise });

/// Whether it is known that a tick would change nothing. A cache, so neither hashed nor stored.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Asleep(pub(crate) bool);

impl Canonical for Asleep {
    fn write(&self, _: &mut Vec<u8>) {}
}

impl Row for Ship {
    #[inline]
    fn is_active(&self) -> bool {
        !self.asleep.0
    }
}

pub(crate) fn valid_heading(degrees: f64) -> Result<Heading, Refusal> {
    Refusal::unless_within("heading", degrees, &HEADINGS).map(Heading::from)
}

impl Ship {
    pub(crate) fn new(position: Position, spawn: &Spawn) -> Result<Self, Refusal> {
        let heading = valid_heading(spawn.heading)?;
        let speed = Refusal::unless_within("speed", spawn.speed, &SPEEDS)?;
        Ok(Self {
            position,
            heading,
            speed,
            ordered_heading: heading.degrees(),
            ordered_speed: speed,
            acceleration: Refusal::unless_within(
                "acceleration",
                spawn.acceleration,
                &ACCELERATIONS,
            )?,
            damage: 0.0,
            voyage: None,
            arrived: false,
            npc: spawn.npc,
            asleep: Asleep(false),
        })
    }

    /// In degrees a tick.
    pub(crate) fn turn_rate(&self) -> f64 {
        self.acceleration / 10.0
    }

    /// The speed that it can lose in a tick.
    pub(crate) fn braking(&self) -> f64 {
        self.acceleration * 2.0
    }

    /// Hands the ship to the autopilot, or takes it back.
    pub(crate) fn set_voyage(&mut self, voyage: Option<Voyage>) {
        self.voyage = voyage.map(Box::new);
        self.arrived = false;
        self.asleep = Asleep(false);
    }

    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        self.speed == 0.0
            && self.ordered_speed == 0.0
            && self.heading.degrees() == self.ordered_heading
            && self.voyage.is_none()
    }

    pub(crate) fn report(&self, id: u64) -> ShipReport {
        let resting = if self.arrived { ShipState::Arrived } else { ShipState::Idle };
        ShipReport {
            id,
            position: self.position,
            state: if self.is_still() { resting } else { ShipState::Moving },
            sector: self.position.sector(),
            heading: self.heading.degrees(),
            speed: self.speed,
            damage: self.damage,
            ordered_heading: self.ordered_heading,
            ordered_speed: self.ordered_speed,
            acceleration: self.acceleration,
            npc: self.npc,
            target: self.voyage.as_ref().map(|voyage| voyage.aim.sector()),
        }
    }
}

/// What a ship is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ShipState {
    /// It is at rest.
    Idle,
    /// It flies or turns, or has been told to.
    Moving,
    /// It is at rest where the autopilot has brought it.
    Arrived,
}

/// A ship, as callers see it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShipReport {
    /// Its id.
    pub id: u64,
    /// Where it is.
    pub position: Position,
    /// What it is doing.
    pub state: ShipState,
    /// The sector that it is in.
    pub sector: Sector,
    /// In degrees: 0 is north and 90 is east.
    pub heading: f64,
    /// Warp 1 is 1,000.
    pub speed: f64,
    /// All that impacts and wormholes have done to it.
    pub damage: f64,
    /// The heading that it turns toward.
    pub ordered_heading: f64,
    /// The speed that it works toward.
    pub ordered_speed: f64,
    /// The speed that it can gain in a tick.
    pub acceleration: f64,
    /// Whether it flies on by itself after an impact.
    pub npc: bool,
    /// The sector that the autopilot is taking it to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Sector>,
}
