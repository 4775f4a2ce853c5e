//! Steering, flocking and collision avoidance for bodies on a plane.
//!
//! Each tick, put every body in a [`Crowd`], and ask each one's [`Neighbours`] to turn the velocity
//! that it wants into one that avoids the others. The caller moves the bodies, and keeps them out of
//! walls. The plane is x and z, in metres; y is height.
//!
//! ```
//! use underfoot_crowd::{Avoidance, Crowd, FlockWeights, Member, Settings, Vector};
//!
//! let walker = |id, x, east| Member {
//!     id,
//!     position: Vector::new(x, 0.0, 0.0),
//!     velocity: Vector::new(east, 0.0, 0.0),
//!     direction: Vector::new(east, 0.0, 0.0),
//!     standoff: 0.0,
//!     width: 0.6,
//!     height: 1.8,
//!     flock: None,
//!     is_under_way: true,
//!     yields: true,
//! };
//! let mut crowd = Crowd::new(Settings { tick_seconds: 1.0 / 60.0, ..Settings::default() });
//! crowd.rebuild([walker(1, 0.0, 1.0), walker(2, 1.0, -1.0)], 0.6);
//!
//! // The two meet head on, so the first bears to its right.
//! let neighbours = crowd.neighbours(0, Avoidance::Separation, 0.0, 0.0);
//! let velocity = neighbours.steer(Vector::new(1.0, 0.0, 0.0), 1.0, &FlockWeights::default());
//! assert!(neighbours.keep_clear(velocity).z > 0.0);
//! ```
//!
//! A body's answer depends only on the crowd as it was built, so bodies may be steered in any order,
//! on any number of threads.

#[macro_use]
mod tune;
mod crowd;
mod directions;
mod give_way;
mod nearby;
pub mod orca;
mod progress;
mod settings;
mod state;
mod steering;
mod strip_index;

pub use crowd::{Crowd, Member, Neighbours, ORCA_MIN_NEIGHBOURS};
pub use settings::{Avoidance, FlockWeights, Settings};
pub use progress::Headway;
pub use state::CrowdState;
pub use steering::Intent;
pub use strip_index::StripIndex;
pub use underfoot_core::vector::Vector;
