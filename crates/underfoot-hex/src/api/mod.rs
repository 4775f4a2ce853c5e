//! The methods of every hex world, whether it is a [`HexWorld`](crate::HexWorld) or a game built on
//! one. Outside the stable API.
//!
//! A new method is registered in `reads` or, if it changes the world, in `writes`. Its code and its
//! parameter and result types go in the file for its subject.

mod edits;
mod game;
mod look;
mod reads;
mod routes;
mod served;
mod writes;

pub use game::HexGame;
pub use reads::register_reads;
pub use writes::{agent, register_writes};
