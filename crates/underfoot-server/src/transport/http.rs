//! The HTTP routes.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use serde_json::json;
use underfoot_core::api::CallError;

use super::access_control::{AccessControl, query_token};
use super::inbound::{InboundQuota, Stalled};
use super::permit::Permit;
use super::{prometheus, websocket};
use crate::code;
use crate::rpc::{Headers, Reply, ReplyQuota, over_budget};
use crate::service::Service;
use crate::viewer::Viewer;

const JSON: [(header::HeaderName, HeaderValue); 1] =
    [(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))];
/// A body that is too long is still read up to this, since many clients look for no answer before
/// they have sent it all.
const DISCARDED_BYTES: u64 = 256 << 20;
const UPLOAD_TIME: Duration = Duration::from_mins(1);
/// How long a browser may remember a preflight. Each request is still checked.
const PREFLIGHT_SECONDS: u32 = 24 * 60 * 60;

pub(super) fn router(service: Service, access_control: AccessControl, viewer: Viewer) -> Router {
    let as_read = middleware::from_fn_with_state(service.clone(), as_read);
    Router::new()
        .route("/", get(open).post(call))
        .route("/healthz", get(health))
        .route("/metrics", get(scrape))
        .merge(viewer.routes().route_layer(as_read))
        .layer(middleware::from_fn_with_state((service.clone(), Arc::new(access_control)), guard))
        .with_state(service)
}

fn refuse(service: &Service, status: StatusCode, error: &CallError) -> Response {
    (status, JSON, service.refusal(error)).into_response()
}

async fn guard(
    State((service, access_control)): State<(Service, Arc<AccessControl>)>,
    request: Request,
    next: Next,
) -> Response {
    let deny = |(status, why)| refuse(&service, status, &CallError::new(code::DENIED, why));
    if let Err(denial) = access_control.check_origin(request.headers()) {
        return deny(denial);
    }
    let origin = request.headers().get(header::ORIGIN).cloned();
    let (is_get, path) = (request.method() == Method::GET, request.uri().path());
    let is_admitted_file = is_get
        && path.starts_with("/viewer/")
        && access_control.has_files_cookie(request.headers());
    let wants_cookie = is_get && path == "/" && query_token(request.uri()).is_some();
    // Neither a browser's preflight nor a load balancer's probe carries the token.
    let mut response = if request.method() == Method::OPTIONS {
        preflight(request.headers())
    } else if path != "/healthz"
        && !is_admitted_file
        && let Err(denial) = access_control.check_token(request.headers(), request.uri())
    {
        ([(header::WWW_AUTHENTICATE, "Basic realm=\"underfoot\"")], deny(denial)).into_response()
    } else if wants_cookie && let Some(cookie) = access_control.files_cookie() {
        let cookie = [(header::SET_COOKIE, format!("{cookie}; HttpOnly; SameSite=Lax"))];
        (cookie, next.run(request).await).into_response()
    } else {
        next.run(request).await
    };
    if let Some(origin) = origin {
        let exposed = HeaderValue::from_static("server-timing, underfoot-sequence, underfoot-tick");
        let headers = response.headers_mut();
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
        headers.append(header::VARY, HeaderValue::from_static("origin"));
    }
    response
}

/// The origin has been admitted, so its page may send whatever headers its client library adds.
fn preflight(asked: &HeaderMap) -> Response {
    let mut headers = HeaderMap::new();
    headers.insert(header::ACCESS_CONTROL_ALLOW_METHODS, HeaderValue::from_static("GET, POST"));
    headers.insert(header::ACCESS_CONTROL_MAX_AGE, PREFLIGHT_SECONDS.into());
    headers.insert(header::VARY, header::ACCESS_CONTROL_REQUEST_HEADERS.into());
    for names in asked.get_all(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        headers.append(header::ACCESS_CONTROL_ALLOW_HEADERS, names.clone());
    }
    (StatusCode::NO_CONTENT, headers).into_response()
}

async fn open(
    State(service): State<Service>,
    Extension(permit): Extension<Arc<Permit>>,
    request: Request,
) -> Response {
    websocket::upgrade(service, permit, request).unwrap_or_else(Viewer::page)
}

