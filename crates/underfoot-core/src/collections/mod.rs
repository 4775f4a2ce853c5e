//! Data structures that several worlds use. One that only one world needs stays in that world's
//! crate.

mod bucket_queue;
mod pages;
mod union_find;

pub use bucket_queue::{Batch, BucketQueue};
pub use pages::{DensePages, SparsePages};
pub use union_find::UnionFind;
