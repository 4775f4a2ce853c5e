//! Tells the operator what became of a stored state on a changed world, or under revised rules.

use underfoot_core::Host;
use underfoot_core::api::CallError;
use underfoot_core::sim::Continuity;

use super::entry::Entry;

/// The calls that followed the snapshot, and were made again with no hash to check them against.
#[derive(Default)]
pub(super) struct Recovery {
    repeated: u64,
    refused: Vec<(Entry, CallError)>,
}

impl Recovery {
    pub(super) fn note(&mut self, entry: &Entry, refusal: Option<&CallError>) {
        self.repeated += 1;
        self.refused.extend(refusal.map(|refusal| (entry.clone(), refusal.clone())));
    }

    pub(super) fn has_refusals(&self) -> bool {
        !self.refused.is_empty()
    }

    /// Ends the host's recovery, and logs all that an operator must know of it.
    pub(super) fn finish(self, continuity: &Continuity, host: &mut dyn Host) {
        let (notes, repeated) = (host.end_recovery(), self.repeated);
        match continuity {
            Continuity::Exact => {}
            Continuity::RevisedHash => {
                tracing::warn!(repeated, "this release gives the stored state a new hash");
            }
            Continuity::Adopted(changed) => {
                let (changed, stranded) = (changed.join(", "), host.stranded());
                tracing::warn!(changed, ?stranded, repeated, "adopted the changed world");
            }
            _ => {
                let stranded = host.stranded();
                tracing::warn!(?stranded, repeated, "the rules were revised; history begins anew");
            }
        }
        for note in notes {
            tracing::warn!("{note}");
        }
        for (Entry { method, params, state, .. }, CallError { message: cause, .. }) in self.refused
        {
            let sequence = state.sequence;
            tracing::warn!(sequence, method, params, cause, "an acknowledged call is now refused");
        }
    }
}
