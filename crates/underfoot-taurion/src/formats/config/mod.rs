//! The game's configuration: a folder of `*.pb.text` files.

#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;
use text::{Field, Message};
use underfoot_core::text::TextFile;
use underfoot_core::{Files, LoadError};
use underfoot_hex::{
    Building, BuildingType, Faction, Hex, Modifier, Rotation, Rules, VehicleType, Zone,
};

/// Each faction, and the vehicle that its new characters have.
const FACTIONS: [(&str, &str); 3] = [("r", "rv st"), ("g", "gv st"), ("b", "bv st")];
const MAX_FOLDER_DEPTH: usize = 16;

/// What movement needs of the configuration.
#[derive(Debug)]
pub(crate) struct Config {
    pub(crate) rules: Rules,
    pub(crate) fitments: Fitments,
    /// Only the game's master branch has it.
    pub(crate) superblock_seconds: Option<u32>,
}

pub(crate) type Fitments = BTreeMap<String, Fitment>;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Fitment {
    pub(crate) speed: Modifier,
    /// Changes the range and area of all of a character's attacks.
    pub(crate) range: Modifier,
    pub(crate) attack: Option<Attack>,
}

/// An attack that slows.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Attack {
    pub(crate) range: Option<u32>,
    pub(crate) area: Option<u32>,
    pub(crate) slow: Modifier,
}

impl Config {
    pub(crate) fn read(files: &Files, folder: &Path) -> Result<Self, LoadError> {
        let mut paths = Vec::new();
        find_files(files, folder, 0, &mut paths)?;
        if paths.is_empty() {
            return Err(LoadError::in_file(folder, "there is no *.pb.text file in this folder"));
        }
        paths.sort();
        let texts: Vec<_> =
            paths.iter().map(|path| TextFile::read_from(files, path)).collect::<Result<_, _>>()?;
        let config = Self::parse(&texts)?;
        if config.rules.vehicles.is_empty() {
            return Err(LoadError::in_file(
                folder,
                "this is not a whole configuration: it has no vehicle",
            ));
        }
        Ok(config)
    }

    pub(crate) fn parse(files: &[TextFile]) -> Result<Self, LoadError> {
        let parsed: Vec<_> = files.iter().map(text::parse).collect::<Result<_, _>>()?;
        let root = Message { fields: parsed.iter().flatten().collect() };
        root.refuse_misspelt(&[
            "params",
            "fungible_items",
            "safe_zones",
            "building_types",
            "initial_buildings",
        ])?;
        let params = root.message("params")?;
        let superblock_seconds = params.integer("superblock_seconds")?;
        let mut config =
            Self { rules: Rules::default(), fitments: Fitments::new(), superblock_seconds };
        (config.rules.home_divisor, config.rules.crowd_factor) = (3, 8);
        config.read_items(&root)?;
        read_params(&params, &mut config.rules)?;
        read_zones(&root, &mut config.rules)?;
        read_buildings(&root, &mut config.rules)?;
        Ok(config)
    }

    fn read_items(&mut self, root: &Message) -> Result<(), LoadError> {
        for (_, name, item) in root.map("fungible_items")? {
            item.refuse_misspelt(&["vehicle", "fitment"])?;
            if item.has("vehicle") {
                let vehicle = item.message("vehicle")?;
                vehicle.refuse_misspelt(&["speed"])?;
                let speed = vehicle.integer("speed")?.unwrap_or(0);
                self.rules.vehicles.push(VehicleType::new(name, speed));
            }
            if item.has("fitment") {
                self.fitments.insert(name.to_owned(), fitment(&item.message("fitment")?)?);
            }
        }
        Ok(())
    }
}

/// A checkout of the game also has files for its test nets, whose names start with `test`.
fn find_files(
    files: &Files,
    folder: &Path,
    depth: usize,
    found: &mut Vec<PathBuf>,
) -> Result<(), LoadError> {
    let unreadable = |error| LoadError::in_file(folder, format!("cannot read the folder: {error}"));
    for path in files.list(folder).map_err(unreadable)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.starts_with("test") || name.starts_with('.') {
            continue;
        }
        if files.is_folder(&path) && depth == MAX_FOLDER_DEPTH {
            return Err(LoadError::in_file(
                path,
                format!("folders are nested more than {MAX_FOLDER_DEPTH} deep"),
            ));
        } else if files.is_folder(&path) {
            find_files(files, &path, depth + 1, found)?;
        } else if name.ends_with(".pb.text") {
            found.push(path);
        }
    }
    Ok(())
}

