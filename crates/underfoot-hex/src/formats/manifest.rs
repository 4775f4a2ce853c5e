//! A `world.toml` with rules of its own.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use underfoot_core::manifest::Manifest;
use underfoot_core::{Files, LoadError};

use crate::coord::Hex;
use crate::geometry::Layout;
use crate::map::Map;
use crate::rules::{
    Building, BuildingType, Edge, Faction, Rules, Terrain, TerrainId, Ties, Turns, VehicleType,
    Wrap, Zone,
};
use crate::world::HexWorld;

/// The columns and rows of a world whose manifest has no `map` and no `size`.
const DEFAULT_SIZE: [u32; 2] = [256, 256];
const MAX_DISC_TILES: u32 = 1 << 22;

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct Keys {
    map: Option<PathBuf>,
    size: Option<Spanned<[u32; 2]>>,
    home_divisor: Option<Spanned<u32>>,
    crowd_factor: Option<Spanned<u32>>,
    blocked_retries: Option<u32>,
    layout: Option<Spanned<Layout>>,
    top_left: Option<Spanned<Hex>>,
    wrap: Option<Spanned<Wrap>>,
    ties: Option<Spanned<Ties>>,
    turns: Option<Turns>,
    terrains: Vec<Spanned<TerrainKeys>>,
    edges: Vec<Spanned<EdgeKeys>>,
    factions: Vec<Spanned<Faction>>,
    zones: Vec<Spanned<Zone>>,
    vehicles: Vec<Spanned<VehicleType>>,
    building_types: Vec<Spanned<BuildingTypeKeys>>,
    buildings: Vec<Spanned<Building>>,
    /// Listed only so that an error can suggest this key for a misspelt one.
    taurion_config: Option<Spanned<PathBuf>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TerrainKeys {
    name: String,
    cost: Option<u32>,
    colour: Option<Rgb>,
    #[serde(default)]
    blocks_sight: bool,
    #[serde(default)]
    height: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EdgeKeys {
    name: String,
    cost: Option<u32>,
    colour: Option<Rgb>,
    #[serde(default)]
    between: Vec<[Hex; 2]>,
}

impl From<EdgeKeys> for Edge {
    fn from(EdgeKeys { name, cost, colour, between }: EdgeKeys) -> Self {
        Self { name, cost, between, colour: colour.map(|Rgb(colour)| colour) }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Rgb(u32);

impl TryFrom<String> for Rgb {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits =
            text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        colour.map(Self).ok_or("a colour is written \"#rrggbb\"")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuildingTypeKeys {
    name: String,
    enter_radius: u16,
    /// Adds a disc of tiles to `shape`.
    radius: Option<u8>,
    #[serde(default)]
    shape: Vec<Hex>,
    #[serde(default)]
    owner_passes: bool,
}

impl From<BuildingTypeKeys> for BuildingType {
    fn from(keys: BuildingTypeKeys) -> Self {
        let BuildingTypeKeys { name, enter_radius, radius, shape, owner_passes } = keys;
        let radius = radius.or(shape.is_empty().then_some(0));
        let disc = radius.into_iter().flat_map(|radius| Hex::default().disc(radius.into()));
        Self { owner_passes, ..Self::new(name, disc.chain(shape), enter_radius) }
    }
}

/// The world that a manifest describes. `read_map` reads the file that its `map` names.
pub fn world_of(
    manifest: &Manifest,
    read_map: impl FnOnce(&Path, &Rules) -> Result<Map, LoadError>,
) -> Result<HexWorld, LoadError> {
    world_with(manifest, |path, rules| read_map(path, rules))
}

/// As [`world_of`], with a reader that may add to the rules.
pub(crate) fn world_with(
    manifest: &Manifest,
    read_map: impl FnOnce(&Path, &mut Rules) -> Result<Map, LoadError>,
) -> Result<HexWorld, LoadError> {
    let mut keys: Keys = manifest.parse()?;
    let (map, size) = (keys.map.take(), keys.size.take());
    // The rules are validated first, because reading the map depends on their colours.
    let given = valid_rules(keys, manifest)?;
    let mut rules = given.clone();
    let read_map = |path: &Path, _: &Rules| read_map(path, &mut rules);
    let map = map_of(manifest, map.as_deref(), size.as_ref(), &given, read_map)?;
    HexWorld::new(&map, rules)
}

/// The rules of a manifest, whatever its map is.
pub(crate) fn rules_in(manifest: &Manifest) -> Result<Rules, LoadError> {
    valid_rules(manifest.parse()?, manifest)
}

fn valid_rules(keys: Keys, manifest: &Manifest) -> Result<Rules, LoadError> {
    if let Some(config) = &keys.taurion_config {
        let message = "Taurion's configuration is read by `underfoot_taurion::TaurionWorld::open`";
        return Err(manifest.file().error("manifest", config.span(), message).into());
    }
    check_footprints(&keys.building_types, manifest)?;
    let rules = rules_of(keys, manifest);
    rules.validate()?;
    Ok(rules)
}

/// Reads the file that `map` names and checks it against `size`. Without a file, makes an all-open
/// map of that size.
pub fn map_of(
    manifest: &Manifest,
    map: Option<&Path>,
    size: Option<&Spanned<[u32; 2]>>,
    rules: &Rules,
    read_map: impl FnOnce(&Path, &Rules) -> Result<Map, LoadError>,
) -> Result<Map, LoadError> {
    let fault = |message| {
        manifest.file().error("size", size.map(Spanned::span).unwrap_or_default(), message)
    };
    let wanted = size.map(|size| *size.get_ref());
    let Some(path) = map else {
        let [width, height] = wanted.unwrap_or(DEFAULT_SIZE);
        let open = Map::rectangle(width, height, |_, row| row.fill(TerrainId::OPEN));
        return open.map_err(|error| fault(error.to_string()).into());
    };
    let map = read_map(&manifest.resolve(path), rules)?;
    let [width, height] = map.size();
    if wanted.is_some_and(|wanted| wanted != [width, height]) {
        return Err(fault(format!(
            "{} is {width} x {height}, which is not this size",
            path.display()
        ))
        .into());
    }
    Ok(map)
}

/// Limits the total size of footprints before any is built, as one `radius` can ask for 200,000
/// tiles.
fn check_footprints(
    kinds: &[Spanned<BuildingTypeKeys>],
    manifest: &Manifest,
) -> Result<(), LoadError> {
    let mut tiles = 0;
    for kind in kinds {
        tiles +=
            kind.get_ref().radius.map(u32::from).map_or(0, |radius| 3 * radius * (radius + 1) + 1);
        if tiles > MAX_DISC_TILES {
            let message =
                format!("the footprints' discs have more than {MAX_DISC_TILES} tiles in all");
            return Err(manifest.file().error("rules", kind.span(), message).into());
        }
    }
    Ok(())
}

fn rules_of(keys: Keys, manifest: &Manifest) -> Rules {
    let mut rules = Rules::default();
    let mut origins = std::collections::BTreeMap::new();
    let mut note =
        |list, index, span| _ = origins.insert((list, index), manifest.file().locate(span));
    for (name, given, factor) in [
        ("home_divisor", keys.home_divisor, &mut rules.home_divisor),
        ("crowd_factor", keys.crowd_factor, &mut rules.crowd_factor),
    ] {
        if let Some(given) = given {
            note(name, 0, given.span());
            *factor = given.into_inner();
        }
    }
    rules.blocked_retries = keys.blocked_retries.unwrap_or(rules.blocked_retries);
    for terrain in keys.terrains {
        let (span, TerrainKeys { name, cost, colour, blocks_sight, height }) =
            (terrain.span(), terrain.into_inner());
        let built_in = Rules::default().terrain_named(&name).map(TerrainId::index);
        let usual_colour = built_in.and_then(|index| rules.terrains[index].colour);
        let colour = colour.map(|Rgb(colour)| colour).or(usual_colour);
        let terrain = Terrain { name, cost, blocks_sight, height, colour };
        note("terrains", built_in.unwrap_or(rules.terrains.len()), span);
        match built_in {
            Some(index) => rules.terrains[index] = terrain,
            None => rules.terrains.push(terrain),
        }
    }
    rules.layout = unwrap_setting("layout", keys.layout, &mut note);
    rules.top_left = unwrap_setting("top_left", keys.top_left, &mut note);
    rules.wrap = unwrap_setting("wrap", keys.wrap, &mut note);
    rules.ties = unwrap_setting("ties", keys.ties, &mut note);
    rules.turns = keys.turns;
    rules.edges = unwrap_list("edges", keys.edges, &mut note);
    rules.factions = unwrap_list("factions", keys.factions, &mut note);
    rules.zones = unwrap_list("zones", keys.zones, &mut note);
    rules.vehicles = unwrap_list("vehicles", keys.vehicles, &mut note);
    rules.building_types = unwrap_list("building_types", keys.building_types, &mut note);
    rules.buildings = unwrap_list("buildings", keys.buildings, &mut note);
    Rules { origins, ..rules }
}

/// Records where a setting is written, if it is, and returns its value.
fn unwrap_setting<T: Default>(
    name: &'static str,
    given: Option<Spanned<T>>,
    note: &mut impl FnMut(&'static str, usize, std::ops::Range<usize>),
) -> T {
    given.inspect(|given| note(name, 0, given.span())).map(Spanned::into_inner).unwrap_or_default()
}

/// Records where each entry of a list is written, and returns the entries without their spans.
fn unwrap_list<Given: Into<Entry>, Entry>(
    list: &'static str,
    entries: Vec<Spanned<Given>>,
    note: &mut impl FnMut(&'static str, usize, std::ops::Range<usize>),
) -> Vec<Entry> {
    let unwrap = |(index, entry): (usize, Spanned<Given>)| {
        note(list, index, entry.span());
        entry.into_inner().into()
    };
    entries.into_iter().enumerate().map(unwrap).collect()
}

impl HexWorld {
    /// Opens a `world.toml` that has rules of its own, or the folder that it is in.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let manifest = Manifest::read(&Files::disk(), path.as_ref())?;
        world_of(&manifest, |path, rules| Map::read_png(path, rules))
    }
}
