//! The ground that Standard of Iron builds from a map.
//!
//! The numbers in these files are the game's. Where it rounds, truncates or compares, the order of
//! operations is the game's too, since the last digit can move a ramp or change a seed.
//!
//! A new landform is a file here, and a step in `build.rs`. Nothing here parses.

mod base;
mod build;
mod erosion;
mod heightfield;
mod hill;
mod mountain;
pub(crate) mod noise;
mod ramp;
mod water;

pub(crate) use build::{build, crowns};
