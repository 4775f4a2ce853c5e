//! The HTTP routes.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use serde_json::json;
use tokio::sync::{Semaphore, SemaphorePermit};
use underfoot_core::api::CallError;

use super::listener::Seat;
use super::{Gate, websocket};
use crate::viewer::Viewer;
use crate::{Headers, Reply, Service, code, metrics};

const JSON: [(header::HeaderName, HeaderValue); 1] =
    [(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))];
/// Bodies longer than this take turns, so that all connections together cannot fill memory.
const LARGE_BODY_BYTES: usize = 256 << 10;
const LARGE_BODIES: usize = 8;
/// A body that is too long is still read up to this, since many clients look for no answer before
/// they have sent it all.
const DISCARDED_BYTES: u64 = 256 << 20;
const UPLOAD_TIME: Duration = Duration::from_mins(1);

pub(super) fn router(service: Service, gate: Gate, viewer: Viewer) -> Router {
    let large_bodies = Arc::new(Semaphore::new(LARGE_BODIES));
    let post = move |State(service), request| call(service, Arc::clone(&large_bodies), request);
    Router::new()
        .route("/", get(open).post(post))
        .route("/healthz", get(health))
        .route("/metrics", get(scrape))
        .merge(viewer.routes())
        .layer(middleware::from_fn_with_state((service.clone(), Arc::new(gate)), guard))
        .with_state(service)
}

fn refuse(service: &Service, status: StatusCode, error: &CallError) -> Response {
    (status, JSON, service.refusal(error)).into_response()
}

async fn guard(
    State((service, gate)): State<(Service, Arc<Gate>)>,
    request: Request,
    next: Next,
) -> Response {
    let deny = |(status, why)| refuse(&service, status, &CallError::new(code::DENIED, why));
    if let Err(denial) = gate.check_page(request.headers()) {
        return deny(denial);
    }
    let origin = request.headers().get(header::ORIGIN).cloned();
    // Neither a browser's preflight nor a load balancer's probe carries the token.
    let mut response = if request.method() == Method::OPTIONS {
        let allowed = "authorization, content-type, idempotency-key, underfoot-min-sequence";
        (StatusCode::NO_CONTENT, [(header::ACCESS_CONTROL_ALLOW_HEADERS, allowed)]).into_response()
    } else if request.uri().path() != "/healthz"
        && let Err(denial) = gate.check_token(request.headers(), request.uri())
    {
        ([(header::WWW_AUTHENTICATE, "Basic realm=\"underfoot\"")], deny(denial)).into_response()
    } else {
        next.run(request).await
    };
    if let Some(origin) = origin {
        let exposed = HeaderValue::from_static("underfoot-sequence, underfoot-tick");
        let headers = response.headers_mut();
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
        headers.append(header::VARY, HeaderValue::from_static("origin"));
    }
    response
}

async fn open(
    State(service): State<Service>,
    Extension(seat): Extension<Arc<Seat>>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let Ok(upgrade) = upgrade else { return Viewer::page() };
    let limit = service.limits().message_bytes;
    let upgrade = upgrade.max_message_size(limit).max_frame_size(limit).read_buffer_size(8 << 10);
    upgrade.on_upgrade(|socket| async move {
        let _seat = seat;
        websocket::serve(service, socket).await;
    })
}

async fn call(service: Service, large_bodies: Arc<Semaphore>, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    let headers = match read_headers(&parts.headers) {
        Ok(headers) => headers,
        Err(error) => return refuse(&service, StatusCode::BAD_REQUEST, &error),
    };
    let receive = read_body(body, service.limits().message_bytes, &large_bodies);
    match tokio::time::timeout(UPLOAD_TIME, receive).await {
        Ok(Ok(Some((message, _turn)))) => {
            let started = Instant::now();
            let reply = service.answer(&message, &headers).await;
            let timing = format!("call;dur={:.3}", started.elapsed().as_secs_f64() * 1e3);
            ([("server-timing", timing)], respond(reply)).into_response()
        }
        Ok(Ok(None)) => refuse(&service, StatusCode::PAYLOAD_TOO_LARGE, &service.too_long()),
        Ok(Err(_)) | Err(_) => {
            let error = CallError::new(code::UNAVAILABLE, "the message did not arrive whole");
            refuse(&service, StatusCode::REQUEST_TIMEOUT, &error)
        }
    }
}

/// The body with its turn if it is large, or `None` if it is too long.
async fn read_body(
    mut body: Body,
    limit: usize,
    large_bodies: &Semaphore,
) -> Result<Option<(Vec<u8>, Option<SemaphorePermit<'_>>)>, axum::Error> {
    let declared = body.size_hint().lower();
    if declared > DISCARDED_BYTES.max(limit as u64) {
        return Ok(None);
    }
    let mut kept = (declared <= limit as u64).then(|| (Vec::new(), None));
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let data = frame?.into_data().unwrap_or_default();
        kept.take_if(|(bytes, _)| bytes.len() + data.len() > limit);
        if let Some((bytes, turn)) = &mut kept {
            bytes.extend_from_slice(&data);
            if bytes.len() > LARGE_BODY_BYTES && turn.is_none() {
                *turn = large_bodies.acquire().await.ok();
            }
        }
    }
    Ok(kept)
}

fn read_headers(headers: &HeaderMap) -> Result<Headers, CallError> {
    let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
    Headers::parse(text("idempotency-key").as_deref(), text("underfoot-min-sequence").as_deref())
}

fn respond(Reply { text, state }: Reply) -> Response {
    let mut response = match text {
        Some(text) => (JSON, text).into_response(),
        None => StatusCode::NO_CONTENT.into_response(),
    };
    if let Some(state) = state {
        response.headers_mut().insert("underfoot-sequence", state.sequence.into());
        response.headers_mut().insert("underfoot-tick", state.tick.into());
    }
    response
}

async fn health(State(service): State<Service>) -> Response {
    let standing = service.hub.standing.borrow().clone();
    let mut report = json!({"role": standing.name(), "sequence": service.stamp().sequence});
    let mut status = StatusCode::OK;
    if let Some(fault) = standing.fault() {
        (status, report["fault"]) = (StatusCode::SERVICE_UNAVAILABLE, fault.to_string().into());
    }
    (status, JSON, report.to_string()).into_response()
}

async fn scrape(State(service): State<Service>) -> Response {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], metrics::render(&service.hub)).into_response()
}
