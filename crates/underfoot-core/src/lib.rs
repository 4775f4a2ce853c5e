//! What every Underfoot world shares.
//!
//! A game that embeds a world meets [`World`], [`Outcome`] and [`Diagnostic`], and in a world that
//! runs, [`Simulation`] and [`Timeline`]. The other modules are how a world plugs into the command
//! and the server; their docs say which are outside the stable API.

pub mod api;
mod diagnostic;
pub mod draw;
mod host;
pub mod kind;
pub mod manifest;
pub mod sim;
pub mod text;
mod world;

pub use diagnostic::{Diagnostic, LoadError, Location, Severity};
pub use host::{Change, Host, Hosted, Reader, SaveJob, Written};
pub use sim::{Simulation, Timeline};
pub use world::{Fingerprint, Outcome, World};
