//! A connection to the NATS servers of one cluster.

use std::fmt::Display;
use std::sync::atomic::Ordering;
use std::time::Duration;

use async_nats::Client;
use async_nats::connection::State;
use async_nats::jetstream::Context;
use underfoot_server::ServerError;

/// A connection to a cluster.
#[derive(Clone)]
pub(crate) struct Connection {
    pub(crate) client: Client,
    pub(crate) jetstream: Context,
    pub(crate) prefix: String,
}

impl Connection {
    pub(crate) fn require_connection(&self) -> Result<(), ServerError> {
        let is_connected = self.client.connection_state() == State::Connected;
        is_connected.then_some(()).ok_or_else(|| unavailable("the connection is lost"))
    }

    /// Waits until the present connection has broken, and with it whatever was in flight.
    pub(crate) fn disconnected(&self) -> impl Future<Output = ServerError> + use<> {
        let (connection, statistics) = (self.clone(), self.client.statistics());
        let connects = move || statistics.connects.load(Ordering::Relaxed);
        let present = connects();
        async move {
            while connects() == present && connection.require_connection().is_ok() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            unavailable("the connection is lost")
        }
    }

    pub(crate) fn subject(&self, suffix: impl Display) -> String {
        format!("{}{suffix}", self.prefix)
    }
}

pub(crate) fn unavailable(error: impl Display) -> ServerError {
    ServerError::Unavailable(format!("NATS: {error}"))
}
