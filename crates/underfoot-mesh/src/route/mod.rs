//! Cheapest routes over the ground, and what is in the way when there is none.
//!
//! A shortest route bends only at corners, so the search is over the `graph` of those that see each
//! other. The `router` runs it, and `path` turns its answer into metres.

mod answer;
pub(crate) mod explain;
mod graph;
mod landmarks;
mod measure;
mod path;
mod router;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod visibility;

pub use self::answer::{Fault, NoRoute, Obstruction, Plan, Route, RouteLink};
pub(crate) use self::answer::{PARTS_OF_TICK, Pace};
pub(crate) use self::path::End;
pub(crate) use self::router::{Memory, Router};
