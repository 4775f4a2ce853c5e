//! The records of a write: its request, journal entry, receipt and notification.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use underfoot_core::Change;
use underfoot_core::api::{CallError, Json, to_json};
use underfoot_core::sim::{SnapshotError, StateHash};

use crate::error::ServerError;

/// The version of entries, and of what a snapshot holds beside the world.
const FORMAT: u8 = 1;
const CHECKSUM_BYTES: usize = 16;

/// A call to a method that may change the world.
#[derive(Debug, Serialize, Deserialize)]
pub struct WriteCall {
    /// The method's name.
    pub method: String,
    /// Its parameters.
    pub params: Json,
    /// With a key, the call acts once however often it is sent.
    pub key: Option<String>,
}

impl WriteCall {
    /// One tick, as the server's clock runs it.
    pub(crate) fn tick() -> Self {
        let params = to_json(&serde_json::Map::new()).unwrap_or_default();
        Self { method: "step".to_owned(), params, key: None }
    }
}

/// Identifies one state of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// How many changes led to it.
    pub sequence: u64,
    /// The tick that had ended.
    pub tick: u64,
    /// Its hash.
    pub hash: StateHash,
}

/// A call's result, and the state that it refers to.
#[derive(Debug, Serialize, Deserialize)]
pub struct Receipt {
    /// What the method answered.
    pub result: Json,
    /// The state that a read saw, or that a write left.
    pub state: Stamp,
}

/// One change in the journal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub(crate) method: String,
    pub(crate) params: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) key: Option<String>,
    pub(crate) state: Stamp,
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "anchor")]
    pub(crate) full_state: Option<FullState>,
}

/// The complete state after a change that replicas cannot reproduce by replay, such as a rewind
/// past their history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FullState {
    #[serde(with = "serde_bytes")]
    pub(crate) world: Vec<u8>,
    pub(crate) change: Change,
    pub(crate) result: String,
}

impl Entry {
    /// The method of the entry that begins an epoch: a stretch of the journal with one map, one
    /// revision of the rules and one hash version.
    pub(crate) const BEGIN_EPOCH: &str = "rpc.begin";

    /// The stored form of some entries, with its version and a checksum.
    pub fn encode(entries: &[Self]) -> Result<Vec<u8>, ServerError> {
        encode_record(&entries)
    }

    /// The entries that [`encode`](Self::encode) was given.
    pub fn decode(bytes: &[u8]) -> Result<Vec<Self>, ServerError> {
        decode_record(bytes)
    }

    /// Fails unless this is the entry that comes next after the state numbered `sequence`.
    pub(crate) fn require_after(&self, sequence: u64) -> Result<(), ServerError> {
        match self.state.sequence {
            own if own == sequence + 1 => Ok(()),
            own => Err(ServerError::Damaged(format!("entry {own} follows {sequence}"))),
        }
    }

    /// The state that the change led to.
    pub fn state(&self) -> Stamp {
        self.state
    }
}

/// The encoded message that tells subscribers of one change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Notification {
    pub(crate) sequence: u64,
    pub(crate) message: Arc<str>,
    /// The call's parameters, for a subscriber that mirrors the world. They are not stored, since
    /// a mirror that lacks them loads the whole state.
    #[serde(skip)]
    pub(crate) params: Option<Arc<str>>,
}

impl Notification {
    pub(super) fn new(entry: &Entry, change: Change, events: Option<&Json>) -> Self {
        let Stamp { sequence, tick, hash } = entry.state;
        let (change, method) = (serde_json::json!(change), serde_json::json!(entry.method));
        let events = events.map_or("[]", |events| events.get());
        let message = format!(
            "{{\"jsonrpc\":\"2.0\",\"method\":\"change\",\"params\":{{\"sequence\":{sequence},\
             \"tick\":{tick},\"hash\":\"{hash}\",\"change\":{change},\"method\":{method},\
             \"events\":{events}}}}}"
        );
        let can_be_repeated = entry.full_state.is_none();
        let params = can_be_repeated.then(|| entry.params.as_str().into());
        Self { sequence, message: message.into(), params }
    }

    /// The message with `params_json`. They are text, so that no client writes their numbers anew.
    pub(crate) fn for_mirror(&self) -> Arc<str> {
        match (&self.params, self.message.strip_suffix("}}")) {
            (Some(params), Some(open)) => {
                format!("{open},\"params_json\":{}}}}}", serde_json::json!(params)).into()
            }
            _ => Arc::clone(&self.message),
        }
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        self.message.len() + self.params.as_deref().map_or(0, str::len)
    }
}

/// A version byte, the value as `MessagePack` with named fields, and a checksum of both.
pub(crate) fn encode_record(value: &impl Serialize) -> Result<Vec<u8>, ServerError> {
    encode_record_as(FORMAT, value)
}

pub(crate) fn encode_record_as(
    version: u8,
    value: &impl Serialize,
) -> Result<Vec<u8>, ServerError> {
    let mut bytes = vec![version];
    rmp_serde::encode::write_named(&mut bytes, value)
        .map_err(|error| SnapshotError::Unfit(error.to_string()))?;
    let digest = blake3::hash(&bytes);
    bytes.extend_from_slice(&digest.as_bytes()[..CHECKSUM_BYTES]);
    Ok(bytes)
}

pub(crate) fn decode_record<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, ServerError> {
    let (&format, body) = bytes
        .split_last_chunk::<CHECKSUM_BYTES>()
        .filter(|(content, checksum)| blake3::hash(content).as_bytes().starts_with(*checksum))
        .and_then(|(content, _)| content.split_first())
        .ok_or_else(|| ServerError::Damaged("a record's checksum does not match".to_owned()))?;
    if format > FORMAT {
        return Err(SnapshotError::Newer("format of the journal").into());
    }
    rmp_serde::from_slice(body).map_err(|error| ServerError::Damaged(error.to_string()))
}

/// A queued write.
#[derive(Debug)]
pub struct WriteRequest {
    /// What is asked.
    pub call: WriteCall,
    /// Where the answer goes. If this is dropped, the caller learns that the outcome is unknown.
    pub reply: oneshot::Sender<Result<Receipt, CallError>>,
}
