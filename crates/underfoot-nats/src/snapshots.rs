//! Snapshots as a stream: the parts of each, and then a message that says where they are.
//!
//! JetStream's object store has no conditional put, and a deposed writer must not be able to replace
//! a snapshot with an older one.

use async_nats::HeaderMap;
use async_nats::jetstream::stream::{LastRawMessageErrorKind, Stream};
use serde::{Deserialize, Serialize};
use underfoot_server::Fault;

use crate::cluster::{Link, unavailable};
use crate::log::publish_after;
use crate::parts::{self, Assembler};

const PARTS: &str = "snapshots.part";
const INDEX: &str = "snapshots.index";

#[derive(Clone)]
pub(crate) struct Snapshots {
    pub(crate) link: Link,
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
    async fn index(&self) -> Result<Option<Index>, Fault> {
        match self.stream.get_last_raw_message_by_subject(&self.link.subject(INDEX)).await {
            Ok(message) => serde_json::from_slice(&message.payload)
                .map_err(|error| Fault::Damaged(format!("the index of snapshots: {error}"))),
            Err(error) if error.kind() == LastRawMessageErrorKind::NoMessageFound => Ok(None),
            Err(error) => Err(unavailable(error)),
        }
    }

    /// The latest snapshot, with its position in the journal.
    pub(crate) async fn latest(&self) -> Result<Option<(u64, Vec<u8>)>, Fault> {
        let Some(index) = self.index().await? else { return Ok(None) };
        let mut assembler = Assembler::default();
        for number in index.first_part..=index.last_part {
            let part = self.stream.get_raw_message(number).await.map_err(unavailable)?;
            if let Some(bytes) = assembler.push(Some(&part.headers), &part.payload) {
                return Ok(Some((index.position, bytes)));
            }
        }
        Err(Fault::Damaged("the latest snapshot lacks a part".to_owned()))
    }

    /// Adds a snapshot unless there is a later one. Gives the position of the one that it follows.
    pub(crate) async fn add(&self, position: u64, bytes: &[u8]) -> Result<Option<u64>, Fault> {
        // Read before the index, so that whatever is added after that look fails the publishing.
        let start = self.stream.get_info().await.map_err(unavailable)?.state.last_sequence;
        let previous = self.index().await?;
        if previous.is_some_and(|previous| previous.position >= position) {
            return Ok(None);
        }
        let overtaken = || unavailable("another process is storing a snapshot");
        let mut last = start;
        for part in parts::split(&self.link.client, bytes) {
            last = publish_after(&self.link, PARTS, last, part).await?.ok_or_else(overtaken)?;
        }
        let index = Index { position, first_part: start + 1, last_part: last };
        let message = (HeaderMap::new(), serde_json::to_vec(&index).map_err(unavailable)?);
        publish_after(&self.link, INDEX, last, message).await?.ok_or_else(overtaken)?;
        // The previous one stays, since a replica may be reading it.
        if let Some(previous) = previous.filter(|previous| previous.first_part > 1) {
            self.stream.purge().sequence(previous.first_part).await.map_err(unavailable)?;
        }
        Ok(previous.map(|previous| previous.position))
    }
}
