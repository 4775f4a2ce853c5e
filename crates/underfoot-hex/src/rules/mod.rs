//! A game's rules, as data.
//!
//! A new setting is a field here, a check in `validate`, and a key in `formats/manifest.rs`.

mod ids;
mod profile;
mod strategy;
mod validate;

use std::collections::BTreeMap;

pub use ids::{BuildingId, FactionId, TerrainId, VehicleId, ZoneId};
pub(crate) use profile::Profile;
use serde::{Deserialize, Serialize};
pub use strategy::{Edge, Ties, Turns, Wrap};
use underfoot_core::Location;
pub(crate) use validate::{MAX_COST, MAX_ZONES};

use crate::coord::{Disc, Hex, Rotation};
use crate::geometry::{Geometry, Layout};

/// A setting at its default is left out of the fingerprint, so that adding one changes no hash.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Everything about a hex world but its map. Start from `Rules::default()`, which has open and
/// blocked tiles and nothing else, and add what the game has.
///
/// ```
/// use underfoot_hex::{Faction, Hex, Rules, Terrain, Zone};
///
/// let mut rules = Rules::default();
/// let swamp = rules.add_terrain(Terrain::new("swamp", Some(4000)));
/// rules.factions.push(Faction::new("north"));
/// rules.zones.push(Zone::new(Hex::new(0, -20), 5).owned_by("north"));
/// assert_eq!(rules.terrain_named("swamp"), Some(swamp));
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rules {
    /// By [`TerrainId`]. The first is `open` and the second `blocked`; at most 63 in all.
    pub terrains: Vec<Terrain>,
    /// By [`FactionId`]; at most 32.
    pub factions: Vec<Faction>,
    /// Where two factions' zones overlap, which `check` reports, the first has the tile.
    pub zones: Vec<Zone>,
    /// The kinds of vehicle.
    pub vehicles: Vec<VehicleType>,
    /// The kinds of building.
    pub building_types: Vec<BuildingType>,
    /// The buildings that stand at the start. Their ids count from 1.
    pub buildings: Vec<Building>,
    /// A step into the mover's own zone costs this many times less, rounded down, but at least 1.
    /// From 1 to 1000; by default 1.
    pub home_divisor: u32,
    /// A step onto another vehicle costs this many times more. From 1 to 1000; by default 1.
    pub crowd_factor: u32,
    /// How many more ticks a blocked vehicle tries before it gives up. By default 25.
    pub blocked_retries: u32,
    /// What the two numbers of a tile mean, here and in every call.
    #[serde(skip_serializing_if = "is_default")]
    pub layout: Layout,
    /// Under a layout that is not axial, the column and row of the first tile of a rectangular map,
    /// such as a PNG.
    #[serde(skip_serializing_if = "is_default")]
    pub top_left: Hex,
    /// Which sides of the map are joined.
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: Wrap,
    /// Which of several equally good routes is taken.
    #[serde(skip_serializing_if = "is_default")]
    pub ties: Ties,
    /// The kinds of edge; at most 15.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edges: Vec<Edge>,
    /// Makes a tick a turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<Turns>,
    /// Where each entry of the lists is written, by the list's name and the index in it.
    #[doc(hidden)]
    #[serde(skip)]
    pub origins: BTreeMap<(&'static str, usize), Location>,
}

impl Default for Rules {
    fn default() -> Self {
        let open = Terrain::new("open", Some(1000)).coloured(0xff_ff_ff);
        Self {
            terrains: vec![open, Terrain::new("blocked", None).coloured(0)],
            factions: Vec::new(),
            zones: Vec::new(),
            vehicles: Vec::new(),
            building_types: Vec::new(),
            buildings: Vec::new(),
            home_divisor: 1,
            crowd_factor: 1,
            blocked_retries: 25,
            layout: Layout::default(),
            top_left: Hex::default(),
            wrap: Wrap::default(),
            ties: Ties::default(),
            edges: Vec::new(),
            turns: None,
            origins: BTreeMap::new(),
        }
    }
}

impl Rules {
    /// Adds a terrain, or replaces the one of the same name.
    pub fn add_terrain(&mut self, terrain: Terrain) -> TerrainId {
        let index = self.terrains.iter().position(|known| known.name == terrain.name);
        match index {
            Some(index) => self.terrains[index] = terrain,
            None => self.terrains.push(terrain),
        }
        TerrainId::at(index.unwrap_or(self.terrains.len() - 1))
    }

    /// The terrain of a name.
    pub fn terrain_named(&self, name: &str) -> Option<TerrainId> {
        self.terrains.iter().position(|terrain| terrain.name == name).map(TerrainId::at)
    }

    /// The faction of a name.
    pub fn faction_named(&self, name: &str) -> Option<FactionId> {
        self.factions.iter().position(|faction| faction.name == name).map(FactionId::at)
    }

    /// The kind of building of a name.
    pub fn building_type(&self, name: &str) -> Option<&BuildingType> {
        self.building_types.iter().find(|kind| kind.name == name)
    }

    /// The tiles that a building covers, before any wrapping; none if its kind is not of these rules.
    pub fn footprint(&self, building: &Building) -> impl Iterator<Item = Hex> {
        let kind = self.building_type(&building.kind);
        let offsets =
            kind.into_iter().flat_map(|it| it.footprint(Hex::default(), building.rotation));
        offsets.map(|offset| Geometry::from(self.layout).shift(building.centre, offset))
    }

    /// The name of a terrain of these rules; empty for any other.
    pub fn terrain_name(&self, terrain: TerrainId) -> &str {
        self.terrains.get(terrain.index()).map_or("", |terrain| &terrain.name)
    }

    /// The name of a faction of these rules; empty for any other.
    pub fn faction_name(&self, faction: FactionId) -> &str {
        self.factions.get(faction.index()).map_or("", |faction| &faction.name)
    }

    /// Whether routes are searched tile by tile. The search over chunks knows none of these rules.
    pub(crate) fn needs_cells(&self) -> bool {
        !(is_default(&(self.layout, self.wrap, self.ties))
            && self.edges.is_empty()
            && self.turns.is_none()
            && self.vehicles.iter().all(|kind| kind.costs.is_empty()))
    }

    /// Those of the zones that have an owner.
    pub(crate) fn faction_zones(&self, zones: &[(ZoneId, Zone)]) -> Vec<(FactionId, Disc)> {
        let owned = |zone: &Zone| Some((self.faction_named(zone.faction.as_ref()?)?, zone.disc()));
        zones.iter().filter_map(|(_, zone)| owned(zone)).collect()
    }

    pub(crate) fn origin(&self, list: &'static str, index: usize) -> Option<Location> {
        self.origins.get(&(list, index)).cloned()
    }
}

/// A kind of ground.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name.
    pub name: String,
    /// The points that a step onto it takes, from 1 to 1,000,000; `None` if it is impassable.
    pub cost: Option<u32>,
    /// Whether nothing is seen through it, from any height. `blocked` always blocks sight.
    #[serde(skip_serializing_if = "is_default")]
    pub blocks_sight: bool,
    /// It hides, from a lower tile, whatever lies behind it and is no higher.
    #[serde(skip_serializing_if = "is_default")]
    pub height: u8,
    /// Its colour in a PNG map and in pictures, as `0xRRGGBB`.
    #[serde(skip)]
    pub colour: Option<u32>,
}

