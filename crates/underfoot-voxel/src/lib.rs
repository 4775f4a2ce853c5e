//! Creatures that plan and walk routes through voxel worlds.

#![allow(dead_code, unused_imports)]

mod block;
mod cell;
mod formats;
mod profile;
mod terrain;

pub use block::{Block, BlockError, BlockId, BlockRow, BlockTable, Door, Fluid, Hazard};
pub use cell::Cell;
pub use formats::Scene;
pub use formats::profiles::Mod;
pub use profile::{
    Avoidance, BodySize, Class, DigProfile, DropMalus, FlockWeights, GapJump, KnockbackSettings,
    Malus, PathType, Profile, Profiles, SearchSettings, Speeds, SurfaceMalus,
};
pub use terrain::{Chunk, ChunkPlace, Section, SizeError, Terrain};
