//! What a caller asks of a search: its limits, and the state of one that runs in slices.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::Canonical;

use crate::cell::Cell;

/// How far a search may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Extent {
    /// As far as the profile's `follow_range` and `max_nodes` allow.
    Limited,
    /// Any distance, but it expands at most this many nodes.
    Nodes(u32),
    /// To the goal, or until there is nowhere left to go. Its route is never partial, and its work
    /// may grow with the world.
    Unlimited,
}

impl Canonical for Extent {
    fn write(&self, bytes: &mut Vec<u8>) {
        match *self {
            Self::Limited => (0_u8, 0_u32),
            Self::Nodes(nodes) => (1, nodes),
            Self::Unlimited => (2, 0),
        }
        .write(bytes);
    }
}

/// A search that [`Navigator::resume`](crate::Navigator::resume) runs a slice at a time.
///
/// This is all of its state, so it is cheap to hash and to store. The open list is a cache, which a
/// navigator that lacks it rebuilds by searching again up to the same node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) extent: Extent,
    pub(crate) nodes: u32,
}

canonical!(Search { from, to, extent, nodes });

impl Search {
    /// A search that has not begun.
    pub const fn new(from: Cell, to: Cell, extent: Extent) -> Self {
        Self { from, to, extent, nodes: 0 }
    }

    /// How many nodes its slices have spent. It is the same on any navigator.
    pub const fn nodes(&self) -> u32 {
        self.nodes
    }
}
