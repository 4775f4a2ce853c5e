//! What every world that runs shares: its hash, its history and its snapshots.

// A world implements `Simulation`, and keeps its state in `Table`s and `Shared` values. A `Timeline`
// then rewinds, saves and restores it, so no world has undo code of its own. `canonical`
// defines the state hash, `history` the checkpoints in memory, and `snapshot` the stored format.

mod canonical;
mod history;
mod limits;
mod random;
mod shared;
mod simulation;
pub(crate) mod snapshot;
mod table;
#[cfg(any(test, feature = "testing"))]
#[doc(hidden)]
pub mod testing;
#[cfg(test)]
mod tests;
mod timeline;

#[doc(hidden)]
pub use canonical::Canonical;
pub use canonical::StateHash;
pub use limits::Limits;
#[doc(hidden)]
pub use random::Random;
#[doc(hidden)]
pub use shared::Shared;
#[doc(hidden)]
pub use simulation::Effect;
pub use simulation::Simulation;
pub use snapshot::{Continuity, OnChangedBase, SnapshotError};
#[doc(hidden)]
pub use table::{Key, Row, Table};
pub use timeline::{ApplyError, RewindError, Timeline};
