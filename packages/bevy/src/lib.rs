#![doc = include_str!("../README.md")]

mod components;
mod messages;
mod resource;
mod systems;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
pub use underfoot_engine::{self as engine, Engine};

pub use crate::components::{Agent, Goal};
pub use crate::messages::{AgentEvent, Planned, Refused};
pub use crate::resource::{Plane, Underfoot};

/// Runs one tick of the [`Underfoot`] resource in each fixed step, while there is such a resource.
#[derive(Debug, Default)]
pub struct UnderfootPlugin;

/// The plugin's systems in [`FixedUpdate`]. Give orders before it, and read the results after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct UnderfootSystems;

impl Plugin for UnderfootPlugin {
    fn build(&self, app: &mut App) {
        let tick = (systems::remove, systems::add, systems::order, systems::step, systems::place);
        let tick = tick.chain().in_set(UnderfootSystems).run_if(resource_exists::<Underfoot>);
        app.add_message::<AgentEvent>().add_message::<Planned>().add_message::<Refused>();
        app.add_systems(FixedUpdate, tick);
    }
}
