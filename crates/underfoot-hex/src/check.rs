//! Faults in a world's design, which do not keep it from running.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use underfoot_core::Diagnostic;

use crate::board::{Bitboard, ChunkPos, Obstacle, SIDE};
use crate::coord::Hex;
use crate::route::{Mover, Scratch};
use crate::rules::{Building, BuildingId, Faction, FactionId, Zone};
use crate::world::HexWorld;

/// About how many tiles are sampled to find the largest connected part of a map.
const SAMPLES: usize = 1 << 14;
/// From how many tiles of that part to try a spawn building, as any one of them may be walled in.
const TRIES: usize = 4;

pub(crate) fn check(world: &HexWorld) -> Vec<Diagnostic> {
    let mut found = overlapping_zones(world);
    found.extend(world.buildings().flat_map(|(id, building)| misplaced(world, id, building)));
    let factions = world.rules().factions.iter().enumerate();
    found.extend(factions.filter_map(|(index, faction)| unusable_spawn(world, index, faction)));
    found
}

fn overlapping_zones(world: &HexWorld) -> Vec<Diagnostic> {
    let (rules, mut found) = (world.rules(), Vec::new());
    for (index, zone) in rules.zones.iter().enumerate() {
        let reach = |other: &Zone| u32::from(zone.radius) + u32::from(other.radius);
        let overlaps = |other: &&Zone| zone.centre.distance(other.centre) <= reach(other);
        if let Some(other) = rules.zones[..index].iter().find(overlaps) {
            let excess = reach(other) + 1 - zone.centre.distance(other.centre);
            let message =
                format!("the zone at {} overlaps the one at {}", zone.centre, other.centre);
            let fault = Diagnostic::error("zone_overlap", message)
                .remedy(format!("move them {excess} further apart, or shrink them by as much"));
            found.push(
                fault.located(rules.origin("zones", index)).at(<[i16; 2]>::from(zone.centre)),
            );
        }
    }
    found
}

fn misplaced(world: &HexWorld, id: BuildingId, building: &Building) -> Vec<Diagnostic> {
    let board = world.terrain_view();
    // For each fault: how many tiles have it, and the first.
    let mut faults = BTreeMap::<(&str, String), (u32, Hex)>::new();
    for tile in world.rules().footprint(building) {
        let ground = board.obstacle(tile).map(|obstacle| match obstacle {
            Obstacle::OffMap => ("building_off_map", obstacle.to_string()),
            _ => ("building_on_obstacle", obstacle.to_string()),
        });
        let earlier = world.obstacles.building_at(tile).filter(|&other| other < id);
        let overlap = earlier.map(|other| ("building_overlap", format!("on building {other}")));
        for fault in ground.into_iter().chain(overlap) {
            faults.entry(fault).or_insert((0, tile)).0 += 1;
        }
    }
    let describe = |((class, fault), (count, first)): ((&'static str, String), (u32, Hex))| {
        let tiles = if count == 1 { "1 tile".to_owned() } else { format!("{count} tiles") };
        let message =
            format!("building {id} (`{}`) has {tiles} {fault}, from {first}", building.kind);
        let fault =
            Diagnostic::error(class, message).remedy("move or turn the building".to_owned());
        fault
            .located(origin(world, id, building))
            .at(<[i16; 2]>::from(first))
            .detail("building", id)
    };
    faults.into_iter().map(describe).collect()
}

fn origin(
    world: &HexWorld,
    id: BuildingId,
    building: &Building,
) -> Option<underfoot_core::Location> {
    let index = (id as usize).checked_sub(1)?;
    world.rules().buildings.get(index).filter(|first| *first == building)?;
    world.rules().origin("buildings", index)
}

fn unusable_spawn(world: &HexWorld, index: usize, faction: &Faction) -> Option<Diagnostic> {
    let (id, own) = (faction.spawn_building?, FactionId::at(index));
    let placed = world.state.buildings.get(id)?;
    let (mover, mut scratch) = (Mover::of(own), Scratch::default());
    let entrance = Bitboard::cover(world.ground.extent(), placed.entrance);
    let mut reasons = Vec::new();
    for start in largest_component(world, own) {
        reasons.push(
            world.planner().route_to_any(start, entrance.clone(), &mover, &mut scratch).err()?,
        );
    }
    let cause = reasons.first().map(|reason| format!(": {}", reason.explain(world.rules())));
    let message = format!(
        "building {id}, where `{}` spawns, cannot be reached from the largest part of the map{}",
        faction.name,
        cause.unwrap_or_default()
    );
    let fault = Diagnostic::error("spawn_cut_off", message)
        .remedy("open a way to it, or move it".to_owned());
    let fault = fault.located(origin(world, id, &placed.building));
    Some(fault.at(<[i16; 2]>::from(placed.building.centre)).detail("building", id))
}

/// A few tiles, far apart, in the largest connected area that a faction can move in.
fn largest_component(world: &HexWorld, faction: FactionId) -> Vec<Hex> {
    let (board, extent) =
        (world.mover_view(&world.obstacles, Some(faction)), world.ground.extent());
    // An odd stride samples every column of a chunk.
    let stride = (extent.columns() * extent.rows() * SIDE * SIDE / SAMPLES) | 1;
    let chunks: Vec<ChunkPos> = extent.chunks().collect();
    let indices = (0..chunks.len() * SIDE * SIDE).step_by(stride);
    let tiles =
        indices.map(|index| chunks[index / (SIDE * SIDE)].tile(index % SIDE, index / SIDE % SIDE));
    let mut parts = FxHashMap::<u32, Vec<Hex>>::default();
    for tile in tiles.filter(|&tile| board.cost(tile).is_some()) {
        if let Some(component) = world.regions.component(&board, tile) {
            parts.entry(component).or_default().push(tile);
        }
    }
    let largest =
        parts.into_iter().max_by_key(|(component, tiles)| (tiles.len(), Reverse(*component)));
    let tiles = largest.map(|(_, tiles)| tiles).unwrap_or_default();
    tiles.chunks(tiles.len().div_ceil(TRIES).max(1)).map(|part| part[part.len() / 2]).collect()
}
