//! Connections: how many there may be, and how they end.

use std::pin::pin;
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

use super::access_control::AccessControl;
use super::http;
use super::permit::Permit;
use super::socket::Socket;
use crate::service::Service;
use crate::viewer::Viewer;

/// How long a connection may sit idle, or take to send a request's headers.
const IDLE_TIME: Duration = Duration::from_mins(2);
/// How many connections over the limit get a 503 at once. Further ones wait to be accepted.
const REFUSALS: usize = 16;
/// The kernel queues no more than this for a peer, so a slow reader's progress shows in small steps.
#[cfg(target_os = "linux")]
const QUEUED_BYTES: u32 = 128 << 10;

/// Takes connections until the server is asked to stop, and then waits for them to end.
pub(crate) async fn serve_http(
    service: Service,
    listener: TcpListener,
    access_control: AccessControl,
    viewer: Viewer,
) {
    let router = http::router(service.clone(), access_control, viewer);
    let most = service.limits().connections;
    let (slots, refusals) = (Arc::new(Semaphore::new(most)), Arc::new(Semaphore::new(REFUSALS)));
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
            if let Ok(slot) = Arc::clone(&slots).try_acquire_owned() {
                tokio::spawn(serve_connection(service.clone(), router.clone(), stream, slot));
            } else if let Ok(slot) = Arc::clone(&refusals).acquire_owned().await {
                tokio::spawn(reject(service.clone(), stream, slot));
            }
        }
    };
    tokio::select! {
        () = accept_all => {}
        () = service.stopping() => {}
    }
    drop(listener);
    let _ = slots.acquire_many(most as u32).await;
}

async fn serve_connection(
    service: Service,
    router: Router,
    stream: TcpStream,
    slot: OwnedSemaphorePermit,
) {
    let _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    {
        let options = socket2::SockRef::from(&stream);
        // A peer that stops reading would otherwise hold its permit forever.
        let _ = options.set_tcp_user_timeout(Some(IDLE_TIME));
        let _ = options.set_tcp_notsent_lowat(QUEUED_BYTES);
    }
    let (stream, socket) = Socket::new(stream, Arc::clone(&service.shared.unsent));
    let permit = Arc::new(Permit::new(&service, socket, slot));
    let router = TowerToHyperService::new(router);
    let handler = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(Arc::clone(&permit));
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

async fn reject(service: Service, mut stream: TcpStream, _slot: OwnedSemaphorePermit) {
    let limit = service.limits().connections;
    let message = format!("the server has its limit of {limit} connections");
    let body = service.refusal(&CallError::new(CallError::OVER_LIMIT, message));
    let response = format!(
        "HTTP/1.1 503 Service Unavailable\r\nretry-after: 1\r\nconnection: close\r\n\
         content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    let respond = async {
        stream.write_all(response.as_bytes()).await?;
        stream.shutdown().await?;
        // Closing with the request unread would reset the connection, and lose the answer.
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(Duration::from_secs(1), respond).await;
}
