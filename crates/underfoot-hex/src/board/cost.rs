//! The one rule for what a step costs. The planner and the mover both ask here.
//!
//! A step costs what the tile that it ends on costs: that of its terrain, less in the mover's own
//! zone, and more if a vehicle stands there. Impassable terrain, buildings and other factions'
//! zones cannot be entered.

#![allow(clippy::inline_always, reason = "vector code gets its instruction set by being inlined")]

use std::fmt;

use super::bits::Bits;
use super::chunk::ChunkPos;
use super::ground::{Chunk, Ground};
use super::obstacles::{Obstacles, Site};
use crate::coord::{Disc, Hex};
use crate::rules::{BuildingId, FactionId, Rules, TerrainId};

/// What keeps a mover off a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The tile is not on the map.
    OffMap,
    /// Its terrain is impassable.
    Terrain(TerrainId),
    /// It is in this faction's zone.
    Zone(FactionId),
    /// This building stands on it.
    Building(BuildingId),
}

/// Completes "the tile is".
impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffMap => f.write_str("off the map"),
            Self::Terrain(_) => f.write_str("on an obstacle"),
            Self::Zone(_) => f.write_str("in another faction's zone"),
            Self::Building(id) => write!(f, "inside building {id}"),
        }
    }
}

/// The rules' costs, laid out for look-up.
#[derive(Clone, Debug)]
pub(crate) struct Tariff {
    /// By terrain: the cost abroad, then at home. Zero is impassable.
    costs: [[u32; 2]; TerrainId::COUNT],
    crowd_factor: u32,
}

impl Tariff {
    pub(crate) fn new(rules: &Rules) -> Self {
        let mut costs = [[0; 2]; TerrainId::COUNT];
        for (slot, terrain) in costs.iter_mut().zip(&rules.terrains) {
            *slot = terrain.cost.map_or([0; 2], |cost| [cost, (cost / rules.home_divisor).max(1)]);
        }
        Self { costs, crowd_factor: rules.crowd_factor }
    }

    #[inline]
    pub(crate) fn cost(&self, terrain: TerrainId, at_home: bool, crowded: bool) -> Option<u32> {
        let cost = self.costs[terrain.index()][usize::from(at_home)];
        (cost > 0).then_some(if crowded { cost * self.crowd_factor } else { cost })
    }

    #[inline]
    pub(crate) fn is_passable(&self, terrain: TerrainId) -> bool {
        self.cost(terrain, false, false).is_some()
    }

    /// The bounds for a map that has the terrains whose bits are set.
    pub(crate) fn floor(&self, terrains: u64) -> Floor {
        let used = self.costs.iter().enumerate().filter(|(index, _)| terrains >> index & 1 != 0);
        let passable = used.map(|(_, costs)| *costs).filter(|[abroad, _]| *abroad > 0);
        let [abroad, at_home] = passable.clone().min().unwrap_or([1, 1]);
        let unit = passable.fold(abroad, |unit, [cost, _]| common_divisor(unit, cost));
        Floor { abroad, at_home, unit }
    }
}

/// What no step on a map costs less than. The search's estimates rest on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub(crate) abroad: u32,
    pub(crate) at_home: u32,
    /// Divides the cost of every step abroad.
    pub(crate) unit: u32,
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// Which barriers count. Lifting them one by one shows which of them cuts a goal off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Barriers {
    Terrain,
    TerrainAndZones,
    All,
}

/// The board as one mover meets it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens<'a> {
    pub(crate) tariff: &'a Tariff,
    pub(crate) ground: &'a Ground,
    pub(crate) obstacles: &'a Obstacles,
    pub(crate) faction: Option<FactionId>,
    /// Buildings that are no barrier to this mover, sorted.
    pub(crate) through: &'a [BuildingId],
    /// Tiles outside this do not exist.
    pub(crate) range: Option<Disc>,
    pub(crate) barriers: Barriers,
}

impl<'a> Lens<'a> {
    #[inline]
    pub(crate) fn new(
        tariff: &'a Tariff,
        ground: &'a Ground,
        obstacles: &'a Obstacles,
        faction: Option<FactionId>,
    ) -> Self {
        Self {
            tariff,
            ground,
            obstacles,
            faction,
            through: &[],
            range: None,
            barriers: Barriers::All,
        }
    }

    #[inline(always)]
    pub(crate) fn view(&'a self, position: ChunkPos) -> ChunkView<'a> {
        ChunkView {
            lens: self,
            position,
            chunk: self.ground.chunk(position),
            site: self.obstacles.site(position).filter(|_| self.barriers == Barriers::All),
            occupied: self.obstacles.occupied(position),
            rim: self.range.filter(|range| !position.lies_within(*range)),
        }
    }

    /// What a step onto a tile costs, if it can be taken.
    #[inline]
    pub(crate) fn cost(&self, tile: Hex) -> Option<u32> {
        self.view(ChunkPos::of(tile)).cost(tile)
    }

    /// What keeps the mover off a tile, whatever the range.
    pub(crate) fn obstacle(&self, tile: Hex) -> Option<Obstacle> {
        self.view(ChunkPos::of(tile)).enter(tile).err()
    }

    #[inline]
    fn is_barred_from(&self, zone: FactionId) -> bool {
        self.faction != Some(zone) && self.barriers >= Barriers::TerrainAndZones
    }
}

/// One chunk as one mover meets it. Asking it for many tiles saves finding the chunk each time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChunkView<'a> {
    lens: &'a Lens<'a>,
    pub(crate) position: ChunkPos,
    chunk: &'a Chunk,
    site: Option<&'a Site>,
    occupied: Option<&'a Bits>,
    /// The range, if it leaves out any of this chunk.
    rim: Option<Disc>,
}