fn read_params(params: &Message, rules: &mut Rules) -> Result<(), LoadError> {
    params.refuse_misspelt(&["blocked_step_retries", "spawn_areas", "superblock_seconds"])?;
    rules.blocked_retries = params.integer("blocked_step_retries")?.unwrap_or(0);
    let spawn_areas = params.map("spawn_areas")?;
    for (index, (name, starter)) in FACTIONS.into_iter().enumerate() {
        let mut faction = Faction::new(name);
        faction.vehicle =
            rules.vehicles.iter().any(|known| known.name == starter).then(|| starter.to_owned());
        if let Some((field, _, area)) = spawn_areas.iter().find(|(_, key, _)| *key == name) {
            area.refuse_misspelt(&["building_id"])?;
            faction.spawn_building = area.integer("building_id")?;
            rules.origins.insert(("factions", index), field.location());
        }
        rules.factions.push(faction);
    }
    Ok(())
}

fn read_zones(root: &Message, rules: &mut Rules) -> Result<(), LoadError> {
    for (index, field) in root.all("safe_zones").enumerate() {
        let keys = field.message()?;
        keys.refuse_misspelt(&["centre", "radius", "faction"])?;
        let mut zone = Zone::new(centre(field)?, keys.integer("radius")?.unwrap_or(0));
        zone.faction = keys.text("faction")?.map(str::to_owned);
        rules.zones.push(zone);
        rules.origins.insert(("zones", index), field.location());
    }
    Ok(())
}

fn read_buildings(root: &Message, rules: &mut Rules) -> Result<(), LoadError> {
    for (index, (field, name, keys)) in root.map("building_types")?.into_iter().enumerate() {
        keys.refuse_misspelt(&["shape_tiles", "enter_radius"])?;
        let shape: Vec<_> = keys
            .all("shape_tiles")
            .map(|offset| tile(&offset.message()?))
            .collect::<Result<_, _>>()?;
        rules.building_types.push(BuildingType::new(
            name,
            shape,
            keys.integer("enter_radius")?.unwrap_or(0),
        ));
        rules.origins.insert(("building_types", index), field.location());
    }
    for (index, field) in root.all("initial_buildings").enumerate() {
        let keys = field.message()?;
        keys.refuse_misspelt(&["type", "centre", "shape_trafo"])?;
        let kind = keys.text("type")?.ok_or_else(|| field.error("has no `type`"))?;
        let transform = keys.message("shape_trafo")?;
        transform.refuse_misspelt(&["rotation_steps"])?;
        let rotation: Option<Rotation> = transform.integer("rotation_steps")?;
        rules.buildings.push(Building::new(kind, centre(field)?, rotation.unwrap_or_default()));
        rules.origins.insert(("buildings", index), field.location());
    }
    Ok(())
}

fn centre<'a>(field: &'a Field<'a>) -> Result<Hex, LoadError> {
    let keys = field.message()?;
    if keys.has("centre") {
        tile(&keys.message("centre")?)
    } else {
        Err(field.error("has no `centre`"))
    }
}

fn tile(keys: &Message) -> Result<Hex, LoadError> {
    keys.only(&["x", "y"])?;
    Ok(Hex::new(keys.integer("x")?.unwrap_or(0), keys.integer("y")?.unwrap_or(0)))
}

fn fitment(keys: &Message) -> Result<Fitment, LoadError> {
    let attack = keys.message("attack")?;
    let effects = attack.message("effects")?;
    keys.refuse_misspelt(&["speed", "range", "attack"])?;
    attack.refuse_misspelt(&["range", "area", "effects"])?;
    effects.refuse_misspelt(&["speed"])?;
    let slowing = Attack {
        range: attack.integer("range")?,
        area: attack.integer("area")?,
        slow: modifier(&effects, "speed")?,
    };
    Ok(Fitment {
        speed: modifier(keys, "speed")?,
        range: modifier(keys, "range")?,
        attack: effects.has("speed").then_some(slowing),
    })
}

fn modifier(owner: &Message, name: &str) -> Result<Modifier, LoadError> {
    let keys = owner.message(name)?;
    keys.refuse_misspelt(&["percent", "absolute"])?;
    Ok(Modifier {
        percent: keys.integer("percent")?.unwrap_or(0),
        absolute: keys.integer("absolute")?.unwrap_or(0),
    })
}
