//! JSON-RPC 2.0 envelopes.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use underfoot_core::Host;
use underfoot_core::api::{CallError, Json};

pub(crate) const PARSE_ERROR: i32 = -32700;
pub(crate) const INVALID_REQUEST: i32 = -32600;

#[derive(Deserialize)]
struct Request<'a> {
    method: String,
    #[serde(borrow)]
    params: Option<&'a RawValue>,
    /// Absent in a notification, which differs from null.
    #[serde(borrow, default, deserialize_with = "present")]
    id: Option<&'a RawValue>,
}

fn present<'de, D: Deserializer<'de>>(json: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(json).map(Some)
}

#[derive(Serialize)]
pub(crate) struct Response<'a> {
    jsonrpc: &'static str,
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Body {
    Result(Json),
    Error(CallError),
}

impl<'a> Response<'a> {
    pub(crate) fn new(id: Option<&'a RawValue>, answer: Result<Json, CallError>) -> Self {
        Self { jsonrpc: "2.0", id, body: answer.map_or_else(Body::Error, Body::Result) }
    }
}

/// Answers one message. A notification gets no answer.
pub(crate) fn answer<'a>(host: &mut dyn Host, message: &'a [u8]) -> Option<Response<'a>> {
    let request: Request<'_> = match serde_json::from_slice(message) {
        Ok(request) => request,
        Err(error) => {
            let code = if error.is_data() { INVALID_REQUEST } else { PARSE_ERROR };
            return Some(Response::new(None, Err(CallError::new(code, error))));
        }
    };
    let params = request.params.or_else(|| serde_json::from_str("{}").ok())?;
    let answer = host.call(&request.method, params);
    request.id.map(|id| Response::new(Some(id), answer))
}
