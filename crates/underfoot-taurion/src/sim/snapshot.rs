//! Snapshots, whether saved from a world or built by a game.

use serde::{Deserialize, Serialize};
use underfoot_core::Simulation;
use underfoot_hex::{self as hex, Building, BuildingId, Obstacle, Place, Rules, SavedVehicle};

use super::block::BlockHash;
use super::state::{BuildingOwner, Character, GameState};
use super::superblock::Superblock;
use crate::path_data::PathData;
use crate::refusal::{Refusal, check_id};
use crate::world::TaurionWorld;

/// The state without its base, in its permanent form. A game builds one to
/// [`load`](TaurionWorld::load) a state that it keeps in its own format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) hex: hex::Snapshot,
    #[serde(rename = "ledger")]
    pub(crate) game: GameState,
    pub(crate) path_data: PathData,
}

impl Snapshot {
    /// The state after a block, with no characters and no buildings yet.
    pub fn new(height: u64, tip: BlockHash) -> Self {
        let mut snapshot = Self::default();
        (snapshot.hex.tick, snapshot.game.tip) = (height, tip);
        snapshot
    }

    /// Gives the last superblock. A configuration that has none ignores it.
    pub fn set_superblock(&mut self, last: Superblock) {
        self.game.superblock = Some(last);
    }

    /// Adds a character in its vehicle, which is busy if the character is.
    pub fn add_character(&mut self, mut vehicle: SavedVehicle, character: Character) {
        vehicle.busy = character.busy.is_some();
        self.game.characters.insert(vehicle.id, character);
        self.hex.vehicles.push(vehicle);
    }

    /// Adds a building. One of no faction is ancient, and has no owner.
    pub fn add_building(
        &mut self,
        id: BuildingId,
        building: Building,
        mut ownership: BuildingOwner,
    ) {
        ownership.owner.take_if(|_| building.faction.is_none());
        if ownership != BuildingOwner::default() {
            self.game.building_owners.insert(id, ownership);
        }
        self.hex.buildings.push((id, building));
    }

    /// Adds the buildings that the game starts with. Their ids count from 1.
    pub fn add_initial_buildings(&mut self, rules: &Rules) {
        self.hex.buildings.extend((1..).zip(rules.buildings.iter().cloned()));
    }
}

impl TaurionWorld {
    /// Replaces the state but for the path data, as `loadstate` does.
    pub fn load(&mut self, snapshot: Snapshot) -> Result<(), Refusal> {
        snapshot.hex.buildings.iter().try_for_each(|&(id, _)| check_id(id.into()))?;
        for vehicle in &snapshot.hex.vehicles {
            check_id(vehicle.id)?;
            if let Place::Tile(tile) = vehicle.place
                && self.hex.terrain(tile).is_none()
            {
                return Err(hex::Refusal::Blocked { tile, by: Obstacle::OffMap }.into());
            }
        }
        let mut loaded = self.restore(snapshot)?;
        loaded.keep_lasting(self);
        *self = loaded;
        Ok(())
    }

    /// This world's base with another state.
    pub(super) fn with_state(
        &self,
        hex: hex::HexWorld,
        mut game: GameState,
        path_data: PathData,
    ) -> Result<Self, Refusal> {
        for (_, character) in game.characters.iter_mut() {
            character.update_attacks(&self.fitments)?;
        }
        game.superblock.take_if(|_| self.superblock_seconds.is_none());
        let mut world = Self { hex, game, preview: None, ..self.clone() };
        world.set_path_data(path_data)?;
        Ok(world)
    }
}
