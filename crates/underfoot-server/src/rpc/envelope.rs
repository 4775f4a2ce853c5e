//! JSON-RPC 2.0 messages.

use std::fmt::{self, Display};

use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use underfoot_core::api::{CallError, Json, parse_params};

use crate::code;
use crate::journal::Stamp;

const MAX_KEY_BYTES: usize = 200;
/// Once a batch's answers have grown to this, its remaining calls are refused.
pub(super) const BATCH_ANSWER_BYTES: usize = 256 << 20;

/// What a read reserves for the rest of its response, beside its result.
pub(super) const ENVELOPE_BYTES: usize = 256;

/// One call, or a batch of them.
pub(super) enum Message<'a> {
    Single(&'a RawValue),
    Batch(Vec<&'a RawValue>),
}

impl<'a> Message<'a> {
    pub(super) fn parse(bytes: &'a [u8], most_calls: usize) -> Result<Self, CallError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let not_json = |error| CallError::new(code::PARSE_ERROR, format_args!("not JSON: {error}"));
        let json: &RawValue = serde_json::from_slice(bytes).map_err(not_json)?;
        if !json.get().starts_with('[') {
            return Ok(Self::Single(json));
        }
        match json.deserialize_seq(AtMost(most_calls)).map_err(not_json)? {
            (_, 0) => Err(invalid("a batch needs at least one call")),
            (calls, count) if count <= most_calls => Ok(Self::Batch(calls)),
            (_, count) => Err(CallError::new(
                CallError::OVER_LIMIT,
                format_args!("the batch has {count} calls, and the limit is {most_calls}"),
            )),
        }
    }
}

/// Keeps the first items of an array, and counts them all.
struct AtMost(usize);

impl<'de> Visitor<'de> for AtMost {
    type Value = (Vec<&'de RawValue>, usize);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a batch")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut kept = Vec::new();
        while kept.len() < self.0 {
            let Some(item) = items.next_element()? else { break };
            kept.push(item);
        }
        let mut count = kept.len();
        while count >= self.0 && items.next_element::<IgnoredAny>()?.is_some() {
            count += 1;
        }
        Ok((kept, count))
    }
}

#[derive(Deserialize)]
pub(super) struct Request {
    jsonrpc: String,
    pub(super) method: String,
    pub(super) params: Option<Json>,
    /// Absent in a notification, which differs from null.
    #[serde(default, deserialize_with = "present")]
    pub(super) id: Option<Json>,
    pub(super) key: Option<String>,
    #[serde(default, deserialize_with = "whole_number")]
    pub(super) min_sequence: Option<u64>,
    /// Strict clients reject members that they do not know, so `state` is sent only on request.
    #[serde(default)]
    pub(super) state: bool,
}

fn present<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Json>, D::Error> {
    Deserialize::deserialize(json).map(Some)
}

/// Parsed separately, so that a `2.0` here does not make `parse_params` rewrite the numbers in
/// `params` and `id`.
fn whole_number<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u64>, D::Error> {
    parse_params(&Json::deserialize(json)?).map_err(|error| de::Error::custom(error.problem()))
}

impl Request {
    pub(super) fn parse(json: &RawValue) -> Result<Self, CallError> {
        if !json.get().starts_with('{') {
            return Err(invalid("a call is an object with `jsonrpc`, `method`, `params` and `id`"));
        }
        let request: Self = parse_params(json).map_err(|error| match error.field() {
            Some(CallError::ALL_PARAMS) => invalid(error.problem()),
            _ => invalid(error),
        })?;
        if request.jsonrpc != "2.0" {
            return Err(invalid("jsonrpc: it must be \"2.0\""));
        }
        if request.id.as_deref().is_some_and(|id| !is_id(id)) {
            return Err(invalid("id: it must be a string, a number or null"));
        }
        if request.params.as_ref().is_some_and(|params| !params.get().starts_with(['{', '['])) {
            return Err(invalid("params: they must be an object or an array"));
        }
        Ok(request)
    }

    /// The id of a call that is otherwise malformed, so that its sender can match the refusal.
    pub(super) fn salvage_id(json: &RawValue) -> Json {
        #[derive(Deserialize)]
        struct Identified {
            id: Json,
        }
        let found = json.get().starts_with('{').then(|| serde_json::from_str(json.get()).ok());
        found.flatten().map(|Identified { id }| id).filter(|id| is_id(id)).unwrap_or_default()
    }
}

fn is_id(json: &RawValue) -> bool {
    !json.get().starts_with(['{', '[', 't', 'f'])
}

pub(super) fn check_key(key: &str) -> Result<(), CallError> {
    if (1..=MAX_KEY_BYTES).contains(&key.len()) {
        return Ok(());
    }
    Err(invalid(format_args!("key: it must be 1 to {MAX_KEY_BYTES} bytes long")))
}

pub(super) fn invalid(problem: impl Display) -> CallError {
    CallError::new(code::INVALID_REQUEST, problem)
}

#[derive(Serialize)]
struct Response<'a> {
    jsonrpc: &'static str,
    id: &'a RawValue,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'a Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a CallError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Stamp>,
}

pub(super) fn response(
    id: &RawValue,
    answer: Result<&Json, &CallError>,
    state: Option<Stamp>,
) -> String {
    let response = Response { jsonrpc: "2.0", id, result: answer.ok(), error: answer.err(), state };
    // Nothing in a response can fail to be written.
    serde_json::to_string(&response).unwrap_or_default()
}

pub(super) fn batch_too_long() -> CallError {
    CallError::new(CallError::OVER_LIMIT, "the batch's answers are over the limit of 256 MiB")
}
