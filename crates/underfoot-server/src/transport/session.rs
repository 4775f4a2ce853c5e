//! A conversation on a connection that stays open.

use tokio::task::JoinSet;

use crate::rpc::Subscriber;
use crate::{Headers, Service};

/// So many reads of one connection may be under way. Its next message waits in the socket.
const OPEN_READS: usize = 32;

/// What arrives on a connection.
pub(super) enum Incoming {
    Message(axum::body::Bytes),
    TooLong,
}

/// A connection that carries whole messages both ways.
pub(super) trait Connection {
    /// Whether the answer to a read may come after those of later messages.
    const OVERTAKES: bool;

    /// The next message, or `None` at the end. None may be lost if the wait is cancelled.
    async fn receive(&mut self) -> Option<Incoming>;

    /// Sends a message; `None` if the peer has gone.
    async fn send(&mut self, message: &str) -> Option<()>;
}

/// Answers messages and sends notifications, until the peer leaves or the server stops.
pub(super) async fn converse<C: Connection>(service: &Service, connection: &mut C) -> Option<()> {
    let subscriber = Subscriber::new(service.clone());
    let mut reads = JoinSet::new();
    let mut stopping = std::pin::pin!(service.stopping());
    loop {
        let text = tokio::select! {
            incoming = connection.receive(), if reads.len() < OPEN_READS => match incoming {
                Some(Incoming::Message(message)) => {
                    let headers = Headers::default();
                    let accepted = service.accept(&message, &headers, Some(&subscriber)).await;
                    if C::OVERTAKES && accepted.is_reading() {
                        let service = service.clone();
                        reads.spawn(async move { accepted.reply(&service).await.text });
                        continue;
                    }
                    accepted.reply(service).await.text
                }
                Some(Incoming::TooLong) => Some(service.refusal(&service.too_long())),
                None => break,
            },
            Some(read) = reads.join_next() => read.ok()?,
            notification = subscriber.next() => {
                connection.send(&notification).await?;
                continue;
            }
            () = &mut stopping => break,
        };
        if let Some(text) = text {
            connection.send(&text).await?;
        }
    }
    for text in reads.join_all().await.into_iter().flatten() {
        connection.send(&text).await?;
    }
    while let Some(notification) = subscriber.take_next() {
        connection.send(&notification).await?;
    }
    Some(())
}
