//! Whether work may be spread over rayon's threads. It may, unless the caller has said otherwise.
//!
//! Like rayon's choice of a pool, this belongs to the calling thread, so that it also reaches the
//! ticks that a rewind or a restore replays. It never changes a result. Outside the stable API.

use std::cell::Cell;

thread_local! {
    static IS_ALLOWED: Cell<bool> = const { Cell::new(true) };
}

/// Ask this before any call to rayon, since even counting its threads starts them.
#[inline]
pub fn is_allowed() -> bool {
    IS_ALLOWED.get()
}

/// Does `work` on the calling thread alone.
pub fn forbid<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            IS_ALLOWED.set(self.0);
        }
    }

    let _restore = Restore(IS_ALLOWED.replace(false));
    work()
}
