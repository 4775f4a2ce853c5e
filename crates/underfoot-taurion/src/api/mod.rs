//! Taurion's methods, beside those of every hex world.
//!
//! A new method goes in the file for its subject (`paths`, `blocks`, `state` or `load`), and reads
//! its parameters through `params`. Writes are registered here.

mod blocks;
mod load;
mod params;
mod paths;
mod state;

use serde_json::{Map, Value};
use underfoot_core::Interrupt;
use underfoot_core::api::{CallError, Registry, Running, Served, Writer, Writes};
use underfoot_hex::api::{self as common, HexGame};
use underfoot_hex::{self as hex, HexWorld, Scratch, VehicleReport};

use crate::sim::{Command, Reply};
use crate::world::TaurionWorld;

impl HexGame for TaurionWorld {
    fn hex(&self) -> &HexWorld {
        &self.hex
    }

    fn wrap(command: hex::Command) -> Command {
        Command::Hex(command)
    }

    fn unwrap(reply: Reply) -> hex::Reply {
        if let Reply::Hex(reply) = reply { reply } else { hex::Reply::Done }
    }
}

impl Served for TaurionWorld {
    fn register(registry: &mut Registry<Self>) {
        common::register_reads(registry);
        paths::register_reads(registry);
        state::register(registry);
    }

    fn set_interrupt(scratch: &mut Scratch, interrupt: &Interrupt) {
        HexWorld::set_interrupt(scratch, interrupt);
    }

    fn summary(&self) -> Map<String, Value> {
        let mut summary = self.hex.summary();
        summary.insert("game".into(), "taurion".into());
        summary.insert("blockhash".into(), self.tip().to_string().into());
        if let Some(seconds) = self.superblock_seconds {
            summary.insert("superblock_seconds".into(), seconds.into());
            summary.insert("superblock".into(), serde_json::json!(self.superblock()));
        }
        summary
    }
}

impl Running for TaurionWorld {
    fn register_writes(writes: &mut Writes<Self>) {
        common::register_writes(writes);
        writes.add("spawn", "Adds a character.", spawn);
        writes
            .add(
                "setpathdata",
                "Sets the buildings and vehicles that `findpath` sees.",
                paths::set_path_data,
            )
            .named_only();
        writes
            .add(
                "loadstate",
                "Replaces all characters and buildings, and forgets history.",
                load::load_state,
            )
            .named_only();
        writes.add("attachblock", "Runs a block of the chain.", blocks::attach).named_only();
        writes.add("detachblock", "Undoes the last block.", blocks::detach).named_only();
        writes.add("command", "Queues a move for the next block.", blocks::queue).named_only();
    }
}

hex::spawn_params! {
    /// 1 to 999,999,998, and no other character's.
    id,
    /// The player whose moves it obeys.
    #[serde(default)]
    owner: String,
    /// Those of a new character, if left out.
    fitments: Option<Vec<String>>,
}

fn spawn(
    writer: Writer<'_, TaurionWorld>,
    params: SpawnParams,
) -> Result<VehicleReport, CallError> {
    let SpawnParams { id, at, profile, owner, fitments } = params;
    let (_, world) = writer.apply(Command::Spawn { id, at, profile, owner, fitments })?;
    common::agent(world, id)
}
