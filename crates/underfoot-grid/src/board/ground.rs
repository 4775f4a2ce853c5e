//! The map as edits have left it.

use std::collections::BTreeMap;
use std::sync::Arc;

use underfoot_core::sim::{Canonical, Shared, Table};

use super::base::{Base, Class};
use super::frame::Frame;
use super::layer::Layer;
use super::portals::Portals;
use super::square::{Area, Square};
use crate::cell::Cell;
use crate::mover::Mover;
use crate::refusal::Refusal;
use crate::rules::{Building, COSTS, Portal, Team, TerrainId};

const MAX_BUILDING_SIDE: f64 = 256.0;
const MAX_SHAPE_CELLS: f64 = 4096.0;

/// The value of a square in [`Ground::access`] under a building that is no gate.
const CLOSED: u32 = 1;

/// The value of a square in [`Ground::access`] under a gate of a team.
pub(super) fn gate_of(team: Team) -> u32 {
    u32::from(team) + 2
}

/// The terrain, buildings, portals and overlays. A clone is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub(crate) base: Arc<Base>,
    /// The terrain plus one, where it is not the map's.
    pub(crate) edits: Layer<u8>,
    pub(crate) buildings: Table<u64, Shared<Building>>,
    pub(crate) portals: Shared<Portals>,
    pub(crate) overlays: Shared<BTreeMap<String, Layer<f64>>>,

    // The rest follows from the above.
    /// The id plus one of the building on each square.
    cover: Layer<u64>,
    /// Whom the building on each square lets in.
    pub(super) access: Layer<u32>,
    /// How many gates each team has.
    pub(super) gates: Shared<BTreeMap<Team, u32>>,
    /// A bit for each terrain that the map or an edit has.
    present: [u64; 4],
    /// For each terrain, how many edits have it, and one more if the map has it.
    uses: Shared<Vec<u32>>,
}

impl Ground {
    /// The map, with nothing on it.
    pub(crate) fn new(base: Arc<Base>) -> Self {
        let (mut present, frame) = ([0; 4], *base.frame());
        for run in base.map.squares.chunk_by(PartialEq::eq) {
            present[run[0].index() / 64] |= 1 << (run[0].index() % 64);
        }
        let (buildings, portals, overlays, gates) = Default::default();
        let (edits, cover, access) = (Layer::new(&frame), Layer::new(&frame), Layer::new(&frame));
        let uses =
            (0..base.rules.terrains.len()).map(|id| (present[id / 64] >> (id % 64) & 1) as u32);
        let uses = Shared::new(uses.collect());
        Self { base, edits, buildings, portals, overlays, cover, access, gates, present, uses }
    }

    #[inline]
    pub(crate) fn frame(&self) -> &Frame {
        self.base.frame()
    }

    /// [`TerrainId::OFF_MAP`] where there is no cell.
    #[inline]
    pub(crate) fn terrain(&self, square: Square) -> TerrainId {
        let Some(index) = self.frame().index(square) else { return TerrainId::OFF_MAP };
        self.edits.get(square).checked_sub(1).map_or(self.base.map.squares[index], TerrainId)
    }

    /// Every terrain that the authored map or an edit has.
    pub(crate) fn terrains_present(&self) -> impl Iterator<Item = TerrainId> + use<> {
        let words = self.present.into_iter().enumerate();
        let ids = words.flat_map(|(word, bits)| {
            underfoot_core::bits::ones(bits).map(move |bit| TerrainId((word * 64 + bit) as u8))
        });
        ids.filter(|&id| id != TerrainId::OFF_MAP)
    }

    #[inline]
    pub(crate) fn building_at(&self, square: Square) -> Option<u64> {
        self.cover.get(square).checked_sub(1)
    }

    /// The square of a cell that must be on the map.
    pub(crate) fn locate(&self, field: &'static str, cell: Cell) -> Result<Square, Refusal> {
        let square = self.frame().square(cell);
        let is_on_map = self.terrain(square) != TerrainId::OFF_MAP;
        is_on_map.then_some(square).ok_or_else(|| self.frame().off_map(field, cell))
    }

    /// The class of a mover that starts on a square.
    pub(crate) fn class(&self, mover: &Mover, start: Square) -> Class {
        let rules = &self.base.rules;
        let index = mover.profile.min(rules.profiles.len() as u16 - 1);
        let (profile, under) = (&rules.profiles[usize::from(index)], self.terrain(start));
        let is_kept = rules.terrains.get(under.index()).is_some_and(|it| profile.is_kept_to(it));
        let team = mover.team.unwrap_or(profile.team);
        Class { profile: index, team, medium: is_kept.then_some(under.0) }
    }

