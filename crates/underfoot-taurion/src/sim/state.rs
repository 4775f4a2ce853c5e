//! What Taurion's state has beyond a hex world's.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::{Canonical, Row, Table};
use underfoot_hex::{self as hex, BuildingId, Modifier, VehicleId};

use super::block::{BlockHash, Move};
use super::superblock::Superblock;
use crate::formats::{Attack, Fitment, Fitments};
use crate::refusal::Refusal;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GameState {
    pub(crate) tip: BlockHash,
    /// One for each of the hex world's vehicles.
    pub(crate) characters: Table<VehicleId, Character>,
    /// Only for the buildings that have an owner, or are not finished.
    #[serde(rename = "deeds")]
    pub(crate) building_owners: Table<BuildingId, BuildingOwner>,
    /// The moves for the next block, numbered in order.
    pub(crate) queue: Table<u64, Move>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) superblock: Option<Superblock>,
}

/// What the game knows of a character, beside its vehicle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Character {
    /// The player whose moves it obeys.
    pub owner: String,
    /// The names of its fitments, as the configuration has them.
    pub fitments: Vec<String>,
    /// The operation that keeps it busy.
    pub busy: Option<u64>,
    /// The enemy that it chose in the last block.
    pub target: Option<Target>,
    /// Its fitments' attacks, with range modifiers applied.
    #[serde(skip)]
    pub(super) attacks: Vec<Attack>,
}

/// Who owns a building, and whether it is finished.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BuildingOwner {
    /// The player who owns it.
    pub owner: Option<String>,
    /// Whether it is not finished yet.
    pub foundation: bool,
}

/// An enemy. The order is that in which equally near ones are listed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(tag = "type", content = "id", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// A building.
    Building(BuildingId),
    /// A character.
    Character(VehicleId),
}

canonical!(BuildingOwner { owner, foundation });

impl Canonical for GameState {
    fn write(&self, bytes: &mut Vec<u8>) {
        let Self { tip, characters, building_owners, queue, superblock } = self;
        (tip, characters, building_owners, queue).write(bytes);
        // All that follows is of one length, so leaving this out is not ambiguous.
        if let Some(superblock) = superblock {
            superblock.write(bytes);
        }
    }
}

impl GameState {
    pub(super) fn bytes(&self) -> usize {
        self.characters.bytes() + self.building_owners.bytes() + self.queued_bytes()
    }

    pub(super) fn queued_bytes(&self) -> usize {
        self.queue.iter().map(|(_, queued)| queued.bytes()).sum()
    }

    /// Keeps in step with a command that the hex world has carried out.
    pub(super) fn sync_with(&mut self, command: &hex::Command) {
        match *command {
            hex::Command::Despawn { id } => _ = self.characters.remove(id),
            hex::Command::SetBuilding { id, .. } | hex::Command::RemoveBuilding { id } => {
                self.building_owners.remove(id);
            }
            hex::Command::SetBusy { id, busy } => {
                if let Some(character) = self.characters.get_mut(id) {
                    character.busy = busy.then(|| character.busy.unwrap_or(1));
                }
            }
            _ => {}
        }
    }
}

impl Character {
    /// One that is not busy, and has no target.
    pub fn new(owner: impl Into<String>, fitments: Vec<String>) -> Self {
        Self { owner: owner.into(), fitments, busy: None, target: None, attacks: Vec::new() }
    }

    pub(crate) fn with_attacks(mut self, known: &Fitments) -> Result<Self, Refusal> {
        self.update_attacks(known).map(|()| self)
    }

    /// Works out its attacks.
    pub(super) fn update_attacks(&mut self, known: &Fitments) -> Result<(), Refusal> {
        if let Some(name) = self.fitments.iter().find(|name| !known.contains_key(*name)) {
            return Err(Refusal::UnknownFitment(name.clone()));
        }
        let reach: Modifier = self.fitted(known).map(|fitment| fitment.range).sum();
        let extend = |distance: Option<u32>| distance.map(|distance| reach.apply(distance));
        let attacks = self.fitted(known).filter_map(|fitment| fitment.attack);
        self.attacks = attacks
            .map(|attack| Attack {
                range: extend(attack.range),
                area: extend(attack.area),
                ..attack
            })
            .collect();
        Ok(())
    }

    /// Its speed, with its fitments, in a vehicle whose own speed is `base`.
    pub(crate) fn speed(&self, base: u32, known: &Fitments) -> u32 {
        self.fitted(known).map(|fitment| fitment.speed).sum::<Modifier>().apply(base)
    }

    fn fitted<'a>(&self, known: &'a Fitments) -> impl Iterator<Item = &'a Fitment> {
        self.fitments.iter().filter_map(|name| known.get(name))
    }
}

impl Row for Character {
    fn is_active(&self) -> bool {
        !self.attacks.is_empty()
    }
}

impl Canonical for Character {
    fn write(&self, bytes: &mut Vec<u8>) {
        let Self { owner, fitments, busy, target, attacks: _ } = self;
        let target = target.map(|target| match target {
            Target::Building(id) => (0_u8, u64::from(id)),
            Target::Character(id) => (1, id),
        });
        (owner, fitments, busy, target).write(bytes);
    }
}
