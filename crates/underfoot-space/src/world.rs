//! The galaxy, and the orders that it takes.

use serde::{Deserialize, Serialize};
use underfoot_core::sim::Table;
use underfoot_core::{Outcome, canonical};

use crate::settings::Base;
use crate::ship::{SPEEDS, Ship, Voyage, valid_heading};
use crate::visited::{Mark, Visited};
use crate::{Body, Perimeter, Plan, Refusal, Rules, Sector, Settings, ShipReport, Spawn};

/// A galaxy and its ships. A clone costs next to nothing.
///
/// Step it as a [`Simulation`](underfoot_core::Simulation), or put it in a
/// [`Timeline`](underfoot_core::Timeline) to rewind and save it too.
#[derive(Clone, Debug)]
pub struct SpaceWorld {
    pub(crate) base: Base,
    pub(crate) state: State,
}

/// All that orders and ticks can change. Callers only store it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) tick: u64,
    pub(crate) ships: Table<u64, Ship>,
    pub(crate) visited: Visited,
}
canonical!(State { tick, ships, visited });

impl SpaceWorld {
    /// A galaxy with no ships, and no sector generated.
    pub fn new(settings: Settings) -> Result<Self, Refusal> {
        Ok(Self { base: Base::new(settings)?, state: State::default() })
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

    /// One ship.
    pub fn ship(&self, id: u64) -> Option<ShipReport> {
        self.state.ships.get(id).map(|ship| ship.report(id))
    }

    /// Every ship, by id.
    pub fn ships(&self) -> impl Iterator<Item = ShipReport> {
        self.state.ships.iter().map(|(id, ship)| ship.report(id))
    }

    /// Adds a ship.
    pub fn spawn(&mut self, id: u64, launch: Spawn) -> Result<ShipReport, Refusal> {
        if self.state.ships.contains(id) {
            return Err(Refusal::RepeatedAgent(id));
        }
        let position = launch.at.unwrap_or_else(|| self.base.placement(id, self.state.tick));
        self.perimeter().admit("at", position)?;
        let ship = Ship::new(position, &launch)?;
        let report = ship.report(id);
        self.state.ships.insert(id, ship);
        Ok(report)
    }

    /// Orders a heading, a speed or both, and takes the ship off the autopilot.
    pub fn helm(
        &mut self,
        id: u64,
        heading: Option<f64>,
        speed: Option<f64>,
    ) -> Result<ShipReport, Refusal> {
        let heading = heading.map(valid_heading).transpose()?;
        let speed =
            speed.map(|speed| Refusal::unless_within("speed", speed, &SPEEDS)).transpose()?;
        let ship = self.ship_mut(id)?;
        ship.assign(None);
        ship.ordered_heading = heading.map_or(ship.ordered_heading, f64::from);
        ship.ordered_speed = speed.unwrap_or(ship.ordered_speed);
        Ok(ship.report(id))
    }

    /// Has the autopilot take a ship to a sector, at no more than `speed`.
    ///
    /// If there is no route the ship keeps its orders, except under [`Rules::Classic`], where it
    /// sets off all the same.
    pub fn goto(&mut self, id: u64, to: Sector, speed: f64) -> Result<Plan, Refusal> {
        let plan = self.plan(id, to, speed)?;
        let is_hopeless = matches!(plan.outcome, Outcome::Unreachable(_));
        if !is_hopeless || self.settings().rules == Rules::Classic {
            self.ship_mut(id)?.assign(Some(Voyage { aim: to.middle(), cruise: speed }));
        }
        Ok(plan)
    }

    /// Takes a ship away.
    pub fn despawn(&mut self, id: u64) -> Result<ShipReport, Refusal> {
        self.state.ships.remove(id).map(|ship| ship.report(id)).ok_or(Refusal::UnknownAgent(id))
    }

    /// Generates a sector, and lists what it holds.
    pub fn scan(&mut self, sector: Sector) -> Result<Vec<Body>, Refusal> {
        self.perimeter().admit_sector("sector", sector)?;
        self.state.visited.add(&mut [Mark::of(sector)]);
        Ok(self.base.bodies(sector).collect())
    }

    fn ship_mut(&mut self, id: u64) -> Result<&mut Ship, Refusal> {
        self.state.ships.get_mut(id).ok_or(Refusal::UnknownAgent(id))
    }
}
