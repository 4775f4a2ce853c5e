//! Routes of straight legs at any angle.
//!
//! The shortest route of a point is found by [`search`], on a visibility [`graph`] that is built
//! as it is needed and that an edit changes only nearby. Where costs differ, or for a body, the
//! route by cells is pulled straight by [`smooth`]. The [`router`] takes the cheaper.

mod bitmap;
mod cache;
mod graph;
mod leg;
mod planner;
mod point;
mod router;
mod search;
mod smooth;
mod sweep;
#[cfg(test)]
mod tests;
mod walls;

pub(crate) use cache::Cache;
pub use planner::AnyAnglePlan;
pub use router::AnyAngleRoute;
