//! How far a process has seen the journal come, so that it notices a stream that has gone back.

use async_nats::jetstream::ErrorCode;
use async_nats::jetstream::response::Response;
use async_nats::jetstream::stream::{Info, RawMessageErrorKind, Stream};
use underfoot_server::Fault;

use crate::cluster::{Link, unavailable};

/// Loading an earlier snapshot does not lower this.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reached {
    last: Message,
    /// Empty records are all alike, so only this tells one history from another.
    last_change: Message,
}

#[derive(Clone, Copy, Default)]
struct Message {
    position: u64,
    digest: Option<blake3::Hash>,
}

impl Reached {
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
    /// [`Fault::Damaged`] if it lacks what was seen before this call.
    pub(crate) async fn verify(self, link: &Link, stream: &Stream) -> Result<(u64, u64), Fault> {
        let (first, last) = extent(link, stream).await?;
        let reached = self.last.position;
        if last < reached {
            return Err(gone_back(format_args!("it ends at {last}, and once reached {reached}")));
        }
        for Message { position, digest } in [self.last_change, self.last] {
            // A message that has been trimmed cannot be compared.
            if let Some(digest) = digest.filter(|_| position >= first)
                && digest_at(stream, position).await?.is_some_and(|found| found != digest)
            {
                return Err(gone_back(format_args!("its message {position} is now another")));
            }
        }
        Ok((first, last))
    }
}

async fn extent(link: &Link, stream: &Stream) -> Result<(u64, u64), Fault> {
    // `Stream::get_info` hides the error's code.
    let subject = format!("STREAM.INFO.{}", stream.cached_info().config.name);
    let info: Info = match link.jetstream.request(subject, &()).await.map_err(unavailable)? {
        Response::Ok(info) => info,
        Response::Err { error } if error.error_code() == ErrorCode::STREAM_NOT_FOUND => {
            return Err(gone_back("it no longer exists"));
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
) -> Result<Option<blake3::Hash>, Fault> {
    match stream.get_raw_message(position).await {
        Ok(message) => Ok(Some(blake3::hash(&message.payload))),
        Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => Ok(None),
        Err(error) => Err(unavailable(error)),
    }
}

pub(crate) fn gone_back(how: impl std::fmt::Display) -> Fault {
    Fault::Damaged(format!("the journal's stream has lost changes: {how}"))
}
