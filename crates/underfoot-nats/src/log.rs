//! The journal as a stream.

use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::consumer::DeliverPolicy;
use async_nats::jetstream::consumer::push::{Ordered, OrderedConfig};
use async_nats::jetstream::stream::Stream;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use tokio::sync::{RwLock, watch};
use underfoot_server::ServerError;
use underfoot_server::journal::{Entry, Journal, PendingSnapshot};

use crate::connection::{Connection, unavailable};
use crate::high_water::{HighWaterMark, digest_at};
use crate::parts::{self, Assembler};
use crate::snapshots::{Snapshots, trim};
use crate::streams::{Refusal, publish_after};

/// A snapshot is due after so many bytes of journal, or after a quarter of the stream's `max_bytes`.
const SNAPSHOT_BYTES: u64 = 64 << 20;
/// About what JetStream stores with each message: its subject, its headers and its own record.
const OVERHEAD_BYTES: u64 = 200;
/// A stream can be restored or deleted while its clients stay connected, so it is checked this often.
const CHECK_PERIOD: Duration = Duration::from_secs(2);

pub(crate) struct Log {
    pub(crate) connection: Connection,
    pub(crate) stream: Stream,
    pub(crate) snapshots: Snapshots,
    /// The stream position of the last message of the last record that was applied.
    pub(crate) position: u64,
    pub(crate) high_water: watch::Sender<HighWaterMark>,
    /// JetStream has refused a record for lack of room, and has taken none since.
    pub(crate) is_full: bool,
    /// What this process has added since its last snapshot.
    added_bytes: u64,
    /// Held for reading while a snapshot is being stored.
    storing: Arc<RwLock<()>>,
}

impl Log {
    pub(crate) fn new(connection: Connection, stream: Stream, snapshots: Stream) -> Self {
        Self {
            snapshots: Snapshots { connection: connection.clone(), stream: snapshots },
            connection,
            stream,
            position: 0,
            high_water: watch::Sender::default(),
            is_full: false,
            added_bytes: 0,
            storing: Arc::default(),
        }
    }

    /// Notes that the record which ends at `position` has been applied.
    pub(crate) fn advance(&mut self, position: u64, digest: Option<blake3::Hash>, is_change: bool) {
        self.position = position;
        self.high_water.send_modify(|high_water| high_water.note(position, digest, is_change));
    }

    /// Notes that the snapshot at `position` has been loaded.
    pub(crate) async fn skip_to(&mut self, position: u64) -> Result<(), ServerError> {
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
    ) -> Result<bool, ServerError> {
        let record = Entry::encode(entries)?;
        let parts = parts::split(&self.connection.client, &record);
        let digest = parts.last().map(|(_, payload)| blake3::hash(payload));
        for part in parts {
            self.added_bytes += part.1.len() as u64 + OVERHEAD_BYTES;
            let mut outcome =
                publish_after(&self.connection, "journal", last, part.clone()).await?;
            if matches!(outcome, Err(Refusal::Full(_))) {
                self.trim_to_latest().await?;
                outcome = publish_after(&self.connection, "journal", last, part).await?;
            }
            self.is_full = matches!(outcome, Err(Refusal::Full(_)));
            last = match outcome {
                Ok(next) => next,
                Err(Refusal::Conflict) => return Ok(false),
                Err(Refusal::Full(error)) => return Err(error),
            };
        }
        self.advance(last, digest, !entries.is_empty());
        Ok(true)
    }

    /// Removes all that the latest snapshot makes needless, once any that is under way is stored.
    pub(crate) async fn trim_to_latest(&self) -> Result<(), ServerError> {
        drop(self.storing.write().await);
        trim(&self.stream, self.snapshots.keep_only_latest().await?.unwrap_or(0)).await
    }

    /// The numbers of the first and the last message that the stream holds. It fails if the stream
    /// has lost what this process has seen.
    pub(crate) async fn extent(&self) -> Result<(u64, u64), ServerError> {
        let high_water = *self.high_water.borrow();
        high_water.verify(&self.connection, &self.stream).await
    }

