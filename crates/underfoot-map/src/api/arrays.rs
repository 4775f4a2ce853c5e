//! Routes and grids as flat arrays.

use underfoot_core::api::{CallError, Status};
use underfoot_core::{Arrays, LoadError, Outcome, Routes, TerrainArray, World};
use underfoot_grid::{Cell, Grid, Mover, Scratch};

use crate::api::methods::cell_at;
use crate::grid_world::GridWorld;
use crate::model::coordinates::Frame;
use crate::world::MapWorld;

impl Arrays for GridWorld {
    const DIMENSIONS: usize = 2;

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        push_route(&self.grid, &self.frame, ends, profile, scratch, routes)
    }
}

impl Arrays for MapWorld {
    const DIMENSIONS: usize = 2;

    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError> {
        push_route(
            self.try_walkable(scratch.interrupt())?,
            self.frame(),
            ends,
            profile,
            scratch,
            routes,
        )
    }
}

fn push_route(
    grid: &Grid,
    frame: &Frame,
    ends: &[f64],
    profile: Option<&str>,
    scratch: &mut Scratch,
    routes: &mut Routes,
) -> Result<(), CallError> {
    if profile.is_some() {
        return Err(CallError::invalid("profile", "a map has no profiles: all troops walk alike"));
    }
    let from = cell_at(frame, "from", [ends[0], ends[1]])?;
    let to = cell_at(frame, "to", [ends[2], ends[3]])?;
    match grid.route(from, to, &Mover::default(), scratch) {
        Outcome::Found(route) | Outcome::Partial(route) => {
            let path = route.waypoints().iter().map(|&cell| frame.write(frame.to_world(cell)));
            routes.push(Status::Found, route.length() * frame.tile_size(), path);
        }
        Outcome::Unreachable(_) => routes.push_unreachable(),
    }
    Ok(())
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
