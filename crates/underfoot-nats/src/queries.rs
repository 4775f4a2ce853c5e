//! JSON-RPC over a queue group, which spreads calls over the replicas.

use std::sync::Arc;

use async_nats::{Client, HeaderMap, Message};
use futures_util::StreamExt;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;
use underfoot_core::api::CallError;
use underfoot_server::{Fault, Headers, Reply, Service};

use crate::cluster::{Link, unavailable};

/// So many messages are worked on at once. The rest wait in the subscription.
const OPEN_MESSAGES: u32 = 1024;
const HEADER_BYTES: usize = 128;

/// Joins the queue group. The task ends when the server stops and its calls are answered.
pub(crate) async fn join(link: &Link, service: Service) -> Result<JoinHandle<()>, Fault> {
    let client = link.client.clone();
    let subscribed = client.queue_subscribe(link.subject("rpc"), "replicas".to_owned()).await;
    let mut messages = subscribed.map_err(unavailable)?;
    client.flush().await.map_err(unavailable)?;
    Ok(tokio::spawn(async move {
        let turns = Arc::new(Semaphore::new(OPEN_MESSAGES as usize));
        let mut stopping = std::pin::pin!(service.stopping());
        let mut is_draining = false;
        while let Ok(turn) = Arc::clone(&turns).acquire_owned().await {
            tokio::select! {
                message = messages.next() => {
                    let Some(message) = message else { break };
                    let (client, service) = (client.clone(), service.clone());
                    tokio::spawn(async move { (answer(&client, &service, message).await, turn) });
                }
                () = &mut stopping, if !is_draining => {
                    is_draining = true;
                    let _ = messages.drain().await;
                }
            }
        }
        let _ = turns.acquire_many(OPEN_MESSAGES).await;
        let _ = client.flush().await;
    }))
}

async fn answer(client: &Client, service: &Service, message: Message) -> Option<()> {
    let header = |name: &str| Some(message.headers.as_ref()?.get(name)?.as_str());
    let Reply { text, state } =
        match Headers::parse(header("Idempotency-Key"), header("Underfoot-Min-Sequence")) {
            Ok(headers) => service.answer(&message.payload, &headers).await,
            Err(error) => Reply { text: Some(service.refusal(&error)), state: None },
        };
    let mut text = text.unwrap_or_default();
    if text.len() + HEADER_BYTES > client.max_payload() {
        let problem = format_args!(
            "the call was made, but its answer of {} bytes is over NATS's max_payload",
            text.len()
        );
        text = service.refusal(&CallError::new(CallError::OVER_LIMIT, problem));
    }
    let mut headers = HeaderMap::new();
    if let Some(state) = state {
        headers.insert("Underfoot-Sequence", state.sequence.to_string());
        headers.insert("Underfoot-Tick", state.tick.to_string());
    }
    client.publish_with_headers(message.reply?, headers, text.into()).await.ok()
}
