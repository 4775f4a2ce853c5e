//! What a game can ask for between ticks. An order is applied whole, or refused.
//!
//! A new order is a method in `agents`, `tasks`, `blocks` or `chunks`, a variant in `command`, and an arm of `apply`
//! in `sim/simulation.rs`. `dry_run` tries an order on a copy of the world, and `external_physics`
//! steers bodies that the game moves.

pub(super) mod agents;
mod blocks;
pub(super) mod chunks;
pub(crate) mod command;
pub(crate) mod dry_run;
pub(crate) mod external_physics;
mod groups;
pub(crate) mod params;
pub(crate) mod refusal;
pub(super) mod tasks;
