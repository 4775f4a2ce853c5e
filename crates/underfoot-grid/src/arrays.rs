//! Positions, routes and terrain as flat arrays.

use underfoot_core::api::{CallError, Status};
use underfoot_core::{Arrays, LoadError, Positions, Routes, TerrainArray, World};

use crate::api::cell_at;
use crate::cell::Cell;
use crate::map::Map;
use crate::route::Scratch;
use crate::rules::Rules;
use crate::world::GridWorld;

impl Arrays for GridWorld {
    const DIMENSIONS: usize = 2;

    fn push_positions(&self, positions: &mut Positions) {
        self.positions().for_each(|(id, cell)| positions.push(id, coordinates(cell)));
    }

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        let (from, to) = (cell_at("from", [ends[0], ends[1]])?, cell_at("to", [ends[2], ends[3]])?);
        match self.route(from, to, &self.mover(profile.unwrap_or(""))?, scratch).found() {
            Some(route) => {
                let path = route.waypoints().iter().copied().map(coordinates);
                routes.push(Status::Found, route.cost(), path);
            }
            None => routes.push_unreachable(),
        }
        Ok(())
    }
}

pub(crate) fn coordinates(cell: Cell) -> [f64; 2] {
    [cell.x.into(), cell.z.into()]
}

/// The map of an array whose palette names terrains of the rules.
pub(crate) fn map_of(array: &TerrainArray<'_>, rules: &Rules) -> Result<Map, LoadError> {
    let [width, height] = array.validate()?;
    let palette = array.look_up(|name| {
        let named = rules.terrain_named("terrain", name);
        named.map_err(|refusal| CallError::from(refusal).problem().to_owned())
    })?;
    let index = |cell: Cell| cell.z as usize * width as usize + cell.x as usize;
    Map::from_fn(width, height, |cell| palette[usize::from(array.cells[index(cell)])])
        .map_err(|error| TerrainArray::fault("size", error))
}
