//! A map and its rules, with whatever stands and moves on it.
//!
//! This file holds the data and its accessors. Planning, orders, checks and drawing add their
//! methods to [`HexWorld`] from their own modules.

mod build;
mod queries;

use std::sync::Arc;

use underfoot_core::Fingerprint;
use underfoot_core::draw::Rect;
use underfoot_core::kind::Annotations;
use underfoot_core::sim::StateHash;

use crate::board::{Barriers, Cells, CostTable, Ground, MoverView, Obstacles};
use crate::coord::{Disc, Hex};
use crate::geometry::Geometry;
use crate::route::{Landmarks, Regions};
use crate::rules::{Building, BuildingId, FactionId, Rules, TerrainId, Zone, ZoneId};
use crate::sight::Reliefs;
use crate::sim::State;

/// A hex world. A clone shares all that neither copy has changed since, so it is cheap.
#[derive(Clone, Debug)]
pub struct HexWorld {
    pub(crate) base: Arc<Base>,
    pub(crate) state: State,
    // Caches, derived from the base and the state.
    pub(crate) ground: Ground,
    pub(crate) index: Index,
    pub(crate) obstacles: Obstacles,
    pub(crate) homes: Homes,
}

/// What a world's search needs beside the board.
#[derive(Clone, Debug)]
pub(crate) enum Index {
    /// For the search over chunks.
    Regions(Regions),
    /// For the search that goes tile by tile.
    Cells(Cells, Landmarks),
}

/// For each faction, a disc round all the tiles that are cheaper for it.
pub(crate) type Homes = Arc<[Option<Disc>]>;

pub(crate) fn homes(rules: &Rules, zones: &[(FactionId, Disc)]) -> Homes {
    let home = |faction| {
        let own = zones.iter().filter(|(owner, _)| owner.index() == faction);
        own.map(|(_, disc)| *disc).reduce(Disc::joined).filter(|_| rules.home_divisor > 1)
    };
    (0..rules.factions.len()).map(home).collect()
}

/// What no call can change.
#[derive(Debug)]
pub(crate) struct Base {
    pub(crate) rules: Rules,
    pub(crate) geometry: Geometry,
    /// The terrains' own costs.
    pub(crate) cost_table: CostTable,
    /// By kind of vehicle, for those that have costs of their own.
    own_costs: Vec<Option<Box<CostTable>>>,
    pub(crate) reliefs: Reliefs,
    /// The rules' zones, with their ids.
    pub(crate) zones: Vec<(ZoneId, Zone)>,
    /// The ground before any edit.
    pub(crate) ground: Ground,
    pub(crate) bounds: Rect,
    /// The tiles in the longest row, and the rows.
    pub(crate) size: [u32; 2],
    pub(crate) annotations: Option<Arc<Annotations>>,
    pub(crate) index: Index,
    homes: Homes,
    fingerprint: Fingerprint,
    /// The hash of `fingerprint`.
    pub(crate) digest: StateHash,
}

impl HexWorld {
    /// A world with an empty state: no vehicles, and not even the rules' buildings.
    pub(crate) fn from_base(base: Arc<Base>) -> Self {
        let (ground, index, homes) = (base.ground.clone(), base.index.clone(), base.homes.clone());
        let obstacles = Obstacles::new(ground.extent());
        Self { base, state: State::default(), ground, index, obstacles, homes }
    }

    /// The rules that it was built with.
    pub fn rules(&self) -> &Rules {
        &self.base.rules
    }

    /// Its distances and neighbours.
    #[inline]
    pub fn geometry(&self) -> Geometry {
        self.base.geometry
    }

    /// The zones as they are now, by id.
    #[inline]
    pub fn zones(&self) -> impl Iterator<Item = (ZoneId, &Zone)> {
        self.zone_list().iter().map(|(id, zone)| (*id, zone))
    }

    #[inline]
    pub(crate) fn zone_list(&self) -> &[(ZoneId, Zone)] {
        self.state.strategy.zones.as_deref().unwrap_or(&self.base.zones)
    }

