//! How a box moves among blocks. Nothing here knows of agents, orders or routes.
//!
//! `body` applies gravity and jumps, `collision` sweeps a box against blocks, and `ground` relates
//! positions to the cells of the movement rule.

pub(crate) mod body;
pub(crate) mod collision;
pub(crate) mod ground;
pub(crate) mod volume;
