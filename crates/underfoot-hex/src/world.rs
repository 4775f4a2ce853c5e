//! A map and its rules, with whatever stands and moves on it.

use std::sync::Arc;

use underfoot_core::draw::Rect;
use underfoot_core::sim::StateHash;
use underfoot_core::{Diagnostic, Fingerprint, LoadError, Outcome, World};

use crate::board::{Barriers, Ground, Lens, Obstacles, Tariff};
use crate::coord::{Disc, Hex};
use crate::map::Map;
use crate::route::{Mover, NoRoute, Planner, Regions, Route, Scratch};
use crate::rules::{Building, BuildingId, FactionId, Rules, TerrainId};
use crate::sim::State;

/// A hex world. A clone shares all that neither copy has changed since, so it is cheap.
#[derive(Clone, Debug)]
pub struct HexWorld {
    pub(crate) base: Arc<Base>,
    pub(crate) state: State,
    // These follow from the base and the state.
    pub(crate) ground: Ground,
    pub(crate) regions: Regions,
    pub(crate) obstacles: Obstacles,
}

/// What no call can change.
#[derive(Debug)]
pub(crate) struct Base {
    pub(crate) rules: Rules,
    pub(crate) tariff: Tariff,
    /// The ground before any edit.
    pub(crate) ground: Ground,
    pub(crate) bounds: Rect,
    /// The tiles in the longest row, and the rows.
    pub(crate) size: [u32; 2],
    regions: Regions,
    /// For each faction, a disc round all the tiles that are cheaper for it.
    homes: Vec<Option<Disc>>,
    fingerprint: Fingerprint,
    /// Of the fingerprint.
    pub(crate) digest: StateHash,
}

impl HexWorld {
    /// A world with its first buildings, and no vehicles.
    pub fn new(map: &Map, rules: Rules) -> Result<Self, LoadError> {
        rules.validate()?;
        if map.terrains_used() >> rules.terrains.len() != 0 {
            return Err(Diagnostic::error("rules", "the map has a terrain of other rules").into());
        }
        let (tariff, zones) = (Tariff::new(&rules), rules.faction_zones());
        let ground = Ground::new(map, &zones, &tariff);
        let home = |faction| {
            let own = zones.iter().filter(|(owner, _)| owner.index() == faction);
            own.map(|(_, disc)| *disc).reduce(Disc::joined).filter(|_| rules.home_divisor > 1)
        };
        let canonical_rules = serde_json::to_vec(&rules).unwrap_or_default();
        let fingerprint =
            Fingerprint::default().with("map", &map.digest()).with("rules", &canonical_rules);
        let base = Base {
            homes: (0..rules.factions.len()).map(home).collect(),
            digest: fingerprint.digest(),
            fingerprint,
            regions: Regions::new(&ground, &tariff),
            bounds: crate::draw::bounds(map),
            size: map.size(),
            rules,
            tariff,
            ground,
        };
        let mut world = Self::bare(Arc::new(base));
        for (building, id) in world.base.rules.buildings.clone().into_iter().zip(1..) {
            world.set_building(id, building)?;
        }
        Ok(world)
    }

    /// The base alone, without even its first buildings.
    pub(crate) fn bare(base: Arc<Base>) -> Self {
        let (ground, regions) = (base.ground.clone(), base.regions.clone());
        let obstacles = Obstacles::new(ground.extent());
        Self { base, state: State::default(), ground, regions, obstacles }
    }

    /// The rules that it was built with.
    pub fn rules(&self) -> &Rules {
        &self.base.rules
    }

    /// Plans among the world's own buildings and vehicles.
    pub fn planner(&self) -> Planner<'_> {
        Planner { world: self, obstacles: &self.obstacles }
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
        self.state.buildings.get(id).map(|standing| &standing.building)
    }

    /// The buildings that stand now, by id.
    pub fn buildings(&self) -> impl Iterator<Item = (BuildingId, &Building)> {
        self.state.buildings.iter().map(|(id, standing)| (id, &standing.building))
    }

    pub(crate) fn lens<'a>(
        &'a self,
        obstacles: &'a Obstacles,
        faction: Option<FactionId>,
    ) -> Lens<'a> {
        Lens::new(&self.base.tariff, &self.ground, obstacles, faction)
    }

    /// The board as it is for a mover whom only terrain stops.
    pub(crate) fn terrain_lens(&self) -> Lens<'_> {
        Lens { barriers: Barriers::Terrain, ..self.lens(&self.obstacles, None) }
    }

    pub(crate) fn home(&self, faction: FactionId) -> Option<Disc> {
        *self.base.homes.get(faction.index())?
    }
}

impl World for HexWorld {
    const KIND: &'static str = "hex";

    type Place = Hex;
    type Mover = Mover;
    type Path = Route;
    type Reason = NoRoute;
    type Scratch = Scratch;

    fn route(
        &self,
        from: Hex,
        to: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        self.planner().route(from, to, mover, scratch)
    }

    fn check(&self) -> Vec<Diagnostic> {
        crate::check::check(self)
    }

    fn fingerprint(&self) -> Fingerprint {
        self.base.fingerprint.clone()
    }
}
