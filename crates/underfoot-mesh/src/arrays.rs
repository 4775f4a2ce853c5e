//! Positions, routes and height fields as flat arrays.

use underfoot_core::api::{CallError, Status};
use underfoot_core::{Arrays, LoadError, Positions, Routes, TerrainArray, World};

use crate::level::Level;
use crate::refusal::place;
use crate::world::{MeshWorld, Scratch};

impl Arrays for MeshWorld {
    const DIMENSIONS: usize = 3;

    fn push_positions(&self, positions: &mut Positions) {
        self.positions().for_each(|(id, at)| positions.push(id, at));
    }

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        let (from, to) = (
            place("from", [ends[0], ends[1], ends[2]])?,
            place("to", [ends[3], ends[4], ends[5]])?,
        );
        match self
            .route(from.into(), to.into(), &self.mover(profile.unwrap_or(""))?, scratch)
            .found()
        {
            Some(route) => routes.push(Status::Found, route.cost, route.path),
            None => routes.push_unreachable(),
        }
        Ok(())
    }
}

/// The height field of an array whose palette holds heights. An empty entry is a hole.
pub(crate) fn level_of(array: &TerrainArray<'_>, spacing: f64) -> Result<Level, LoadError> {
    let [columns, _] = array.validate()?;
    let palette = array.look_up(|entry| match entry {
        "" => Ok(f64::NAN),
        _ => entry.parse().map_err(|_| format!("`{entry:.40}` is not a height in metres")),
    })?;
    let heights: Vec<_> = array.cells.iter().map(|&cell| palette[usize::from(cell)]).collect();
    Level::from_heights(columns as usize, spacing, &heights)
        .map_err(|error| TerrainArray::fault("size", error))
}
