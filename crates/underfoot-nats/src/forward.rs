//! Writes on their way from a replica to the writer.

use std::collections::HashMap;

use async_nats::{StatusCode, Subject, Subscriber};
use futures_util::StreamExt;
use tokio::sync::watch;
use underfoot_core::api::CallError;
use underfoot_server::journal::{Receipt, WriteCall, WriteRequest};
use underfoot_server::{ServerError, Service, code};

use crate::connection::{Connection, unavailable};
use crate::heartbeat::{LEASE, LastHeartbeat};
use crate::parts::{self, Assembler};

type Answers = Vec<Result<Receipt, CallError>>;

/// Each term has its own subject, so a former writer never gets its successor's writes.
fn subject(connection: &Connection, term: u64) -> String {
    connection.subject(format_args!("write.{term}"))
}

/// Forwards writes to the writer, in order. Returns them if no writer was subscribed.
pub(crate) async fn send(
    connection: Connection,
    service: Service,
    last_heartbeat: watch::Receiver<LastHeartbeat>,
    requests: Vec<WriteRequest>,
) -> Vec<WriteRequest> {
    let term = last_heartbeat.borrow().heartbeat.term;
    let calls: Vec<_> = requests.iter().map(|request| &request.call).collect();
    let writer_is_gone = async {
        // A writer answers before it resigns, but its last heartbeat may overtake those answers.
        while last_heartbeat.borrow().heartbeat.term == term && last_heartbeat.borrow().is_alive() {
            tokio::time::sleep(LEASE / 8).await;
        }
        tokio::time::sleep(LEASE / 8).await;
    };
    let outcome = tokio::select! {
        outcome = ask(&connection, term, &calls) => outcome,
        error = connection.disconnected() => Err(error),
        () = writer_is_gone => Err(unavailable("the writer fell silent")),
        () = tokio::time::sleep(service.limits().deadline + 4 * LEASE) => {
            Err(unavailable("the writer did not answer"))
        }
    };
    match outcome {
        Ok(None) => return requests,
        Ok(Some(answers)) => drop(tokio::spawn(deliver(service, requests, answers))),
        Err(error) => {
            for request in requests {
                let _ = request.reply.send(Err(code::outcome_unknown(&error)));
            }
        }
    }
    Vec::new()
}

/// Answers once this replica has the changes too, so that a caller's next read here sees them.
async fn deliver(service: Service, requests: Vec<WriteRequest>, answers: Answers) {
    let last = answers.iter().flatten().map(|receipt| receipt.state.sequence).max();
    // The changes are kept whether or not this replica gets them in time.
    let _ = service.catch_up(last.unwrap_or(0)).await;
    for (request, answer) in requests.into_iter().zip(answers) {
        let _ = request.reply.send(answer);
    }
}

async fn ask(
    connection: &Connection,
    term: u64,
    calls: &[&WriteCall],
) -> Result<Option<Answers>, ServerError> {
    let (client, inbox) = (&connection.client, connection.client.new_inbox());
    let mut replies = client.subscribe(inbox.clone()).await.map_err(unavailable)?;
    for (headers, part) in parts::split(client, &serde_json::to_vec(calls).map_err(unavailable)?) {
        let (to, reply) = (subject(connection, term), inbox.clone());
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

pub(crate) async fn subscribe(
    connection: &Connection,
    term: u64,
) -> Result<Subscriber, ServerError> {
    connection.client.subscribe(subject(connection, term)).await.map_err(unavailable)
}

/// Makes the calls that replicas pass on, until the server is asked to stop.
pub(crate) async fn receive(connection: Connection, service: Service, mut messages: Subscriber) {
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
            tokio::spawn(answer(connection.clone(), service.clone(), inbox, record));
        }
    }
}

async fn answer(
    connection: Connection,
    service: Service,
    inbox: Subject,
    record: Vec<u8>,
) -> Option<()> {
    let answers: Answers = service.write_all(serde_json::from_slice(&record).ok()?).await;
    for (headers, part) in parts::split(&connection.client, &serde_json::to_vec(&answers).ok()?) {
        connection
            .client
            .publish_with_headers(inbox.clone(), headers, part.to_vec().into())
            .await
            .ok()?;
    }
    Some(())
}
