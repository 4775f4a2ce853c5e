//! Planning a voyage, by flying a copy of the ship through it.

use std::ops::RangeInclusive;

use underfoot_core::AgentError::UnknownAgent;
use underfoot_core::{Cause, Diagnostic, Fingerprint, Interrupt, Outcome, World};

use crate::check::check;
use crate::geometry::{Position, Sector};
use crate::refusal::Refusal;
use crate::settings::Base;
use crate::ship::{SPEEDS, Ship, Spawn, Voyage};
use crate::sim::EventKind;
use crate::world::{Scratch, SpaceWorld};

pub(crate) const CRUISING_SPEEDS: RangeInclusive<f64> = 1.0..=*SPEEDS.end();
/// The longest flight that is planned to its end. Warp 1 crosses the largest galaxy in less.
pub(crate) const MAX_TICKS: u64 = 6_000_000;
/// The most legs that a flight lists. One that has more is still flown and timed.
const MAX_LEGS: usize = 4096;
/// A change of heading, in degrees, that starts a new leg.
const NOTICEABLE_TURN: f64 = 0.5;

/// The ship to plan for: one with default settings that starts at rest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// Its cruising speed: 1 to 255,000, where warp 1 is 1,000. The default is 10,000.
    pub speed: f64,
}

impl Default for Mover {
    fn default() -> Self {
        Self::cruising(10_000.0)
    }
}

impl Mover {
    /// One that flies no faster than this.
    pub const fn cruising(speed: f64) -> Self {
        Self { speed }
    }
}

/// What the autopilot will do. A flight of over six million ticks is partial.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// After how many ticks the ship arrives.
    pub ticks: u64,
    /// The two ends of each straight leg. There is a gap between legs where the ship wraps or goes
    /// through a wormhole.
    pub legs: Vec<[Position; 2]>,
    /// How many wormholes it falls through on the way.
    pub wormholes: u32,
}

/// Why the autopilot cannot bring a ship to a sector.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// Under the classic rules the last sector has a number, but no width.
    #[error("the middle of sector {0} lies beyond the classic perimeter")]
    BeyondPerimeter(Sector),
    /// The ship is going too fast to keep off the perimeter.
    #[error(
        "the ship cannot turn or stop in time, and would hit the perimeter in tick {tick} from now"
    )]
    Impact {
        /// Counted from now.
        tick: u64,
    },
    /// The question itself is not valid.
    #[error(transparent)]
    Refused(Refusal),
}

impl NoRoute {
    /// What is at fault, in the word that every world uses.
    pub fn cause(&self) -> Cause {
        match self {
            Self::BeyondPerimeter(_) | Self::Refused(Refusal::SectorOutside { .. }) => Cause::Goal,
            Self::Impact { .. } | Self::Refused(_) => Cause::Start,
        }
    }

    /// The reason as one stable word, for programs.
    pub fn word(&self) -> &'static str {
        match self {
            Self::BeyondPerimeter(_) => "beyond_perimeter",
            Self::Impact { .. } => "impact",
            Self::Refused(_) => "refused",
        }
    }
}

impl SpaceWorld {
    /// What [`goto`](Self::goto) would do.
    pub fn plan(
        &self,
        id: u64,
        to: Sector,
        speed: f64,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        self.base.plan(self.copy_of_ship(id)?, to, speed, &Interrupt::default())
    }

    /// What [`goto`](Self::goto) would do with a default ship at rest.
    pub fn plan_from(
        &self,
        from: Position,
        to: Sector,
        speed: f64,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        self.base.plan(self.ship_at_rest(from)?, to, speed, &Interrupt::default())
    }

    pub(crate) fn copy_of_ship(&self, id: u64) -> Result<Ship, Refusal> {
        self.state.ships.get(id).cloned().ok_or(Refusal::Agent(UnknownAgent(id)))
    }