    /// Says whether the terrain changed. A square that is no cell stays so.
    pub(crate) fn set_terrain(&mut self, square: Square, terrain: TerrainId) -> bool {
        let authored = self.frame().index(square).map(|index| self.base.map.squares[index]);
        let Some(authored) = authored.filter(|&it| it != TerrainId::OFF_MAP) else { return false };
        let (old, new) =
            (self.edits.get(square), if terrain == authored { 0 } else { terrain.0 + 1 });
        for (edit, change) in [(new, 1), (old, -1)] {
            if let Some(id) = usize::from(edit).checked_sub(1).filter(|_| old != new) {
                let uses = &mut self.uses.make_mut()[id];
                *uses = uses.wrapping_add_signed(change);
                let others = self.present[id / 64] & !(1 << (id % 64));
                self.present[id / 64] = others | u64::from(*uses > 0) << (id % 64);
            }
        }
        self.edits.set(square, new)
    }

    /// The rectangles that make up a building.
    pub(crate) fn footprint(&self, building: &Building) -> Vec<Area> {
        let min = self.frame().square(building.at);
        if building.shape.is_empty() {
            return vec![Area { min, max: min.plus(building.size.map(|it| i32::from(it) - 1)) }];
        }
        building.shape.iter().map(|offset| min.plus(offset.map(i32::from)).body(1)).collect()
    }

    /// Puts up a building in place of any of its id, unless it is off the map or on another.
    pub(crate) fn set_building(&mut self, id: u64, building: Building) -> Result<(), Refusal> {
        Refusal::unless_storable(id)?;
        for side in building.size {
            Refusal::unless_within("size", side.into(), 1.0..=MAX_BUILDING_SIDE)?;
        }
        Refusal::unless_within("shape", building.shape.len() as f64, 0.0..=MAX_SHAPE_CELLS)?;
        if !building.shape.is_empty() && building.size != [1, 1] {
            let problem = "give `size` or `shape`, not both";
            return Err(Refusal::Conflict { field: "shape", problem });
        }
        for square in self.footprint(&building).into_iter().flat_map(Area::squares) {
            let cell = self.frame().cell(square);
            self.locate("at", cell)?;
            if let Some(other) = self.building_at(square).filter(|&other| other != id) {
                return Err(Refusal::Obstructed { cell, by: format!("under building {other}") });
            }
        }
        self.remove_building(id);
        self.mark(&building, id + 1, building.gate.map_or(CLOSED, gate_of));
        if let Some(team) = building.gate {
            *self.gates.make_mut().entry(team).or_default() += 1;
        }
        self.buildings.insert(id, Shared::new(building));
        Ok(())
    }

    pub(crate) fn remove_building(&mut self, id: u64) -> Option<Building> {
        let building = Building::clone(&*self.buildings.remove(id)?);
        self.mark(&building, 0, 0);
        if let Some(team) = building.gate {
            self.gates.make_mut().entry(team).and_modify(|count| *count -= 1);
        }
        Some(building)
    }

    fn mark(&mut self, building: &Building, cover: u64, access: u32) {
        for square in self.footprint(building).into_iter().flat_map(Area::squares) {
            self.cover.set(square, cover);
            self.access.set(square, access);
        }
    }

    /// Opens a portal in place of any of its id.
    pub(crate) fn set_portal(&mut self, id: u64, portal: Portal) -> Result<(), Refusal> {
        if self.locate("from", portal.from)? == self.locate("to", portal.to)? {
            return Err(Refusal::Conflict { field: "to", problem: "a portal joins two cells" });
        }
        Refusal::unless_within("cost", portal.cost, COSTS)?;
        let others = self.portals.by_id.len() - usize::from(self.portals.by_id.contains_key(&id));
        if others == Portals::MAX {
            let problem = "the world has 4,096 portals, which is the most";
            return Err(Refusal::Conflict { field: "id", problem });
        }
        self.portals.make_mut().set(self.base.frame(), id, Some(portal));
        Ok(())
    }

    pub(crate) fn remove_portal(&mut self, id: u64) -> Option<Portal> {
        self.portals.make_mut().set(self.base.frame(), id, None)
    }

    pub(crate) fn bytes(&self) -> usize {
        let overlays: usize = self.overlays.values().map(Layer::bytes).sum();
        let buildings = self.buildings.bytes() + self.cover.bytes() + self.access.bytes();
        self.edits.bytes() + buildings + overlays + self.portals.links.len() * 48
    }
}

impl Canonical for Ground {
    fn write(&self, bytes: &mut Vec<u8>) {
        (self.base.digest, &self.edits, &self.buildings, &self.portals, &self.overlays)
            .write(bytes);
    }
}
