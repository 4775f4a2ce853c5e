//! The write path: every change gets a sequence number, and is journaled before anyone sees it.
//!
//! A [`StateMachine`] turns calls into entries, and replays entries. The [`Writer`] commits them in
//! groups to a [`Journal`]. To keep the journal somewhere new, implement that trait.

mod entry;
mod keys;
mod recovery;
mod state_machine;
mod storage;
#[cfg(test)]
pub(crate) mod tests;
mod writer;

pub use entry::{Entry, Receipt, Stamp, WriteCall, WriteRequest};
pub(crate) use entry::{Notification, decode_record, encode_record, encode_record_as};
pub use state_machine::{PendingSnapshot, StateMachine};
pub(crate) use state_machine::{State, world_of};
pub use storage::Journal;
pub use writer::Writer;
