//! The galaxy: its settings and its state.

use serde::{Deserialize, Serialize};
use underfoot_core::sim::Table;
use underfoot_core::{Interrupt, LoadError, canonical};

use crate::perimeter::Perimeter;
use crate::settings::{Base, Settings};
use crate::ship::Ship;
use crate::visited::Visited;

/// A galaxy and its ships. A clone costs next to nothing.
///
/// Step it as a [`Simulation`](underfoot_core::Simulation), or put it in a
/// [`Timeline`](underfoot_core::Timeline) to rewind and save it too.
#[derive(Clone, Debug)]
pub struct SpaceWorld {
    pub(crate) base: Base,
    pub(crate) state: Snapshot,
}

/// Everything that orders and ticks can change, as it is stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub(crate) tick: u64,
    pub(crate) ships: Table<u64, Ship>,
    pub(crate) visited: Visited,
}
canonical!(Snapshot { tick, ships, visited });

/// One thread's working memory for a [`SpaceWorld`].
#[derive(Debug, Default)]
pub struct Scratch {
    pub(crate) interrupt: Interrupt,
}

impl SpaceWorld {
    /// A galaxy with no ships, and no sector generated.
    pub fn new(settings: Settings) -> Result<Self, LoadError> {
        Ok(Self { base: Base::new(settings)?, state: Snapshot::default() })
    }

    /// What it was made from.
    pub fn settings(&self) -> &Settings {
        &self.base.settings
    }

    /// Its edge.
    pub fn perimeter(&self) -> &Perimeter {
        &self.base.perimeter
    }

    /// How many sectors have been entered or scanned.
    pub fn generated(&self) -> u64 {
        self.state.visited.count()
    }
}