/// Treats a request of the viewer as a read: it ends when its caller leaves, and its answer counts
/// towards the cap on unsent ones.
async fn as_read(
    State(service): State<Service>,
    Extension(permit): Extension<Arc<Permit>>,
    request: Request,
    next: Next,
) -> Response {
    let answer = async {
        let (parts, body) = next.run(request).await.into_parts();
        let (bytes, quota) =
            (axum::body::to_bytes(body, usize::MAX).await.ok()?, permit.caller.quota());
        let is_reserved = quota.reserve(bytes.len(), &service).await;
        is_reserved.then(|| Response::from_parts(parts, counted(bytes, Some(Arc::new(quota)))))
    };
    let answer = pin!(answer);
    let answered = permit.run_to_completion(pin!(permit.caller.while_connected(answer))).await;
    answered
        .and_then(|response| response.ok_or_else(over_budget))
        .unwrap_or_else(|error| refuse(&service, StatusCode::SERVICE_UNAVAILABLE, &error))
}

/// A body that holds its memory quota until it has been sent.
fn counted(bytes: Bytes, quota: Option<Arc<ReplyQuota>>) -> Body {
    struct Counted {
        bytes: Bytes,
        _quota: Option<Arc<ReplyQuota>>,
    }
    impl AsRef<[u8]> for Counted {
        fn as_ref(&self) -> &[u8] {
            &self.bytes
        }
    }
    Bytes::from_owner(Counted { bytes, _quota: quota }).into()
}

async fn call(
    State(service): State<Service>,
    Extension(permit): Extension<Arc<Permit>>,
    request: Request,
) -> Response {
    let (parts, body) = request.into_parts();
    let headers = match read_headers(&parts.headers) {
        Ok(headers) => headers,
        Err(error) => return refuse(&service, StatusCode::BAD_REQUEST, &error),
    };
    let mut inbound = InboundQuota::new(&service);
    let receive = read_body(body, service.limits().message_bytes, &mut inbound);
    match tokio::time::timeout(UPLOAD_TIME, receive).await {
        Ok(Upload::Whole(message)) => {
            let started = Instant::now();
            let reply = pin!(async {
                let accepted = service.accept(&message, &headers, &permit.caller, None).await;
                accepted.reply(&service).await
            });
            let reply = permit.run_to_completion(reply).await;
            let timing = format!("call;dur={:.3}", started.elapsed().as_secs_f64() * 1e3);
            ([("server-timing", timing)], respond(reply)).into_response()
        }
        Ok(Upload::TooLong) => refuse(&service, StatusCode::PAYLOAD_TOO_LARGE, &service.too_long()),
        Ok(Upload::Broken) | Err(_) => {
            let error = CallError::new(code::UNAVAILABLE, "the message did not arrive whole");
            refuse(&service, StatusCode::REQUEST_TIMEOUT, &error)
        }
    }
}

enum Upload {
    Whole(Vec<u8>),
    TooLong,
    Broken,
}

async fn read_body(mut body: Body, limit: usize, inbound: &mut InboundQuota) -> Upload {
    let declared = body.size_hint().lower();
    if declared > DISCARDED_BYTES.max(limit as u64) {
        return Upload::TooLong;
    }
    let mut kept = (declared <= limit as u64).then(Vec::new);
    loop {
        let frame =
            poll_fn(|context| inbound.poll(context, |it| Pin::new(&mut body).poll_frame(it)));
        let data = match frame.await {
            Ok(Some(Ok(frame))) => frame.into_data().unwrap_or_default(),
            Ok(None) => return kept.map_or(Upload::TooLong, Upload::Whole),
            Ok(Some(Err(_))) | Err(Stalled) => return Upload::Broken,
        };
        if kept.take_if(|bytes| bytes.len() + data.len() > limit).is_some() {
            inbound.finish();
        }
        if let Some(bytes) = &mut kept {
            bytes.extend_from_slice(&data);
            inbound.count(data.len());
        }
    }
}

fn read_headers(headers: &HeaderMap) -> Result<Headers, CallError> {
    let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
    Headers::parse(text("idempotency-key").as_deref(), text("underfoot-min-sequence").as_deref())
}

fn respond(Reply { text, state, quota }: Reply) -> Response {
    let mut response = match text {
        Some(text) => (JSON, counted(text.into(), quota)).into_response(),
        None => StatusCode::NO_CONTENT.into_response(),
    };
    if let Some(state) = state {
        response.headers_mut().insert("underfoot-sequence", state.sequence.into());
        response.headers_mut().insert("underfoot-tick", state.tick.into());
    }
    response
}

async fn health(State(service): State<Service>) -> Response {
    let role = service.shared.role.borrow().clone();
    let mut report = json!({"role": role.name(), "sequence": service.stamp().sequence});
    let mut status = StatusCode::OK;
    if let Some(error) = role.error() {
        (status, report["fault"]) = (StatusCode::SERVICE_UNAVAILABLE, error.to_string().into());
    }
    (status, JSON, report.to_string()).into_response()
}

async fn scrape(State(service): State<Service>) -> Response {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, format)], prometheus::render(&service.shared)).into_response()
}
