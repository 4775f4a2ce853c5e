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

// A new kind of move starts in `rule`, a file format in `formats`, and a method in `api`. The top
// of each `mod.rs` has the steps.
mod api;
mod arrays;
mod block;
mod cell;
mod check;
mod draw;
mod formats;
#[doc(hidden)]
pub mod kind;
mod profile;
mod route;
mod rule;
mod sim;
mod terrain;
mod world;

pub use block::{
    Block, BlockError, BlockId, BlockRow, BlockTable, Catalogue, Cuboid, Door, Fluid, Hazard,
    SharedPalette,
};
pub use cell::Cell;
pub use formats::Scene;
pub use formats::profiles::mods::Mod;
pub use profile::physics::{Physics, PhysicsError};
pub use profile::registry::Profiles;
pub use profile::{
    BodySize, Class, CustomClass, DigProfile, DropMalus, Fit, GapJump, KnockbackSettings, Malus,
    Movement, PathType, Profile, SearchSettings, Speeds, SurfaceMalus,
};
pub use route::explain::{Ability, Alternative, Explanation};
pub use route::navigation::navigator::Navigator;
pub use route::options::RouteOptions;
pub use route::outcome::{Limit, NoRoute, Route};
pub use route::query::{Extent, Search};
pub use rule::moves::{Move, Spot, Step};
pub use rule::{Hold, MoveAbilities, Rule, Site};
pub use sim::orders::command::{Command, Reply};
pub use sim::orders::external_physics::{Placement, Steering};
pub use sim::orders::params::{Amendment, Player, Spawn};
pub use sim::orders::refusal::Refusal;
pub use sim::state::agent::{AgentState, Detail, Failure};
pub use sim::state::order::{Goal, Order};
pub use sim::state::report::AgentReport;
pub use sim::state::snapshot::Snapshot;
pub use sim::state::target::TargetId;
pub use sim::state::task::{Routine, Task};
pub use sim::tick::event::{Event, EventKind};
pub use terrain::{
    Chunk, ChunkData, ChunkError, ChunkPlace, ChunkSource, Section, SourceError, Terrain,
};
#[doc(no_inline)]
pub use underfoot_core::{
    self as common, AgentError, Cause, Diagnostic, LoadError, Outcome, Simulation, SizeError,
    Timeline, World,
};
pub use underfoot_crowd::{Avoidance, FlockWeights};
pub use world::{Scratch, VoxelWorld};
