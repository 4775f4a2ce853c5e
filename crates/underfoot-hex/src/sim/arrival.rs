//! When a vehicle that is under way will arrive.

use super::vehicle::Vehicle;
use crate::board::{Pricer, StepPricer, Steps, Turn};
use crate::coord::{Disc, Hex};
use crate::rules::VehicleId;
use crate::world::HexWorld;

/// The most cost look-ups, or turns, spent on predicting one arrival. Waypoints could otherwise
/// demand billions.
const MAX_LOOKUPS: u32 = 1 << 16;

/// A trip in a world without turns.
struct Remaining<'a> {
    from: Hex,
    waypoints: &'a [Hex],
    entrance: Option<Disc>,
    pace: u64,
    saved: u64,
}

impl HexWorld {
    /// The tick in which a vehicle will enter its building, or else reach its last waypoint, if
    /// nothing moves into its way.
    pub(super) fn arrival(
        &self,
        id: VehicleId,
        vehicle: &Vehicle,
        waypoints: &[Hex],
    ) -> Option<u64> {
        let from = vehicle.tile()?;
        let building =
            vehicle.entering.filter(|_| !vehicle.busy).and_then(|id| self.state.buildings.get(id));
        let entrance = building.map(|placed| placed.entrance);
        let Some(progress) = vehicle.progress.filter(|progress| progress.pace(vehicle.speed) > 0)
        else {
            return self.is_in(entrance, from).then_some(self.state.tick + 1);
        };
        let (pace, saved) = (progress.pace(vehicle.speed), progress.points.unwrap_or(0).into());
        let trip = Remaining { from, waypoints, entrance, pace: pace.into(), saved };
        let board = self.vehicle_view(vehicle.faction, vehicle.kind);
        let ticks = match self.cells().map(|cells| Steps::new(board, cells, from)) {
            None => self.ticks_for(&trip, &mut StepPricer::new(&board, from)),
            Some(mut steps) if steps.cells.turns.is_none() => self.ticks_for(&trip, &mut steps),
            Some(steps) => {
                let turn = Turn::new(pace, self.state.strategy.spent(id));
                let (ends, arrives) = turn.ends(&steps, from, waypoints, MAX_LOOKUPS as usize);
                let entered = ends.iter().position(|&tile| self.is_in(entrance, tile));
                entered
                    .map(|index| index + 1)
                    .or(arrives.then_some(ends.len()))
                    .map(|turns| turns as u64)
            }
        };
        Some(self.state.tick + ticks?)
    }

    fn is_in(&self, entrance: Option<Disc>, tile: Hex) -> bool {
        entrance.is_some_and(|entrance| self.geometry().contains(entrance, tile))
    }

    fn ticks_for(&self, trip: &Remaining, pricer: &mut impl Pricer) -> Option<u64> {
        let ticks_to = |cost: u64| cost.saturating_sub(trip.saved).div_ceil(trip.pace).max(1);
        let (mut tile, mut spent, mut lookups) = (trip.from, 0, MAX_LOOKUPS);
        for &waypoint in trip.waypoints {
            while tile != waypoint {
                let is_at_entrance = self.is_in(trip.entrance, tile);
                let Some((direction, length)) = pricer.line(tile, waypoint) else {
                    return is_at_entrance.then(|| ticks_to(spent));
                };
                let to_entrance = trip.entrance.map_or(u32::MAX, |entrance| {
                    self.geometry().distance(entrance.centre, tile).saturating_sub(entrance.radius)
                });
                let stretch =
                    pricer.stretch(tile, direction, to_entrance.clamp(1, length.into()) as u16);
                lookups = lookups.checked_sub(1)?;
                // A vehicle enters only from a tile on which a tick ends.
                if is_at_entrance
                    && stretch.is_none_or(|(_, cost)| ticks_to(spent + cost) > ticks_to(spent))
                {
                    return Some(ticks_to(spent));
                }
                (tile, spent) = stretch.map(|(end, cost)| (end, spent + cost))?;
            }
        }
        Some(ticks_to(spent))
    }
}
