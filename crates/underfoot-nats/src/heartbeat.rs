//! The writer's heartbeat, by which replicas know when to take over.

use std::time::Duration;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::Instant;
use underfoot_server::{ServerError, Service};

use crate::connection::{Connection, unavailable};

const PERIOD: Duration = Duration::from_millis(250);
/// A writer that has been silent this long is replaced.
pub(crate) const LEASE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Heartbeat {
    /// The stream position of the message with which the writer took over.
    pub(crate) term: u64,
    pub(crate) sequence: u64,
    /// The writer has stopped, so nobody need wait for its lease to run out.
    pub(crate) resigned: bool,
    /// Nobody can write, since JetStream has no room.
    #[serde(default)]
    pub(crate) full: bool,
}

/// The last heartbeat of the latest writer, and when it arrived.
#[derive(Clone, Copy)]
pub(crate) struct LastHeartbeat {
    pub(crate) heartbeat: Heartbeat,
    pub(crate) at: Instant,
}

impl LastHeartbeat {
    pub(crate) fn is_alive(&self) -> bool {
        self.heartbeat.term > 0 && !self.heartbeat.resigned && self.at.elapsed() < LEASE
    }

    pub(crate) fn is_full(&self) -> bool {
        self.heartbeat.full && self.at.elapsed() < LEASE
    }
}

pub(crate) async fn listen(
    connection: &Connection,
    service: Service,
) -> Result<watch::Receiver<LastHeartbeat>, ServerError> {
    let mut messages =
        connection.client.subscribe(connection.subject("beacon")).await.map_err(unavailable)?;
    let (sender, last_heartbeat) =
        watch::channel(LastHeartbeat { heartbeat: Heartbeat::default(), at: Instant::now() });
    tokio::spawn(async move {
        while let Some(message) = messages.next().await {
            if let Ok(heartbeat) = serde_json::from_slice::<Heartbeat>(&message.payload)
                // Terms begin anew in a stream that was restored from a backup.
                && Some(*sender.borrow()).is_some_and(|last| {
                    heartbeat.term >= last.heartbeat.term || !last.is_alive()
                })
            {
                service.note_remote_sequence(heartbeat.sequence);
                sender.send_replace(LastHeartbeat { heartbeat, at: Instant::now() });
            }
        }
    });
    Ok(last_heartbeat)
}

/// Runs off the writer's thread, so that a long tick does not look like a failure.
pub(crate) async fn send_periodically(connection: Connection, service: Service, term: u64) {
    loop {
        let sequence = service.stamp().sequence;
        send(&connection, Heartbeat { term, sequence, ..Heartbeat::default() }).await;
        tokio::time::sleep(PERIOD).await;
    }
}

pub(crate) async fn resign(connection: &Connection, term: u64, sequence: u64, full: bool) {
    send(connection, Heartbeat { term, sequence, resigned: true, full }).await;
    let _ = tokio::time::timeout(LEASE, connection.client.flush()).await;
}

/// Errors are ignored: at worst, a lost heartbeat causes a needless failover.
async fn send(connection: &Connection, heartbeat: Heartbeat) {
    if let Ok(payload) = serde_json::to_vec(&heartbeat) {
        let _ = connection.client.publish(connection.subject("beacon"), payload.into()).await;
    }
}
