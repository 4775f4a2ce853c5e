//! Faults in a world's design, which do not keep it from running.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use underfoot_core::Diagnostic;

use crate::board::{Barriers, Bitboard, Cells, ChunkPos, MoverView, Obstacle, SIDE, Steps};
use crate::coord::{Direction, Hex};
use crate::geometry::Layout;
use crate::route::{Barrier, Mover, NoRoute, Scratch};
use crate::rules::{Building, BuildingId, Faction, Zone};
use crate::world::HexWorld;

/// About how many tiles are sampled to find the largest connected part of a map.
const SAMPLES: usize = 1 << 14;
/// From how many tiles of that part to try a spawn building, as any one of them may be walled in.
const TRIES: usize = 4;

pub(crate) fn check(world: &HexWorld) -> Vec<Diagnostic> {
    let mut found = overlapping_zones(world);
    found.extend(world.buildings().flat_map(|(id, building)| misplaced(world, id, building)));
    let factions = world.rules().factions.iter();
    found.extend(factions.filter_map(|faction| unusable_spawn(world, faction)));
    found.extend(world.base.annotations.iter().flat_map(|it| it.notes.clone()));
    found
}

/// Says what a place means in this world, which its map alone does not show.
pub(crate) fn layout_note(world: &HexWorld) -> Diagnostic {
    let layout = world.rules().layout;
    let meaning = match layout {
        Layout::Axial => {
            "0,0 is in the middle, and which rows of a PNG are shifted depends on its height; \
             `layout = \"odd-r\"` makes a pixel's column and row its place"
        }
        Layout::OddR => "a place is a column and a row, and odd rows are shifted right",
        Layout::EvenR => "a place is a column and a row, and even rows are shifted right",
        Layout::OddQ => "a place is a column and a row, and odd columns are shifted down",
        Layout::EvenQ => "a place is a column and a row, and even columns are shifted down",
    };
    Diagnostic::note("layout", format!("the layout is {layout}: {meaning}"))
        .detail("layout", layout.to_string())
}

fn overlapping_zones(world: &HexWorld) -> Vec<Diagnostic> {
    let (rules, mut found) = (world.rules(), Vec::new());
    for (earlier, (id, zone)) in world.zones().enumerate() {
        let distance = |other: &Zone| world.geometry().distance(zone.centre, other.centre);
        let reach = |other: &Zone| u32::from(zone.radius) + u32::from(other.radius);
        let overlaps = |other: &&Zone| distance(other) <= reach(other);
        if let Some(other) = world.zones().take(earlier).map(|(_, other)| other).find(overlaps) {
            let excess = reach(other) + 1 - distance(other);
            let message =
                format!("the zone at {} overlaps the one at {}", zone.centre, other.centre);
            let fault = Diagnostic::error("zone_overlap", message)
                .remedy(format!("move them {excess} further apart, or shrink them by as much"));
            let index =
                (id as usize).checked_sub(1).filter(|&index| rules.zones.get(index) == Some(zone));
            let origin = index.and_then(|index| rules.origin("zones", index));
            found.push(fault.located(origin).at(<[i16; 2]>::from(zone.centre)));
        }
    }
    found
}

fn misplaced(world: &HexWorld, id: BuildingId, building: &Building) -> Vec<Diagnostic> {
    let board = world.terrain_view(None);
    // For each fault: how many tiles have it, and the first.
    let mut faults = BTreeMap::<(&str, String), (u32, Hex)>::new();
    for tile in world.footprint(building) {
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

fn unusable_spawn(world: &HexWorld, faction: &Faction) -> Option<Diagnostic> {
    let id = faction.spawn_building?;
    let placed = world.state.buildings.get(id)?;
    let (mover, mut scratch) = (world.mover(&faction.name).ok()?, Scratch::default());
    let entrance = Bitboard::cover(world.ground.extent(), placed.entrance, world.geometry());
    let mut reasons = Vec::new();
    for start in largest_component(world, &mover) {
        let why =
            world.planner().route_to_any(start, entrance.clone(), &mover, &mut scratch).err()?;
        // Vehicles move on.
        (why != NoRoute::CutOff(Barrier::Vehicles) && why.word() != "occupied").then_some(())?;
        reasons.push(why);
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
fn largest_component(world: &HexWorld, mover: &Mover) -> Vec<Hex> {
    let (board, extent) = (world.vehicle_view(mover.faction, mover.kind), world.ground.extent());
    // An odd stride samples every column of a chunk.
    let stride = (extent.columns() * extent.rows() * SIDE * SIDE / SAMPLES) | 1;
    let chunks: Vec<ChunkPos> = extent.chunks().collect();
    let indices = (0..chunks.len() * SIDE * SIDE).step_by(stride);
    let tiles =
        indices.map(|index| chunks[index / (SIDE * SIDE)].tile(index % SIDE, index / SIDE % SIDE));
    let mut parts = FxHashMap::<u32, Vec<Hex>>::default();
    let mut labelled = world.cells().map(Components::new);
    for tile in tiles.filter(|&tile| board.cost(tile).is_some()) {
        let component = match &mut labelled {
            Some(components) => components.of(tile, &board),
            None => world.regions().and_then(|regions| regions.component(&board, tile)),
        };
        if let Some(component) = component {
            parts.entry(component).or_default().push(tile);
        }
    }
    let largest =
        parts.into_iter().max_by_key(|(component, tiles)| (tiles.len(), Reverse(*component)));
    let tiles = largest.map(|(_, tiles)| tiles).unwrap_or_default();
    tiles.chunks(tiles.len().div_ceil(TRIES).max(1)).map(|part| part[part.len() / 2]).collect()
}

/// The parts of a map that terrain, edges and zones leave, each labelled when it is first asked for.
struct Components<'a> {
    cells: &'a Cells,
    /// By cell: 0, or the cell from which its part was labelled.
    labels: Vec<u32>,
}

impl<'a> Components<'a> {
    fn new(cells: &'a Cells) -> Self {
        Self { cells, labels: vec![0; cells.frame.len()] }
    }

    fn of(&mut self, tile: Hex, board: &MoverView) -> Option<u32> {
        let (first, steps) = (
            self.cells.cell(tile)?,
            Steps::new(*board, self.cells, tile).up_to(Barriers::TerrainAndZones),
        );
        let mut pending = vec![first];
        while let Some(cell) = pending.pop() {
            if self.labels[cell as usize] == 0 {
                self.labels[cell as usize] = first;
                let open = Direction::ALL
                    .map(|way| steps.step(cell, way))
                    .into_iter()
                    .filter(|step| step.is_open());
                pending.extend(
                    open.map(|step| step.to).filter(|&next| self.labels[next as usize] == 0),
                );
            }
        }
        Some(self.labels[first as usize])
    }
}
