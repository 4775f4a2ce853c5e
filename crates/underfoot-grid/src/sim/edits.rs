//! Changes to the ground. Units find out at the start of the next tick.

use crate::board::Layer;
use crate::cell::Cell;
use crate::refusal::Refusal;
use crate::rules::{Building, EXTRA_COSTS, Portal};
use crate::world::GridWorld;

const MAX_OVERLAYS: usize = 256;
const NAME_BYTES: std::ops::RangeInclusive<f64> = 1.0..=200.0;

impl GridWorld {
    /// Changes the terrain of a cell. Says whether it was another.
    pub fn set_tile(&mut self, at: Cell, terrain: &str) -> Result<bool, Refusal> {
        self.ground.locate("at", at)?;
        self.fill(at, at, terrain).map(|changed| changed > 0)
    }

    /// Changes the terrain of a box between two opposite corners. Says how many cells were another.
    pub fn fill(&mut self, from: Cell, to: Cell, terrain: &str) -> Result<u64, Refusal> {
        let (terrain, frame) = (self.rules().terrain_named("terrain", terrain)?, *self.frame());
        for (field, corner) in [("from", from), ("to", to)] {
            frame.cell_index(corner).ok_or_else(|| frame.off_map(field, corner))?;
        }
        let first = Cell::new(from.x.min(to.x), from.z.min(to.z));
        let cells = first.through(Cell::new(from.x.max(to.x), from.z.max(to.z)));
        let changed =
            cells.filter(|&cell| self.ground.set_terrain(frame.square(cell), terrain)).count();
        if changed > 0 {
            self.note_edit();
        }
        Ok(changed as u64)
    }

    /// Puts up a building or a gate, in place of any of its id. A unit under it can step out.
    pub fn set_building(&mut self, id: u64, building: Building) -> Result<(), Refusal> {
        self.ground.set_building(id, building).map(|()| self.note_edit())
    }

    /// Takes a building away, and gives it.
    pub fn remove_building(&mut self, id: u64) -> Result<Building, Refusal> {
        let unknown = Refusal::UnknownId { field: "id", what: "building", id };
        self.ground.remove_building(id).ok_or(unknown).inspect(|_| self.note_edit())
    }

    /// Opens a portal, in place of any of its id.
    pub fn set_portal(&mut self, id: u64, portal: Portal) -> Result<(), Refusal> {
        self.ground.set_portal(id, portal).map(|()| self.note_edit())
    }

    /// Closes a portal, and gives it.
    pub fn remove_portal(&mut self, id: u64) -> Result<Portal, Refusal> {
        let unknown = Refusal::UnknownId { field: "id", what: "portal", id };
        self.ground.remove_portal(id).ok_or(unknown).inspect(|_| self.note_edit())
    }

    /// Replaces a named layer of extra costs, each from 0 to 10,000. With no cells, it removes it.
    pub fn set_overlay(&mut self, name: &str, costs: &[(Cell, f64)]) -> Result<(), Refusal> {
        Refusal::unless_within("name", name.len() as f64, NAME_BYTES)?;
        let layer = self.overlay_of(costs)?;
        let overlays = self.ground.overlays.make_mut();
        if costs.is_empty() {
            overlays.remove(name);
        } else if overlays.len() < MAX_OVERLAYS || overlays.contains_key(name) {
            overlays.insert(name.to_owned(), layer);
        } else {
            let problem = "the world has 256 overlays, which is the most";
            return Err(Refusal::Conflict { field: "name", problem });
        }
        self.state.revision = self.state.revision.saturating_add(1);
        Ok(())
    }

    pub(super) fn overlay_of(&self, costs: &[(Cell, f64)]) -> Result<Layer<f64>, Refusal> {
        let mut layer = Layer::new(self.frame());
        for &(cell, cost) in costs {
            Refusal::unless_within("costs", cost, EXTRA_COSTS)?;
            // -0 and 0 must hash alike.
            layer.set(self.ground.locate("tiles", cell)?, cost.abs());
        }
        Ok(layer)
    }

    fn note_edit(&mut self) {
        self.state.revision = self.state.revision.saturating_add(1);
        self.state.ground_revision = self.state.revision;
    }
}
