//! Creatures that plan and walk routes through voxel worlds.
//!
//! A [`Terrain`] holds the blocks, and a [`Profile`] says how a creature moves. A [`Navigator`] finds
//! routes by the one movement [`Rule`], and a [`VoxelWorld`] has agents walk them.
//!
//! ```
//! use underfoot_voxel::{BlockTable, Cell, Class, Extent, Move, Navigator, Profile, Scene};
//!
//! // Two layers, from the bottom up: ground with a hole in it, and a block at its east end.
//! let terrain = Scene::new("#.##\n\n...#").build(BlockTable::new("game"))?;
//! let goat = Profile::new("game:goat", Class::Walker);
//! let (from, to) = (Cell::new(0, 1, 0), Cell::new(3, 2, 0));
//!
//! let route = Navigator::new().route(&terrain, &goat, from, to, Extent::Limited).found().unwrap();
//! let moves: Vec<_> = route.steps.iter().map(|step| step.kind).collect();
//! assert_eq!((moves, route.cost), (vec![Move::Gap, Move::Jump], 50));
//! # Ok::<(), underfoot_voxel::LoadError>(())
//! ```

mod api;
mod arrays;
mod block;
mod cell;
mod check;
mod draw;
mod formats;
#[doc(hidden)]
pub mod kind;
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
pub use sim::{
    AgentReport, AgentState, Amendment, Command, Detail, Event, EventKind, Failure, Goal, Order,
    Placement, Player, Refusal, Reply, Snapshot, Spawn, Steering,
};
pub use terrain::{Chunk, ChunkPlace, Section, Terrain};
#[doc(no_inline)]
pub use underfoot_core::{
    self as common, AgentError, Cause, Diagnostic, LoadError, Outcome, Simulation, SizeError,
    Timeline, World,
};
pub use world::{Scratch, VoxelWorld};
