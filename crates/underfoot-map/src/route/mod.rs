//! Where troops can go. [`walkable`] decides which cells are open, and [`access`] what is cut off,
//! from the [`parts`] of the ground and the [`banks`] of the rivers.
//!
//! The search itself is in `underfoot-grid`.

pub(crate) mod access;
mod banks;
mod parts;
mod walkable;
