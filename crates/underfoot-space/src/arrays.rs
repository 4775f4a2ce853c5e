//! Positions and routes as flat arrays.

use underfoot_core::api::{CallError, Status};
use underfoot_core::{Arrays, Outcome, Positions, Routes};

use crate::geometry::Position;
use crate::route::Mover;
use crate::world::{Scratch, SpaceWorld};

impl Arrays for SpaceWorld {
    const DIMENSIONS: usize = 2;

    fn push_positions(&self, positions: &mut Positions) {
        for (id, ship) in self.state.ships.iter() {
            positions.push(id, [ship.position.x, ship.position.y]);
        }
    }

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        if profile.is_some() {
            return Err(CallError::invalid("profile", "a space world has no profiles"));
        }
        let ship = self.ship_at_rest(Position::new(ends[0], ends[1]))?;
        let (from, to) = (ship.position, Position::new(ends[2], ends[3]).sector());
        let plan = self.base.plan(ship, to, Mover::default().speed, &scratch.interrupt)?;
        let (status, flight) = match plan {
            Outcome::Found(flight) => (Status::Found, flight),
            Outcome::Partial(flight) => (Status::Partial, flight),
            Outcome::Unreachable(_) => {
                routes.push_unreachable();
                return Ok(());
            }
        };
        let mut path = flight.legs.concat();
        path.dedup();
        let distance = from.distance(self.perimeter().nearest_image(from, to.middle()));
        routes.push(status, distance, path.into_iter().map(|place| [place.x, place.y]));
        Ok(())
    }
}
