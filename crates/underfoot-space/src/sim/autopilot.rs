//! The autopilot. It only gives orders, as a player would, and remembers nothing between ticks.

use underfoot_core::sim::Random;

use crate::bodies::free_spot;
use crate::perimeter::Perimeter;
use crate::ship::{ONE_SECTOR_PER_TICK, Ship, Voyage};

/// Within this distance of its aim, in sectors, a ship stops: the rest is rounding error.
const CLOSE_ENOUGH: f64 = 1e-6;

impl Voyage {
    /// Gives this tick's orders: turn first, then fly as fast as still lets the ship stop in time.
    pub(super) fn steer(self, ship: &mut Ship, perimeter: &Perimeter) {
        let aim = perimeter.nearest_image(ship.position, self.aim);
        let distance = ship.position.distance(aim);
        ship.ordered_speed = 0.0;
        if distance < CLOSE_ENOUGH || self.is_over(ship, perimeter) {
            ship.ordered_heading = ship.heading.degrees();
            return;
        }
        ship.ordered_heading = ship.position.bearing(aim);
        if ship.heading.turn_to(ship.ordered_heading).abs() <= ship.turn_rate() {
            let safe = fastest_that_stops(distance * ONE_SECTOR_PER_TICK, ship.braking());
            ship.ordered_speed = safe.min(self.cruise);
        }
    }

    pub(super) fn is_over(self, ship: &Ship, perimeter: &Perimeter) -> bool {
        ship.speed == 0.0
            && ship.position.sector() == self.aim.sector()
            && perimeter.contains(self.aim)
    }

    /// Picks another point of the target sector, or the same wormhole could catch the ship for ever.
    pub(super) fn pick_new_aim(&mut self) {
        let mut random = Random::new(self.aim.x.to_bits()).fork(self.aim.y.to_bits());
        self.aim = free_spot(self.aim.sector(), &[self.aim], &mut random);
    }
}

/// The speed v for which v + (v − braking) + (v − 2·braking) + … comes to `distance`.
fn fastest_that_stops(distance: f64, braking: f64) -> f64 {
    let later_ticks = (((1.0 + 8.0 * distance / braking).sqrt() - 1.0) / 2.0).floor();
    distance / (later_ticks + 1.0) + braking * later_ticks / 2.0
}
