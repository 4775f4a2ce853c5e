//! Finds the errors in the rules that keep a world from being built. Design faults that still let
//! it run are found by `check`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use underfoot_core::text::did_you_mean;
use underfoot_core::{Diagnostic, LoadError};

use super::Rules;
use super::ids::{FactionId, TerrainId};
use super::strategy::Turns;
use crate::coord::Hex;
use crate::geometry::Layout;

pub(crate) const MAX_COST: u32 = 1_000_000;
const COSTS: RangeInclusive<u32> = 1..=MAX_COST;
/// With [`COSTS`], this keeps a step within 32 bits.
const FACTORS: RangeInclusive<u32> = 1..=1000;
const ENTER_RADII: RangeInclusive<u32> = 0..=1000;
pub(crate) const MAX_ZONES: u32 = 1024;
/// With no edge at all, they fit four bits.
const MAX_EDGES: u32 = 15;
const MAX_BUILT_TILES: u32 = 1 << 24;

struct Validator<'a> {
    rules: &'a Rules,
    found: Vec<Diagnostic>,
}

/// A list of the rules, and an index in it.
type Entry = (&'static str, usize);

impl Rules {
    pub(crate) fn validate(&self) -> Result<(), LoadError> {
        let mut validator = Validator { rules: self, found: Vec::new() };
        validator.check_sizes();
        validator.check_terrains();
        validator.check_references();
        validator.check_costs();
        if validator.found.is_empty() { Ok(()) } else { Err(validator.found.into()) }
    }
}

impl Validator<'_> {
    fn check_sizes(&mut self) {
        let rules = self.rules;
        self.range(("home_divisor", 0), "home_divisor", rules.home_divisor, FACTORS);
        self.range(("crowd_factor", 0), "crowd_factor", rules.crowd_factor, FACTORS);
        if rules.layout == Layout::Axial && rules.top_left != Hex::default() {
            let remedy = "add `layout = \"odd-r\"`, or another of columns and rows".to_owned();
            self.add(("top_left", 0), "an axial map has no `top_left`".into(), Some(remedy));
        }
        for (list, count, most) in [
            ("terrains", rules.terrains.len(), TerrainId::COUNT as u32 - 1),
            ("factions", rules.factions.len(), FactionId::COUNT as u32),
            ("vehicles", rules.vehicles.len(), u16::MAX.into()),
            ("zones", rules.zones.len(), MAX_ZONES),
            ("edges", rules.edges.len(), MAX_EDGES),
        ] {
            self.range(
                (list, most as usize),
                &format!("the number of {list}"),
                count as u32,
                0..=most,
            );
        }
        for (index, kind) in rules.building_types.iter().enumerate() {
            let radius = kind.enter_radius.into();
            self.range(("building_types", index), "enter_radius", radius, ENTER_RADII);
        }
        let kinds =
            rules.buildings.iter().filter_map(|building| rules.building_type(&building.kind));
        let tiles = kinds.fold(0_u32, |tiles, kind| tiles.saturating_add(kind.shape.len() as u32));
        self.range(("buildings", 0), "the number of tiles built on", tiles, 0..=MAX_BUILT_TILES);
    }

    fn check_terrains(&mut self) {
        let terrains = &self.rules.terrains;
        let leading: Vec<_> =
            terrains.iter().take(2).map(|t| (&*t.name, t.cost.is_some())).collect();
        if leading != [("open", true), ("blocked", false)] {
            let message = "the terrains must start with `open`, which has a cost, and `blocked`, which has none";
            self.add(
                ("terrains", usize::from(leading.first() == Some(&("open", true)))),
                message.into(),
                None,
            );
        }
        for (index, terrain) in terrains.iter().enumerate() {
            self.range(("terrains", index), "cost", terrain.cost.unwrap_or(1), COSTS);
            let same =
                |other: &&super::Terrain| other.colour.is_some() && other.colour == terrain.colour;
            if let Some(other) = terrains[..index.min(TerrainId::COUNT)].iter().find(same) {
                let message = format!("`{}` has the colour of `{}`", terrain.name, other.name);
                self.add(("terrains", index), message, None);
            }
        }
        self.unique("terrains", terrains.iter().map(|terrain| &*terrain.name));
    }

    fn check_references(&mut self) {
        let rules = self.rules;
        let factions = self.unique("factions", rules.factions.iter().map(|faction| &*faction.name));
        let vehicles = self.unique("vehicles", rules.vehicles.iter().map(|vehicle| &*vehicle.name));
        let kinds =
            self.unique("building_types", rules.building_types.iter().map(|kind| &*kind.name));
        for (index, faction) in rules.factions.iter().enumerate() {
            self.known(("factions", index), "vehicle", faction.vehicle.as_deref(), &vehicles);
            if faction.name.contains('/') {
                self.add(("factions", index), "a faction's name cannot have a `/`".into(), None);
            }
            let built = 1..=rules.buildings.len() as u32;
            if let Some(id) = faction.spawn_building.filter(|id| !built.contains(id)) {
                let message =
                    format!("the spawn building {id} of `{}` does not exist", faction.name);
                let remedy =
                    format!("buildings are numbered from 1, and there are {}", built.end());
                self.add(("factions", index), message, Some(remedy));
            }
        }
        for (index, zone) in rules.zones.iter().enumerate() {
            self.known(("zones", index), "faction", zone.faction.as_deref(), &factions);
        }
        for (index, building) in rules.buildings.iter().enumerate() {
            self.known(("buildings", index), "building type", Some(&building.kind), &kinds);
            self.known(("buildings", index), "faction", building.faction.as_deref(), &factions);
        }
    }

    fn check_costs(&mut self) {
        let rules = self.rules;
        let terrains = rules.terrains.iter().map(|terrain| &*terrain.name).collect();
        for (index, kind) in rules.vehicles.iter().enumerate() {
            for (terrain, cost) in &kind.costs {
                self.known(("vehicles", index), "terrain", Some(terrain), &terrains);
                let what = format!("the cost of `{terrain}`");
                self.range(("vehicles", index), &what, cost.unwrap_or(1), COSTS);
            }
            if rules.turns.is_some() {
                self.range(("vehicles", index), "speed", kind.speed, 0..=Turns::MAX_POINTS);
            }
        }
        self.unique("edges", rules.edges.iter().map(|edge| &*edge.name));
        for (index, edge) in rules.edges.iter().enumerate() {
            self.range(("edges", index), "cost", edge.cost.unwrap_or(0), 0..=MAX_COST);
        }
    }

    fn range(&mut self, entry: Entry, what: &str, value: u32, valid: RangeInclusive<u32>) {
        if !valid.contains(&value) {
            let message =
                format!("{what} is {value}, but must be from {} to {}", valid.start(), valid.end());
            self.add(entry, message, None);
        }
    }

    fn unique<'n>(
        &mut self,
        list: &'static str,
        names: impl Iterator<Item = &'n str>,
    ) -> BTreeSet<&'n str> {
        let mut seen = BTreeSet::new();
        for (index, name) in names.enumerate() {
            if !seen.insert(name) {
                self.add((list, index), format!("`{name}` is in {list} twice"), None);
            }
        }
        seen
    }

    fn known(&mut self, entry: Entry, what: &str, name: Option<&str>, names: &BTreeSet<&str>) {
        if let Some(name) = name.filter(|name| !names.contains(name)) {
            self.add(entry, format!("there is no {what} `{name}`"), did_you_mean(name, names));
        }
    }

    fn add(&mut self, (list, index): Entry, message: String, remedy: Option<String>) {
        let origin = self.rules.origin(list, index);
        self.found.push(Diagnostic::error("rules", message).remedy(remedy).located(origin));
    }
}
