//! Steering, flocking and collision avoidance for bodies on a plane.
//!
//! Each tick, put every body in a [`Crowd`]. Then, for each that is under way, ask its
//! [`Neighbours`] in this order:
//!
//! 1. [`give_way`](Neighbours::give_way): whether it must leave its route for another to pass;
//! 2. [`steer`](Neighbours::steer): the velocity that gets it on best;
//! 3. [`keep_clear`](Neighbours::keep_clear): how much of what it can then do is safe;
//! 4. [`note_headway`](Neighbours::note_headway) and [`may_settle`](Neighbours::may_settle).
//!
//! An idle body gives way too, and otherwise [makes room](Neighbours::make_room). The caller moves
//! the bodies. All that the crowd asks of the world is whether a body can move straight by an offset.
//! The plane is x and z, in metres; y is height.
//!
//! ```
//! use underfoot_crowd::{Avoidance, Crowd, CrowdState, FlockWeights, Intent, Member, Settings, Vector};
//!
//! let walker = |id, x, east| Member {
//!     id,
//!     position: Vector::new(x, 0.0, 0.0),
//!     velocity: Vector::new(east, 0.0, 0.0),
//!     direction: Vector::new(east, 0.0, 0.0),
//!     state: CrowdState::default(),
//!     width: 0.6,
//!     height: 1.8,
//!     flock: None,
//!     is_under_way: true,
//!     yields: true,
//! };
//! let mut crowd = Crowd::new(Settings { tick_seconds: 1.0 / 60.0, ..Settings::default() });
//! crowd.rebuild([walker(1, 0.0, 1.0), walker(2, 0.65, -1.0)], 0.6);
//!
//! // The two meet head on, so the first does not walk straight on.
//! let east = Vector::new(1.0, 0.0, 0.0);
//! let intent = Intent { velocity: east, pace: 1.0, heading: east, onward: Vector::ZERO, is_on_route: true };
//! let neighbours = crowd.neighbours(0, Avoidance::Separation, 0.0, 0.0);
//! let velocity = neighbours.steer(intent, &FlockWeights::default(), |_offset| true);
//! assert!(neighbours.keep_clear(velocity).x < east.x);
//! ```
//!
//! A body's answer depends only on the crowd as it was built, so bodies may be steered in any order,
//! on any number of threads.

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
pub use progress::Headway;
pub use settings::{Avoidance, FlockWeights, Settings};
pub use state::CrowdState;
pub use steering::Intent;
pub use strip_index::StripIndex;
pub use underfoot_core::vector::Vector;
