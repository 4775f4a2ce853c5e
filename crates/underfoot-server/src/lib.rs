//! A JSON-RPC 2.0 server for any Underfoot world. It knows only core's traits.
//!
//! The protocol is stable; this crate's Rust interface is not.

mod rpc;
mod stdio;

pub use stdio::serve_lines;
