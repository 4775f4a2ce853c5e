//! The methods of a mesh world, and their JSON types.

mod edits;
mod orders;
mod place;
mod queries;
mod routes;

use serde_json::{Map, Value, json};
use underfoot_core::api::{Registry, Running, Served, Writes};
use underfoot_core::vector::Vector;
use underfoot_core::{Diagnostic, Interrupt};

use crate::world::{MeshWorld, Scratch};

impl Served for MeshWorld {
    fn register(registry: &mut Registry<Self>) {
        routes::register(registry);
        queries::register(registry);
        edits::register_reads(registry);
    }

    fn notes(&self) -> &[Diagnostic] {
        &self.base.notes
    }

    fn set_interrupt(scratch: &mut Scratch, interrupt: &Interrupt) {
        scratch.memory.interrupt = interrupt.clone();
    }

    fn summary(&self) -> Map<String, Value> {
        let rules = self.rules();
        let profiles: Vec<_> = rules.profiles.iter().map(|profile| &profile.name).collect();
        let facts = [
            ("bounds", json!(self.base.bounds.map(Vector::reported))),
            ("triangles", json!(self.level().triangles.len())),
            ("profiles", json!(profiles)),
            ("places", json!(rules.places)),
            ("tick_rate", json!(rules.tick_rate)),
        ];
        facts.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

impl Running for MeshWorld {
    fn register_writes(writes: &mut Writes<Self>) {
        orders::register(writes);
        edits::register(writes);
    }
}
