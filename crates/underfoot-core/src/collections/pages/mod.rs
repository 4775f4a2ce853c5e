//! Copy-on-write arrays in two dimensions, stored in square pages.
//!
//! A clone shares everything. The first write after it copies one page and the list of pages. The
//! two arrays differ in how they find a page: by index within a box, or by hash on an endless plane.

mod dense;
mod sparse;

pub use dense::DensePages;
pub use sparse::SparsePages;
use triomphe::Arc;

/// The places along a page's side. This size keeps both a page and the list of pages short.
const SIDE: usize = 16;

/// Row by row.
type Page<T> = [T; SIDE * SIDE];

fn filled_page<T: Clone>(value: &T) -> Arc<Page<T>> {
    Arc::new(std::array::from_fn(|_| value.clone()))
}
