//! What a game's designer decides: terrains, profiles, steps, and what stands on the map at first.

mod structures;
mod validate;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;

pub use self::structures::{Building, Portal};
pub(crate) use self::validate::{COSTS, EXTRA_COSTS};

/// Units of one team give way to each other, and pass its gates.
pub type Team = u16;

/// A terrain's place in [`Rules::terrains`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TerrainId(pub(crate) u8);

impl TerrainId {
    /// The terrain `open`, which every world has.
    pub const OPEN: Self = Self(0);
    /// The terrain `blocked`, which every world has.
    pub const BLOCKED: Self = Self(1);
    /// No cell at all: a hole in the map.
    pub const OFF_MAP: Self = Self(u8::MAX);

    /// The terrain at an index of [`Rules::terrains`].
    pub fn at(index: usize) -> Self {
        Self(index.min(Rules::MAX_TERRAINS) as u8)
    }

    /// Its index in [`Rules::terrains`].
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A sort of ground.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Terrain {
    /// What calls name it by.
    pub name: String,
    /// The characters that mark it in a map of text.
    pub symbols: String,
    /// Its colour in a PNG map and in pictures, as `0xRRGGBB`.
    pub colour: Option<u32>,
    /// What crossing one cell costs, from 0.01 to 1,000; `None` if it is impassable.
    pub cost: Option<f64>,
    /// Whether it blocks sight.
    pub opaque: bool,
    /// Whether no step leads onto it or off it, so that only a mover that starts on it crosses it.
    /// It is ordinary ground for a profile that has its own cost for it.
    pub separate: bool,
}

impl Terrain {
    /// Ground that can be crossed, and seen across.
    pub fn new(name: impl Into<String>, cost: f64) -> Self {
        Self { cost: Some(cost), opaque: false, ..Self::impassable(name) }
    }

    /// Ground that can be neither crossed nor seen across.
    pub fn impassable(name: impl Into<String>) -> Self {
        let (name, symbols) = (name.into(), String::new());
        Self { name, symbols, colour: None, cost: None, opaque: true, separate: false }
    }

    /// The same terrain, marked by these characters.
    pub fn symbols(self, symbols: impl Into<String>) -> Self {
        Self { symbols: symbols.into(), ..self }
    }

    /// The same terrain in a colour, `0xRRGGBB`.
    pub fn colour(self, colour: u32) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

/// A sort of unit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Profile {
    /// What calls name it by.
    pub name: String,
    /// The side of its square body, from 1 to 16 cells. Its place is its top-left cell.
    pub size: u8,
    /// The cost that it covers in a tick.
    pub speed: f64,
    /// Whether it holds its cells, so that no other solid unit shares them.
    pub solid: bool,
    /// Its team, unless a call gives another.
    pub team: Team,
    /// Whether it passes over buildings.
    pub over_buildings: bool,
    /// Its own cost for a terrain, by name; `None` closes that terrain to it.
    pub costs: BTreeMap<String, Option<f64>>,
}

impl Profile {
    /// A solid unit of size 1 and speed 1.
    pub fn new(name: impl Into<String>) -> Self {
        let (name, costs) = (name.into(), BTreeMap::new());
        Self { name, size: 1, speed: 1.0, solid: true, team: 0, over_buildings: false, costs }
    }

    /// The same profile with a body of so many cells a side.
    pub fn size(self, size: u8) -> Self {
        Self { size, ..self }
    }

    /// The same profile at another speed.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// The same profile, solid or not.
    pub fn solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }

    /// The same profile with its own cost for a terrain.
    pub fn cost(mut self, terrain: impl Into<String>, cost: impl Into<Option<f64>>) -> Self {
        self.costs.insert(terrain.into(), cost.into());
        self
    }

    pub(crate) fn cost_of(&self, terrain: &Terrain) -> Option<f64> {
        self.costs.get(&terrain.name).copied().unwrap_or(terrain.cost)
    }

    pub(crate) fn is_kept_to(&self, terrain: &Terrain) -> bool {
        terrain.separate && !self.costs.contains_key(&terrain.name)
    }
}

/// Which cells a step can go to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steps {
    /// The four that share a side.
    Four,
    /// All eight. A diagonal needs both cells beside it open.
    #[default]
    Eight,
    /// All eight. A diagonal needs one of the cells beside it open.
    CutCorners,
}

/// All about a world but its map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The first two are `open` and `blocked`.
    pub terrains: Vec<Terrain>,
    /// The first is used where a call names none. With none, there is one called `unit`.
    pub profiles: Vec<Profile>,
    /// Which cells a step can go to.
    pub steps: Steps,
    /// The buildings that stand at first, with their ids.
    pub buildings: Vec<(u64, Building)>,
    /// The portals that are open at first, with their ids.
    pub portals: Vec<(u64, Portal)>,
}

impl Default for Rules {
    fn default() -> Self {
        let open = Terrain::new("open", 1.0).symbols(".").colour(0xff_ff_ff);
        let blocked = Terrain::impassable("blocked").symbols("#@").colour(0);
        let (profiles, steps, buildings, portals) = Default::default();
        Self { terrains: vec![open, blocked], profiles, steps, buildings, portals }
    }
}

impl Rules {
    /// The most terrains of a world.
    pub const MAX_TERRAINS: usize = 254;

    /// The terrain of a name.
    pub fn terrain(&self, name: &str) -> Option<TerrainId> {
        self.terrains.iter().position(|terrain| terrain.name == name).map(TerrainId::at)
    }

    /// Adds a terrain, and gives its id.
    pub fn add_terrain(&mut self, terrain: Terrain) -> TerrainId {
        self.terrains.push(terrain);
        TerrainId::at(self.terrains.len() - 1)
    }
}

canonical!(enum Steps);
canonical!(Profile { name, size, speed, solid, team, over_buildings, costs });
canonical!(Rules { terrains, profiles, steps, buildings, portals });

/// Its symbols and colour only say how a map is read and drawn, so they change no answer.
impl underfoot_core::sim::Canonical for Terrain {
    fn write(&self, bytes: &mut Vec<u8>) {
        (&self.name, self.cost, self.opaque, self.separate).write(bytes);
    }
}
