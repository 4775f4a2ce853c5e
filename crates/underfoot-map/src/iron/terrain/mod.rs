//! The ground that Standard of Iron builds from a map.
//!
//! The numbers in these files are the game's. Where it rounds, truncates or compares, the order of
//! operations is the game's too, since the last digit can move a ramp or change a seed.
//!
//! [`build`] has the steps in order. A new landform is a file here and a step there, and a new shape
//! of hill is an [`outline`]. Nothing here parses.

mod base;
mod bridge;
mod build;
mod channel;
mod crossings;
mod erosion;
mod gate;
mod heightfield;
mod hill;
mod hill_site;
mod lake;
mod mountain;
mod noise;
mod outline;
pub(crate) mod pair;
mod plain;
mod ramp;
mod river;
#[cfg(test)]
mod tests;

pub(crate) use build::{Terrain, build, level, over};
