//! The autopilot. It only gives orders, as a player would, and remembers nothing between ticks.

use underfoot_core::sim::Random;

use crate::Perimeter;
use crate::bodies::free_spot;
use crate::ship::{SECTOR_A_TICK, Ship, Voyage};

/// So near its aim, in sectors, a ship just stops: what is left of the way is rounding.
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
            let safe = fastest_that_stops(distance * SECTOR_A_TICK, ship.braking());
            ship.ordered_speed = safe.min(self.cruise);
        }
    }

    pub(super) fn is_over(self, ship: &Ship, perimeter: &Perimeter) -> bool {
        ship.speed == 0.0
            && ship.position.sector() == self.aim.sector()
            && perimeter.contains(self.aim)
    }

    /// Picks another point of the target sector, or the same wormhole could catch the ship for ever.
    pub(super) fn aim_anew(&mut self) {
        let mut random = Random::new(self.aim.x.to_bits()).fork(self.aim.y.to_bits());
        self.aim = free_spot(self.aim.sector(), &[self.aim], &mut random);
    }
}

/// The speed v for which v + (v − braking) + (v − 2·braking) + … comes to `way`.
fn fastest_that_stops(way: f64, braking: f64) -> f64 {
    let later_ticks = (((1.0 + 8.0 * way / braking).sqrt() - 1.0) / 2.0).floor();
    way / (later_ticks + 1.0) + braking * later_ticks / 2.0
}
