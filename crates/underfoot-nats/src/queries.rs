//! JSON-RPC over a queue group, which spreads calls over the replicas.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use async_nats::{Client, HeaderMap, Message};
use futures_util::{FutureExt, StreamExt};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::{JoinHandle, unconstrained};
use underfoot_core::api::CallError;
use underfoot_server::{Headers, ServerError, Service};

use crate::connection::{Connection, unavailable};

/// The most messages in flight. The rest wait in the subscription.
const OPEN_MESSAGES: u32 = 1024;
const HEADER_BYTES: usize = 128;
/// The client queues what it cannot send yet, out of reach of the cap on unsent answers. So only a
/// few answers longer than this are handed to it at a time.
const LONG_ANSWER_BYTES: usize = 16 << 10;
const LONG_ANSWERS: usize = 16;

struct Responder {
    client: Client,
    service: Service,
    long_answers: Semaphore,
    long_answers_sent: AtomicU64,
}

/// Joins the queue group. The task ends when the server stops and its calls are answered.
pub(crate) async fn join(
    connection: &Connection,
    service: Service,
) -> Result<JoinHandle<()>, ServerError> {
    let client = connection.client.clone();
    let subscribed = client.queue_subscribe(connection.subject("rpc"), "replicas".to_owned()).await;
    let mut messages = subscribed.map_err(unavailable)?;
    client.flush().await.map_err(unavailable)?;
    let responder = Arc::new(Responder {
        client: client.clone(),
        service: service.clone(),
        long_answers: Semaphore::new(LONG_ANSWERS),
        long_answers_sent: AtomicU64::new(0),
    });
    Ok(tokio::spawn(async move {
        let permits = Arc::new(Semaphore::new(OPEN_MESSAGES as usize));
        let mut stopping = std::pin::pin!(service.stopping());
        let mut is_draining = false;
        while let Ok(permit) = Arc::clone(&permits).acquire_owned().await {
            tokio::select! {
                message = messages.next() => {
                    let Some(message) = message else { break };
                    let responder = Arc::clone(&responder);
                    let mut answer = Box::pin(async move { (responder.answer(message).await, permit) });
                    // Tasks start in any order. The first poll queues a write, or gives a read its state.
                    if unconstrained(&mut answer).now_or_never().is_none() {
                        tokio::spawn(answer);
                    }
                }
                () = &mut stopping, if !is_draining => {
                    is_draining = true;
                    let _ = messages.drain().await;
                }
            }
        }
        let _ = permits.acquire_many(OPEN_MESSAGES).await;
        let _ = client.flush().await;
    }))
}

impl Responder {
    async fn answer(&self, message: Message) -> Option<()> {
        let Self { client, service, .. } = self;
        let header = |name| find_header(message.headers.as_ref()?, name);
        let mut reply =
            match Headers::parse(header("Idempotency-Key"), header("Underfoot-Min-Sequence")) {
                Ok(headers) => service.answer(&message.payload, &headers).await,
                Err(error) => service.refuse(&error),
            };
        let (inbox, mut text) = (message.reply?, reply.text.take().unwrap_or_default());
        if text.len() + HEADER_BYTES > client.max_payload() {
            let problem = format_args!(
                "the call was made, but its answer of {} bytes is over NATS's max_payload",
                text.len()
            );
            text = service.refusal(&CallError::new(CallError::OVER_LIMIT, problem));
        }
        let mut headers = HeaderMap::new();
        if let Some(state) = reply.state {
            headers.insert("Underfoot-Sequence", state.sequence.to_string());
            headers.insert("Underfoot-Tick", state.tick.to_string());
        }
        if text.len() <= LONG_ANSWER_BYTES {
            return client.publish_with_headers(inbox, headers, text.into()).await.ok();
        }
        let _permit = self.long_answer_permit().await?;
        drop(reply);
        client.publish_with_headers(inbox, headers, text.into()).await.ok()?;
        client.flush().await.ok()?;
        self.long_answers_sent.fetch_add(1, Ordering::Relaxed);
        Some(())
    }

    /// `None` if NATS has stopped taking answers, and others wait for this one's memory.
    async fn long_answer_permit(&self) -> Option<SemaphorePermit<'_>> {
        let sent = || self.long_answers_sent.load(Ordering::Relaxed);
        let mut permit = std::pin::pin!(self.long_answers.acquire());
        loop {
            let before = sent();
            tokio::select! {
                biased;
                permit = &mut permit => return permit.ok(),
                () = self.service.stalled() => if sent() == before { return None },
            }
        }
    }
}

/// NATS keeps the case of a header's name, and clients and gateways differ in which they send.
fn find_header<'a>(headers: &'a HeaderMap, wanted: &str) -> Option<&'a str> {
    let matches = headers.iter().filter(|(name, _)| wanted.eq_ignore_ascii_case(name.as_ref()));
    // The map has no order, and a retry must find the same one of several spellings.
    matches.filter_map(|(_, values)| Some(values.first()?.as_str())).min()
}
