//! What a call gives back.

use serde::Deserialize;
use underfoot_core::Written;
use underfoot_core::api::Json;

/// The result of a call, and the events that it raised. Both are kept as JSON text.
#[derive(Debug)]
pub struct Answer(pub(crate) Written);

impl Answer {
    pub(crate) fn of_read(result: Json) -> Self {
        Self(Written { result, change: None, events: None })
    }

    /// The result, as JSON text.
    pub fn json(&self) -> &str {
        self.0.result.get()
    }

    /// The result, as a `serde_json::Value` or as a type of your own.
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> serde_json::Result<T> {
        serde_json::from_str(self.json())
    }

    /// The events that the call raised, as the text of a JSON array.
    pub fn events(&self) -> &str {
        self.0.events.as_ref().map_or("[]", |events| events.get())
    }

    /// Whether the call was a write. Another engine that repeats the writes reaches the same state.
    pub fn is_write(&self) -> bool {
        self.0.change.is_some()
    }
}
