//! Positions, routes and terrain as flat arrays.

use underfoot_core::api::{CallError, Status};
use underfoot_core::{Arrays, LoadError, Outcome, Positions, Routes, TerrainArray};

use crate::api::lookup;
use crate::api::place::Place;
use crate::block::BlockTable;
use crate::cell::Cell;
use crate::route::query::Extent;
use crate::terrain::Terrain;
use crate::world::{Scratch, VoxelWorld};

impl Arrays for VoxelWorld {
    const DIMENSIONS: usize = 3;

    fn push_positions(&self, positions: &mut Positions) {
        self.positions().for_each(|(id, position)| positions.push(id, position));
    }

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        let profile = lookup::profile(self, profile.ok_or_else(|| CallError::missing("profile"))?)?;
        let cell = |field, at: &[f64]| {
            let place = Place::new([at[0], at[1], at[2]]);
            let cell = place.map(|place| place.cell_of(&profile, self.terrain()));
            cell.ok_or_else(|| CallError::invalid(field, Place::FORM))
        };
        let (from, to) = (cell("from", ends)?, cell("to", &ends[3..])?);
        let outcome = scratch.navigator.route(self.terrain(), &profile, from, to, Extent::Limited);
        let (status, route) = match outcome {
            Outcome::Found(route) => (Status::Found, route),
            Outcome::Partial(route) => (Status::Partial, route),
            Outcome::Unreachable(_) => {
                routes.push_unreachable();
                return Ok(());
            }
        };
        let path = route.cells().map(|Cell { x, y, z }| [x, y, z].map(f64::from));
        routes.push(status, route.cost as f64, path);
        Ok(())
    }
}

/// The terrain of an array whose palette names blocks.
pub(crate) fn terrain_of(
    array: &TerrainArray<'_>,
    table: BlockTable,
) -> Result<Terrain, LoadError> {
    let size = array.validate()?;
    let mut terrain = Terrain::new(table);
    let palette = array.look_up(|name| terrain.intern(name))?;
    let [width, height, _] = size.map(|side| side as usize);
    let block_at = |Cell { x, y, z }| {
        palette[usize::from(array.cells[(z as usize * height + y as usize) * width + x as usize])]
    };
    terrain.load_box(size, block_at).map_err(|error| TerrainArray::fault("size", error))?;
    Ok(terrain)
}
