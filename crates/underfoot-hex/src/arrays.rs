//! Positions and routes as flat arrays.

use underfoot_core::api::{CallError, Status};
use underfoot_core::{Arrays, Outcome, Positions, Routes};

use crate::coord::Hex;
use crate::route::Scratch;
use crate::sim::Goal;
use crate::world::HexWorld;

impl Arrays for HexWorld {
    const DIMENSIONS: usize = 2;

    fn push_positions(&self, positions: &mut Positions) {
        self.positions().for_each(|(id, tile, _)| positions.push(id, coordinates(tile)));
    }

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        let (from, to) = (tile("from", [ends[0], ends[1]])?, tile("to", [ends[2], ends[3]])?);
        match self.plan_from(from, Goal::Tile(to), profile.unwrap_or(""), scratch)? {
            Outcome::Found(journey) | Outcome::Partial(journey) => {
                let path = journey.route.waypoints.into_iter().map(coordinates);
                routes.push(Status::Found, journey.route.cost as f64, path);
            }
            Outcome::Unreachable(_) => routes.push_unreachable(),
        }
        Ok(())
    }
}

fn coordinates(tile: Hex) -> [f64; 2] {
    [tile.x.into(), tile.y.into()]
}

fn tile(field: &str, place: [f64; 2]) -> Result<Hex, CallError> {
    let tile = Hex::new(place[0] as i16, place[1] as i16);
    let refuse = || CallError::invalid(field, "a tile is two whole numbers of 16 bits each");
    (coordinates(tile) == place).then_some(tile).ok_or_else(refuse)
}
