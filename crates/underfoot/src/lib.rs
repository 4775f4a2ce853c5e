//! A deterministic world-and-movement engine for game servers.
//!
//! A route that Underfoot returns is a route that its simulation walks, to the tick, on every
//! machine. Where there is no route, it says why.
//!
//! ```
//! # #[cfg(feature = "hex")] {
//! use underfoot::Simulation;
//! use underfoot::hex::{EventKind, Goal, Hex, HexWorld, Map, Rules, Scratch, TerrainId};
//!
//! let is_wall = |tile: Hex| tile.x == 0 && tile.y.abs() < 5;
//! let terrain = |tile| if is_wall(tile) { TerrainId::BLOCKED } else { TerrainId::OPEN };
//! let mut world = HexWorld::new(&Map::from_fn(32, 32, terrain)?, Rules::default())?;
//! let (mut scratch, mut events) = (Scratch::default(), Vec::new());
//!
//! world.spawn(1, Some(Hex::new(-4, 0)), "")?;
//! let plan = world.goto(1, Goal::Tile(Hex::new(4, 0)), &mut scratch)?;
//! let promised = plan.found().and_then(|journey| journey.ticks);
//!
//! while events.is_empty() {
//!     world.step(&mut scratch, &mut events);
//! }
//! assert_eq!((events[0].kind, Some(events[0].tick)), (EventKind::Arrived, promised));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Engine`] opens a world of any kind, from a path or from memory, and takes the protocol's calls.
//!
//! # Features
//!
//! All are on by default. A game that needs one world can depend on that world's crate alone.
//!
//! | feature | gives | which are |
//! |---|---|---|
//! | `grid` | `grid` | units on square tiles |
//! | `hex` | `hex`, `taurion` | vehicles on hex maps; Taurion's files and rules |
//! | `grid` or `hex` | `tiled` | maps from the Tiled editor |
//! | `mesh` | `mesh` | agents in 3D levels, on navigation meshes |
//! | `voxel` | `voxel`, `minecraft` | creatures among blocks; Minecraft's files and blocks |
//! | `map` | `map` | audits, repairs and routes for authored strategy maps |
//! | `space` | `space` | ships in a galaxy of sectors |
//! | `threads` | pools for `engine::Threads` | the threads that an [`Engine`] may use |
//! | `cli`, `nats` | the `underfoot` command | with its server; with replicas |
//!
//! # The same in every world
//!
//! | name | is |
//! |---|---|
//! | `GridWorld`, `HexWorld`, `MeshWorld`, `VoxelWorld`, `MapWorld`, `SpaceWorld` | a [`World`], from `new` or `open` (for voxels, `minecraft::open`) |
//! | `route(from, to, &mover, &mut scratch)` | an [`Outcome`]: a `Route`, or a `NoRoute` with its `word` |
//! | `Scratch` | one thread's working memory, which never changes an answer |
//! | [`Diagnostic`], [`LoadError`] | a fault in authored data; all those that stop a load |
//!
//! All but the map run, as a [`Simulation`]:
//!
//! | name | is |
//! |---|---|
//! | `spawn`, `goto`, `stop`, `despawn` | orders, each carried out whole or answered with a `Refusal` |
//! | `plan` | what `goto` would answer |
//! | `step` | one tick, which appends its `Event`s |
//! | `agent`, `agents` | reports, each with an `id`, a `position` and a `state` |
//! | `Command`, `Reply` | an order as a value, for a [`Timeline`] to record and rewind |
//! | `hash`, `Snapshot` | the state, to compare and to store |

#[doc(no_inline)]
pub use underfoot_core::{
    self as common, Diagnostic, LoadError, Outcome, Simulation, Timeline, World,
};

#[doc(no_inline)]
pub use underfoot_engine::{self as engine, Engine};
#[cfg(feature = "grid")]
pub use underfoot_grid as grid;
#[cfg(feature = "hex")]
pub use underfoot_hex as hex;
#[cfg(feature = "map")]
pub use underfoot_map as map;
#[cfg(feature = "mesh")]
pub use underfoot_mesh as mesh;
#[cfg(feature = "voxel")]
pub use underfoot_minecraft as minecraft;
#[cfg(feature = "space")]
pub use underfoot_space as space;
#[cfg(feature = "hex")]
pub use underfoot_taurion as taurion;
#[cfg(any(feature = "grid", feature = "hex"))]
pub use underfoot_tiled as tiled;
#[cfg(feature = "voxel")]
pub use underfoot_voxel as voxel;
