//! The methods of every hex world, whether it is a [`HexWorld`] or a game built on one.
//!
//! Outside the stable API.

mod reads;
mod writes;

pub use reads::register_reads;
use serde_json::{Map, Value, json};
use underfoot_core::Interrupt;
use underfoot_core::api::{Registry, Running, Served, Writes};
pub use writes::{agent, register_writes};

use crate::{Command, HexWorld, Reply, Scratch};

/// A running world that has a [`HexWorld`] in it.
pub trait HexGame: Running<Scratch = Scratch> {
    /// The world within.
    fn hex(&self) -> &HexWorld;

    /// The game's command that carries out one of the hex world's.
    fn wrap(command: Command) -> Self::Command;

    /// What such a command answered.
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

impl Served for HexWorld {
    fn register(registry: &mut Registry<Self>) {
        register_reads(registry);
    }

    fn set_interrupt(scratch: &mut Scratch, interrupt: &Interrupt) {
        scratch.interrupt = interrupt.clone();
    }

    fn summary(&self) -> Map<String, Value> {
        let rules = self.rules();
        let factions: Vec<_> = rules.factions.iter().map(|faction| &faction.name).collect();
        let vehicles: Vec<_> = rules.vehicles.iter().map(|vehicle| &vehicle.name).collect();
        let terrains: Vec<_> = rules.terrains.iter().map(|terrain| &terrain.name).collect();
        let profiles = if factions.is_empty() { &vehicles } else { &factions };
        let lists = [
            ("profiles", profiles),
            ("factions", &factions),
            ("vehicles", &vehicles),
            ("terrains", &terrains),
        ];
        lists.into_iter().map(|(key, names)| (key.to_owned(), json!(names))).collect()
    }
}

impl Running for HexWorld {
    fn register_writes(writes: &mut Writes<Self>) {
        register_writes(writes);
    }
}
