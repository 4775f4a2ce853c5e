//! A map and its rules, with whatever stands and moves on it.
//!
//! This file holds the data and its accessors. Planning, orders, checks and drawing add their
//! methods to [`HexWorld`] from their own modules.

mod build;
mod queries;

use std::sync::Arc;

use underfoot_core::Fingerprint;
use underfoot_core::draw::Rect;
use underfoot_core::sim::StateHash;

use crate::board::{Barriers, CostTable, Ground, MoverView, Obstacles};
use crate::coord::{Disc, Hex};
use crate::route::Regions;
use crate::rules::{Building, BuildingId, FactionId, Rules, TerrainId};
use crate::sim::State;

/// A hex world. A clone shares all that neither copy has changed since, so it is cheap.
#[derive(Clone, Debug)]
pub struct HexWorld {
    pub(crate) base: Arc<Base>,
    pub(crate) state: State,
    // Caches, derived from the base and the state.
    pub(crate) ground: Ground,
    pub(crate) regions: Regions,
    pub(crate) obstacles: Obstacles,
}

/// What no call can change.
#[derive(Debug)]
pub(crate) struct Base {
    pub(crate) rules: Rules,
    pub(crate) cost_table: CostTable,
    /// The ground before any edit.
    pub(crate) ground: Ground,
    pub(crate) bounds: Rect,
    /// The tiles in the longest row, and the rows.
    pub(crate) size: [u32; 2],
    regions: Regions,
    /// For each faction, a disc round all the tiles that are cheaper for it.
    homes: Vec<Option<Disc>>,
    fingerprint: Fingerprint,
    /// The hash of `fingerprint`.
    pub(crate) digest: StateHash,
}

impl HexWorld {
    /// A world with an empty state: no vehicles, and not even the rules' buildings.
    pub(crate) fn from_base(base: Arc<Base>) -> Self {
        let (ground, regions) = (base.ground.clone(), base.regions.clone());
        let obstacles = Obstacles::new(ground.extent());
        Self { base, state: State::default(), ground, regions, obstacles }
    }

    /// The rules that it was built with.
    pub fn rules(&self) -> &Rules {
        &self.base.rules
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

    /// The board for a mover that only terrain can block.
    pub(crate) fn terrain_view(&self) -> MoverView<'_> {
        MoverView { barriers: Barriers::Terrain, ..self.mover_view(&self.obstacles, None) }
    }

    pub(crate) fn home(&self, faction: FactionId) -> Option<Disc> {
        *self.base.homes.get(faction.index())?
    }
}
