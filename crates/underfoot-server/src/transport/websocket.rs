//! One message a frame, on a WebSocket.

use std::io::IoSlice;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::response::Response;
use futures_util::{FutureExt, SinkExt, StreamExt};
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::frames::Frames;
use super::inbound::InboundQuota;
use super::permit::Permit;
use super::session::{Connection, Incoming, run_session};
use crate::rpc::{Caller, ReplyQuota};
use crate::runtime::memory_budget::Reservation;
use crate::service::Service;

/// A peer that is silent this long is pinged. One that then stays silent this long, or that takes
/// nothing this long, is dropped.
const PEER_TIMEOUT: Duration = Duration::from_secs(30);

/// Opens a WebSocket, if the request asks for one.
pub(super) fn upgrade(service: Service, permit: Arc<Permit>, request: Request) -> Option<Response> {
    let response = create_response_with_body(&request, Body::empty).ok()?;
    let upgraded = hyper::upgrade::on(request);
    tokio::spawn(async move {
        let Ok(stream) = upgraded.await else { return };
        permit
            .run_to_completion(pin!(serve(
                &service,
                &permit.caller,
                TokioIo::new(stream),
                PEER_TIMEOUT
            )))
            .await;
    });
    Some(response)
}

async fn serve(
    service: &Service,
    caller: &Arc<Caller>,
    stream: impl AsyncRead + AsyncWrite + Unpin,
    idle_limit: Duration,
) {
    let mut peer = Peer {
        socket: Some(
            open(Frames::new(stream, InboundQuota::new(service)), service.limits().message_bytes)
                .await,
        ),
        message_bytes: service.limits().message_bytes,
        has_long_buffer: false,
        idle_limit,
        silent_until: Instant::now() + idle_limit,
        owes_pong: false,
        close_code: CloseCode::Away,
    };
    if run_session(service, caller, &mut peer).await.is_some()
        && let Some(mut socket) = peer.socket
    {
        let frame = CloseFrame { code: peer.close_code, reason: "".into() };
        let _ = timeout(idle_limit, socket.close(Some(frame))).await;
    }
}

async fn open<S: AsyncRead + AsyncWrite + Unpin>(stream: S, limit: usize) -> WebSocketStream<S> {
    let config = WebSocketConfig::default().read_buffer_size(8 << 10);
    let config = config.max_message_size(Some(limit)).max_frame_size(Some(limit));
    WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await
}

