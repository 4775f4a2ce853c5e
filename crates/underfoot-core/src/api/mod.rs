//! The methods that a world offers to the command and the server.
//!
//! The methods themselves are stable. This module, which registers them, is not.

mod error;
mod openrpc;
mod registry;
mod vocabulary;
mod writes;

pub use error::CallError;
pub use registry::{Access, Json, Method, Registry, Served, parse_params, to_json};
pub use vocabulary::{AgentId, Findings, NoParams, Status};
pub use writes::{Running, Writer, Writes};
pub(crate) use writes::{Stage, WriteFn};