impl<'a> ChunkView<'a> {
    #[inline]
    pub(crate) fn without_vehicles(self) -> Self {
        Self { occupied: None, ..self }
    }

    /// What a step onto a tile of this chunk costs, if it can be taken.
    #[inline]
    pub(crate) fn cost(&self, tile: Hex) -> Option<u32> {
        self.enter(tile).ok().filter(|_| self.rim.is_none_or(|rim| rim.contains(tile)))
    }

    /// The rule, for one tile. The methods below say the same of many tiles at once.
    #[inline]
    fn enter(&self, tile: Hex) -> Result<u32, Obstacle> {
        let (terrain, zone) = (self.chunk.terrain(tile), self.chunk.zone(tile));
        let at_home = zone.is_some() && zone == self.lens.faction;
        let crowded = self.occupied.is_some_and(|tiles| tiles.contains(tile));
        let cost = self.lens.tariff.cost(terrain, at_home, crowded).ok_or(match terrain {
            TerrainId::OFF_MAP => Obstacle::OffMap,
            _ => Obstacle::Terrain(terrain),
        })?;
        if let Some(owner) = zone.filter(|&owner| self.lens.is_barred_from(owner)) {
            return Err(Obstacle::Zone(owner));
        }
        if self.site.is_some_and(|site| site.built.contains(tile))
            && let Some((id, _)) = self.buildings().find(|(_, tiles)| tiles.contains(tile))
        {
            return Err(Obstacle::Building(*id));
        }
        Ok(cost)
    }

    /// The cost of every open tile that [`Self::exceptions`] leaves out; `None` if none is open.
    #[inline]
    pub(crate) fn usual_cost(&self) -> Option<u32> {
        let owner = self.chunk.owner;
        if owner.is_some_and(|owner| self.lens.is_barred_from(owner)) {
            return None;
        }
        self.lens.tariff.cost(self.chunk.fill, owner.is_some() && owner == self.lens.faction, false)
    }

    /// Whether every tile has the usual cost.
    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.chunk.detail.is_none()
            && self.site.is_none()
            && self.occupied.is_none()
            && self.rim.is_none()
    }

    /// Two sets that hold every tile which may not have the usual cost, found without reading any.
    #[inline(always)]
    pub(crate) fn unusual(&self) -> [&'a Bits; 2] {
        let is_intricate = self.chunk.varied || self.site.is_some() || self.rim.is_some();
        [
            if is_intricate { &Bits::ALL } else { self.chunk.walls() },
            self.occupied.unwrap_or(Bits::none()),
        ]
    }

    /// Whether any open tile may have another cost than the usual one.
    #[inline]
    pub(crate) fn has_exceptions(&self) -> bool {
        self.chunk.varied || self.occupied.is_some()
    }

    /// The tiles that cannot be entered.
    #[inline(always)]
    pub(crate) fn closed(&self) -> Bits {
        if self.usual_cost().is_none() {
            return Bits::ALL;
        }
        let mut closed = *self.chunk.walls();
        if self.chunk.varied {
            let barred = self.chunk.zones().filter(|(owner, _)| self.lens.is_barred_from(*owner));
            barred.for_each(|(_, tiles)| closed |= *tiles);
        }
        match self.site {
            Some(site) if self.lens.through.is_empty() => closed |= site.built,
            Some(_) => self.buildings().for_each(|(_, tiles)| closed |= *tiles),
            None => {}
        }
        self.rim.map_or(closed, |rim| closed | !Bits::of_disc(self.position, rim))
    }

    /// Gives each set of tiles whose cost may not be the usual one, with that cost. A later set
    /// overrides an earlier one, and [`Self::closed`] overrides them all.
    #[inline]
    pub(crate) fn exceptions(&self, mut set_cost: impl FnMut(&Bits, u32)) {
        let is_home = |owner| Some(owner) == self.lens.faction;
        let home = self.chunk.zones().find(|(owner, _)| is_home(*owner)).map(|(_, tiles)| tiles);
        let all_home = self.chunk.owner.is_some_and(is_home);
        let home_rim = home.filter(|_| !all_home);
        let patches = self.chunk.patches().iter().map(|(terrain, tiles)| (*terrain, tiles));
        for (terrain, tiles) in std::iter::once((self.chunk.fill, &Bits::ALL)).chain(patches) {
            if !self.lens.tariff.is_passable(terrain) {
                continue;
            }
            let mut price = |tiles: &Bits, at_home, crowded| {
                if let Some(cost) = self.lens.tariff.cost(terrain, at_home, crowded) {
                    set_cost(tiles, cost);
                }
            };
            if terrain != self.chunk.fill {
                price(tiles, all_home, false);
            }
            if let Some(home) = home_rim {
                price(&(*tiles & *home), true, false);
            }
            if let Some(occupied) = self.occupied {
                price(&(*tiles & *occupied), all_home, true);
            }
            if let Some((home, occupied)) = home_rim.zip(self.occupied) {
                price(&(*tiles & *home & *occupied), true, true);
            }
        }
    }

    /// The footprints that are barriers to this mover.
    fn buildings(&self) -> impl Iterator<Item = &(BuildingId, Bits)> {
        let footprints = self.site.map_or(&[][..], |site| &site.footprints);
        footprints.iter().filter(|(id, _)| self.lens.through.binary_search(id).is_err())
    }
}
