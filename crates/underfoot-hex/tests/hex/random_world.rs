//! Small worlds under random rules, kept beside the plain data that they were made from.

use std::collections::BTreeMap;

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_hex::{
    Building, BuildingType, Faction, Hex, HexWorld, Map, Rotation, Rules, Terrain, TerrainId,
    VehicleType, Zone,
};

pub(crate) struct Design {
    pub(crate) rules: Rules,
    pub(crate) size: [u32; 2],
    pub(crate) tiles: BTreeMap<Hex, TerrainId>,
    pub(crate) terrains: Vec<TerrainId>,
    pub(crate) vehicles: Vec<Hex>,
}

/// A tile of a map of this size, or just off it.
pub(crate) fn tile_of([width, height]: [u32; 2], random: &mut Random) -> Hex {
    let mut near = |side: u32| random.below(u64::from(side) + 2) as i16 - (side / 2) as i16 - 1;
    let y = near(height);
    Hex::new(near(width) - y.div_euclid(2), y)
}

impl Design {
    pub(crate) fn new(random: &mut Random, longest_side: u64) -> Self {
        let size = [(); 2].map(|()| 8 + random.below(longest_side - 7) as u32);
        let (rules, terrains) = rules(random, size);
        let mut tiles = BTreeMap::new();
        let speckle = pick(random, &[0, 0, 200, 12, 3]);
        Map::from_fn(size[0], size[1], |tile| {
            tiles.insert(
                tile,
                if random.one_in(speckle) { pick(random, &terrains) } else { TerrainId::OPEN },
            );
            TerrainId::OPEN
        })
        .unwrap();
        for _ in 0..random.below(14) {
            let (centre, radius, terrain) =
                (tile_of(size, random), random.below(30) as u16, pick(random, &terrains));
            let patch: Vec<_> = if random.one_in(2) {
                centre.ring(radius).collect()
            } else {
                centre.disc(radius / 2).collect()
            };
            for tile in patch.into_iter().filter(|_| !random.one_in(150)) {
                tiles.entry(tile).and_modify(|slot| *slot = terrain);
            }
        }
        let vehicles = (0..pick(random, &[0, 10, 400])).map(|_| tile_of(size, random)).collect();
        Self { rules, size, tiles, terrains, vehicles }
    }

    /// The world, without the vehicles.
    pub(crate) fn build(&self) -> HexWorld {
        let map = Map::from_fn(self.size[0], self.size[1], |tile| self.tiles[&tile]).unwrap();
        HexWorld::new(&map, self.rules.clone()).unwrap()
    }
}

fn rules(random: &mut Random, size: [u32; 2]) -> (Rules, Vec<TerrainId>) {
    let mut rules = Rules::default();
    rules.home_divisor = pick(random, &[1, 2, 3, 3, 1000]);
    rules.crowd_factor = pick(random, &[1, 8, 8, 1000]);
    rules.blocked_retries = random.below(4) as u32;
    // Costs of every width of lane, and with no common divisor.
    let costs =
        pick(random, &[&[][..], &[2000, 3000], &[333, 1001, 7], &[1, 1_000_000], &[500, 90_000]]);
    rules.add_terrain(Terrain::new("open", Some(pick(random, &[1000, 1000, 1, 1_000_000]))));
    let mut terrains = vec![TerrainId::OPEN, TerrainId::BLOCKED, TerrainId::BLOCKED];
    terrains.extend(
        costs.iter().map(|&cost| rules.add_terrain(Terrain::new(format!("t{cost}"), Some(cost)))),
    );

    let step = rules.terrains[0].cost.unwrap();
    rules.vehicles =
        vec![VehicleType::new("quick", step * 9 / 2), VehicleType::new("slow", step.div_ceil(3))];
    for name in ["a", "b"] {
        let mut faction = Faction::new(name);
        faction.spawn_building = Some(1);
        rules.factions.push(faction);
    }
    for _ in 0..random.below(5) {
        let mut zone = Zone::new(tile_of(size, random), pick(random, &[0, 3, 9, 20, 60]));
        zone.faction = pick(random, &[None, Some("a"), Some("a"), Some("b")]).map(str::to_owned);
        rules.zones.push(zone);
    }
    let origin = Hex::default();
    rules.building_types = vec![
        BuildingType::new("hall", origin.disc(2).chain((3..9).map(|x| Hex::new(x, 0))), 5),
        BuildingType::new("wall", origin.ring(6), 2),
    ];
    rules.buildings = (0..=random.below(6)).map(|_| building(random, size)).collect();
    (rules, terrains)
}

pub(crate) fn building(random: &mut Random, size: [u32; 2]) -> Building {
    let rotation = Rotation::try_from(random.below(6) as i64).unwrap();
    Building::new(pick(random, &["hall", "hall", "wall"]), tile_of(size, random), rotation)
}
