//! A change as it is asked for, recorded, acknowledged and announced.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use underfoot_core::Change;
use underfoot_core::api::{Json, to_json};
use underfoot_core::sim::{SnapshotError, StateHash};

use crate::Fault;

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

/// Names one state of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// How many changes led to it.
    pub sequence: u64,
    /// The tick that had ended.
    pub tick: u64,
    /// Its hash.
    pub hash: StateHash,
}

/// A call's result, and the state that it is of.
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) anchor: Option<Anchor>,
}

/// The whole outcome of a change that not every copy of the world could work out for itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Anchor {
    #[serde(with = "serde_bytes")]
    pub(crate) world: Vec<u8>,
    pub(crate) change: Change,
    pub(crate) result: String,
}

impl Entry {
    /// The method of an entry that no call made, and from which the journal begins anew.
    pub(crate) const MARK: &str = "rpc.begin";

    /// The stored form of some entries, with its version and a checksum.
    pub fn encode(entries: &[Self]) -> Result<Vec<u8>, Fault> {
        seal(&entries)
    }

    /// The entries that [`encode`](Self::encode) was given.
    pub fn decode(bytes: &[u8]) -> Result<Vec<Self>, Fault> {
        unseal(bytes)
    }

    /// Fails unless this is the entry that comes next after the state numbered `sequence`.
    pub(crate) fn require_after(&self, sequence: u64) -> Result<(), Fault> {
        match self.state.sequence {
            own if own == sequence + 1 => Ok(()),
            own => Err(Fault::Damaged(format!("entry {own} follows {sequence}"))),
        }
    }

    /// The state that the change led to.
    pub fn state(&self) -> Stamp {
        self.state
    }
}

/// What subscribers are told of one change, as the message that they are sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Notice {
    pub(crate) sequence: u64,
    pub(crate) message: Arc<str>,
}

impl Notice {
    pub(super) fn new(entry: &Entry, change: Change, events: Option<&Json>) -> Self {
        let Stamp { sequence, tick, hash } = entry.state;
        let (change, method) = (serde_json::json!(change), serde_json::json!(entry.method));
        let events = events.map_or("[]", |events| events.get());
        let message = format!(
            "{{\"jsonrpc\":\"2.0\",\"method\":\"change\",\"params\":{{\"sequence\":{sequence},\
             \"tick\":{tick},\"hash\":\"{hash}\",\"change\":{change},\"method\":{method},\
             \"events\":{events}}}}}"
        );
        Self { sequence, message: message.into() }
    }
}

/// A version byte, the value as `MessagePack` with named fields, and a checksum of both.
pub(crate) fn seal(value: &impl Serialize) -> Result<Vec<u8>, Fault> {
    seal_as(FORMAT, value)
}

pub(crate) fn seal_as(version: u8, value: &impl Serialize) -> Result<Vec<u8>, Fault> {
    let mut bytes = vec![version];
    rmp_serde::encode::write_named(&mut bytes, value)
        .map_err(|error| SnapshotError::Unfit(error.to_string()))?;
    let digest = blake3::hash(&bytes);
    bytes.extend_from_slice(&digest.as_bytes()[..CHECKSUM_BYTES]);
    Ok(bytes)
}

pub(crate) fn unseal<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    let (&format, body) = bytes
        .split_last_chunk::<CHECKSUM_BYTES>()
        .filter(|(content, checksum)| blake3::hash(content).as_bytes().starts_with(*checksum))
        .and_then(|(content, _)| content.split_first())
        .ok_or_else(|| Fault::Damaged("a record's checksum does not match".to_owned()))?;
    if format > FORMAT {
        return Err(SnapshotError::Newer("format of the journal").into());
    }
    rmp_serde::from_slice(body).map_err(|error| Fault::Damaged(error.to_string()))
}
