//! Connections: how many there may be, and how they end.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use underfoot_core::api::CallError;

use super::socket::{Socket, Watched};
use super::{Gate, http};
use crate::Service;
use crate::metrics::Counted;
use crate::rpc::Caller;
use crate::viewer::Viewer;

/// How long a connection may sit idle, or take to send a request's headers.
const IDLE_TIME: Duration = Duration::from_mins(2);
/// So many surplus connections are told why at a time. Further ones wait to be accepted.
const REFUSALS: usize = 16;
/// The kernel queues no more than this for a peer, so a slow reader's progress shows in small steps.
#[cfg(target_os = "linux")]
const QUEUED_BYTES: u32 = 128 << 10;

/// A connection's share of the limit. A WebSocket takes it over from the request that opened it.
pub(super) struct Seat {
    pub(super) caller: Arc<Caller>,
    socket: Watched,
    _permit: OwnedSemaphorePermit,
    _counted: Counted,
}

impl Seat {
    /// Runs `work` to its end, and ends the caller's reads if the connection closes meanwhile.
    pub(super) async fn attend<T>(&self, mut work: Pin<&mut impl Future<Output = T>>) -> T {
        tokio::select! {
            biased;
            done = &mut work => return done,
            () = self.socket.closed() => self.caller.leave(),
        }
        work.await
    }
}

/// Takes connections until the server is asked to stop, and then waits for them to end.
pub(crate) async fn serve_http(
    service: Service,
    listener: TcpListener,
    gate: Gate,
    viewer: Viewer,
) {
    let router = http::router(service.clone(), gate, viewer);
    let most = service.limits().connections;
    let (seats, refusals) = (Arc::new(Semaphore::new(most)), Arc::new(Semaphore::new(REFUSALS)));
    let accept_all = async {
        loop {
            let stream = match listener.accept().await {
                Ok((stream, _)) => stream,
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            if let Ok(permit) = Arc::clone(&seats).try_acquire_owned() {
                tokio::spawn(converse(service.clone(), router.clone(), stream, permit));
            } else if let Ok(turn) = Arc::clone(&refusals).acquire_owned().await {
                tokio::spawn(turn_away(service.clone(), stream, turn));
            }
        }
    };
    tokio::select! {
        () = accept_all => {}
        () = service.stopping() => {}
    }
    drop(listener);
    let _ = seats.acquire_many(most as u32).await;
}

async fn converse(
    service: Service,
    router: Router,
    stream: TcpStream,
    permit: OwnedSemaphorePermit,
) {
    let _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    {
        let options = socket2::SockRef::from(&stream);
        // A peer that stops reading its answer would otherwise keep its seat for good.
        let _ = options.set_tcp_user_timeout(Some(IDLE_TIME));
        let _ = options.set_tcp_notsent_lowat(QUEUED_BYTES);
    }
    let (stream, socket) = Socket::new(stream, Arc::clone(&service.hub.unsent));
    let (caller, counted) = (Caller::new(&service), Counted::new(&service.hub.metrics.connections));
    let seat = Arc::new(Seat { caller, socket, _permit: permit, _counted: counted });
    let router = TowerToHyperService::new(router);
    let handler = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(Arc::clone(&seat));
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    // Without `half_close`, a caller that leaves would cut a batch short between two of its writes.
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME).half_close(true);
    let connection = builder.serve_connection(TokioIo::new(stream), handler).with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        _ = &mut connection => return,
        () = service.stopping() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

async fn turn_away(service: Service, mut stream: TcpStream, _turn: OwnedSemaphorePermit) {
    let limit = service.limits().connections;
    let message = format!("the server has its limit of {limit} connections");
    let body = service.refusal(&CallError::new(CallError::OVER_LIMIT, message));
    let response = format!(
        "HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\nconnection: close\r\n\
         content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    let tell = async {
        stream.write_all(response.as_bytes()).await?;
        stream.shutdown().await?;
        // Closing with the request unread would reset the connection, and lose the answer.
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(Duration::from_secs(1), tell).await;
}
