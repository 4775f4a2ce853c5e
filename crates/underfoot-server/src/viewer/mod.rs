//! What a browser is shown. The page speaks the public protocol; these routes give it its own
//! files, and what a world draws.

mod assets;
mod pictures;
mod watch;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde_json::{Value, json};
use underfoot_core::api::CallError;
use underfoot_core::kind::Reload;

use self::watch::Watch;
use crate::Service;

pub(crate) struct Viewer {
    watch: Option<Arc<Watch>>,
}

impl Viewer {
    pub(crate) fn new(reload: Option<Reload>) -> Self {
        Self { watch: reload.map(|reload| Arc::new(Watch::new(reload))) }
    }

    /// The answer to a `GET /` that opens no WebSocket.
    pub(crate) fn page() -> Response {
        assets::find("index.html")
    }

    /// Further routes. They are behind the same gate as the protocol.
    pub(crate) fn routes(self) -> Router<Service> {
        let reload = async move |State(service): State<Service>| match self.watch {
            Some(watch) => Answer(watch.poll(&service).await),
            None => Answer(Ok(Value::Null)),
        };
        Router::new()
            .route("/viewer/plane", post(pictures::plane))
            .route("/viewer/tile", post(pictures::tile))
            .route("/viewer/place", post(pictures::place))
            .route("/viewer/route", post(pictures::route))
            .route("/viewer/reload", post(reload))
            .route("/viewer/{*name}", get(assets::serve))
    }
}

/// What a route gives: its JSON, or an `error` as the protocol words one.
struct Answer(Result<Value, CallError>);

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let (status, body) = match self.0 {
            Ok(result) => (StatusCode::OK, result),
            Err(error) if error.code == CallError::INVALID_PARAMS => {
                (StatusCode::BAD_REQUEST, json!({"error": error}))
            }
            Err(error) => (StatusCode::SERVICE_UNAVAILABLE, json!({"error": error})),
        };
        (status, [(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
    }
}
