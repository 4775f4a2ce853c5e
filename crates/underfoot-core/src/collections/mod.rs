//! Data structures that several worlds use.

mod bucket_queue;
mod pages;
mod union_find;

pub use bucket_queue::{Batch, BucketQueue};
pub use pages::{DensePages, SparsePages};
pub use union_find::UnionFind;
