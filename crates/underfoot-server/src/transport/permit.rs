//! An open connection, counted against the limit on connections.

use std::pin::Pin;
use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;

use super::socket::SocketHandle;
use crate::rpc::Caller;
use crate::runtime::metrics::Counted;
use crate::service::Service;

/// A connection's share of the limit. A WebSocket takes it over from the request that opened it.
pub(super) struct Permit {
    pub(super) caller: Arc<Caller>,
    socket: SocketHandle,
    _slot: OwnedSemaphorePermit,
    _counted: Counted,
}

impl Permit {
    pub(super) fn new(service: &Service, socket: SocketHandle, slot: OwnedSemaphorePermit) -> Self {
        let counted = Counted::new(&service.shared.metrics.connections);
        Self { caller: Caller::new(service), socket, _slot: slot, _counted: counted }
    }

    /// Runs `work` to its end, and ends the caller's reads if the connection closes meanwhile.
    pub(super) async fn run_to_completion<T>(
        &self,
        mut work: Pin<&mut impl Future<Output = T>>,
    ) -> T {
        tokio::select! {
            biased;
            done = &mut work => return done,
            () = self.socket.closed() => self.caller.disconnect(),
        }
        work.await
    }
}