    /// The tiles that a building covers; none if its kind is not of these rules.
    pub fn footprint(&self, building: &Building) -> impl Iterator<Item = Hex> {
        self.base.footprint(building)
    }

    /// The tile of a point that the map's editor has named.
    pub fn place(&self, name: &str) -> Option<Hex> {
        let [x, y] = *self.base.annotations.as_ref()?.places.get(name)?;
        Some(Hex::new(x.try_into().ok()?, y.try_into().ok()?))
    }

    /// The editor's tile ids on a tile, from the bottom layer up, if the map has them.
    pub fn tile_ids(&self, tile: Hex) -> Option<&[u32]> {
        self.base.annotations.as_ref()?.tiles.get([tile.x.into(), tile.y.into()])
    }

    /// Where the world's own buildings and vehicles are.
    pub fn obstacles(&self) -> &Obstacles {
        &self.obstacles
    }

    /// No buildings and no vehicles, on a map of this size.
    pub fn empty_obstacles(&self) -> Obstacles {
        Obstacles::new(self.ground.extent())
    }

    /// A tile's terrain; `None` off the map.
    pub fn terrain(&self, tile: Hex) -> Option<TerrainId> {
        self.ground.terrain(tile)
    }

    /// A building that stands now.
    pub fn building(&self, id: BuildingId) -> Option<&Building> {
        self.state.buildings.get(id).map(|placed| &placed.building)
    }

    /// The buildings that stand now, by id.
    pub fn buildings(&self) -> impl Iterator<Item = (BuildingId, &Building)> {
        self.state.buildings.iter().map(|(id, placed)| (id, &placed.building))
    }

    pub(crate) fn mover_view<'a>(
        &'a self,
        obstacles: &'a Obstacles,
        faction: Option<FactionId>,
    ) -> MoverView<'a> {
        MoverView::new(&self.base.cost_table, &self.ground, obstacles, faction)
    }

    /// The board among the world's own obstacles, for a vehicle of a faction and a kind.
    pub(crate) fn vehicle_view(
        &self,
        faction: Option<FactionId>,
        kind: Option<u16>,
    ) -> MoverView<'_> {
        MoverView::new(self.cost_table(kind), &self.ground, &self.obstacles, faction)
    }

    /// The board for a kind of vehicle that only terrain can block.
    pub(crate) fn terrain_view(&self, kind: Option<u16>) -> MoverView<'_> {
        MoverView { barriers: Barriers::Terrain, ..self.vehicle_view(None, kind) }
    }

    #[inline]
    pub(crate) fn cost_table(&self, kind: Option<u16>) -> &CostTable {
        self.base.own_costs(kind).unwrap_or(&self.base.cost_table)
    }

    /// The same for all kinds of vehicle that pay the terrains' own costs, and else the kind.
    pub(crate) fn costs_id(&self, kind: Option<u16>) -> Option<u16> {
        self.base.own_costs(kind).and(kind)
    }

    pub(crate) fn regions(&self) -> Option<&Regions> {
        if let Index::Regions(regions) = &self.index { Some(regions) } else { None }
    }

    #[inline]
    pub(crate) fn cells(&self) -> Option<&Cells> {
        self.index.cells()
    }

    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        if let Index::Cells(_, landmarks) = &self.index { Some(landmarks) } else { None }
    }

    pub(crate) fn home(&self, faction: FactionId) -> Option<Disc> {
        *self.homes.get(faction.index())?
    }
}

impl Base {
    #[inline]
    fn own_costs(&self, kind: Option<u16>) -> Option<&CostTable> {
        self.own_costs.get(usize::from(kind?))?.as_deref()
    }

    pub(crate) fn footprint(&self, building: &Building) -> impl Iterator<Item = Hex> {
        self.rules.footprint(building).map(|tile| self.geometry.onto_map(tile))
    }
}

impl Index {
    #[inline]
    pub(crate) fn cells(&self) -> Option<&Cells> {
        if let Self::Cells(cells, _) = self { Some(cells) } else { None }
    }
}
