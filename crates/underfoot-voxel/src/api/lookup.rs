//! Finds what a call names, or suggests what was meant.

use std::sync::Arc;

use underfoot_core::api::CallError;
use underfoot_core::text::did_you_mean;

use super::place::Place;
use crate::cell::Cell;
use crate::profile::{Class, Profile};
use crate::world::VoxelWorld;

/// The profile that a call names: by its id, or a plain one by its class.
pub(crate) fn profile(world: &VoxelWorld, name: &str) -> Result<Arc<Profile>, CallError> {
    world.profile(name).ok_or_else(|| {
        let hint = did_you_mean(name, world.profiles().names()).unwrap_or_else(|| {
            let names: Vec<_> = world.profiles().names().take(12).collect();
            format!("there are {}", names.join(", "))
        });
        CallError::invalid("profile", format_args!("there is no profile `{name:.80}`; {hint}"))
    })
}

/// The profile and the start that a call gives, or else those of the agent that it names.
pub(super) fn traveller(
    world: &VoxelWorld,
    id: Option<u64>,
    name: Option<String>,
    from: Option<Place>,
) -> Result<(Arc<Profile>, Cell), CallError> {
    match (id, name, from) {
        (None, name, Some(from)) => {
            let profile = profile(world, name.as_deref().unwrap_or(world.default_profile))?;
            let from = from.cell_of(&profile, world.terrain());
            Ok((profile, from))
        }
        (Some(id), None, None) => Ok(world.profile_and_origin(id)?),
        (id, _, from) => {
            let field = if id.is_some() && from.is_none() { "profile" } else { "from" };
            Err(CallError::invalid(field, "give either `profile` and `from`, or `id`"))
        }
    }
}

/// The class that a call names.
pub(super) fn class(world: &VoxelWorld, name: &str) -> Result<Class, CallError> {
    world.profiles().class(name).ok_or_else(|| {
        let names = || world.profiles().classes().map(|(name, _)| name);
        let hint = did_you_mean(name, names()).unwrap_or_else(|| {
            format!("there are {}", names().take(12).collect::<Vec<_>>().join(", "))
        });
        CallError::invalid("class", format_args!("there is no class `{name:.80}`; {hint}"))
    })
}
