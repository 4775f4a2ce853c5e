//! The commands that change a world, and their replies.

use serde::{Deserialize, Serialize};
use underfoot_hex::{self as hex, Hex, VehicleId};

use super::block::{Block, Move};
use super::moves::Ignored;
use super::snapshot::Snapshot;
use crate::path_data::PathData;

/// A change, in the form that a [`Timeline`](underfoot_core::Timeline) records.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// A command of the hex world. A vehicle that it spawns has no owner.
    Hex(hex::Command),
    /// [`TaurionWorld::spawn`](crate::TaurionWorld::spawn).
    #[expect(missing_docs, reason = "the fields are that method's parameters")]
    Spawn {
        id: VehicleId,
        at: Option<Hex>,
        profile: String,
        owner: String,
        fitments: Option<Vec<String>>,
    },
    /// [`TaurionWorld::attach_block`](crate::TaurionWorld::attach_block).
    AttachBlock(Box<Block>),
    /// [`TaurionWorld::queue`](crate::TaurionWorld::queue).
    Queue(Move),
    /// [`TaurionWorld::set_path_data`](crate::TaurionWorld::set_path_data).
    SetPathData(PathData),
    /// [`TaurionWorld::load`](crate::TaurionWorld::load), which begins history anew.
    Load(Box<Snapshot>),
}

/// What a [`Command`] answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It was carried out, and this is what the hex world said.
    Hex(hex::Reply),
    /// The parts of a block's moves that were ignored, or of a queued move that would be.
    Ignored(Vec<Ignored>),
}
