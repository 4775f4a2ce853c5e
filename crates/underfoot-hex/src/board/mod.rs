//! What lies on the tiles, and what it costs to step on them.
//!
//! Terrain, buildings and vehicles are three copy-on-write layers over one grid of 32 × 32 chunks.
//! Nothing derived reaches past a chunk, so a change to a tile rebuilds one chunk at most.

mod bits;
mod chunk;
mod cost;
mod ground;
mod obstacles;
mod road;
mod traffic;

pub(crate) use bits::Bits;
pub(crate) use chunk::{ChunkPos, Extent, SIDE, within_chunk};
pub use cost::Obstacle;
pub(crate) use cost::{Barriers, ChunkView, Floor, Lens, Tariff};
pub(crate) use ground::Ground;
pub use obstacles::Obstacles;
pub(crate) use road::Road;
pub(crate) use underfoot_core::bits::ones;
