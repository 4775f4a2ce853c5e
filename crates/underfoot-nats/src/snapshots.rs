//! Snapshots as a stream: the parts of each, and then a message that says where they are.
//!
//! JetStream's object store has no conditional put, and a former writer must not be able to replace
//! a snapshot with an older one.

use async_nats::HeaderMap;
use async_nats::jetstream::stream::{LastRawMessageErrorKind, Stream};
use serde::{Deserialize, Serialize};
use underfoot_server::ServerError;

use crate::connection::{Connection, unavailable};
use crate::parts::{self, Assembler};
use crate::streams::{Refusal, publish_after};

const PARTS: &str = "snapshots.part";
const INDEX: &str = "snapshots.index";

#[derive(Clone)]
pub(crate) struct Snapshots {
    pub(crate) connection: Connection,
    pub(crate) stream: Stream,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Index {
    /// The last message of the journal that the snapshot covers.
    position: u64,
    first_part: u64,
    last_part: u64,
}

impl Snapshots {
    async fn index(&self) -> Result<Option<Index>, ServerError> {
        match self.stream.get_last_raw_message_by_subject(&self.connection.subject(INDEX)).await {
            Ok(message) => serde_json::from_slice(&message.payload)
                .map_err(|error| ServerError::Damaged(format!("the index of snapshots: {error}"))),
            Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(None),
            Err(error) => Err(unavailable(error)),
        }
    }

    /// The latest snapshot, with its position in the journal.
    pub(crate) async fn latest(&self) -> Result<Option<(u64, Vec<u8>)>, ServerError> {
        let Some(index) = self.index().await? else { return Ok(None) };
        let mut assembler = Assembler::default();
        for number in index.first_part..=index.last_part {
            let part = self.stream.get_raw_message(number).await.map_err(unavailable)?;
            if let Some(bytes) = assembler.push(Some(&part.headers), &part.payload) {
                return Ok(Some((index.position, bytes)));
            }
        }
        Err(ServerError::Damaged("the latest snapshot lacks a part".to_owned()))
    }

    /// Adds a snapshot unless there is a later one. Gives the position of the one that it follows.
    pub(crate) async fn add(
        &self,
        position: u64,
        bytes: &[u8],
    ) -> Result<Option<u64>, ServerError> {
        // Read before the index, so that a snapshot that is added in between makes the publish
        // fail.
        let start = self.stream.get_info().await.map_err(unavailable)?.state.last_sequence;
        let previous = self.index().await?;
        if previous.is_some_and(|previous| previous.position >= position) {
            return Ok(None);
        }
        let mut outcome = self.publish(start, position, bytes).await?;
        if let (Err((Refusal::Full(_), last)), Some(previous)) = (&outcome, previous) {
            self.trim(previous).await?;
            outcome = self.publish(*last, position, bytes).await?;
        }
        match outcome {
            Ok(()) => {}
            Err((Refusal::Full(error), _)) => return Err(error),
            Err((Refusal::Conflict, _)) => {
                return Err(unavailable("another process is storing a snapshot"));
            }
        }
        // The previous one stays, since a replica may be reading it.
        if let Some(previous) = previous {
            self.trim(previous).await?;
        }
        Ok(previous.map(|previous| previous.position))
    }

    /// Adds the parts and their index after the message `start`. A refusal comes with the number of
    /// the last part that was taken, and those parts are deleted.
    async fn publish(
        &self,
        start: u64,
        position: u64,
        bytes: &[u8],
    ) -> Result<Result<(), (Refusal, u64)>, ServerError> {
        let parts = parts::split(&self.connection.client, bytes);
        let index =
            Index { position, first_part: start + 1, last_part: start + parts.len() as u64 };
        let index = serde_json::to_vec(&index).map_err(unavailable)?;
        let parts = parts.into_iter().map(|part| (PARTS, part));
        for (last, (suffix, message)) in
            (start..).zip(parts.chain([(INDEX, (HeaderMap::new(), &*index))]))
        {
            if let Err(refusal) = publish_after(&self.connection, suffix, last, message).await? {
                for part in start + 1..=last {
                    // One that stays is trimmed with a later snapshot.
                    let _ = self.stream.delete_message(part).await;
                }
                return Ok(Err((refusal, last)));
            }
        }
        Ok(Ok(()))
    }

    /// Removes all snapshots but the latest, and gives its position in the journal.
    pub(crate) async fn keep_only_latest(&self) -> Result<Option<u64>, ServerError> {
        let Some(latest) = self.index().await? else { return Ok(None) };
        self.trim(latest).await?;
        Ok(Some(latest.position))
    }

    async fn trim(&self, oldest_kept: Index) -> Result<(), ServerError> {
        trim(&self.stream, oldest_kept.first_part).await
    }
}

/// Removes the messages before the one numbered `first_kept`.
pub(crate) async fn trim(stream: &Stream, first_kept: u64) -> Result<(), ServerError> {
    // JetStream takes 0 and 1 to mean the whole stream.
    if first_kept > 1 {
        stream.purge().sequence(first_kept).await.map_err(unavailable)?;
    }
    Ok(())
}
