//! Little worlds written as manifests.

use underfoot_core::manifest::Manifest;
use underfoot_core::text::TextFile;
use underfoot_hex::formats::world_of;
use underfoot_hex::{Hex, HexWorld, Map, TerrainId};

/// A world of 200 by 200 open tiles, and whatever these keys of a manifest add.
pub(crate) fn open_world(keys: &str) -> HexWorld {
    load(&format!("size = [200, 200]\n{keys}")).unwrap()
}

pub(crate) fn load(keys: &str) -> Result<HexWorld, String> {
    let manifest = Manifest::new(TextFile::new("world.toml", format!("kind = 'hex'\n{keys}")));
    let world =
        manifest.and_then(|manifest| world_of(&manifest, |path, rules| Map::read_png(path, rules)));
    world.map_err(|error| error.to_string())
}

pub(crate) fn block(world: &mut HexWorld, tiles: impl IntoIterator<Item = Hex>) {
    tiles.into_iter().for_each(|tile| world.set_tile(tile, TerrainId::BLOCKED).unwrap());
}

pub(crate) const TOWN: &str = "
    home_divisor = 3
    crowd_factor = 8
    blocked_retries = 2
    vehicles = [{ name = 'cart', speed = 1500 }, { name = 'rock', speed = 0 }]
    factions = [{ name = 'red', spawn_building = 1 }, { name = 'blue' }]
    zones = [{ centre = [-50, 0], radius = 5, faction = 'blue' }]
    building_types = [{ name = 'hut', radius = 1, enter_radius = 3 }]
    buildings = [{ type = 'hut', centre = [20, 20] }, { type = 'hut', centre = [40, 20], faction = 'blue' }]";
