//! One square page of values.

use triomphe::Arc;

/// The places along a page's side. This size keeps both a page and the list of pages short.
pub(super) const SIDE: usize = 16;

/// Row by row.
pub(super) type Page<T> = [T; SIDE * SIDE];

pub(super) fn filled_page<T: Clone>(value: &T) -> Arc<Page<T>> {
    Arc::new(std::array::from_fn(|_| value.clone()))
}
