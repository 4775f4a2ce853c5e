//! The files of Standard of Iron. `crate::iron` exports the public items, and builds the terrain.
//!
//! [`mod@file`] reads a map through [`json`]: its [`bodies`], its [`features`] and its [`terrain_plan`],
//! whose keys are listed in [`vocabulary`]. [`ground`] chooses between built terrain, a [`dump`] and a
//! [`probe`]. [`edit`] writes a repair back.

mod bodies;
pub(crate) mod dump;
mod edit;
mod features;
pub(crate) mod file;
pub(crate) mod footprints;
mod ground;
pub(crate) mod hill_plan;
mod json;
pub(crate) mod probe;
pub(crate) mod settings;
pub(crate) mod terrain_plan;
#[cfg(test)]
mod tests;
mod vocabulary;
pub(crate) mod water_plan;
