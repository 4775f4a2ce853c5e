//! Finds what a call names, or suggests what was meant.

use std::sync::Arc;

use underfoot_core::api::CallError;
use underfoot_core::text::did_you_mean;

use crate::profile::Profile;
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
