//! The message loop of a connection that stays open.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Fuse, FusedFuture};
use tokio::task::JoinSet;

use crate::rpc::{Accepted, Caller, Headers, Reply, ReplyQuota, Subscriber};
use crate::service::Service;

/// The most reads in flight on one connection. Its next message waits.
const OPEN_READS: usize = 32;

/// What arrives on a connection.
pub(super) enum Incoming {
    Message(axum::body::Bytes),
    TooLong,
    /// No more messages come, but the peer still takes answers.
    End,
    /// The peer takes no more answers.
    Gone,
}

/// A connection that carries whole messages both ways.
pub(super) trait Connection {
    /// Whether the answer to a read may come after those of later messages.
    const ALLOWS_REORDERING: bool;

    /// What comes next. Nothing may be lost if the wait is cancelled.
    async fn receive(&mut self) -> Incoming;

    /// Sends a message, whose memory `quota` holds. Returns `None` if the peer has gone.
    async fn send(&mut self, message: &str, quota: Option<Arc<ReplyQuota>>) -> Option<()>;
}

/// The message whose changes are being made.
type Accepting<'a> = Fuse<BoxFuture<'a, Accepted>>;

struct Session<'a> {
    service: &'a Service,
    caller: &'a Arc<Caller>,
    subscriber: &'a Subscriber,
    accepting: Accepting<'a>,
    /// One message is read ahead, so that a close is noticed during a long call.
    next: Option<Incoming>,
}

/// Answers messages and sends notifications, until the input ends or the server stops. Gives `None`
/// if the peer has gone.
pub(super) async fn run_session<C: Connection>(
    service: &Service,
    caller: &Arc<Caller>,
    connection: &mut C,
) -> Option<()> {
    let subscriber = &Subscriber::new(service.clone());
    let mut session =
        Session { service, caller, subscriber, accepting: Fuse::terminated(), next: None };
    let outcome = session.run(connection).await;
    caller.disconnect();
    // A batch is not cut short between two of its writes.
    if !session.accepting.is_terminated() {
        session.accepting.await;
    }
    outcome
}

impl Session<'_> {
    async fn run<C: Connection>(&mut self, connection: &mut C) -> Option<()> {
        let Self { service, caller, subscriber, .. } = *self;
        let (mut reads, mut is_open) = (JoinSet::new(), true);
        let mut stopping = std::pin::pin!(service.stopping());
        while is_open || !self.accepting.is_terminated() || !reads.is_empty() {
            let is_free = is_open && self.accepting.is_terminated();
            let may_begin = is_free && reads.len() < OPEN_READS;
            let reply = tokio::select! {
                incoming = connection.receive(), if is_open && self.next.is_none() => {
                    match incoming {
                        Incoming::Gone => return None,
                        Incoming::Message(message) if may_begin => self.accept(message, C::ALLOWS_REORDERING),
                        later => self.next = Some(later),
                    }
                    continue;
                }
                // A branch of its own, so that a stream of calls does not starve notifications.
                () = async {}, if may_begin && self.next.is_some() => {
                    match self.next.take() {
                        Some(Incoming::Message(message)) => {
                            self.accept(message, C::ALLOWS_REORDERING);
                            continue;
                        }
                        Some(Incoming::TooLong) => service.refuse(&service.too_long()),
                        _ => {
                            is_open = false;
                            continue;
                        }
                    }
                }
                accepted = &mut self.accepting, if !self.accepting.is_terminated() => {
                    if accepted.is_reading() {
                        let service = service.clone();
                        reads.spawn(async move { accepted.reply(&service).await });
                        continue;
                    }
                    accepted.reply(service).await
                }
                Some(read) = reads.join_next() => read.ok()?,
                // The answer to a write or a `subscribe` comes before the notifications that follow.
                (notification, quota) = subscriber.next(caller), if is_free && subscriber.is_active() => {
                    connection.send(&notification, Some(Arc::new(quota))).await?;
                    continue;
                }
                () = &mut stopping, if is_open => {
                    is_open = false;
                    continue;
                }
            };
            if let Reply { text: Some(text), quota, .. } = reply {
                connection.send(&text, quota).await?;
            }
        }
        while let Some((notification, quota)) = subscriber.next_due(caller).await {
            connection.send(&notification, Some(Arc::new(quota))).await?;
        }
        Some(())
    }

    fn accept(&mut self, message: axum::body::Bytes, allows_reordering: bool) {
        let Self { service, caller, subscriber, .. } = *self;
        let accepting = async move {
            let headers = Headers::default();
            let accepted = service.accept(&message, &headers, caller, Some(subscriber)).await;
            if allows_reordering {
                return accepted;
            }
            Accepted::Answered(accepted.reply(service).await)
        };
        self.accepting = accepting.boxed().fuse();
    }
}