    /// Waits until the connection has broken, or the stream seems to have lost changes.
    pub(crate) fn suspected_loss(&self) -> BoxFuture<'static, ServerError> {
        let (connection, stream, high_water) =
            (self.connection.clone(), self.stream.clone(), self.high_water.subscribe());
        let disconnected = connection.disconnected();
        let lost = async move {
            loop {
                tokio::time::sleep(CHECK_PERIOD).await;
                let high_water = *high_water.borrow();
                if let Err(ServerError::Damaged(loss)) =
                    high_water.verify(&connection, &stream).await
                {
                    return unavailable(loss);
                }
            }
        };
        Box::pin(async {
            tokio::select! {
                error = disconnected => error,
                error = lost => error,
            }
        })
    }

    fn max_bytes(&self) -> Option<u64> {
        self.stream.cached_info().config.max_bytes.try_into().ok().filter(|bytes| *bytes > 0)
    }

    pub(crate) async fn tail(&self) -> Result<Tail, ServerError> {
        let config = OrderedConfig {
            deliver_subject: self.connection.client.new_inbox(),
            deliver_policy: DeliverPolicy::ByStartSequence { start_sequence: self.position + 1 },
            ..OrderedConfig::default()
        };
        let consumer = self.stream.create_consumer(config).await.map_err(unavailable)?;
        let messages = consumer.messages().await.map_err(unavailable)?;
        Ok(Tail { messages, assembler: Assembler::default(), seen: self.position })
    }
}

impl Journal for Log {
    async fn append(&mut self, entries: &[Entry]) -> Result<(), ServerError> {
        // Wait for the snapshot that is being stored, or the stream could fill up before it is
        // trimmed.
        if self.max_bytes().is_some() && self.wants_snapshot() {
            drop(self.storing.write().await);
        }
        let is_added = self.append_after(self.position, entries).await?;
        is_added.then_some(()).ok_or_else(superseded)
    }

    fn wants_snapshot(&self) -> bool {
        self.added_bytes
            >= self.max_bytes().map_or(SNAPSHOT_BYTES, |most| SNAPSHOT_BYTES.min(most / 4))
    }

    fn store_snapshot(
        &mut self,
        snapshot: PendingSnapshot,
    ) -> impl Future<Output = Result<(), ServerError>> + Send + 'static {
        let (snapshots, journal, position) =
            (self.snapshots.clone(), self.stream.clone(), self.position);
        let storing = Arc::clone(&self.storing).try_read_owned();
        self.added_bytes = 0;
        async move {
            let _storing = storing;
            let encoded = tokio::task::spawn_blocking(|| snapshot.encode()).await;
            let bytes = encoded.map_err(|_| ServerError::Panicked("snapshot".to_owned()))??;
            // Trimming stays one snapshot behind, so a replica that lags a little need not load one.
            trim(&journal, snapshots.add(position, &bytes).await?.unwrap_or(0)).await
        }
    }
}

pub(crate) fn superseded() -> ServerError {
    ServerError::Unavailable("another process has become the writer".to_owned())
}

/// The messages after a position, as they come.
pub(crate) struct Tail {
    messages: Ordered,
    assembler: Assembler,
    /// The last message that arrived, which may be a part of a record that was never finished.
    pub(crate) seen: u64,
}

/// What the next message brought.
pub(crate) enum TailEvent {
    /// A complete record, with the digest of its last message.
    Record(Vec<Entry>, blake3::Hash),
    Part,
    /// Messages were missed, or the consumer has failed.
    Gap,
}

impl Tail {
    pub(crate) async fn next(&mut self) -> Result<TailEvent, ServerError> {
        let Some(Ok(message)) = self.messages.next().await else { return Ok(TailEvent::Gap) };
        if !message.info().is_ok_and(|info| info.stream_sequence == self.seen + 1) {
            return Ok(TailEvent::Gap);
        }
        self.seen += 1;
        Ok(match self.assembler.push(message.headers.as_ref(), &message.payload) {
            Some(record) => {
                TailEvent::Record(Entry::decode(&record)?, blake3::hash(&message.payload))
            }
            None => TailEvent::Part,
        })
    }
}
