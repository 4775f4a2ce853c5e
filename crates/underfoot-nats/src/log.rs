//! The journal as a stream.

use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::consumer::DeliverPolicy;
use async_nats::jetstream::consumer::push::{Ordered, OrderedConfig};
use async_nats::jetstream::stream::Stream;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use tokio::sync::{RwLock, watch};
use underfoot_server::Fault;
use underfoot_server::journal::{Entry, Journal, PendingSnapshot};

use crate::cluster::{Link, unavailable};
use crate::parts::{self, Assembler};
use crate::reached::{Reached, digest_at};
use crate::snapshots::{Snapshots, trim};
use crate::streams::{Refusal, publish_after};

/// A snapshot is due after so many bytes of journal, or after a quarter of the stream's `max_bytes`.
const SNAPSHOT_BYTES: u64 = 64 << 20;
/// About what JetStream stores with each message: its subject, its headers and its own record.
const OVERHEAD_BYTES: u64 = 200;
/// A stream can be restored or deleted while its clients stay connected, so it is checked this often.
const CHECK_PERIOD: Duration = Duration::from_secs(2);

pub(crate) struct Log {
    pub(crate) link: Link,
    pub(crate) stream: Stream,
    pub(crate) snapshots: Snapshots,
    /// The stream's number for the last message of the last record that the ledger has taken in.
    pub(crate) position: u64,
    pub(crate) reached: watch::Sender<Reached>,
    /// JetStream has refused a record for lack of room, and has taken none since.
    pub(crate) is_full: bool,
    /// What this process has added since its last snapshot.
    added_bytes: u64,
    /// Held for reading while a snapshot is being stored.
    storing: Arc<RwLock<()>>,
}

impl Log {
    pub(crate) fn new(link: Link, stream: Stream, snapshots: Stream) -> Self {
        Self {
            snapshots: Snapshots { link: link.clone(), stream: snapshots },
            link,
            stream,
            position: 0,
            reached: watch::Sender::default(),
            is_full: false,
            added_bytes: 0,
            storing: Arc::default(),
        }
    }

    /// Notes that the ledger has taken in the record that ends with the message at `position`.
    pub(crate) fn advance(&mut self, position: u64, digest: Option<blake3::Hash>, is_change: bool) {
        self.position = position;
        self.reached.send_modify(|reached| reached.note(position, digest, is_change));
    }

    /// Notes that the ledger has taken in the snapshot at `position`.
    pub(crate) async fn jump(&mut self, position: u64) -> Result<(), Fault> {
        self.position = position;
        if position > 0 {
            self.advance(position, digest_at(&self.stream, position).await?, true);
        }
        Ok(())
    }

    /// Adds a record after the message numbered `last`, unless another process has added one.
    pub(crate) async fn append_after(
        &mut self,
        mut last: u64,
        entries: &[Entry],
    ) -> Result<bool, Fault> {
        let record = Entry::encode(entries)?;
        let parts = parts::split(&self.link.client, &record);
        let digest = parts.last().map(|(_, payload)| blake3::hash(payload));
        for part in parts {
            self.added_bytes += part.1.len() as u64 + OVERHEAD_BYTES;
            let mut outcome = publish_after(&self.link, "journal", last, part.clone()).await?;
            if matches!(outcome, Err(Refusal::Full(_))) {
                self.trim_to_latest().await?;
                outcome = publish_after(&self.link, "journal", last, part).await?;
            }
            self.is_full = matches!(outcome, Err(Refusal::Full(_)));
            last = match outcome {
                Ok(next) => next,
                Err(Refusal::Overtaken) => return Ok(false),
                Err(Refusal::Full(fault)) => return Err(fault),
            };
        }
        self.advance(last, digest, !entries.is_empty());
        Ok(true)
    }

    /// Removes all that the latest snapshot makes needless, once any that is under way is stored.
    pub(crate) async fn trim_to_latest(&self) -> Result<(), Fault> {
        drop(self.storing.write().await);
        trim(&self.stream, self.snapshots.keep_only_latest().await?.unwrap_or(0)).await
    }

