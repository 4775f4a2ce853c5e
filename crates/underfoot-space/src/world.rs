//! The galaxy, and the orders that it takes.

use serde::{Deserialize, Serialize};
use underfoot_core::AgentError::{RepeatedAgent, UnknownAgent};
use underfoot_core::sim::Table;
use underfoot_core::{Interrupt, LoadError, Outcome, canonical};

use crate::settings::Base;
use crate::ship::{SPEEDS, Ship, Voyage, valid_heading};
use crate::visited::{Mark, Visited};
use crate::{Body, NoRoute, Perimeter, Refusal, Route, Rules, Sector, Settings, Spawn};

/// A galaxy and its ships. A clone costs next to nothing.
///
/// Step it as a [`Simulation`](underfoot_core::Simulation), or put it in a
/// [`Timeline`](underfoot_core::Timeline) to rewind and save it too.
#[derive(Clone, Debug)]
pub struct SpaceWorld {
    pub(crate) base: Base,
    pub(crate) state: Snapshot,
}

/// All that orders and ticks can change, in its permanent form.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) tick: u64,
    pub(crate) ships: Table<u64, Ship>,
    pub(crate) visited: Visited,
}
canonical!(Snapshot { tick, ships, visited });

/// One thread's working memory for a [`SpaceWorld`].
#[derive(Debug, Default)]
pub struct Scratch {
    pub(crate) interrupt: Interrupt,
}

/// Each order has a [`Command`](crate::Command) of the same name, for a world with a history.
impl SpaceWorld {
    /// A galaxy with no ships, and no sector generated.
    pub fn new(settings: Settings) -> Result<Self, LoadError> {
        Ok(Self { base: Base::new(settings)?, state: Snapshot::default() })
    }

    /// What it was made from.
    pub fn settings(&self) -> &Settings {
        &self.base.settings
    }

    /// Its edge.
    pub fn perimeter(&self) -> &Perimeter {
        &self.base.perimeter
    }

    /// How many sectors have been entered or scanned.
    pub fn generated(&self) -> u64 {
        self.state.visited.count()
    }

    /// Adds a ship.
    pub fn spawn(&mut self, id: u64, spawn: &Spawn) -> Result<(), Refusal> {
        if self.state.ships.contains(id) {
            return Err(Refusal::Agent(RepeatedAgent(id)));
        }
        let position = spawn.at.unwrap_or_else(|| self.base.placement(id, self.state.tick));
        self.perimeter().admit("at", position)?;
        self.state.ships.insert(id, Ship::new(position, spawn)?);
        Ok(())
    }

    /// Orders a heading, a speed or both, and takes the ship off the autopilot.
    pub fn helm(
        &mut self,
        id: u64,
        heading: Option<f64>,
        speed: Option<f64>,
    ) -> Result<(), Refusal> {
        let heading = heading.map(valid_heading).transpose()?;
        let speed =
            speed.map(|speed| Refusal::unless_within("speed", speed, &SPEEDS)).transpose()?;
        let ship = self.ship_mut(id)?;
        ship.assign(None);
        ship.ordered_heading = heading.map_or(ship.ordered_heading, f64::from);
        ship.ordered_speed = speed.unwrap_or(ship.ordered_speed);
        Ok(())
    }

    /// Has a ship brake to a halt, and takes it off the autopilot.
    pub fn stop(&mut self, id: u64) -> Result<(), Refusal> {
        self.helm(id, None, Some(0.0))
    }

    /// Has the autopilot take a ship to a sector, at no more than `speed`.
    ///
    /// If there is no route the ship keeps its orders, except under [`Rules::Classic`], where it
    /// sets off all the same.
    pub fn goto(
        &mut self,
        id: u64,
        to: Sector,
        speed: f64,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        let plan = self.plan(id, to, speed)?;
        let is_hopeless = matches!(plan, Outcome::Unreachable(_));
        if !is_hopeless || self.settings().rules == Rules::Classic {
            self.ship_mut(id)?.assign(Some(Voyage { aim: to.middle(), cruise: speed }));
        }
        Ok(plan)
    }

    /// Takes a ship away.
    pub fn despawn(&mut self, id: u64) -> Result<(), Refusal> {
        self.state.ships.remove(id).map(drop).ok_or(Refusal::Agent(UnknownAgent(id)))
    }

    /// Generates a sector, and lists what it holds.
    pub fn scan(&mut self, sector: Sector) -> Result<Vec<Body>, Refusal> {
        self.perimeter().admit_sector("sector", sector)?;
        self.state.visited.add(&mut [Mark::of(sector)]);
        Ok(self.base.bodies(sector).collect())
    }

    fn ship_mut(&mut self, id: u64) -> Result<&mut Ship, Refusal> {
        self.state.ships.get_mut(id).ok_or(Refusal::Agent(UnknownAgent(id)))
    }
}
