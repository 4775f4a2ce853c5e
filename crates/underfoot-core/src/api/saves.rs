//! `save` and `load`: the whole state of a running world, as text.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::common::NoParams;
use super::error::CallError;
use super::writes::{Change, Running, TickAndHash, Writer, Writes};
use crate::sim::snapshot::{LoadError, save_present};
use crate::sim::{OnChangedBase, SnapshotError};

#[derive(Serialize, JsonSchema)]
struct Saved {
    #[serde(flatten)]
    state: TickAndHash,
    /// The whole state, as base64.
    snapshot: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LoadParams {
    /// What `save` gave.
    snapshot: String,
    /// Takes a snapshot of another map or other settings too, and puts its state on this world's.
    #[serde(default)]
    adopt: bool,
}

pub(crate) fn register_saves<W: Running>(writes: &mut Writes<W>) {
    writes.registry.read("save", "Gives the whole state.", |world: &W, _, _: NoParams| {
        let bytes = save_present(world).map_err(|why| CallError::new(CallError::INTERNAL, why))?;
        Ok(Saved { state: TickAndHash::of(world), snapshot: STANDARD.encode(bytes) })
    });
    writes.add("load", "Replaces the state with a saved one. History begins anew.", load);
}

fn load<W: Running>(
    Writer { context }: Writer<'_, W>,
    LoadParams { mut snapshot, adopt }: LoadParams,
) -> Result<TickAndHash, CallError> {
    // Files and mail wrap base64 in lines.
    snapshot.retain(|letter| !letter.is_ascii_whitespace());
    let bytes = STANDARD_PAD_INDIFFERENT
        .decode(snapshot)
        .map_err(|why| CallError::invalid("snapshot", format_args!("it is not base64: {why}")))?;
    let on_change = if adopt { OnChangedBase::Adopt } else { OnChangedBase::Refuse };
    context.timeline.load_present(&bytes, on_change).map_err(|error| match error {
        LoadError::TooManyAgents { .. } => CallError::new(CallError::OVER_LIMIT, error),
        LoadError::Snapshot(SnapshotError::BaseChanged(_)) => {
            CallError::invalid("snapshot", format_args!("{error}; pass `adopt` to load it anyway"))
        }
        LoadError::Snapshot(_) => CallError::invalid("snapshot", error),
    })?;
    context.change = Change::Restarted;
    Ok(TickAndHash::of(context.timeline.world()))
}
