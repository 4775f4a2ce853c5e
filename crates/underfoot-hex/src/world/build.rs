//! Builds a world from a map and rules.

use std::sync::Arc;

use underfoot_core::sim::StateHash;
use underfoot_core::{Diagnostic, Fingerprint, LoadError};

use super::{Base, HexWorld, Index, homes};
use crate::board::{Bitboard, Cells, CostTable, Frame, Ground, tiles_of};
use crate::geometry::Geometry;
use crate::map::Map;
use crate::route::{Landmarks, Regions};
use crate::rules::{Rules, Wrap};
use crate::sight::Reliefs;
use crate::sim::side_between;

/// With fewer, a tile could have one neighbour on two sides.
const MIN_WRAPPED_COLUMNS: u32 = 4;

impl HexWorld {
    /// A world with its first buildings, and no vehicles.
    pub fn new(map: &Map, rules: Rules) -> Result<Self, LoadError> {
        rules.validate()?;
        if map.terrains_used() >> rules.terrains.len() != 0 {
            return Err(Diagnostic::error("rules", "the map has a terrain of other rules").into());
        }
        let map = &*map
            .in_layout(rules.layout, rules.top_left)
            .map_err(|it| Diagnostic::error("size", it.to_string()))?;
        let (geometry, zones) =
            (geometry(map, &rules)?, (1..).zip(rules.zones.clone()).collect::<Vec<_>>());
        let (cost_table, owned) = (CostTable::new(&rules, None), rules.faction_zones(&zones));
        let ground = Ground::new(map, geometry, &owned, &cost_table);
        let index = if rules.needs_cells() {
            let mut cells = cells(map, geometry, &rules)?;
            for &(_, disc) in &owned {
                let tiles = Bitboard::cover(ground.extent(), disc, geometry);
                tiles_of(&tiles).for_each(|tile| cells.set_special(tile, true));
            }
            Index::Cells(cells, Landmarks::default())
        } else {
            Index::Regions(Regions::new(&ground, &cost_table))
        };
        let own_costs = rules.vehicles.iter().map(|kind| {
            (!kind.costs.is_empty()).then(|| Box::new(CostTable::new(&rules, Some(kind))))
        });
        let canonical_rules = serde_json::to_vec(&rules).unwrap_or_default();
        let mut fingerprint =
            Fingerprint::default().with("map", &map.digest()).with("rules", &canonical_rules);
        if let Some(it) = &map.annotations {
            let digest = StateHash::of(&(&it.places, &it.tiles));
            fingerprint = fingerprint.with("tiles", digest.as_bytes());
        }
        let base = Base {
            homes: homes(&rules, &owned),
            digest: fingerprint.digest(),
            fingerprint,
            index,
            bounds: crate::draw::bounds(map, rules.layout),
            size: map.size(),
            annotations: map.annotations.clone(),
            own_costs: own_costs.collect(),
            reliefs: Reliefs::new(&rules),
            rules,
            geometry,
            zones,
            cost_table,
            ground,
        };
        let mut world = Self::from_base(Arc::new(base));
        for (building, id) in world.base.rules.buildings.clone().into_iter().zip(1..) {
            world.set_building(id, building)?;
        }
        Ok(world)
    }
}

fn geometry(map: &Map, rules: &Rules) -> Result<Geometry, LoadError> {
    let geometry = Geometry::from(rules.layout);
    if rules.wrap == Wrap::None {
        return Ok(geometry);
    }
    let columns = map.range_of(|tile| rules.layout.column(tile));
    let count = columns.end().abs_diff(*columns.start()) + 1;
    let needed = match count {
        ..MIN_WRAPPED_COLUMNS => format!("at least {MIN_WRAPPED_COLUMNS}"),
        _ if count > Map::MAX_SIDE => format!("at most {}", Map::MAX_SIDE),
        _ if rules.layout.has_flat_tops() && count % 2 == 1 => "an even number of".to_owned(),
        _ => return Ok(geometry.wrapped(*columns.start(), count as u16)),
    };
    let message =
        format!("to wrap, an {} map needs {needed} columns, but this has {count}", rules.layout);
    Err(Diagnostic::error("rules", message).located(rules.origin("wrap", 0)).into())
}

/// The cells of a map's terrain and the rules' edges.
fn cells(map: &Map, geometry: Geometry, rules: &Rules) -> Result<Cells, LoadError> {
    let frame = Frame::new(map, geometry);
    if frame.tiles() > Cells::MAX_TILES {
        let message = format!(
            "with a layout, wrapping, straight ties, edges, turns or costs by vehicle, a map has at \
             most {} tiles, but this has {}",
            Cells::MAX_TILES,
            frame.tiles()
        );
        return Err(Diagnostic::error("size", message).into());
    }
    let mut cells = Cells::new(map, frame, rules.turns);
    for (index, edge) in rules.edges.iter().enumerate() {
        for &between in &edge.between {
            let (cell, side) = side_between(&cells, between).map_err(|refusal| {
                Diagnostic::error("rules", refusal.to_string())
                    .located(rules.origin("edges", index))
            })?;
            cells.set_edge(cell, side, index as u8 + 1);
        }
    }
    Ok(cells)
}
