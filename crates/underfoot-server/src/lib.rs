//! A JSON-RPC 2.0 server for any Underfoot world. It knows only core's traits.
//!
//! One thread makes every change and journals it; reads run in parallel on the last state that the
//! journal has. The protocol is stable; this crate's Rust interface is not.
//!
//! A [`journal::Ledger`] is the part that needs no network:
//!
//! ```
//! use underfoot_core::{Hosted, sim::OnChangedBase};
//! use underfoot_server::{Limits, journal::Ledger};
//! use underfoot_space::{Settings, SpaceWorld};
//!
//! let open = || {
//!     let host = Hosted::running(SpaceWorld::new(Settings::default()).unwrap());
//!     Ledger::new(host, Limits::default(), OnChangedBase::Refuse)
//! };
//! let (mut writer, mut replica) = (open(), open());
//! replica.replay(&writer.mark()?)?;
//! assert_eq!(replica.stamp(), writer.stamp());
//! # Ok::<(), underfoot_server::Fault>(())
//! ```

pub mod code;
mod config;
mod fault;
mod feed;
mod hub;
pub mod journal;
mod metrics;
mod pool;
mod rpc;
mod server;
mod service;
pub mod store;
mod transport;
mod unsent;
mod viewer;

pub use config::{Admission, Config, Limits, TICK_RATES};
pub use fault::Fault;
pub use hub::Standing;
pub use rpc::{Headers, Reply};
pub use server::serve;
pub use service::Service;
