//! A voxel world as a running simulation.
//!
//! | module | what goes there |
//! |---|---|
//! | `orders` | what a game can ask for between ticks |
//! | `state` | what is hashed and saved, and the index that follows from it |
//! | `tick` | the phases of one tick, and each agent's turn in it |
//! | `course` | how a route's moves become straight legs, and how a body follows them |
//! | `physics` | how a box moves among blocks |
//!
//! In its turn, an agent's pilot asks for a velocity along its course, the crowd adjusts that to
//! avoid other agents, and its body moves by the result.

mod course;
pub(crate) mod orders;
pub(crate) mod physics;
mod simulation;
pub(crate) mod state;
pub(crate) mod tick;
