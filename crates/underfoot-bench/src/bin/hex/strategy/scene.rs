//! A map as a game like Civilization has, and the same map as plain arrays for the peers.

use underfoot_core::sim::Random;
use underfoot_hex::{
    Direction, Edge, Faction, Hex, HexWorld, Layout, Map, Rules, Terrain, Ties, Turns, VehicleType,
};

use crate::Result;

pub(super) const SIZE: [i32; 2] = [128, 80];
const UNITS: usize = 300;
const FACTIONS: usize = 4;
const RIVERS: usize = 40;
const RIVER_COST: u32 = 2;
/// Each kind of unit, and its points for a turn.
const KINDS: [(&str, u32); 2] = [("foot", 4), ("horse", 6)];
/// Each terrain's name, its cost, whether it blocks sight, and its share of the map in hundredths.
const TERRAINS: [(&str, Option<u32>, bool, u64); 8] = [
    ("grass", Some(1), false, 26),
    ("plains", Some(1), false, 18),
    ("desert", Some(2), false, 10),
    ("forest", Some(2), true, 14),
    ("hills", Some(2), false, 12),
    ("marsh", Some(3), false, 6),
    ("mountain", None, true, 5),
    ("water", None, false, 9),
];

#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub(super) id: u64,
    pub(super) at: hexx::Hex,
    pub(super) faction: usize,
    pub(super) points: u32,
}

/// All that a peer needs of a tile, for one faction.
#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    /// 0 if it is impassable, or an enemy stands there.
    pub(super) cost: u8,
    /// A bit for each direction with a river.
    rivers: u8,
    pub(super) halts: bool,
    pub(super) has_friend: bool,
    pub(super) blocks_sight: bool,
}

impl Tile {
    /// What leaving it in a direction adds.
    #[inline]
    pub(super) fn crossing(self, direction: usize) -> u32 {
        u32::from(self.rivers >> direction & 1) * RIVER_COST
    }
}

/// The tiles as one faction meets them.
#[derive(Clone)]
pub(super) struct Flat(Vec<Tile>);

impl Flat {
    #[inline]
    fn index(at: hexx::Hex) -> Option<usize> {
        let column = at.x + (at.y >> 1);
        ((0..SIZE[0]).contains(&column) && (0..SIZE[1]).contains(&at.y))
            .then(|| (at.y * SIZE[0] + column) as usize)
    }

    #[inline]
    pub(super) fn get(&self, at: hexx::Hex) -> Tile {
        Self::index(at).map_or_else(Tile::default, |index| self.0[index])
    }

    fn change(&mut self, at: hexx::Hex, change: impl FnOnce(&mut Tile)) {
        if let Some(index) = Self::index(at) {
            change(&mut self.0[index]);
        }
    }
}

pub(super) struct Scene {
    pub(super) world: HexWorld,
    pub(super) units: Vec<Unit>,
    /// By faction.
    pub(super) flats: Vec<Flat>,
}

/// The column and row of an axial tile.
pub(super) fn place(at: hexx::Hex) -> Hex {
    Hex::new((at.x + (at.y >> 1)) as i16, at.y as i16)
}

pub(super) fn axial(column: i32, row: i32) -> hexx::Hex {
    hexx::Hex::new(column - (row >> 1), row)
}

/// In the order of [`Direction::ALL`].
#[inline]
pub(super) fn beside(at: hexx::Hex, direction: usize) -> hexx::Hex {
    let Hex { x, y } = Direction::ALL[direction].offset();
    at + hexx::Hex::new(x.into(), y.into())
}

pub(super) fn random_tile(random: &mut Random) -> hexx::Hex {
    let [column, row] = SIZE.map(|side| random.below(side as u64) as i32);
    axial(column, row)
}

/// Each tile's terrain, in patches of a few tiles.
fn terrains(random: &mut Random) -> Vec<usize> {
    let hundred: Vec<_> =
        (0..8).flat_map(|index| std::iter::repeat_n(index, TERRAINS[index].3 as usize)).collect();
    let mut tiles = Vec::new();
    for index in 0..(SIZE[0] * SIZE[1]) as usize {
        let earlier = index.checked_sub([1, SIZE[0] as usize][random.below(2) as usize]);
        let copied = earlier.filter(|_| !random.one_in(3)).map(|earlier| tiles[earlier]);
        tiles.push(copied.unwrap_or_else(|| hundred[random.below(100) as usize]));
    }
    tiles
}

/// Rivers that wind along the borders between tiles.
fn rivers(random: &mut Random, flat: &mut Flat) -> Edge {
    let mut river = Edge::new("river", Some(RIVER_COST));
    for _ in 0..RIVERS {
        let mut left = random_tile(random);
        let mut right = beside(left, random.below(6) as usize);
        for _ in 0..30 {
            let Some(side) = (0..6).find(|&side| beside(left, side) == right) else { break };
            if Flat::index(left).and(Flat::index(right)).is_some() {
                river.between.push([left, right].map(place));
                flat.change(left, |tile| tile.rivers |= 1 << side);
                flat.change(right, |tile| tile.rivers |= 1 << (side ^ 1));
            }
            let ahead = left + (right - left).counter_clockwise();
            *(if random.one_in(2) { &mut left } else { &mut right }) = ahead;
        }
    }
    river
}

impl Scene {
    pub(super) fn new() -> Result<Self> {
        let (random, mut rules) = (&mut Random::new(21), Rules::default());
        let ids = TERRAINS.map(|(name, cost, blocks_sight, _)| {
            let mut terrain = Terrain::new(name, cost);
            terrain.blocks_sight = blocks_sight;
            rules.add_terrain(terrain)
        });
        let terrains = terrains(random);
        let tile = |&index: &usize| {
            let (_, cost, blocks_sight, _) = TERRAINS[index];
            Tile { cost: cost.unwrap_or(0) as u8, blocks_sight, ..Tile::default() }
        };
        let mut flat = Flat(terrains.iter().map(tile).collect());
        (rules.layout, rules.ties, rules.turns) =
            (Layout::OddR, Ties::Straight, Some(Turns::new(true)));
        rules.edges = vec![rivers(random, &mut flat)];
        rules.factions = (0..FACTIONS).map(|index| Faction::new(index.to_string())).collect();
        rules.vehicles = KINDS.map(|(name, points)| VehicleType::new(name, points)).into();
        let tiles: Vec<_> = terrains.iter().map(|&index| ids[index]).collect();
        let world =
            HexWorld::new(&Map::from_tiles(SIZE[0] as u32, SIZE[1] as u32, &tiles)?, rules)?;

        let mut scene = Self { world, units: Vec::new(), flats: vec![flat; FACTIONS] };
        while scene.units.len() < UNITS {
            let (id, faction) = (scene.units.len() as u64, random.below(FACTIONS as u64) as usize);
            let ((kind, points), at) = (KINDS[id as usize % 2], random_tile(random));
            if scene.world.spawn(id, Some(place(at)), &format!("{faction}/{kind}")).is_ok() {
                scene.add(Unit { id, at, faction, points });
            }
        }
        Ok(scene)
    }

    fn add(&mut self, unit: Unit) {
        self.units.push(unit);
        for (faction, flat) in self.flats.iter_mut().enumerate() {
            if faction == unit.faction {
                flat.change(unit.at, |tile| tile.has_friend = true);
            } else {
                flat.change(unit.at, |tile| tile.cost = 0);
                (0..6)
                    .for_each(|side| flat.change(beside(unit.at, side), |tile| tile.halts = true));
            }
        }
    }
}
