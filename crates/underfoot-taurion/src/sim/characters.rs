//! Spawns characters, and looks up characters and owners.

use underfoot_core::Simulation;
use underfoot_hex::{BuildingId, Hex, VehicleId};

use super::state::{BuildingOwner, Character};
use crate::refusal::{Refusal, check_id};
use crate::world::TaurionWorld;

/// What a new character has, if the configuration knows it.
const STARTER_FITMENT: &str = "lf gun";

impl TaurionWorld {
    /// Adds a character, as [`HexWorld::spawn`](underfoot_hex::HexWorld::spawn) does. Without `fitments` it
    /// has those of a new character.
    pub fn spawn(
        &mut self,
        id: VehicleId,
        at: Option<Hex>,
        profile: &str,
        owner: &str,
        fitments: Option<&[String]>,
    ) -> Result<(), Refusal> {
        check_id(id)?;
        let character = self.new_character(owner, fitments)?;
        self.hex.spawn(id, at, profile)?;
        self.insert_character(id, character)
    }

    pub(super) fn new_character(
        &self,
        owner: &str,
        fitments: Option<&[String]>,
    ) -> Result<Character, Refusal> {
        let starter = || {
            self.fitments
                .get_key_value(STARTER_FITMENT)
                .map(|(name, _)| name.clone())
                .into_iter()
                .collect()
        };
        Character::new(owner, fitments.map_or_else(starter, <[_]>::to_vec))
            .with_attacks(&self.fitments)
    }

    /// Puts a character in a vehicle that has just been added.
    pub(super) fn insert_character(
        &mut self,
        id: VehicleId,
        character: Character,
    ) -> Result<(), Refusal> {
        let base_speed = self.hex.agent(id).map_or(0, |vehicle| vehicle.speed);
        self.hex.set_speed(id, character.speed(base_speed, &self.fitments))?;
        self.game.characters.insert(id, character);
        self.preview = None;
        Ok(())
    }

    /// What the game knows of a character, beside its [vehicle](Simulation::agent).
    pub fn character(&self, id: VehicleId) -> Option<&Character> {
        self.game.characters.get(id)
    }

    /// Who owns a [building](underfoot_hex::HexWorld::building), and whether it is finished.
    pub fn deed(&self, id: BuildingId) -> Option<BuildingOwner> {
        self.hex
            .building(id)
            .map(|_| self.game.building_owners.get(id).cloned().unwrap_or_default())
    }

    /// The points that a character gains each tick in a kind of vehicle, by its fitments. `None` if
    /// the configuration has no such vehicle.
    pub fn speed_of(&self, character: &Character, vehicle: &str) -> Option<u32> {
        let known = self.hex.rules().vehicles.iter().find(|known| known.name == vehicle)?;
        Some(character.speed(known.speed, &self.fitments))
    }
}