impl Terrain {
    /// A terrain with no colour.
    pub fn new(name: impl Into<String>, cost: Option<u32>) -> Self {
        Self { name: name.into(), cost, blocks_sight: false, height: 0, colour: None }
    }

    /// Gives it a colour, as `0xRRGGBB`.
    #[must_use]
    pub fn coloured(self, colour: u32) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

/// A side in the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Faction {
    /// Its name.
    pub name: String,
    /// The building in which its new vehicles start.
    pub spawn_building: Option<BuildingId>,
    /// Its vehicle, when a profile names none.
    pub vehicle: Option<String>,
}

impl Faction {
    /// A faction with no spawn building.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), spawn_building: None, vehicle: None }
    }
}

/// A safe zone. A faction's zone is cheaper for that faction, and closed to all others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// Its middle.
    pub centre: Hex,
    /// It holds the tiles this many steps from the middle, or fewer.
    pub radius: u16,
    /// Whose it is. A neutral zone has no effect on movement.
    pub faction: Option<String>,
}

impl Zone {
    /// A neutral zone.
    pub fn new(centre: Hex, radius: u16) -> Self {
        Self { centre, radius, faction: None }
    }

    /// Gives it to a faction.
    #[must_use]
    pub fn owned_by(self, faction: impl Into<String>) -> Self {
        Self { faction: Some(faction.into()), ..self }
    }

    /// Whether a tile is in it, in an axial world that does not wrap.
    pub fn contains(&self, tile: Hex) -> bool {
        self.disc().contains(tile)
    }

    pub(crate) fn disc(&self) -> Disc {
        Disc { centre: self.centre, radius: self.radius.into() }
    }
}

/// A kind of vehicle.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct VehicleType {
    /// Its name.
    pub name: String,
    /// The points that it gains each tick, to spend on steps.
    pub speed: u32,
    /// Its own costs, by the name of the terrain; `None` where it cannot go.
    #[serde(default, deserialize_with = "strategy::read_costs")]
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, Option<u32>>,
}

impl VehicleType {
    /// A kind of vehicle.
    pub fn new(name: impl Into<String>, speed: u32) -> Self {
        Self { name: name.into(), speed, costs: BTreeMap::new() }
    }

    /// Gives it a cost of its own for a terrain, or with `None`, keeps it off that terrain.
    #[must_use]
    pub fn costing(mut self, terrain: impl Into<String>, cost: Option<u32>) -> Self {
        self.costs.insert(terrain.into(), cost);
        self
    }
}

/// A kind of building.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BuildingType {
    /// Its name.
    pub name: String,
    /// Its tiles, as axial offsets from its centre before it is turned.
    pub shape: Vec<Hex>,
    /// Vehicles enter and leave within this many steps of its centre; at most 1000.
    pub enter_radius: u16,
    /// Whether the vehicles of a building's faction may drive over its tiles, as through a gate.
    #[serde(skip_serializing_if = "is_default")]
    pub owner_passes: bool,
}

impl BuildingType {
    /// A kind of building.
    pub fn new(
        name: impl Into<String>,
        shape: impl IntoIterator<Item = Hex>,
        enter_radius: u16,
    ) -> Self {
        Self {
            name: name.into(),
            shape: shape.into_iter().collect(),
            enter_radius,
            owner_passes: false,
        }
    }

    /// The axial tiles that such a building covers, in the order of its shape.
    pub fn footprint(&self, centre: Hex, rotation: Rotation) -> impl Iterator<Item = Hex> + Clone {
        self.shape.iter().map(move |offset| centre + offset.rotated(rotation))
    }
}

/// A building on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Building {
    /// The name of its kind.
    #[serde(rename = "type")]
    pub kind: String,
    /// Where it stands.
    pub centre: Hex,
    /// How it is turned.
    #[serde(default)]
    pub rotation: Rotation,
    /// The only faction that may enter it; `None` if all may.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faction: Option<String>,
}

impl Building {
    /// A building that all may enter.
    pub fn new(kind: impl Into<String>, centre: Hex, rotation: Rotation) -> Self {
        Self { kind: kind.into(), centre, rotation, faction: None }
    }
}
