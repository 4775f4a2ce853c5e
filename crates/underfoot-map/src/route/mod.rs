//! Where troops can go. [`walkable`] decides which cells are open, and [`access`] what is cut off.
//!
//! The search itself is in `underfoot-grid`.

pub(crate) mod access;
mod walkable;
