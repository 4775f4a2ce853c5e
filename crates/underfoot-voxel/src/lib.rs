//! Creatures that plan and walk routes through voxel worlds.

#![allow(dead_code, unused_imports)]

mod api;
mod block;
mod cell;
mod draw;
mod formats;
mod navigation;
mod profile;
mod reach;
mod route;
mod rule;
mod sim;
mod terrain;
mod world;

pub use block::{Block, BlockError, BlockId, BlockRow, BlockTable, Door, Fluid, Hazard};
pub use cell::Cell;
pub use formats::Scene;
pub use formats::profiles::Mod;
pub use profile::{
    Avoidance, BodySize, Class, DigProfile, DropMalus, FlockWeights, GapJump, KnockbackSettings,
    Malus, PathType, Profile, Profiles, SearchSettings, Speeds, SurfaceMalus,
};
pub use route::{Ability, Explanation, Extent, Limit, Navigator, NoRoute, Route, Search};
pub use rule::{Gait, Hold, Move, Rule, Site, Step};
#[doc(hidden)]
pub use sim::orca;
pub use sim::{
    Activity, AgentReport, Amendment, Command, Detail, Event, EventKind, Failure, Goal, Order,
    Placement, Player, Refusal, Reply, Snapshot, Spawn, Steering,
};
pub use terrain::{Chunk, ChunkPlace, Section, SizeError, Terrain};
pub use world::{Scratch, VoxelWorld};
