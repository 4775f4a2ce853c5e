//! A TCP connection that notices when its peer has left, or has stopped reading.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite, Interest, ReadBuf, Ready};
use tokio::net::TcpStream;

use crate::runtime::memory_budget::MemoryBudget;

/// How often a running call checks whether its peer has closed. A half-close looks like a full one,
/// so this is also the most time that a half-closed peer's read gets.
const POLL_PERIOD: Duration = Duration::from_millis(500);

pub(super) struct Socket {
    stream: SocketHandle,
    unsent: Arc<MemoryBudget>,
    /// Runs while a write is blocked.
    stall: Option<BoxFuture<'static, ()>>,
}

/// A second handle on a [`Socket`], to detect a close while nothing reads from it.
#[derive(Clone)]
pub(super) struct SocketHandle(Arc<Mutex<TcpStream>>);

impl Socket {
    pub(super) fn new(stream: TcpStream, unsent: Arc<MemoryBudget>) -> (Self, SocketHandle) {
        let stream = SocketHandle(Arc::new(Mutex::new(stream)));
        (Self { stream: stream.clone(), unsent, stall: None }, stream)
    }

    fn watch_for_stall(
        &mut self,
        context: &mut Context<'_>,
        written: Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        if written.is_ready() {
            self.stall = None;
            return written;
        }
        let stall = self.stall.get_or_insert_with(|| Arc::clone(&self.unsent).stalled().boxed());
        ready!(stall.poll_unpin(context));
        self.stall = None;
        tracing::warn!("closed a connection that reads nothing, as other answers wait for memory");
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl SocketHandle {
    fn stream(&self) -> MutexGuard<'_, TcpStream> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until the peer has closed its side, even behind messages that have not been read.
    pub(super) async fn closed(&self) {
        loop {
            tokio::time::sleep(POLL_PERIOD).await;
            let readiness = self.stream().ready(Interest::READABLE).now_or_never();
            if readiness.is_some_and(|ready| ready.map_or(true, Ready::is_read_closed)) {
                return;
            }
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream.stream()).poll_read(context, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut *self.stream.stream()).poll_write(context, bytes);
        self.watch_for_stall(context, written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut *self.stream.stream()).poll_write_vectored(context, slices);
        self.watch_for_stall(context, written)
    }

    /// Without this hyper would copy each answer into a buffer of its own.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream.stream()).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.stream.stream()).poll_shutdown(context)
    }
}
