//! The part of a snapshot that holds the present state.

use super::encoding::{SnapshotError, decode, encode, unfit};
use super::header::{Continuity, Header, OnChangedBase};
use crate::sim::history::History;
use crate::sim::simulation::Simulation;
use crate::sim::timeline::Timeline;

/// Why a state was not loaded. Nothing has changed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LoadError {
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error("the snapshot has {wanted} agents, and the limit is {limit}")]
    TooManyAgents { wanted: usize, limit: usize },
}

/// A snapshot with no past. It depends on the state alone, so every replica gives the same bytes.
pub(crate) fn save_present(world: &impl Simulation) -> Result<Vec<u8>, SnapshotError> {
    Header::of(world).seal(|bytes| encode(&world.save(), bytes))
}

/// A snapshot whose state has been read and checked.
pub(super) struct Opened<'a, S> {
    pub(super) world: S,
    pub(super) continuity: Continuity,
    /// What [`Simulation::adopt`] noted.
    pub(super) notes: Vec<String>,
    /// The past and its checkpoints, still encoded.
    pub(super) rest: &'a [u8],
}

impl<'a, S: Simulation> Opened<'a, S> {
    pub(super) fn new(
        base: &S,
        bytes: &'a [u8],
        on_change: OnChangedBase,
    ) -> Result<Self, SnapshotError> {
        let (stored, mut rest) = Header::unseal(bytes)?;
        let continuity = match stored.continuity(&Header::of(base), on_change) {
            Err(SnapshotError::BaseChanged(changed))
                if changed.iter().all(|part| base.has_revised(part, stored.rules())) =>
            {
                Continuity::Adopted(changed)
            }
            continuity => continuity?,
        };
        let mut notes = Vec::new();
        let world = restore_on(base, decode(&mut rest)?, &continuity, &mut notes)?;
        if continuity == Continuity::Exact && world.hash() != stored.hash() {
            return Err(unfit("it has another hash than when stored"));
        }
        Ok(Self { world, continuity, notes, rest })
    }
}

pub(super) fn restore_on<S: Simulation>(
    base: &S,
    state: S::Snapshot,
    continuity: &Continuity,
    notes: &mut Vec<String>,
) -> Result<S, SnapshotError> {
    match continuity {
        Continuity::Adopted(changed) => base.adopt(state, changed, notes).map_err(unfit),
        _ => base.restore(state).map_err(unfit),
    }
}

impl<S: Simulation> Timeline<S> {
    /// Replaces the state with a snapshot's, and begins history anew. A past in the snapshot is not
    /// read: a client could make it as slow to replay as it liked.
    pub(crate) fn load_present(
        &mut self,
        bytes: &[u8],
        on_change: OnChangedBase,
    ) -> Result<(), LoadError> {
        // A call that is repeated in a recovery was accepted on the earlier base.
        let on_change = if self.recovery.is_some() { OnChangedBase::Adopt } else { on_change };
        let Opened { world, notes, .. } = Opened::new(&self.world, bytes, on_change)?;
        let (wanted, limit) = (world.population(), self.limits.agents);
        if wanted > limit.max(self.world.population()) {
            return Err(LoadError::TooManyAgents { wanted, limit });
        }
        if let Some(recovery) = &mut self.recovery {
            *recovery = notes;
        }
        self.history = History::new(world.clone());
        self.world = world;
        Ok(())
    }
}
