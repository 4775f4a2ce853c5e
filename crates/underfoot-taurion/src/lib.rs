//! Taurion's rules on Underfoot's hex world: its files, waypoint strings, moves, random numbers,
//! slows and methods. It holds none of the game's data, but reads it at run time.
//!
//! A [`TaurionWorld`] finds the same paths as the game, and follows its chain from any state:
//!
//! ```
//! use underfoot_taurion::hex::{Hex, Place, SavedVehicle};
//! use underfoot_taurion::{
//!     Block, BlockHash, Character, Move, Simulation, Snapshot, TaurionWorld, encode_waypoints,
//! };
//!
//! # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
//! let mut world = TaurionWorld::open(folder)?;
//!
//! let mut vehicle = SavedVehicle::new(7, Place::Tile(Hex::new(0, 0)), 2000);
//! vehicle.faction = Some("r".into());
//! let mut state = Snapshot::new(1000, BlockHash([1; 32]));
//! state.add_character(vehicle, Character::new("alice", Vec::new()));
//! world.load(state)?;
//!
//! let waypoints = encode_waypoints(&[Hex::new(9, 0)])?;
//! let mut block = Block::new(BlockHash([2; 32]), BlockHash([3; 32]));
//! block.moves.push(Move::new("alice", format!(r#"{{"c": {{"id": 7, "wp": "{waypoints}"}}}}"#)));
//! let ignored = world.attach_block(&block, &mut Vec::new())?;
//!
//! assert_eq!((ignored, world.tick()), (vec![], 1001));
//! assert_eq!(world.agent(7).and_then(|vehicle| vehicle.position), Some(Hex::new(2, 0)));
//! assert_eq!(world.character(7).map(|character| &*character.owner), Some("alice"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod arrays;
mod formats;
mod kind;
mod path_data;
mod refusal;
mod sim;
mod world;

pub use formats::{CodecError, decode_waypoints, encode_waypoints, read_obstacle_data};
#[doc(hidden)]
pub use kind::Taurion;
pub use path_data::PathData;
pub use refusal::Refusal;
pub use sim::{
    Block, BlockHash, BuildingOwner, Character, Command, Ignored, Move, Reply, Snapshot,
    Superblock, Target,
};
#[doc(no_inline)]
pub use underfoot_core::{
    self as common, Diagnostic, LoadError, Outcome, Simulation, Timeline, World,
};
#[doc(no_inline)]
pub use underfoot_hex as hex;
pub use world::TaurionWorld;
