//! The writer's sign of life.

use std::time::Duration;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::Instant;
use underfoot_server::{Fault, Service};

use crate::cluster::{Link, unavailable};

const PERIOD: Duration = Duration::from_millis(250);
/// A writer that has been silent this long is replaced.
pub(crate) const LEASE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Beacon {
    /// The journal's number for the message with which the writer took over.
    pub(crate) term: u64,
    pub(crate) sequence: u64,
    /// The writer has stopped, so nobody need wait for its lease to run out.
    pub(crate) resigned: bool,
    /// Nobody can write, since JetStream has no room.
    #[serde(default)]
    pub(crate) full: bool,
}

/// The last beacon of the latest writer.
#[derive(Clone, Copy)]
pub(crate) struct Heard {
    pub(crate) beacon: Beacon,
    pub(crate) at: Instant,
}

impl Heard {
    pub(crate) fn is_alive(&self) -> bool {
        self.beacon.term > 0 && !self.beacon.resigned && self.at.elapsed() < LEASE
    }

    pub(crate) fn is_full(&self) -> bool {
        self.beacon.full && self.at.elapsed() < LEASE
    }
}

pub(crate) async fn listen(link: &Link, service: Service) -> Result<watch::Receiver<Heard>, Fault> {
    let mut messages = link.client.subscribe(link.subject("beacon")).await.map_err(unavailable)?;
    let (sender, heard) = watch::channel(Heard { beacon: Beacon::default(), at: Instant::now() });
    tokio::spawn(async move {
        while let Some(message) = messages.next().await {
            if let Ok(beacon) = serde_json::from_slice::<Beacon>(&message.payload)
                // Terms begin anew in a stream that was restored from a backup.
                && Some(*sender.borrow()).is_some_and(|last| {
                    beacon.term >= last.beacon.term || !last.is_alive()
                })
            {
                service.hear_of(beacon.sequence);
                sender.send_replace(Heard { beacon, at: Instant::now() });
            }
        }
    });
    Ok(heard)
}

/// Runs apart from the thread that writes, so that a long tick is not taken for a death.
pub(crate) async fn shine(link: Link, service: Service, term: u64) {
    loop {
        let sequence = service.stamp().sequence;
        send(&link, Beacon { term, sequence, ..Beacon::default() }).await;
        tokio::time::sleep(PERIOD).await;
    }
}

pub(crate) async fn resign(link: &Link, term: u64, sequence: u64, full: bool) {
    send(link, Beacon { term, sequence, resigned: true, full }).await;
    let _ = tokio::time::timeout(LEASE, link.client.flush()).await;
}

/// A lost beacon costs no more than a needless change of writer.
async fn send(link: &Link, beacon: Beacon) {
    if let Ok(payload) = serde_json::to_vec(&beacon) {
        let _ = link.client.publish(link.subject("beacon"), payload.into()).await;
    }
}
