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

pub(crate) use base::{Base, Class};
pub use cost::Obstacle;
pub(crate) use cost::{Board, Breach, DIAGONAL_RATIO, MAX_STEP, UNITS, WALL, diagonal};
pub use frame::{Frame, Stagger};
pub(crate) use frame::{turn, turn_back};
pub(crate) use ground::Ground;
pub(crate) use layer::Layer;
pub(crate) use portals::Link;
pub(crate) use square::{Area, Square};
