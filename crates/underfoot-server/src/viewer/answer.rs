//! The HTTP response of a viewer route.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use underfoot_core::api::CallError;

/// A route's JSON result, or an `error` in the protocol's form.
pub(super) struct Answer(pub(super) Result<Value, CallError>);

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
