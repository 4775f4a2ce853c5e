//! The methods of every hex world, whether it is a [`HexWorld`](crate::HexWorld) or a game built on
//! one. Outside the stable API.
//!
//! A new method goes in `reads` or, if it changes the world, in `writes`, with its parameter and
//! result types beside it.

mod game;
mod reads;
mod served;
mod writes;

pub use game::HexGame;
pub use reads::register_reads;
pub use writes::{agent, register_writes};
