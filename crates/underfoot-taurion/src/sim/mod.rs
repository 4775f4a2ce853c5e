//! Taurion's state, and one block.
//!
//! `attach` runs a block, with `moves`, `slows`, `random` and `superblock`. A new field of a player's move goes
//! in `moves`. A new command is a variant in `command`, and a case in `simulation`.

mod attach;
mod block;
mod characters;
mod command;
mod moves;
mod random;
mod simulation;
mod slows;
mod snapshot;
mod state;
mod superblock;

pub use block::{Block, BlockHash, Move};
pub use command::{Command, Reply};
pub use moves::Ignored;
pub use snapshot::Snapshot;
pub(crate) use state::GameState;
pub use state::{BuildingOwner, Character, Target};
pub use superblock::Superblock;
