//! The furthest point of the journal that a process has seen, to detect a stream that has lost
//! data.

use async_nats::jetstream::ErrorCode;
use async_nats::jetstream::response::Response;
use async_nats::jetstream::stream::{Info, RawMessageErrorKind, Stream};
use underfoot_server::ServerError;

use crate::connection::{Connection, unavailable};

/// Loading an earlier snapshot does not lower this.
#[derive(Clone, Copy, Default)]
pub(crate) struct HighWaterMark {
    last: Message,
    /// The last record with entries. Empty records are all equal, so they cannot tell two histories
    /// apart.
    last_change: Message,
}

#[derive(Clone, Copy, Default)]
struct Message {
    position: u64,
    digest: Option<blake3::Hash>,
}

impl HighWaterMark {
    /// Notes the last message of a record.
    pub(crate) fn note(&mut self, position: u64, digest: Option<blake3::Hash>, is_change: bool) {
        if position > self.last.position {
            self.last = Message { position, digest };
            if is_change {
                self.last_change = self.last;
            }
        }
    }

    /// Gives the numbers of the first and the last message that the stream holds, or
    /// [`ServerError::Damaged`] if it lacks what was seen before this call.
    pub(crate) async fn verify(
        self,
        connection: &Connection,
        stream: &Stream,
    ) -> Result<(u64, u64), ServerError> {
        let (first, last) = extent(connection, stream).await?;
        let high_water = self.last.position;
        if last < high_water {
            return Err(lost_changes(format_args!(
                "it ends at {last}, and once reached {high_water}"
            )));
        }
        for Message { position, digest } in [self.last_change, self.last] {
            // A message that has been trimmed cannot be compared.
            if let Some(digest) = digest.filter(|_| position >= first)
                && digest_at(stream, position).await?.is_some_and(|found| found != digest)
            {
                return Err(lost_changes(format_args!("its message {position} is now another")));
            }
        }
        Ok((first, last))
    }
}

async fn extent(connection: &Connection, stream: &Stream) -> Result<(u64, u64), ServerError> {
    // `Stream::get_info` hides the error's code.
    let subject = format!("STREAM.INFO.{}", stream.cached_info().config.name);
    let info: Info = match connection.jetstream.request(subject, &()).await.map_err(unavailable)? {
        Response::Ok(info) => info,
        Response::Err { error } if error.error_code() == ErrorCode::STREAM_NOT_FOUND => {
            return Err(lost_changes("it no longer exists"));
        }
        Response::Err { error } => return Err(unavailable(error)),
    };
    if info.cluster.is_some_and(|cluster| cluster.name.is_some() && cluster.leader.is_none()) {
        return Err(unavailable("the journal's stream has no leader"));
    }
    Ok((info.state.first_sequence, info.state.last_sequence))
}

pub(crate) async fn digest_at(
    stream: &Stream,
    position: u64,
) -> Result<Option<blake3::Hash>, ServerError> {
    match stream.get_raw_message(position).await {
        Ok(message) => Ok(Some(blake3::hash(&message.payload))),
        Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => Ok(None),
        Err(error) => Err(unavailable(error)),
    }
}

pub(crate) fn lost_changes(how: impl std::fmt::Display) -> ServerError {
    ServerError::Damaged(format!("the journal's stream has lost changes: {how}"))
}
