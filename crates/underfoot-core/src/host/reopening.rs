//! The host of a world that does not run, and is opened anew when its files are edited.

use std::sync::Arc;

use serde_json::json;
use serde_json::value::RawValue;

use super::traits::{Host, Reader, SaveJob, Written};
use crate::api::{CallError, Change, to_json};
use crate::diagnostic::LoadError;
use crate::kind::Reload;
use crate::sim::{Continuity, OnChangedBase, SnapshotError};

pub(super) struct ReopeningHost<Open> {
    pub(super) host: Box<dyn Host>,
    pub(super) open: Open,
}

impl<Open> Host for ReopeningHost<Open>
where
    Open: Fn() -> Result<Box<dyn Host>, LoadError> + Send + Sync,
{
    fn reader(&self) -> &Arc<dyn Reader> {
        self.host.reader()
    }

    fn write(&mut self, method: &str, params: &RawValue) -> Result<Written, CallError> {
        if method != Reload::REOPEN {
            return self.host.write(method, params);
        }
        let (outcome, change) = match (self.open)() {
            Ok(host) => {
                self.host = host;
                (json!({"ok": true, "diagnostics": []}), Some(Change::Restarted))
            }
            Err(error) => (json!({"ok": false, "diagnostics": error.diagnostics()}), None),
        };
        Ok(Written { result: to_json(&outcome)?, change, events: None })
    }

    fn save(&self) -> SaveJob {
        self.host.save()
    }

    fn restore(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError> {
        self.host.restore(bytes, on)
    }
}
