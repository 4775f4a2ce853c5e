//! The methods that a world offers to the command and the server.
//!
//! The methods themselves are stable. This module, which registers them, is not.

mod error;
mod openrpc;
mod params;
mod place;
mod registry;
mod route;
mod vocabulary;
mod writes;

pub use error::CallError;
pub use params::{name_params, parse_params};
pub use place::read_place;
pub use registry::{Access, Json, Method, Registry, Served, to_json};
pub use route::{NoDetails, RouteAnswer, Status};
pub use vocabulary::{AgentId, Findings, NoParams};
pub use writes::{Running, Writer, Writes};
pub(crate) use writes::{Stage, WriteFn};
