//! The journal as a stream.

use async_nats::HeaderMap;
use async_nats::jetstream::consumer::DeliverPolicy;
use async_nats::jetstream::consumer::push::{Ordered, OrderedConfig};
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::Stream;
use futures_util::StreamExt;
use underfoot_server::Fault;
use underfoot_server::journal::{Entry, Journal, PendingSnapshot};

use crate::cluster::{Link, unavailable};
use crate::parts::{self, Assembler};
use crate::snapshots::Snapshots;

pub(crate) struct Log {
    pub(crate) link: Link,
    pub(crate) stream: Stream,
    pub(crate) snapshots: Snapshots,
    /// The stream's number for the last message of the last record that the ledger has taken in.
    pub(crate) position: u64,
}

/// Adds a message only if the stream's last is `last`, and gives its number; `None` if it is not.
///
/// Messages go one at a time. Were two in flight, a rival's could take the place of the first, and
/// the second would then pass the check.
pub(crate) async fn publish_after(
    link: &Link,
    leaf: &str,
    last: u64,
    (headers, payload): (HeaderMap, Vec<u8>),
) -> Result<Option<u64>, Fault> {
    let message = PublishMessage::build().headers(headers).payload(payload.into());
    let sent =
        link.jetstream.send_publish(link.subject(leaf), message.expected_last_sequence(last));
    match sent.await.map_err(unavailable)?.await {
        Ok(acknowledgement) => Ok(Some(acknowledgement.sequence)),
        Err(error) if error.kind() == PublishErrorKind::WrongLastSequence => Ok(None),
        Err(error) => Err(unavailable(error)),
    }
}

impl Log {
    /// Adds a record after the message numbered `last`, unless another process has added one.
    pub(crate) async fn append_after(
        &mut self,
        mut last: u64,
        entries: &[Entry],
    ) -> Result<bool, Fault> {
        for part in parts::split(&self.link.client, &Entry::encode(entries)?) {
            match publish_after(&self.link, "journal", last, part).await? {
                Some(next) => last = next,
                None => return Ok(false),
            }
        }
        self.position = last;
        Ok(true)
    }

    /// The numbers of the first and the last message that the stream holds.
    pub(crate) async fn extent(&self) -> Result<(u64, u64), Fault> {
        let info = self.stream.get_info().await.map_err(unavailable)?;
        if info.cluster.is_some_and(|cluster| cluster.name.is_some() && cluster.leader.is_none()) {
            return Err(unavailable("the journal's stream has no leader"));
        }
        Ok((info.state.first_sequence, info.state.last_sequence))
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
        let is_added = self.append_after(self.position, entries).await?;
        is_added.then_some(()).ok_or_else(deposed)
    }

    fn keep(
        &mut self,
        snapshot: PendingSnapshot,
    ) -> impl Future<Output = Result<(), Fault>> + Send + 'static {
        let (snapshots, journal, position) =
            (self.snapshots.clone(), self.stream.clone(), self.position);
        async move {
            let encoded = tokio::task::spawn_blocking(|| snapshot.encode()).await;
            let bytes = encoded.map_err(|_| Fault::Panicked("snapshot".to_owned()))??;
            // Trimming stays one snapshot behind, so a replica that lags a little need not load one.
            if let Some(previous) = snapshots.add(position, &bytes).await?.filter(|at| *at > 1) {
                journal.purge().sequence(previous).await.map_err(unavailable)?;
            }
            Ok(())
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
    Record(Vec<Entry>),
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
        let record = self.assembler.push(message.headers.as_ref(), &message.payload);
        record.map_or(Ok(Arrival::Part), |record| Entry::decode(&record).map(Arrival::Record))
    }
}
