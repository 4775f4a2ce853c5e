//! One message a frame, on a WebSocket.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::time::{Instant, sleep_until, timeout};

use super::session::{Connection, Incoming, converse};
use crate::Service;

/// A peer that is silent this long is pinged, and one that takes nothing this long is dropped.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) async fn serve(service: Service, socket: WebSocket) {
    let mut peer = Peer { socket, ping_at: Instant::now() + PATIENCE, farewell: close_code::AWAY };
    if converse(&service, &mut peer).await.is_some() {
        let frame = CloseFrame { code: peer.farewell, reason: "".into() };
        peer.put(Message::Close(Some(frame))).await;
    }
}

struct Peer {
    socket: WebSocket,
    ping_at: Instant,
    farewell: u16,
}

impl Peer {
    async fn put(&mut self, message: Message) -> Option<()> {
        timeout(PATIENCE, self.socket.send(message)).await.ok()?.ok()
    }
}

impl Connection for Peer {
    const OVERTAKES: bool = true;

    async fn receive(&mut self) -> Option<Incoming> {
        // The rest of an overlong message cannot be skipped, so the connection ends with it.
        while self.farewell != close_code::SIZE {
            let received = tokio::select! {
                received = self.socket.recv() => received?,
                // Writing is how a peer that vanished without a word is found out.
                () = sleep_until(self.ping_at) => {
                    self.ping_at = Instant::now() + PATIENCE;
                    self.put(Message::Ping([].as_slice().into())).await?;
                    continue;
                }
            };
            match received {
                Ok(message @ (Message::Text(_) | Message::Binary(_))) => {
                    return Some(Incoming::Message(message.into_data()));
                }
                Ok(_) => {}
                // axum hides the error's type behind its own.
                Err(error) if error.to_string().contains("too long") => {
                    self.farewell = close_code::SIZE;
                    return Some(Incoming::TooLong);
                }
                Err(_) => break,
            }
        }
        None
    }

    async fn send(&mut self, message: &str) -> Option<()> {
        self.put(Message::text(message)).await
    }
}
