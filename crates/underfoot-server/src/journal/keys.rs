//! The latest writes that carried an idempotency key, with their answers.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Stamp;

const MOST_KEYS: usize = 100_000;
const MOST_BYTES: usize = 64 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Answered {
    pub(super) key: Arc<str>,
    #[serde(with = "serde_bytes")]
    pub(super) call: [u8; 32],
    pub(super) result: String,
    pub(super) state: Stamp,
}

#[derive(Default)]
pub(super) struct Keys {
    by_key: HashMap<Arc<str>, Arc<Answered>>,
    oldest_first: VecDeque<Arc<Answered>>,
    bytes: usize,
}

impl Keys {
    pub(super) fn get(&self, key: &str) -> Option<&Answered> {
        self.by_key.get(key).map(Arc::as_ref)
    }

    pub(super) fn insert(&mut self, answered: Arc<Answered>) {
        while (self.oldest_first.len() >= MOST_KEYS || self.bytes > MOST_BYTES)
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.bytes -= oldest.result.len();
            self.by_key.remove(&oldest.key);
        }
        self.bytes += answered.result.len();
        self.by_key.insert(Arc::clone(&answered.key), Arc::clone(&answered));
        self.oldest_first.push_back(answered);
    }

    pub(super) fn all(&self) -> Vec<Arc<Answered>> {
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
