//! Copy-on-write arrays in two dimensions, stored in square pages.
//!
//! A clone shares everything. The first write after it copies one page and the list of pages. The
//! two arrays differ in how they find a page: by index within a box, or by hash on an endless plane.

mod dense;
mod page;
mod sparse;

pub use dense::DensePages;
pub use sparse::SparsePages;
