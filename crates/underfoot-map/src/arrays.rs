//! Routes and grids as flat arrays.

use underfoot_core::api::{CallError, Status};
use underfoot_core::{Arrays, LoadError, Outcome, Routes, TerrainArray, World};

use crate::api::cell_at;
use crate::{Cell, Grid, MapWorld, Mover, Scratch};

impl Arrays for Grid {
    const DIMENSIONS: usize = 2;

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        if profile.is_some() {
            let problem = "a map has no profiles: all troops walk alike";
            return Err(CallError::invalid("profile", problem));
        }
        let frame = self.frame();
        let from = cell_at(frame, "from", [ends[0], ends[1]])?;
        let to = cell_at(frame, "to", [ends[2], ends[3]])?;
        match self.route(from, to, &Mover::default(), scratch) {
            Outcome::Found(route) | Outcome::Partial(route) => {
                let path = route.waypoints().iter().map(|&cell| frame.write(frame.to_world(cell)));
                routes.push(Status::Found, route.length() * frame.tile_size(), path);
            }
            Outcome::Unreachable(_) => routes.push_unreachable(),
        }
        Ok(())
    }
}

impl Arrays for MapWorld {
    const DIMENSIONS: usize = Grid::DIMENSIONS;

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        self.walkable().push_route(ends, profile, scratch, routes)
    }
}

/// The grid of an array whose palette has `open` and `blocked`.
pub(crate) fn grid_of(array: &TerrainArray<'_>) -> Result<Grid, LoadError> {
    let [width, height] = array.validate()?.map(|side| side as usize);
    let palette = array.look_up(|name| match name {
        "open" => Ok(true),
        "blocked" => Ok(false),
        _ => Err(format!("there is no terrain `{name:.80}`; there are open, blocked")),
    })?;
    let is_open =
        |Cell { x, z }| palette[usize::from(array.cells[z as usize * width + x as usize])];
    Grid::from_fn(width, height, is_open).map_err(|error| TerrainArray::fault("size", error))
}
