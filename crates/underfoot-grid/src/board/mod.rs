//! The model: what is on each square, and the one rule for what a step costs.
//!
//! Callers name a [`Cell`](crate::Cell), as their editor shows it. Inside the crate it is a
//! [`Square`], counted from zero on a plain square grid, and the [`Frame`] maps one to the other.
//! The [`Ground`] is what edits change. A [`Board`] is that ground as one mover finds it.

mod base;
mod cost;
mod frame;
mod ground;
mod layer;
mod portals;
mod sight;
mod square;
mod table;

pub(crate) use base::{Base, Class};
pub(crate) use cost::Board;
pub use cost::Obstacle;
pub use frame::{Frame, Stagger};
pub(crate) use frame::{turn, turn_back};
pub(crate) use ground::Ground;
pub(crate) use layer::Layer;
pub(crate) use portals::Link;
pub(crate) use square::{Area, Square};
pub(crate) use table::{Breach, DIAGONAL_RATIO, MAX_STEP, UNITS, WALL, diagonal};
