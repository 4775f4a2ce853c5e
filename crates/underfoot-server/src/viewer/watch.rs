//! Loads a world's files anew when they are edited.
//!
//! Only an open viewer polls the files, so a server with no viewer never reloads by itself.

use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::Mutex;
use underfoot_core::LoadError;
use underfoot_core::api::{CallError, parse_params, to_json};
use underfoot_core::kind::Reload;

use crate::journal::WriteCall;
use crate::service::Service;

pub(super) struct FileWatcher {
    reload: Reload,
    last: Mutex<LastPoll>,
}

struct LastPoll {
    files: Result<Value, LoadError>,
    /// How many edits there have been.
    revision: u64,
    /// What loading the last one answered.
    outcome: Value,
}

impl FileWatcher {
    pub(super) fn new(reload: Reload) -> Self {
        let last = LastPoll { files: (reload.read)(), revision: 0, outcome: Value::Null };
        Self { reload, last: Mutex::new(last) }
    }

    /// Loads the files if they have changed, and says how the last load went.
    pub(super) async fn poll(self: Arc<Self>, service: &Service) -> Result<Value, CallError> {
        // Held throughout, so that two viewers do not load one edit twice.
        let mut last = self.last.lock().await;
        let watch = Arc::clone(&self);
        let (files, _) = service.read(move |_, _| (watch.reload.read)()).await?;
        if files != last.files {
            let outcome = match &files {
                Ok(params) => self.load(service, params).await?,
                Err(error) => json!({"ok": false, "diagnostics": error.diagnostics()}),
            };
            *last = LastPoll { files, revision: last.revision + 1, outcome };
        }
        Ok(json!({"revision": last.revision, "outcome": last.outcome}))
    }

    async fn load(&self, service: &Service, params: &Value) -> Result<Value, CallError> {
        let method = self.reload.method.to_owned();
        let receipt = service.write(WriteCall { method, params: to_json(params)?, key: None });
        parse_params(&receipt.await?.result)
    }
}
