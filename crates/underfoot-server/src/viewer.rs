//! What a browser is shown.

use axum::Router;
use axum::response::{IntoResponse, Response};

use crate::Service;

/// The answer to a `GET /` that opens no WebSocket.
pub(crate) fn page() -> Response {
    "Underfoot. POST JSON-RPC 2.0 here, or open a WebSocket.\n".into_response()
}

/// Further routes. They are behind the same gate as the protocol.
pub(crate) fn routes() -> Router<Service> {
    Router::new()
}
