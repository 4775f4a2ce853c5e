//! The HTTP routes of the browser viewer. The page uses the public protocol; these routes serve its
//! files and the world's pictures.
//!
//! A new file of the page must be listed in `assets`.

mod answer;
mod assets;
mod pictures;
mod watch;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::response::Response;
use axum::routing::{get, post};
use serde_json::Value;
use underfoot_core::kind::Reload;

use self::answer::Answer;
use self::watch::FileWatcher;
use crate::service::Service;

pub(crate) struct Viewer {
    watch: Option<Arc<FileWatcher>>,
}

impl Viewer {
    pub(crate) fn new(reload: Option<Reload>) -> Self {
        Self { watch: reload.map(|reload| Arc::new(FileWatcher::new(reload))) }
    }

    /// The answer to a `GET /` that opens no WebSocket.
    pub(crate) fn page() -> Response {
        assets::find("index.html")
    }

    /// The viewer's routes. They have the same access control as the protocol.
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
            .route("/viewer/trip", post(pictures::trip))
            .route("/viewer/triangles", post(pictures::triangles))
            .route("/viewer/reload", post(reload))
            .route("/viewer/{*name}", get(assets::serve))
    }
}
