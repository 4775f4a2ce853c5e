//! Replicas of an Underfoot server, on NATS JetStream.
//!
//! Replicas share a journal, and each works out the same state from it. The journal is a stream
//! that takes a message only from whoever names its last one, so two writers can never both add to
//! it. That alone keeps the replicas right; the writer's beacon only says when to take over.
//!
//! Hand [`replicate`] to [`underfoot_server::serve`]. This crate's Rust interface is not stable.
//!
//! ```
//! let cluster = underfoot_nats::Cluster::new("nats://game:secret@127.0.0.1:4222", "arena")?;
//! assert_eq!(cluster.subject("rpc"), "underfoot.arena.rpc");
//! assert!(!format!("{cluster:?}").contains("secret"));
//! # Ok::<(), underfoot_server::Fault>(())
//! ```

mod beacon;
mod cluster;
mod forward;
mod log;
mod parts;
mod queries;
mod reached;
mod replica;
mod snapshots;
mod streams;

pub use cluster::Cluster;
pub use replica::replicate;
