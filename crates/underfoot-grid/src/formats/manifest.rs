//! `world.toml`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use toml::{Spanned, Value};
use underfoot_core::LoadError;
use underfoot_core::manifest::Manifest;
use underfoot_core::text::TextFile;

use super::text;
use crate::cell::Cell;
use crate::map::Map;
use crate::rules::{Building, Portal, Profile, Rules, Steps, Team, Terrain, TerrainId};
use crate::world::GridWorld;

/// The columns and rows of a world whose manifest has no `map` and no `size`.
const DEFAULT_SIZE: [u32; 2] = [64, 64];

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct Keys {
    /// A path, or the rows themselves as one string or as a list.
    map: Option<Spanned<Value>>,
    size: Option<Spanned<[u32; 2]>>,
    neighbours: Option<Spanned<u8>>,
    cut_corners: bool,
    terrains: Vec<Spanned<TerrainKeys>>,
    profiles: Vec<Spanned<ProfileKeys>>,
    buildings: Vec<Spanned<BuildingKeys>>,
    portals: Vec<Spanned<PortalKeys>>,
    places: BTreeMap<String, Cell>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TerrainKeys {
    name: String,
    symbols: Option<String>,
    colour: Option<Spanned<String>>,
    cost: Option<f64>,
    opaque: Option<bool>,
    #[serde(default)]
    separate: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProfileKeys {
    name: String,
    size: Option<u8>,
    speed: Option<f64>,
    solid: Option<bool>,
    #[serde(default)]
    team: Team,
    #[serde(default)]
    over_buildings: bool,
    #[serde(default)]
    costs: BTreeMap<String, Spanned<Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuildingKeys {
    id: Option<u64>,
    at: Cell,
    size: Option<[u16; 2]>,
    #[serde(default)]
    shape: Vec<[i16; 2]>,
    gate: Option<Team>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PortalKeys {
    id: Option<u64>,
    from: Cell,
    to: Cell,
    cost: Option<f64>,
}

/// Where a manifest's cells come from.
pub(crate) enum Cells<'a> {
    /// The manifest says. This reads the file that it names, if it names one.
    Named(&'a dyn Fn(&Path, &mut Rules) -> Result<Map, LoadError>),
    /// This makes them, whatever the manifest says.
    Given(&'a dyn Fn(&Rules) -> Result<Map, LoadError>),
}

/// The world that a manifest describes.
pub(crate) fn world_of(manifest: &Manifest, cells: &Cells<'_>) -> Result<GridWorld, LoadError> {
    let mut keys: Keys = manifest.parse()?;
    let mut reader = Reader { manifest, rules: Rules::default(), spans: BTreeMap::new() };
    reader.read_rules(&mut keys)?;
    // Reading the map depends on the terrains, and may add some that a profile names.
    let terrains = Rules { terrains: reader.rules.terrains.clone(), ..Rules::default() };
    GridWorld::check_rules(&terrains, &|list, index| reader.locate(list, index))?;
    let mut map = match cells {
        Cells::Named(read) => reader.read_map(&keys, read)?,
        Cells::Given(make) => make(&reader.rules)?,
    };
    map.places.append(&mut keys.places);
    let rules = std::mem::take(&mut reader.rules);
    GridWorld::with_locations(map, rules, &|list, index| reader.locate(list, index))
}

struct Reader<'a> {
    manifest: &'a Manifest,
    rules: Rules,
    /// Where each entry of each of the rules' lists is written.
    spans: BTreeMap<(&'static str, usize), Range<usize>>,
}

impl Reader<'_> {
    fn fault(&self, span: Range<usize>, message: impl Into<String>) -> LoadError {
        self.manifest.file().error("manifest", span, message.into()).into()
    }

    fn locate(&self, list: &'static str, index: usize) -> Option<underfoot_core::Location> {
        self.spans.get(&(list, index)).map(|span| self.manifest.file().locate(span.clone()))
    }

    /// Records where each entry of a list is written, and numbers them from 1.
    fn entries<T>(&mut self, list: &'static str, entries: &mut Vec<Spanned<T>>) -> Vec<(T, u64)> {
        self.spans.extend(entries.iter().enumerate().map(|(index, it)| ((list, index), it.span())));
        entries.drain(..).map(Spanned::into_inner).zip(1..).collect()
    }

    fn read_rules(&mut self, keys: &mut Keys) -> Result<(), LoadError> {
        let (neighbours, span) =
            keys.neighbours.as_ref().map_or((8, 0..0), |it| (*it.get_ref(), it.span()));
        self.rules.steps = match (neighbours, keys.cut_corners) {
            (8, false) => Steps::Eight,
            (8, true) => Steps::CutCorners,
            (4, false) => Steps::Four,
            (4, true) => return Err(self.fault(span, "`cut_corners` needs 8 neighbours")),
            _ => return Err(self.fault(span, "a cell has 4 or 8 neighbours")),
        };
        for terrain in keys.terrains.drain(..) {
            self.add_terrain(terrain.span(), terrain.into_inner())?;
        }
        for (profile, _) in self.entries("profiles", &mut keys.profiles) {
            let profile = self.profile(profile)?;
            self.rules.profiles.push(profile);
        }
        for (building, number) in self.entries("buildings", &mut keys.buildings) {
            let BuildingKeys { id, at, size, shape, gate } = building;
            let building = Building { at, size: size.unwrap_or([1, 1]), shape, gate };
            self.rules.buildings.push((id.unwrap_or(number), building));
        }
        for (PortalKeys { id, from, to, cost }, number) in
            self.entries("portals", &mut keys.portals)
        {
            self.rules
                .portals
                .push((id.unwrap_or(number), Portal::new(from, to, cost.unwrap_or(1.0))));
        }
        Ok(())
    }

    /// One that is named `open` or `blocked` takes the place of that one.
    fn add_terrain(&mut self, span: Range<usize>, keys: TerrainKeys) -> Result<(), LoadError> {
        let TerrainKeys { name, symbols, colour, cost, opaque, separate } = keys;
        let colour = colour.map(|text| self.colour(&text)).transpose()?;
        let is_usual = |index: &usize| !self.spans.contains_key(&("terrains", *index));
        let usual: Vec<_> = (0..2).filter(is_usual).collect();
        let terrains = &mut self.rules.terrains;
        for &index in &usual {
            let Terrain { symbols: own_symbols, colour: own_colour, .. } = &mut terrains[index];
            own_symbols.retain(|symbol| !symbols.as_ref().is_some_and(|it| it.contains(symbol)));
            own_colour.take_if(|own| Some(*own) == colour);
        }
        let index =
            usual.into_iter().find(|&index| terrains[index].name == name).unwrap_or_else(|| {
                terrains.push(Terrain::impassable(name));
                terrains.len() - 1
            });
        let terrain = &mut terrains[index];
        terrain.symbols = symbols.unwrap_or_else(|| std::mem::take(&mut terrain.symbols));
        terrain.colour = colour.or(terrain.colour);
        (terrain.cost, terrain.separate) = (cost, separate);
        terrain.opaque = opaque.unwrap_or(cost.is_none());
        self.spans.insert(("terrains", index), span);
        Ok(())
    }

    fn colour(&self, text: &Spanned<String>) -> Result<u32, LoadError> {
        let digits = text.get_ref().strip_prefix('#');
        let digits =
            digits.filter(|it| it.len() == 6 && it.bytes().all(|it| it.is_ascii_hexdigit()));
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        colour.ok_or_else(|| self.fault(text.span(), "a colour is written \"#rrggbb\""))
    }

    fn profile(&self, keys: ProfileKeys) -> Result<Profile, LoadError> {
        let ProfileKeys { name, size, speed, solid, team, over_buildings, costs } = keys;
        let cost = |(terrain, cost): (String, Spanned<Value>)| match *cost.get_ref() {
            Value::Integer(cost) => Ok((terrain, Some(cost as f64))),
            Value::Float(cost) => Ok((terrain, Some(cost))),
            Value::Boolean(false) => Ok((terrain, None)),
            _ => {
                Err(self.fault(cost.span(), "a cost is a number, or `false` to close the terrain"))
            }
        };
        let costs = costs.into_iter().map(cost).collect::<Result<_, _>>()?;
        let (size, speed, solid) = (size.unwrap_or(1), speed.unwrap_or(1.0), solid.unwrap_or(true));
        Ok(Profile { name, size, speed, solid, team, over_buildings, costs })
    }

    fn read_map(
        &mut self,
        keys: &Keys,
        read: &dyn Fn(&Path, &mut Rules) -> Result<Map, LoadError>,
    ) -> Result<Map, LoadError> {
        let size = keys.size.as_ref().map(|size| *size.get_ref());
        let size_span = keys.size.as_ref().map(Spanned::span).unwrap_or_default();
        let Some(given) = &keys.map else {
            let [width, height] = size.unwrap_or(DEFAULT_SIZE);
            let map = Map::from_fn(width, height, |_| TerrainId::OPEN);
            return map.map_err(|error| self.fault(size_span, error.to_string()));
        };
        let rows = |text: String| {
            let name = format!("{} (map)", self.manifest.file().path().display());
            text::map_of(&TextFile::new(name, text), &self.rules)
        };
        let map = match given.get_ref() {
            Value::String(text) if text.contains('\n') => rows(text.clone())?,
            Value::String(path) => read(&self.manifest.resolve(path), &mut self.rules)?,
            Value::Array(list) if list.iter().all(Value::is_str) => {
                rows(list.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n"))?
            }
            _ => return Err(self.fault(given.span(), "`map` is a path, or rows of text")),
        };
        let [width, height] = map.frame().size();
        if size.is_some_and(|size| size != [width, height]) {
            let message = format!("the map is {width} by {height}, which is not this size");
            return Err(self.fault(size_span, message));
        }
        Ok(map)
    }
}
