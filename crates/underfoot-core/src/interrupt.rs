//! Ends a read whose answer nobody waits for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that one thread raises and a search on another polls. Clones share it.
///
/// A search that finds it raised returns at once, with any answer: the host drops that answer and
/// the search's scratch. So an interrupt changes no result, provided that no half-done work is left
/// in a cache outside the scratch. Writes are never interrupted. Outside the stable API.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Asks the work to stop.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the work should stop. This costs one load.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
