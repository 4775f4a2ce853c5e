//! Routes with their times.
//!
//! A vehicle gains its speed in points each tick, and keeps what it does not spend. So if nothing
//! blocks it, it reaches a tile once its total points cover the route's cost to that tile.

use serde::{Deserialize, Serialize};
use underfoot_core::Outcome;

use super::vehicle::Vehicle;
use crate::board::{Bitboard, Obstacle, StepPricer};
use crate::coord::Hex;
use crate::refusal::Refusal;
use crate::route::{End, Mover, NoRoute, Route, Scratch, outcome};
use crate::rules::{BuildingId, FactionId, VehicleId};
use crate::world::HexWorld;

/// The most cost look-ups spent on predicting one arrival. Waypoints could otherwise demand
/// billions.
const MAX_LOOKUPS: u32 = 1 << 16;
const OFF_MAP: NoRoute = NoRoute::Blocked { end: End::Goal, by: Obstacle::OffMap };

/// Where a journey ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// On a tile.
    Tile(Hex),
    /// Inside a building, which is entered from the cheapest tile that is near enough.
    Building(BuildingId),
}

/// A route, and how long it takes if nothing else moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Journey {
    /// The route.
    pub route: Route,
    /// The ticks until the vehicle is at its goal; `None` if its speed is 0.
    pub ticks: Option<u64>,
    faction: Option<FactionId>,
    speed: u32,
}

impl Journey {
    pub(crate) fn new(route: Route, faction: Option<FactionId>, speed: u32) -> Self {
        let ticks = (speed > 0).then(|| route.cost.div_ceil(speed.into()));
        Self { route, ticks, faction, speed }
    }

    /// The tile that the vehicle has reached after some ticks, in the world as it was planned in.
    pub fn position_after(&self, ticks: u64, world: &HexWorld) -> Hex {
        let board = world.mover_view(&world.obstacles, self.faction);
        let start = self.route.waypoints.first().copied().unwrap_or_default();
        let (mut pricer, mut points) =
            (StepPricer::new(&board, start), ticks.saturating_mul(self.speed.into()));
        let afford = |tile| {
            points = points.checked_sub(pricer.cost(tile)?.into())?;
            Some(tile)
        };
        self.route.steps().map_while(afford).last().unwrap_or(start)
    }
}

impl HexWorld {
    /// The journey that [`Self::goto`] would start.
    pub fn plan(
        &self,
        id: VehicleId,
        goal: Goal,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        let (vehicle, from) = self.ready(id)?;
        self.journey(from, goal, vehicle.faction, vehicle.speed, scratch)
    }

    /// The journey of a new vehicle of a profile, which is as for [`Self::spawn`].
    pub fn plan_from(
        &self,
        from: Hex,
        goal: Goal,
        profile: &str,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        let profile = self.rules().profile(profile)?;
        self.journey(from, goal, profile.faction, profile.speed, scratch)
    }

    /// Sends a vehicle to a goal by the cheapest route. If there is none, it goes on as before.
    pub fn goto(
        &mut self,
        id: VehicleId,
        goal: Goal,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        if self.state.vehicle(id)?.speed == 0 {
            return Err(Refusal::Immobile(id));
        }
        let plan = self.plan(id, goal, scratch)?;
        if let Outcome::Found(journey) = &plan {
            self.follow(id, &journey.route.waypoints)?;
            self.state.vehicle_mut(id)?.entering = match goal {
                Goal::Tile(_) => None,
                Goal::Building(building) => Some(building),
            };
        }
        Ok(plan)
    }

    fn journey(
        &self,
        from: Hex,
        goal: Goal,
        faction: Option<FactionId>,
        speed: u32,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Journey, NoRoute>, Refusal> {
        let (planner, mover) = (self.planner(), Mover::of(faction));
        let (route, least_ticks) = match goal {
            Goal::Tile(to) => (planner.route_to_tile(from, to, &mover, scratch), 0),
            Goal::Building(building) => {
                let entrance =
                    Bitboard::cover(self.ground.extent(), self.entrance(building, faction)?);
                // Entering takes a tick, even from where the vehicle stands.
                (
                    if entrance.is_empty() {
                        Err(OFF_MAP)
                    } else {
                        planner.route_to_any(from, entrance, &mover, scratch)
                    },
                    1,
                )
            }
        };
        Ok(outcome(route.map(|route| {
            let journey = Journey::new(route, faction, speed);
            Journey { ticks: journey.ticks.map(|ticks| ticks.max(least_ticks)), ..journey }
        })))
    }

    /// The tick in which a vehicle will enter its building, or else reach its last waypoint, if
    /// nothing moves into its way.
    pub(super) fn arrival(&self, vehicle: &Vehicle, ahead: &[Hex]) -> Option<u64> {
        let mut tile = vehicle.tile()?;
        let entrance =
            vehicle.entering.filter(|_| !vehicle.busy).and_then(|id| self.state.buildings.get(id));
        let is_at_entrance = |tile| entrance.is_some_and(|placed| placed.entrance.contains(tile));
        let Some(progress) = vehicle.progress.filter(|progress| progress.pace(vehicle.speed) > 0)
        else {
            return is_at_entrance(tile).then_some(self.state.tick + 1);
        };
        let (pace, saved) =
            (progress.pace(vehicle.speed).into(), progress.points.unwrap_or(0).into());
        let tick_of =
            |cost: u64| self.state.tick + cost.saturating_sub(saved).div_ceil(pace).max(1);

        let board = self.mover_view(&self.obstacles, vehicle.faction);
        let (mut pricer, mut spent, mut lookups) = (StepPricer::new(&board, tile), 0, MAX_LOOKUPS);
        for &waypoint in ahead {
            while tile != waypoint {
                let Some((direction, length)) = tile.line_to(waypoint) else {
                    return is_at_entrance(tile).then(|| tick_of(spent));
                };
                let to_entrance = entrance.map_or(u32::MAX, |placed| {
                    placed.entrance.centre.distance(tile).saturating_sub(placed.entrance.radius)
                });
                let (steps, cost) =
                    pricer.stretch(tile, direction, to_entrance.clamp(1, length.into()) as u16);
                lookups = lookups.checked_sub(1)?;
                // A vehicle enters only from a tile on which a tick ends.
                if is_at_entrance(tile)
                    && cost.is_none_or(|cost| tick_of(spent + cost) > tick_of(spent))
                {
                    return Some(tick_of(spent));
                }
                (tile, spent) = (tile.steps(direction, steps), spent + cost?);
            }
        }
        Some(tick_of(spent))
    }
}
