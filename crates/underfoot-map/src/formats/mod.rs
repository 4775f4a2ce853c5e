//! Files that belong to no one game.

pub mod moving_ai;
