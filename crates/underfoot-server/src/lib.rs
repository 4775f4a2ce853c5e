//! A JSON-RPC 2.0 server for any Underfoot world. It knows only core's traits.
//!
//! One thread makes every change and journals it; reads run in parallel on the last state that the
//! journal has. The protocol is stable; this crate's Rust interface is not.
//!
//! A [`journal::StateMachine`] is the part that needs no network:
//!
//! ```
//! use underfoot_core::{Hosted, sim::OnChangedBase};
//! use underfoot_server::{Limits, journal::StateMachine};
//! use underfoot_space::{Settings, SpaceWorld};
//!
//! let open = || {
//!     let host = Hosted::running(SpaceWorld::new(Settings::default()).unwrap());
//!     StateMachine::new(host, Limits::default(), OnChangedBase::Refuse)
//! };
//! let (mut writer, mut replica) = (open(), open());
//! replica.replay(&writer.begin_epoch()?)?;
//! assert_eq!(replica.stamp(), writer.stamp());
//! # Ok::<(), underfoot_server::ServerError>(())
//! ```

pub mod code;
mod config;
mod error;
pub mod journal;
mod rpc;
mod runtime;
mod server;
mod service;
pub mod store;
mod transport;
mod viewer;

pub use config::{AccessConfig, Config, Limits, TICK_RATES};
pub use error::ServerError;
pub use rpc::{Headers, Reply};
pub use runtime::shared::Role;
pub use server::serve;
pub use service::Service;
