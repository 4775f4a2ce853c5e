//! Opens a world of any kind, from a path or from files in memory, and takes the protocol's calls.
//!
//! ```
//! # #[cfg(feature = "hex")] {
//! use serde_json::json;
//! use underfoot_engine::{Engine, Positions};
//!
//! let mut engine = Engine::from_files([("world.toml", "kind = 'hex'")], ".")?;
//! engine.call("spawn", &json!({"id": 1, "at": [0, 0]}))?;
//! engine.call("goto", &json!({"id": 1, "to": [3, 0]}))?;
//! let stepped = engine.call("step", &json!({"ticks": 100}))?;
//! assert!(stepped.events().contains("arrived"));
//!
//! let mut positions = Positions::default();
//! engine.positions(&mut positions);
//! assert_eq!(positions.coordinates, [3.0, 0.0]);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The engine reads no clock, and starts no thread unless it is given [`Threads`]. It builds for
//! `wasm32-unknown-unknown` with the default features.
//!
//! # Features
//!
//! All but `zlib` and `render` are on by default.
//!
//! | feature | gives |
//! |---|---|
//! | `grid`, `hex`, `mesh`, `voxel`, `map`, `space` | that kind of world |
//! | `taurion`, `standard-of-iron`, `galactic-empire` | that game's files |
//! | `zlib` | Taurion's waypoints compressed to the game's own bytes, by a C library |
//! | `render` | `Engine::draw` |
//! | `threads` | `Threads::global` and `Threads::pool` |

mod answer;
mod engine;
#[doc(hidden)]
pub mod kinds;
mod open;
mod picture;
mod threads;

pub use answer::Answer;
pub use engine::Engine;
pub use open::OpenOptions;
pub use picture::Picture;
pub use threads::Threads;
#[doc(inline)]
pub use underfoot_core::api::{CallError, Status};
#[doc(no_inline)]
pub use underfoot_core::sim::{Continuity, Limits, OnChangedBase, SnapshotError, StateHash};
#[doc(no_inline)]
pub use underfoot_core::{Diagnostic, Files, LoadError, Positions, Routes, TerrainArray};
