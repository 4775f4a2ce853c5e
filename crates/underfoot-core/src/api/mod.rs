//! The methods that a world offers to the command and the server.
//!
//! The methods themselves are stable. This module, which registers them, is not.

mod error;
mod openrpc;
mod registry;
mod vocabulary;

pub use error::CallError;
pub(crate) use registry::Handler;
pub use registry::{Access, Json, Method, Registry, Served, parse_params, to_json};
pub use vocabulary::{Findings, NoParams, Status};
