//! Brings a stored state in line with a map or rules that were edited since.
//!
//! The state holds copies of some of the rules: the first buildings, and each vehicle's speed. A
//! copy that no call has changed follows the edit. Any other is kept, with a note.

use std::collections::{BTreeMap, BTreeSet};

use super::edges::side_between;
use super::snapshot::{CopiedRules, Snapshot};
use super::vehicle::Place;
use crate::rules::{Building, BuildingId, Rules};
use crate::world::HexWorld;

/// Drops the edits that the world has no tile or no terrain for.
pub(super) fn edited_tiles(
    snapshot: &mut Snapshot,
    world: &HexWorld,
    changed: &[String],
    notes: &mut Vec<String>,
) {
    snapshot.tiles.retain(|(tile, terrain)| {
        let fits = world.terrain(*tile).is_some() && world.rules().terrain_named(terrain).is_some();
        if !fits {
            notes.push(format!("tile {tile} can no longer be {terrain:?}, as a call had set it"));
        }
        fits
    });
    if changed.iter().any(|part| part == "map") {
        notes.extend(snapshot.tiles.iter().map(|(tile, terrain)| {
            format!("tile {tile} stays {terrain:?}, as a call set it, whatever the map says")
        }));
    }
}

/// Drops the edges that the world has no place or no name for, and the zones of lost factions.
pub(super) fn edges_and_zones(
    snapshot: &mut Snapshot,
    world: &HexWorld,
    changed: &[String],
    notes: &mut Vec<String>,
) {
    let rules = world.rules();
    snapshot.edges.retain(|(between, edge)| {
        let has_place = world.cells().is_some_and(|cells| side_between(cells, *between).is_ok());
        let fits = has_place && rules.find_edge(edge.as_deref()).is_ok();
        if !fits {
            notes.push(format!(
                "the edge that a call set between {} and {} is gone",
                between[0], between[1]
            ));
        }
        fits
    });
    if let Some(zones) = &mut snapshot.zones
        && changed.iter().any(|part| part == "rules")
    {
        zones.retain(|(_, zone)| {
            zone.faction.as_ref().is_none_or(|it| rules.faction_named(it).is_some())
        });
        notes.push("the zones stay as calls have left them, whatever the rules say".to_owned());
    }
}

pub(super) fn buildings(snapshot: &mut Snapshot, rules: &Rules, notes: &mut Vec<String>) {
    let mut buildings: BTreeMap<_, _> = snapshot.buildings.drain(..).collect();
    let before = snapshot.copied_rules.as_ref().map(|copied_rules| &copied_rules.buildings);
    let inside = |place| if let Place::Inside(id) = place { Some(id) } else { None };
    let occupied: BTreeSet<_> =
        snapshot.vehicles.iter().filter_map(|it| inside(it.place)).collect();
    for index in 0..rules.buildings.len().max(before.map_or(0, Vec::len)) {
        let id = index as BuildingId + 1;
        let (old, new) = (before.map(|list| list.get(index)), rules.buildings.get(index));
        let present = buildings.get(&id);
        if old == Some(new) || present == new {
            continue;
        }
        let (was, wanted) = (describe(present), describe(new));
        let obstacle = match old {
            None => Some("the store does not say whether a call changed it"),
            Some(old) if old != present => Some("a call has changed it"),
            Some(_) => (new.is_none() && occupied.contains(&id)).then_some("a vehicle is inside"),
        };
        if let Some(cause) = obstacle {
            notes.push(format!("building {id} stays {was}, and is {wanted} in the rules: {cause}"));
            continue;
        }
        notes.push(format!("building {id} was {was}, and is now {wanted}"));
        match new {
            Some(building) => buildings.insert(id, building.clone()),
            None => buildings.remove(&id),
        };
    }
    snapshot.buildings.extend(buildings);
}

fn describe(building: Option<&Building>) -> String {
    building.map_or("absent".to_owned(), |it| format!("a {:?} at {}", it.kind, it.centre))
}

pub(super) fn speeds(snapshot: &mut Snapshot, rules: &Rules, notes: &mut Vec<String>) {
    let now = CopiedRules::of(rules).speeds;
    for vehicle in &mut snapshot.vehicles {
        let kind = vehicle.kind.as_deref().unwrap_or_default();
        let old =
            snapshot.copied_rules.as_ref().and_then(|copied_rules| copied_rules.speeds.get(kind));
        let Some(&new) = now.get(kind).filter(|new| old != Some(new)) else { continue };
        if old == Some(&vehicle.speed) {
            vehicle.speed = new;
        } else if vehicle.speed != new {
            let (id, speed) = (vehicle.id, vehicle.speed);
            notes
                .push(format!("vehicle {id} keeps its speed of {speed}, where its kind has {new}"));
        }
    }
}
