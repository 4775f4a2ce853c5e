//! What the command reads besides a world: lists of worlds, places, queries, scripts and baselines.
//!
//! A new kind of argument or input file goes here. A world's own formats go in that world's crate.

pub(crate) mod baseline;
pub(crate) mod batch;
pub(crate) mod json_lines;
pub(crate) mod place;
pub(crate) mod queries;
