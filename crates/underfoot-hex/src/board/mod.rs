//! What lies on the tiles, and what it costs to step on them.
//!
//! Terrain (`ground`), buildings (`obstacles`) and vehicles (`occupancy`) are three copy-on-write
//! layers over one grid of 32 × 32 chunks. Nothing derived reaches past a chunk, so a change to a
//! tile rebuilds one chunk at most.
//!
//! A new rule for what blocks a step or changes its cost goes in `cost`.

mod bitboard;
mod chunk;
mod cost;
mod cost_table;
mod ground;
mod obstacles;
mod occupancy;
mod step_pricer;

pub(crate) use bitboard::{Bitboard, ChunkedTiles};
pub(crate) use chunk::{ChunkPos, Extent, SIDE, within_chunk};
pub use cost::Obstacle;
pub(crate) use cost::{Barriers, ChunkView, MoverView};
pub(crate) use cost_table::{CostTable, MinStepCost};
pub(crate) use ground::Ground;
pub use obstacles::Obstacles;
pub(crate) use step_pricer::StepPricer;
pub(crate) use underfoot_core::bits::ones;
