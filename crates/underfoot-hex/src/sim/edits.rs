//! Changes to tiles and buildings. Each touches only the chunks that it lies in.

use underfoot_core::sim::Canonical;

use super::vehicle::Place;
use crate::board::Obstacle;
use crate::coord::{Disc, Hex};
use crate::refusal::Refusal;
use crate::rules::{Building, BuildingId, FactionId, TerrainId};
use crate::world::HexWorld;

/// A building, with what its names mean under the rules.
#[derive(Clone, Debug)]
pub(crate) struct Standing {
    pub(crate) building: Building,
    pub(crate) faction: Option<FactionId>,
    /// The tiles from which it is entered.
    pub(crate) door: Disc,
}

impl Canonical for Standing {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.building.write(bytes);
    }
}

impl Canonical for Building {
    fn write(&self, bytes: &mut Vec<u8>) {
        let Self { kind, centre, rotation, faction } = self;
        (kind, centre, rotation.steps(), faction).write(bytes);
    }
}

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
        self.ground.set_terrain(tile, terrain, &self.base.tariff);
        self.regions.note_edit(tile, self.base.tariff.is_passable(terrain));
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
        let door = Disc { centre: building.centre, radius: kind.enter_radius.into() };
        self.state.buildings.insert(id, Standing { building, faction, door });
        if let Some(owner) = faction {
            self.turn_away(id, owner);
        }
        Ok(())
    }

    /// Drops other factions' wishes to enter a building.
    fn turn_away(&mut self, building: BuildingId, owner: FactionId) {
        let active = self.state.vehicles.active();
        let unwelcome = active.filter(|(_, vehicle)| {
            vehicle.entering == Some(building) && vehicle.faction != Some(owner)
        });
        for id in unwelcome.map(|(id, _)| id).collect::<Vec<_>>() {
            if let Some(vehicle) = self.state.vehicles.get_mut(id) {
                vehicle.entering = None;
            }
        }
    }

    /// Takes away a building that has no vehicle inside.
    pub fn remove_building(&mut self, id: BuildingId) -> Result<(), Refusal> {
        let mut vehicles = self.state.vehicles.iter();
        if let Some((guest, _)) = vehicles.find(|(_, vehicle)| vehicle.place == Place::Inside(id)) {
            return Err(Refusal::Inside(guest, id));
        }
        drop(vehicles);
        let gone = self.state.buildings.remove(id).ok_or(Refusal::UnknownBuilding(id))?;
        self.obstacles.remove_building(id, self.base.rules.footprint(&gone.building));
        Ok(())
    }

    /// The tiles from which a member of a faction can enter a building.
    pub(crate) fn door(&self, id: BuildingId, faction: Option<FactionId>) -> Result<Disc, Refusal> {
        let standing = self.state.buildings.get(id).ok_or(Refusal::UnknownBuilding(id))?;
        let admits = standing.faction.is_none() || standing.faction == faction;
        if admits { Ok(standing.door) } else { Err(Refusal::ForeignBuilding(id)) }
    }
}
