//! Registers the methods that change nothing.

use underfoot_core::api::{
    NoParams, Registry, SightAnswer, SightParams, VisibleAnswer, VisibleParams,
};

use super::game::HexGame;
use super::look::{InspectParams, buildings, inspect, positions, zones};
use super::routes::{nearest, reachable, route};

/// Adds the reads that every hex world has.
pub fn register_reads<W: HexGame>(registry: &mut Registry<W>) {
    let about = "Finds the best route to a tile or into a building.";
    registry.read("route", about, |world, scratch, params| route(world.hex(), scratch, params));
    let about = "Finds the best route to any of some tiles.";
    registry.read("nearest", about, |world, scratch, params| nearest(world.hex(), scratch, params));
    let about = "Lists every tile within a budget of points, or within a vehicle's turn.";
    registry.read("reachable", about, |world, scratch, params| {
        reachable(world.hex(), scratch, &params)
    });
    registry.read("inspect", "Says what is on a tile.", |world, _, InspectParams { at }| {
        Ok(inspect(world.hex(), at))
    });
    let about = "Says whether one tile can be seen from another.";
    registry.read("sight", about, |world, _, SightParams { from, to }| {
        Ok(SightAnswer::new(world.hex().sight(from, to)?))
    });
    let about = "Lists the tiles that can be seen from a tile.";
    registry.read("visible", about, |world, scratch, VisibleParams { from, radius }| {
        let mut tiles = world.hex().visible(from, radius, scratch)?;
        tiles.sort_unstable();
        Ok(VisibleAnswer { tiles })
    });
    let about = "Says where each vehicle on the map is. It is far lighter than `getagents`.";
    registry.read("getpositions", about, |world, _, params| positions(world.hex(), params));
    registry.read("getbuildings", "Lists every building, by id.", |world, _, _: NoParams| {
        Ok(buildings(world.hex()))
    });
    registry.read("getzones", "Lists every zone, by id.", |world, _, _: NoParams| {
        Ok(zones(world.hex()))
    });
}
