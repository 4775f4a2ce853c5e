//! The latest writes that carried an idempotency key, with their answers.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::entry::Stamp;

const MAX_KEYS: usize = 100_000;
const MAX_BYTES: usize = 64 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct CachedReply {
    pub(super) key: Arc<str>,
    #[serde(with = "serde_bytes")]
    pub(super) call: [u8; 32],
    pub(super) result: String,
    pub(super) state: Stamp,
}

#[derive(Default)]
pub(super) struct IdempotencyKeys {
    by_key: HashMap<Arc<str>, Arc<CachedReply>>,
    oldest_first: VecDeque<Arc<CachedReply>>,
    bytes: usize,
}

impl IdempotencyKeys {
    pub(super) fn get(&self, key: &str) -> Option<&CachedReply> {
        self.by_key.get(key).map(Arc::as_ref)
    }

    pub(super) fn insert(&mut self, reply: Arc<CachedReply>) {
        while (self.oldest_first.len() >= MAX_KEYS || self.bytes > MAX_BYTES)
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.bytes -= oldest.result.len();
            self.by_key.remove(&oldest.key);
        }
        self.bytes += reply.result.len();
        self.by_key.insert(Arc::clone(&reply.key), Arc::clone(&reply));
        self.oldest_first.push_back(reply);
    }

    pub(super) fn all(&self) -> Vec<Arc<CachedReply>> {
        self.oldest_first.iter().cloned().collect()
    }
}

/// Identifies a call, however a retry spaces and orders its parameters.
pub(super) fn digest(method: &str, params: &str) -> [u8; 32] {
    let sorted = serde_json::from_str(params).map(|mut params: Value| {
        params.sort_all_objects();
        params.to_string()
    });
    let mut hasher = blake3::Hasher::new();
    hasher.update(method.as_bytes()).update(sorted.as_deref().unwrap_or(params).as_bytes());
    hasher.finalize().into()
}
