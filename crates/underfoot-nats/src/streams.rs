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
use underfoot_server::ServerError;

use crate::connection::{Connection, unavailable};
use crate::parts;

/// Finds or creates a stream. One that exists must have settings that lose nothing.
pub(crate) async fn open(connection: &Connection, wanted: Config) -> Result<Stream, ServerError> {
    let name = wanted.name.clone();
    let stream = connection.jetstream.get_or_create_stream(wanted).await.map_err(|error| {
        ServerError::Unavailable(format!("JetStream gives no stream {name} (is it on?): {error}"))
    })?;
    let problems =
        unsafe_settings(&stream.cached_info().config, parts::message_bytes(&connection.client));
    if problems.is_empty() {
        return Ok(stream);
    }
    Err(ServerError::Setup(format!(
        "the stream {name} cannot keep a world: {}",
        problems.join("; ")
    )))
}

fn unsafe_settings(config: &Config, message_bytes: usize) -> Vec<&'static str> {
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
    Conflict,
    /// The stream, the account or the server has no room.
    Full(ServerError),
}

/// Adds a message only if the stream's last is `last`, and gives its number. After the outer error
/// it may or may not be there.
///
/// Messages go one at a time. With two in flight, another writer's message could take the first
/// one's position, and the second would then pass the check.
pub(crate) async fn publish_after(
    connection: &Connection,
    suffix: &str,
    last: u64,
    (headers, payload): (HeaderMap, &[u8]),
) -> Result<Result<u64, Refusal>, ServerError> {
    let message = PublishMessage::build().headers(headers).payload(payload.to_vec().into());
    let sent = connection
        .jetstream
        .send_publish(connection.subject(suffix), message.expected_last_sequence(last));
    let error = match sent.await.map_err(unavailable)?.await {
        Ok(acknowledgement) => return Ok(Ok(acknowledgement.sequence)),
        Err(error) => error,
    };
    match error.source().and_then(|source| source.downcast_ref::<jetstream::Error>()) {
        _ if error.kind() == PublishErrorKind::WrongLastSequence => Ok(Err(Refusal::Conflict)),
        Some(cause) if FULL.contains(&cause.error_code()) => {
            Ok(Err(Refusal::Full(ServerError::Unavailable(format!(
                "JetStream is full, for {}: {cause}",
                connection.subject(suffix)
            )))))
        }
        _ => Err(unavailable(error)),
    }
}

const FULL: [ErrorCode; 4] = [
    ErrorCode::ACCOUNT_RESOURCES_EXCEEDED,
    ErrorCode::INSUFFICIENT_RESOURCES,
    ErrorCode::STORAGE_RESOURCES_EXCEEDED,
    ErrorCode::STREAM_STORE_FAILED,
];
