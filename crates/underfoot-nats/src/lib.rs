//! Replicas of an Underfoot server, on NATS JetStream.
//!
//! Replicas share a journal, and each replays it to the same state. The journal is a stream that
//! accepts a message only if the sender names its last sequence number, so two writers can never
//! both append. Safety rests on that alone: the writer's heartbeat only says when to take over.
//!
//! Hand [`replicate`] to [`underfoot_server::serve`]. This crate's Rust interface is not stable.
//!
//! ```
//! let cluster = underfoot_nats::Cluster::new("nats://game:secret@127.0.0.1:4222", "arena")?;
//! assert_eq!(cluster.subject("rpc"), "underfoot.arena.rpc");
//! assert!(!format!("{cluster:?}").contains("secret"));
//! # Ok::<(), underfoot_server::ServerError>(())
//! ```

mod cluster;
mod connection;
mod forward;
mod heartbeat;
mod high_water;
mod log;
mod parts;
mod queries;
mod replica;
mod snapshots;
mod streams;

pub use cluster::Cluster;
pub use replica::replicate;
