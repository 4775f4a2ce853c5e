//! The built-in world: a full-size map from a seed, under rules of our own.

use underfoot_core::{Diagnostic, LoadError};

use super::land::{Cover, Land};
use crate::coord::{Disc, Hex, Rectangle, Rotation};
use crate::formats::encode_png;
use crate::map::Map;
use crate::rules::{Building, BuildingType, Faction, Rules, Terrain, TerrainId, VehicleType, Zone};
use crate::world::HexWorld;

const FOREST: u32 = 0x8f_b8_78;
const WATER: u32 = 0x8f_bc_d9;
const ROAD: u32 = 0xc9_a6_6b;

/// Each faction, and its home in thousandths of the map's side.
const HOMES: [(&str, [i32; 2]); 3] =
    [("ember", [330, -310]), ("moss", [-430, 200]), ("tide", [130, 300])];

/// A square world of lakes, forests and mountains, with three factions' homes round a market.
/// Its side is 256 tiles or more.
pub fn continent(side: u16, seed: u64) -> Result<HexWorld, LoadError> {
    let mut rules = Rules { home_divisor: 2, crowd_factor: 4, ..Rules::default() };
    let forest = rules.add_terrain(Terrain::new("forest", Some(2000)).coloured(FOREST));
    let water = rules.add_terrain(Terrain::new("water", None).coloured(WATER));
    rules.vehicles = vec![VehicleType::new("scout", 6000), VehicleType::new("hauler", 2500)];
    let origin = Hex::default();
    let wings = [origin, Hex::new(4, -2), Hex::new(-4, 2)].into_iter().flat_map(|hub| hub.disc(2));
    rules.building_types =
        vec![BuildingType::new("keep", wings, 9), BuildingType::new("market", origin.disc(4), 8)];

    let radius = (side / 32).max(12);
    for ((name, place), id) in HOMES.into_iter().zip(1..) {
        let [x, y] = place.map(|thousandths| (thousandths * i32::from(side) / 1000) as i16);
        let (centre, faction) = (Hex::new(x, y), Some(name.to_owned()));
        rules.factions.push(Faction { spawn_building: Some(id), ..Faction::new(name) });
        rules.zones.push(Zone::new(centre, radius).owned_by(name));
        rules
            .buildings
            .push(Building { faction, ..Building::new("keep", centre, Rotation::default()) });
    }
    rules.zones.push(Zone::new(origin, radius / 2));
    rules.buildings.push(Building::new("market", origin, Rotation::default()));

    let land =
        Land { seed, feature_scale: 9, clearings: rules.zones.iter().map(Zone::disc).collect() };
    let name = |cover| match cover {
        Cover::Open => TerrainId::OPEN,
        Cover::Rock => TerrainId::BLOCKED,
        Cover::Forest => forest,
        Cover::Water => water,
    };
    let map = Map::rectangle(side.into(), side.into(), land.rows(name));
    HexWorld::new(&map.map_err(|error| Diagnostic::error("size", error.to_string()))?, rules)
}

/// The map that goes with `template.toml`.
pub(crate) fn template_map() -> Vec<u8> {
    let shape = Rectangle { width: 112, height: 72 };
    // `top_left` puts 0,0 in the middle, as the axial layout does. With 36 rows above that, the
    // odd rows are the shifted ones in both.
    let axial = |column, row: i16| Hex::new(column - row.div_euclid(2), row);
    let clearings = [(-34, -10, 9), (32, 12, 9), (22, 10, 3), (9, 0, 5)];
    let clearings = clearings.map(|(x, y, radius)| Disc { centre: axial(x, y), radius });
    let land = Land { seed: 3, feature_scale: 4, clearings: clearings.into() };
    let colour = |tile: Hex| match land.cover(tile) {
        _ if tile.y == 0 => ROAD,
        Cover::Open => 0xff_ff_ff,
        Cover::Rock => 0,
        Cover::Forest => FOREST,
        Cover::Water => WATER,
    };
    encode_png(shape, colour).expect("writing to memory cannot fail")
}
