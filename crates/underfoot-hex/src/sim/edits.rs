//! Changes to tiles and buildings. Each touches only the chunks that it lies in.

use super::state::PlacedBuilding;
use super::vehicle::Place;
use crate::board::Obstacle;
use crate::coord::{Disc, Hex};
use crate::refusal::Refusal;
use crate::rules::{Building, BuildingId, FactionId, TerrainId};
use crate::world::HexWorld;

impl HexWorld {
    /// Changes a tile's terrain. A vehicle on it stays, and can drive off.
    pub fn set_tile(&mut self, tile: Hex, terrain: TerrainId) -> Result<(), Refusal> {
        let last = self.rules().terrains.len() as u64 - 1;
        Refusal::unless_within("terrain", terrain.index() as u64, 0, last)?;
        let present = self.terrain(tile).ok_or(Refusal::Blocked { tile, by: Obstacle::OffMap })?;
        if present == terrain {
            return Ok(());
        }
        if self.base.ground.terrain(tile) == Some(terrain) {
            self.state.tiles.remove(tile);
        } else {
            self.state.tiles.insert(tile, terrain);
        }
        self.ground.set_terrain(tile, terrain, &self.base.cost_table);
        self.regions.note_edit(tile, self.base.cost_table.is_passable(terrain));
        Ok(())
    }

    /// Puts up a building, in place of any of this id. It may overlap anything.
    pub fn set_building(&mut self, id: BuildingId, building: Building) -> Result<(), Refusal> {
        let rules = &self.base.rules;
        let known = rules.building_types.iter().map(|kind| &*kind.name);
        let kind = (rules.building_type(&building.kind))
            .ok_or_else(|| Refusal::unknown("type", "building type", &building.kind, known))?;
        let faction = building
            .faction
            .as_ref()
            .map(|name| rules.find_faction("faction", name))
            .transpose()?;
        if let Some(old) = self.state.buildings.get(id) {
            self.obstacles.remove_building(id, rules.footprint(&old.building));
        }
        self.obstacles.add_building(id, rules.footprint(&building));
        let entrance = Disc { centre: building.centre, radius: kind.enter_radius.into() };
        self.state.buildings.insert(id, PlacedBuilding { building, faction, entrance });
        if let Some(owner) = faction {
            self.cancel_entry(id, owner);
        }
        Ok(())
    }

    /// Cancels other factions' orders to enter a building.
    fn cancel_entry(&mut self, building: BuildingId, owner: FactionId) {
        let active = self.state.vehicles.active();
        let barred = active.filter(|(_, vehicle)| {
            vehicle.entering == Some(building) && vehicle.faction != Some(owner)
        });
        for id in barred.map(|(id, _)| id).collect::<Vec<_>>() {
            if let Some(vehicle) = self.state.vehicles.get_mut(id) {
                vehicle.entering = None;
            }
        }
    }

    /// Takes away a building that has no vehicle inside.
    pub fn remove_building(&mut self, id: BuildingId) -> Result<(), Refusal> {
        let mut vehicles = self.state.vehicles.iter();
        if let Some((occupant, _)) =
            vehicles.find(|(_, vehicle)| vehicle.place == Place::Inside(id))
        {
            return Err(Refusal::Inside(occupant, id));
        }
        drop(vehicles);
        let gone = self.state.buildings.remove(id).ok_or(Refusal::UnknownBuilding(id))?;
        self.obstacles.remove_building(id, self.base.rules.footprint(&gone.building));
        Ok(())
    }

    /// The tiles from which a member of a faction can enter a building.
    pub(crate) fn entrance(
        &self,
        id: BuildingId,
        faction: Option<FactionId>,
    ) -> Result<Disc, Refusal> {
        let placed = self.state.buildings.get(id).ok_or(Refusal::UnknownBuilding(id))?;
        let admits = placed.faction.is_none() || placed.faction == faction;
        if admits { Ok(placed.entrance) } else { Err(Refusal::ForeignBuilding(id)) }
    }
}
