//! Shortest routes over a grid with eight neighbours and no corner cutting.
//!
//! A grid is prepared once, in three steps that each shrink the search. Only the [`corners`] of
//! obstacles are nodes. Most of those are bypassed by [`contraction`]. And A* over the rest is
//! guided by distances to landmarks, which know about walls as a straight line does not.
//!
//! [`regions`] tells without a search whether a route exists, and [`answer`] holds the result types.
//! What a step may cross and what it costs is decided in `tiles.rs`, not here.

pub(crate) mod answer;
mod contraction;
mod corners;
mod hierarchy;
pub(crate) mod regions;
mod search;

pub(crate) use hierarchy::Hierarchy;
pub use search::Scratch;
pub(crate) use search::direct;