/// A message that holds its reservation until it is dropped.
struct Counted {
    bytes: Bytes,
    _reservation: Arc<Reservation>,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

struct Peer<S> {
    /// `None` only while it is replaced.
    socket: Option<WebSocketStream<Frames<S>>>,
    message_bytes: usize,
    has_long_buffer: bool,
    idle_limit: Duration,
    silent_until: Instant,
    owes_pong: bool,
    close_code: CloseCode,
}

impl<S: AsyncRead + AsyncWrite + Unpin> Peer<S> {
    /// Attaches its reservation to the message that has just arrived.
    fn take(&mut self, bytes: Bytes) -> Option<Bytes> {
        let socket = self.socket.as_mut()?;
        let reservation = socket.get_mut().inbound.finish();
        self.has_long_buffer |= reservation.is_some();
        // tungstenite's buffer never shrinks, so it is replaced once it has no pong left to send.
        if self.has_long_buffer && matches!(socket.flush().now_or_never(), Some(Ok(()))) {
            self.socket = open(self.socket.take()?.into_inner(), self.message_bytes).now_or_never();
            self.has_long_buffer = false;
        }
        Some(match reservation {
            Some(reservation) => Bytes::from_owner(Counted { bytes, _reservation: reservation }),
            None => bytes,
        })
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> Connection for Peer<S> {
    const ALLOWS_REORDERING: bool = true;

    async fn receive(&mut self) -> Incoming {
        // The rest of an overlong message cannot be skipped, so the connection ends with it.
        while self.close_code != CloseCode::Size
            && let Some(socket) = &mut self.socket
        {
            let received = tokio::select! {
                // The pong may have lain unread while the server was busy.
                biased;
                received = socket.next() => received,
                () = sleep_until(self.silent_until) => {
                    if std::mem::replace(&mut self.owes_pong, true) {
                        return Incoming::Gone;
                    }
                    self.silent_until = Instant::now() + self.idle_limit;
                    let ping = socket.send(Message::Ping([].as_slice().into()));
                    match timeout(self.idle_limit, ping).await {
                        Ok(Ok(())) => continue,
                        _ => return Incoming::Gone,
                    }
                }
            };
            (self.silent_until, self.owes_pong) = (Instant::now() + self.idle_limit, false);
            match received {
                Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => {
                    return self
                        .take(message.into_data())
                        .map_or(Incoming::Gone, Incoming::Message);
                }
                Some(Ok(Message::Close(_))) => {
                    // This sends the close frame that tungstenite has queued in answer.
                    let _ = socket.flush().now_or_never();
                    return Incoming::Gone;
                }
                Some(Ok(_)) => {}
                Some(Err(Error::Capacity(_))) => {
                    self.close_code = CloseCode::Size;
                    return Incoming::TooLong;
                }
                Some(Err(_)) | None => return Incoming::Gone,
            }
        }
        Incoming::End
    }

    /// Writes the frame past tungstenite, which would copy it into a buffer that never shrinks.
    async fn send(&mut self, message: &str, _quota: Option<Arc<ReplyQuota>>) -> Option<()> {
        let socket = self.socket.as_mut()?;
        timeout(self.idle_limit, socket.flush()).await.ok()?.ok()?;
        let mut head = Vec::new();
        let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        header.format(message.len() as u64, &mut head).ok()?;
        let mut slices = &mut [IoSlice::new(&head), IoSlice::new(message.as_bytes())][..];
        while !slices.is_empty() {
            let written = timeout(self.idle_limit, socket.get_mut().write_vectored(slices));
            let written = written.await.ok()?.ok().filter(|written| *written > 0)?;
            IoSlice::advance_slices(&mut slices, written);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, DuplexStream};

    use super::*;
    use crate::Limits;
    use crate::rpc::tests::start;

    fn connect() -> DuplexStream {
        let (service, (near, far)) = (start(Limits::default()), tokio::io::duplex(1024));
        tokio::spawn(async move {
            serve(&service, &Caller::new(&service), far, Duration::from_millis(20)).await;
        });
        near
    }

    #[tokio::test]
    async fn a_peer_that_ignores_a_ping_is_dropped() {
        let mut received = Vec::new();
        connect().take(100).read_to_end(&mut received).await.unwrap();
        assert_eq!(received, [0x89, 0], "one empty ping, and then the end");
    }

    #[tokio::test]
    async fn long_and_short_messages_and_pings_arrive_whole_however_they_are_cut() {
        for cut in [5, 1 << 20] {
            let (service, (near, far)) = (start(Limits::default()), tokio::io::duplex(cut));
            tokio::spawn(async move {
                serve(&service, &Caller::new(&service), far, PEER_TIMEOUT).await;
            });
            let socket = WebSocketStream::from_raw_socket(near, Role::Client, None).await;
            let (mut sink, stream) = socket.split();
            let send = async {
                for (id, padding) in [300_000, 0, 300_000, 200].into_iter().enumerate() {
                    let call = format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"step"}}"#);
                    sink.feed((call + &" ".repeat(padding)).into()).await.unwrap();
                    sink.feed(Message::Ping(Bytes::new())).await.unwrap();
                }
                sink.flush().await.unwrap();
            };
            let texts = stream.map(Result::unwrap).filter(|it| std::future::ready(it.is_text()));
            let ((), answers) = tokio::join!(send, texts.take(4).collect::<Vec<_>>());
            for (answer, tick) in answers.iter().zip(1..) {
                assert!(answer.to_string().contains(&format!(r#""tick":{tick}"#)), "{answer}");
            }
            assert_eq!(answers.len(), 4);
        }
    }

    #[tokio::test]
    async fn a_peer_that_answers_pings_stays() {
        let mut socket = WebSocketStream::from_raw_socket(connect(), Role::Client, None).await;
        for _ in 0..5 {
            assert!(socket.next().await.unwrap().unwrap().is_ping());
        }
    }
}
