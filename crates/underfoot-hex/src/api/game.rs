//! The trait through which the methods reach a game's hex world.

use underfoot_core::api::Running;

use crate::route::Scratch;
use crate::sim::{Command, Reply, VehicleReport};
use crate::world::HexWorld;

/// A running world that has a [`HexWorld`] in it.
pub trait HexGame: Running<Scratch = Scratch, Agent = VehicleReport> {
    /// The hex world that the game is built on.
    fn hex(&self) -> &HexWorld;

    /// Wraps a hex command in the game's own command type.
    fn wrap(command: Command) -> Self::Command;

    /// Takes the hex reply out of the game's reply to a wrapped command.
    fn unwrap(reply: Self::Reply) -> Reply;
}

impl HexGame for HexWorld {
    fn hex(&self) -> &HexWorld {
        self
    }

    fn wrap(command: Command) -> Command {
        command
    }

    fn unwrap(reply: Reply) -> Reply {
        reply
    }
}