    /// The numbers of the first and the last message that the stream holds. It fails if the stream
    /// has lost what this process has seen.
    pub(crate) async fn extent(&self) -> Result<(u64, u64), Fault> {
        let reached = *self.reached.borrow();
        reached.verify(&self.link, &self.stream).await
    }

    /// Waits until the connection has broken, or the stream seems to have lost changes.
    pub(crate) fn needs_verifying(&self) -> BoxFuture<'static, Fault> {
        let (link, stream, reached) =
            (self.link.clone(), self.stream.clone(), self.reached.subscribe());
        let broken = link.broken();
        let lost = async move {
            loop {
                tokio::time::sleep(CHECK_PERIOD).await;
                let reached = *reached.borrow();
                if let Err(Fault::Damaged(loss)) = reached.verify(&link, &stream).await {
                    return unavailable(loss);
                }
            }
        };
        Box::pin(async {
            tokio::select! {
                fault = broken => fault,
                fault = lost => fault,
            }
        })
    }

    fn max_bytes(&self) -> Option<u64> {
        self.stream.cached_info().config.max_bytes.try_into().ok().filter(|bytes| *bytes > 0)
    }

    pub(crate) async fn tail(&self) -> Result<Tail, Fault> {
        let config = OrderedConfig {
            deliver_subject: self.link.client.new_inbox(),
            deliver_policy: DeliverPolicy::ByStartSequence { start_sequence: self.position + 1 },
            ..OrderedConfig::default()
        };
        let consumer = self.stream.create_consumer(config).await.map_err(unavailable)?;
        let messages = consumer.messages().await.map_err(unavailable)?;
        Ok(Tail { messages, assembler: Assembler::default(), seen: self.position })
    }
}

impl Journal for Log {
    async fn append(&mut self, entries: &[Entry]) -> Result<(), Fault> {
        // The stream must not fill up with what comes after the snapshot that is to empty it.
        if self.max_bytes().is_some() && self.wants_snapshot() {
            drop(self.storing.write().await);
        }
        let is_added = self.append_after(self.position, entries).await?;
        is_added.then_some(()).ok_or_else(deposed)
    }

    fn wants_snapshot(&self) -> bool {
        self.added_bytes
            >= self.max_bytes().map_or(SNAPSHOT_BYTES, |most| SNAPSHOT_BYTES.min(most / 4))
    }

    fn keep(
        &mut self,
        snapshot: PendingSnapshot,
    ) -> impl Future<Output = Result<(), Fault>> + Send + 'static {
        let (snapshots, journal, position) =
            (self.snapshots.clone(), self.stream.clone(), self.position);
        let storing = Arc::clone(&self.storing).try_read_owned();
        self.added_bytes = 0;
        async move {
            let _storing = storing;
            let encoded = tokio::task::spawn_blocking(|| snapshot.encode()).await;
            let bytes = encoded.map_err(|_| Fault::Panicked("snapshot".to_owned()))??;
            // Trimming stays one snapshot behind, so a replica that lags a little need not load one.
            trim(&journal, snapshots.add(position, &bytes).await?.unwrap_or(0)).await
        }
    }
}

pub(crate) fn deposed() -> Fault {
    Fault::Unavailable("another process has become the writer".to_owned())
}

/// The messages after a position, as they come.
pub(crate) struct Tail {
    messages: Ordered,
    assembler: Assembler,
    /// The last message that arrived, which may be a part of a record that was never finished.
    pub(crate) seen: u64,
}

/// What the next message brought.
pub(crate) enum Arrival {
    /// With the digest of its last message.
    Record(Vec<Entry>, blake3::Hash),
    Part,
    /// Messages were missed, or the consumer has failed.
    Break,
}

impl Tail {
    pub(crate) async fn next(&mut self) -> Result<Arrival, Fault> {
        let Some(Ok(message)) = self.messages.next().await else { return Ok(Arrival::Break) };
        if !message.info().is_ok_and(|info| info.stream_sequence == self.seen + 1) {
            return Ok(Arrival::Break);
        }
        self.seen += 1;
        Ok(match self.assembler.push(message.headers.as_ref(), &message.payload) {
            Some(record) => {
                Arrival::Record(Entry::decode(&record)?, blake3::hash(&message.payload))
            }
            None => Arrival::Part,
        })
    }
}