    pub(crate) fn ship_at_rest(&self, from: Position) -> Result<Ship, Refusal> {
        self.perimeter().check_position("from", from)?;
        Ship::new(from, &Spawn::default())
    }
}

impl Base {
    pub(crate) fn plan(
        &self,
        ship: Ship,
        to: Sector,
        speed: f64,
        interrupt: &Interrupt,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        self.plan_for(ship, to, speed, MAX_TICKS, interrupt)
    }

    /// A flight of more than `most_ticks` is partial.
    pub(crate) fn plan_for(
        &self,
        mut ship: Ship,
        to: Sector,
        speed: f64,
        most_ticks: u64,
        interrupt: &Interrupt,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        self.perimeter.check_sector("to", to)?;
        let cruise = Refusal::unless_within("speed", speed, &CRUISING_SPEEDS)?;
        let aim = to.middle();
        ship.set_voyage(Some(Voyage { aim, cruise }));
        Ok(if self.perimeter.contains(aim) {
            self.simulate(ship, most_ticks, interrupt)
        } else {
            Outcome::Unreachable(NoRoute::BeyondPerimeter(to))
        })
    }

    pub(crate) fn simulate(
        &self,
        mut ship: Ship,
        most_ticks: u64,
        interrupt: &Interrupt,
    ) -> Outcome<Route, NoRoute> {
        let mut flight = Route { legs: vec![[ship.position; 2]], ..Route::default() };
        let mut leg_heading = ship.heading;
        while ship.voyage.is_some() {
            if flight.ticks == most_ticks || interrupt.is_raised() {
                return Outcome::Partial(flight);
            }
            let (from, mut jumped) = (ship.position, false);
            ship.fly(self, |kind, _| {
                jumped |= matches!(kind, EventKind::Wrapped | EventKind::Wormhole);
                flight.wormholes += u32::from(kind == EventKind::Wormhole);
            });
            flight.ticks += 1;
            if jumped || leg_heading.turn_to(ship.heading.degrees()).abs() > NOTICEABLE_TURN {
                flight.start_leg(if jumped { ship.position } else { from });
                leg_heading = ship.heading;
            }
            if let Some([_, end]) = flight.legs.last_mut() {
                *end = ship.position;
            }
        }
        if ship.arrived {
            Outcome::Found(flight)
        } else {
            Outcome::Unreachable(NoRoute::Impact { tick: flight.ticks })
        }
    }
}

impl Route {
    fn start_leg(&mut self, start: Position) {
        let is_full = self.legs.len() == MAX_LEGS;
        self.legs.pop_if(|[from, to]| is_full || (*from == start && *to == start));
        self.legs.push([start; 2]);
    }
}

impl World for SpaceWorld {
    const KIND: &'static str = "space";

    /// As a goal, it stands for its sector.
    type Place = Position;
    type Mover = Mover;
    type Path = Route;
    type Reason = NoRoute;
    type Scratch = Scratch;

    fn route(
        &self,
        from: Position,
        to: Position,
        mover: &Mover,
        _: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        let plan = (self.perimeter().check_position("to", to))
            .and_then(|()| self.plan_from(from, to.sector(), mover.speed));
        plan.unwrap_or_else(|refusal| Outcome::Unreachable(NoRoute::Refused(refusal)))
    }

    fn check(&self) -> Vec<Diagnostic> {
        check(self.perimeter())
    }

    fn fingerprint(&self) -> Fingerprint {
        self.settings().fingerprint()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;

    #[test]
    fn an_interrupted_plan_flies_no_tick() {
        let (galaxy, interrupt) =
            (SpaceWorld::new(Settings::default()).unwrap(), Interrupt::default());
        let ship = galaxy.ship_at_rest(Position::new(0.5, 0.5)).unwrap();
        interrupt.raise();
        let plan = galaxy.base.plan(ship, Position::new(99.5, 0.5).sector(), 1.0, &interrupt);
        assert!(matches!(plan, Ok(Outcome::Partial(Route { ticks: 0, .. }))), "{plan:?}");
    }
}
