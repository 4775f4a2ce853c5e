//! The methods of a grid world, and their JSON types.

mod edits;
mod inspect;
mod orders;
mod place;
mod queries;
mod routes;

use serde_json::{Map, Value, json};
use underfoot_core::api::{Registry, Running, Served, Writes};
use underfoot_core::{Diagnostic, Interrupt};

pub(crate) use self::place::cell_at;
use crate::route::Scratch;
use crate::rules::Steps;
use crate::world::GridWorld;

impl Served for GridWorld {
    fn register(registry: &mut Registry<Self>) {
        routes::register(registry);
        inspect::register(registry);
        queries::register(registry);
    }

    fn check_with(&self, scratch: &mut Scratch) -> Vec<Diagnostic> {
        crate::check::check(self, scratch)
    }

    fn notes(&self) -> &[underfoot_core::Diagnostic] {
        &self.map().notes
    }

    fn set_interrupt(scratch: &mut Scratch, interrupt: &Interrupt) {
        scratch.set_interrupt(interrupt);
    }

    fn summary(&self) -> Map<String, Value> {
        let (frame, rules) = (self.frame(), self.rules());
        let profiles: Vec<_> = rules.profiles.iter().map(|profile| &profile.name).collect();
        let terrains: Vec<_> = rules.terrains.iter().map(|terrain| &terrain.name).collect();
        let facts = [
            ("width", json!(frame.size()[0])),
            ("height", json!(frame.size()[1])),
            ("origin", json!(frame.origin())),
            ("stagger", json!(frame.stagger().map(crate::board::Stagger::word))),
            ("neighbours", json!(if rules.steps == Steps::Four { 4 } else { 8 })),
            ("profiles", json!(profiles)),
            ("terrains", json!(terrains)),
            ("places", json!(self.map().places())),
        ];
        let given = facts.into_iter().filter(|(_, value)| !value.is_null());
        given.map(|(key, value)| (key.to_owned(), value)).collect()
    }
}

impl Running for GridWorld {
    fn register_writes(writes: &mut Writes<Self>) {
        orders::register(writes);
        edits::register(writes);
    }
}
