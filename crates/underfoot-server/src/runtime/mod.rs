//! The state and resources that all connections share.
//!
//! Anything that outlives one call and belongs to no one transport goes here, as a field of
//! [`shared::Shared`].

pub(crate) mod feed;
pub(crate) mod memory_budget;
pub(crate) mod metrics;
pub(crate) mod pool;
pub(crate) mod shared;
