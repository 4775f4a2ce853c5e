//! A result that is computed once and shared by every reader, and never stored half done.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use underfoot_core::Interrupt;
use underfoot_core::api::CallError;

/// The work stopped because its interrupt was raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interrupted;

impl From<Interrupted> for CallError {
    fn from(_: Interrupted) -> Self {
        Self::new(Self::INTERRUPTED, "the read was stopped")
    }
}

/// A lazily computed value. The function that computes it may return anything once the interrupt
/// that it is given is raised.
#[derive(Debug)]
pub(crate) struct Cached<T> {
    value: OnceLock<Arc<T>>,
    /// Held while a reader computes the value, so that the others wait and do not repeat the work.
    computing: Mutex<()>,
}

impl<T> Cached<T> {
    /// The value, however long it takes.
    pub(crate) fn get(&self, compute: impl FnOnce(&Interrupt) -> T) -> &T {
        self.value.get_or_init(|| Arc::new(compute(&Interrupt::default())))
    }

    /// The value, unless it is missing and `interrupt` is raised before it is complete.
    pub(crate) fn try_get(
        &self,
        interrupt: &Interrupt,
        compute: impl FnOnce(&Interrupt) -> T,
    ) -> Result<&T, Interrupted> {
        if let Some(value) = self.value.get() {
            return Ok(value);
        }
        let _guard = self.computing.lock().unwrap_or_else(PoisonError::into_inner);
        if self.value.get().is_none() && !interrupt.is_raised() {
            let value = compute(interrupt);
            // A flag is never lowered, so if it is down now, nothing in `compute` stopped early.
            if !interrupt.is_raised() {
                self.value.get_or_init(|| Arc::new(value));
            }
        }
        self.value.get().map(Arc::as_ref).ok_or(Interrupted)
    }
}

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), computing: Mutex::default() }
    }
}

impl<T> Clone for Cached<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), computing: Mutex::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_was_interrupted_is_not_kept() {
        let (cached, interrupt) = (Cached::default(), Interrupt::default());
        let half_done = |interrupt: &Interrupt| {
            interrupt.raise();
            1
        };
        assert_eq!(cached.try_get(&interrupt, half_done), Err(Interrupted));
        assert_eq!(cached.try_get(&Interrupt::default(), |_| 2), Ok(&2));
        assert_eq!(cached.try_get(&interrupt, |_| 3), Ok(&2));
    }
}
