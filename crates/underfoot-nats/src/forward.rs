//! Writes on their way from a replica to the writer.

use std::collections::HashMap;

use async_nats::{StatusCode, Subject, Subscriber};
use futures_util::StreamExt;
use tokio::sync::watch;
use underfoot_core::api::CallError;
use underfoot_server::journal::{Order, Receipt, WriteCall};
use underfoot_server::{Fault, Service, code};

use crate::beacon::{Heard, LEASE};
use crate::cluster::{Link, unavailable};
use crate::parts::{self, Assembler};

type Answers = Vec<Result<Receipt, CallError>>;

/// Each writer has its own subject, so a deposed one never gets what is meant for its successor.
fn subject(link: &Link, term: u64) -> String {
    link.subject(format_args!("write.{term}"))
}

/// Has the writer make some calls in order. Gives them back if it was not there to get them.
pub(crate) async fn send(
    link: Link,
    service: Service,
    heard: watch::Receiver<Heard>,
    orders: Vec<Order>,
) -> Vec<Order> {
    let term = heard.borrow().beacon.term;
    let calls: Vec<_> = orders.iter().map(|order| &order.call).collect();
    let writer_is_gone = async {
        // A writer that resigns has answered, but its beacon may overtake its answers.
        while heard.borrow().beacon.term == term && heard.borrow().is_alive() {
            tokio::time::sleep(LEASE / 8).await;
        }
        tokio::time::sleep(LEASE / 8).await;
    };
    let outcome = tokio::select! {
        outcome = ask(&link, term, &calls) => outcome,
        fault = link.broken() => Err(fault),
        () = writer_is_gone => Err(unavailable("the writer fell silent")),
        () = tokio::time::sleep(service.limits().deadline + 4 * LEASE) => {
            Err(unavailable("the writer did not answer"))
        }
    };
    match outcome {
        Ok(None) => return orders,
        Ok(Some(answers)) => drop(tokio::spawn(deliver(service, orders, answers))),
        Err(fault) => {
            for order in orders {
                let _ = order.reply.send(Err(code::outcome_unknown(&fault)));
            }
        }
    }
    Vec::new()
}

/// Answers once this replica has the changes too, so that a caller's next read here sees them.
async fn deliver(service: Service, orders: Vec<Order>, answers: Answers) {
    let last = answers.iter().flatten().map(|receipt| receipt.state.sequence).max();
    // The changes are kept whether or not this replica gets them in time.
    let _ = service.catch_up(last.unwrap_or(0)).await;
    for (order, answer) in orders.into_iter().zip(answers) {
        let _ = order.reply.send(answer);
    }
}

async fn ask(link: &Link, term: u64, calls: &[&WriteCall]) -> Result<Option<Answers>, Fault> {
    let (client, inbox) = (&link.client, link.client.new_inbox());
    let mut replies = client.subscribe(inbox.clone()).await.map_err(unavailable)?;
    for (headers, part) in parts::split(client, &serde_json::to_vec(calls).map_err(unavailable)?) {
        let (to, reply) = (subject(link, term), inbox.clone());
        let sent = client.publish_with_reply_and_headers(to, reply, headers, part.to_vec().into());
        sent.await.map_err(unavailable)?;
    }
    let mut assembler = Assembler::default();
    while let Some(reply) = replies.next().await {
        if reply.status == Some(StatusCode::NO_RESPONDERS) {
            return Ok(None);
        }
        if let Some(record) = assembler.push(reply.headers.as_ref(), &reply.payload) {
            return serde_json::from_slice(&record).map(Some).map_err(unavailable);
        }
    }
    Err(unavailable("the connection has closed"))
}

pub(crate) async fn subscribe(link: &Link, term: u64) -> Result<Subscriber, Fault> {
    link.client.subscribe(subject(link, term)).await.map_err(unavailable)
}

/// Makes the calls that replicas pass on, until the server is asked to stop.
pub(crate) async fn receive(link: Link, service: Service, mut messages: Subscriber) {
    let mut senders = HashMap::<String, Assembler>::new();
    let mut is_draining = false;
    loop {
        let message = tokio::select! {
            message = messages.next() => message,
            () = service.stopping(), if !is_draining => {
                is_draining = true;
                let _ = messages.drain().await;
                continue;
            }
        };
        let Some(message) = message else { return };
        let Some(inbox) = message.reply else { continue };
        let assembler = senders.entry(inbox.to_string()).or_default();
        if let Some(record) = assembler.push(message.headers.as_ref(), &message.payload) {
            senders.remove(inbox.as_str());
            tokio::spawn(answer(link.clone(), service.clone(), inbox, record));
        }
    }
}

async fn answer(link: Link, service: Service, inbox: Subject, record: Vec<u8>) -> Option<()> {
    let answers: Answers = service.write_all(serde_json::from_slice(&record).ok()?).await;
    for (headers, part) in parts::split(&link.client, &serde_json::to_vec(&answers).ok()?) {
        link.client
            .publish_with_headers(inbox.clone(), headers, part.to_vec().into())
            .await
            .ok()?;
    }
    Some(())
}
