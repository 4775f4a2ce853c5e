//! Positions and routes as flat arrays, which are those of the hex world within.

use underfoot_core::api::CallError;
use underfoot_core::{Arrays, Positions, Routes};
use underfoot_hex::{HexWorld, Scratch};

use crate::world::TaurionWorld;

impl Arrays for TaurionWorld {
    const DIMENSIONS: usize = HexWorld::DIMENSIONS;

    fn push_positions(&self, positions: &mut Positions) {
        self.hex.push_positions(positions);
    }

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        self.hex.push_route(ends, profile, scratch, routes)
    }
}
