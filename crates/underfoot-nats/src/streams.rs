//! The settings that a stream must have, and how a message is added to one.

use std::error::Error as _;
use std::time::Duration;

use async_nats::HeaderMap;
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::{
    Config, DiscardPolicy, PersistenceMode, RetentionPolicy, StorageType, Stream,
};
use async_nats::jetstream::{self, ErrorCode};
use underfoot_server::Fault;

use crate::cluster::{Link, unavailable};
use crate::parts;

/// Finds or creates a stream. One that exists must have settings that lose nothing.
pub(crate) async fn open(link: &Link, wanted: Config) -> Result<Stream, Fault> {
    let name = wanted.name.clone();
    let stream = link.jetstream.get_or_create_stream(wanted).await.map_err(|error| {
        Fault::Unavailable(format!("JetStream gives no stream {name} (is it on?): {error}"))
    })?;
    let faults = unfit_settings(&stream.cached_info().config, parts::message_bytes(&link.client));
    if faults.is_empty() {
        return Ok(stream);
    }
    Err(Fault::Setup(format!("the stream {name} cannot keep a world: {}", faults.join("; "))))
}

fn unfit_settings(config: &Config, message_bytes: usize) -> Vec<&'static str> {
    let takes_less = (1..message_bytes as i64).contains(&config.max_message_size.into());
    let drops_old = config.max_bytes > 0 && config.discard == DiscardPolicy::Old;
    let has_sources = config.sources.as_ref().is_some_and(|sources| !sources.is_empty());
    [
        (config.max_age > Duration::ZERO, "`max_age` must be 0"),
        (config.max_messages > 0, "`max_msgs` must be -1"),
        (config.max_messages_per_subject > 0, "`max_msgs_per_subject` must be -1"),
        (config.storage != StorageType::File, "`storage` must be file"),
        (config.retention != RetentionPolicy::Limits, "`retention` must be limits"),
        (drops_old, "with `max_bytes`, `discard` must be new"),
        (config.persist_mode == Some(PersistenceMode::Async), "`persist_mode` must be default"),
        (takes_less, "`max_msg_size` must be -1"),
        (config.no_ack, "`no_ack` must be false"),
        (config.deny_purge, "`deny_purge` must be false"),
        (config.sealed, "`sealed` must be false"),
        (config.mirror.is_some(), "it must have no `mirror`"),
        (has_sources, "it must have no `sources`"),
    ]
    .into_iter()
    .filter_map(|(is_unfit, rule)| is_unfit.then_some(rule))
    .collect()
}

/// Why JetStream has certainly not taken a message.
pub(crate) enum Refusal {
    /// Another process has added one.
    Overtaken,
    /// The stream, the account or the server has no room.
    Full(Fault),
}

/// Adds a message only if the stream's last is `last`, and gives its number. After the outer error
/// it may or may not be there.
///
/// Messages go one at a time. Were two in flight, a rival's could take the place of the first, and
/// the second would then pass the check.
pub(crate) async fn publish_after(
    link: &Link,
    leaf: &str,
    last: u64,
    (headers, payload): (HeaderMap, &[u8]),
) -> Result<Result<u64, Refusal>, Fault> {
    let message = PublishMessage::build().headers(headers).payload(payload.to_vec().into());
    let sent =
        link.jetstream.send_publish(link.subject(leaf), message.expected_last_sequence(last));
    let error = match sent.await.map_err(unavailable)?.await {
        Ok(acknowledgement) => return Ok(Ok(acknowledgement.sequence)),
        Err(error) => error,
    };
    match error.source().and_then(|source| source.downcast_ref::<jetstream::Error>()) {
        _ if error.kind() == PublishErrorKind::WrongLastSequence => Ok(Err(Refusal::Overtaken)),
        Some(cause) if FULL.contains(&cause.error_code()) => Ok(Err(Refusal::Full(
            Fault::Unavailable(format!("JetStream is full, for {}: {cause}", link.subject(leaf))),
        ))),
        _ => Err(unavailable(error)),
    }
}

const FULL: [ErrorCode; 4] = [
    ErrorCode::ACCOUNT_RESOURCES_EXCEEDED,
    ErrorCode::INSUFFICIENT_RESOURCES,
    ErrorCode::STORAGE_RESOURCES_EXCEEDED,
    ErrorCode::STREAM_STORE_FAILED,
];
