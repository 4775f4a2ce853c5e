//! Why a call was refused.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A refused call, as JSON-RPC reports it. A refused call has changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct CallError {
    /// One of the constants below, or a code that the method documents.
    pub code: i32,
    /// The cause, for people.
    pub message: String,
    /// The cause, for programs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Box<Value>>,
}

impl CallError {
    /// No method has this name.
    pub const UNKNOWN_METHOD: i32 = -32601;
    /// A parameter is missing, of the wrong type, or out of range.
    pub const INVALID_PARAMS: i32 = -32602;
    /// The fault is not the caller's.
    pub const INTERNAL: i32 = -32603;
    /// The call would exceed one of the server's limits.
    pub const OVER_LIMIT: i32 = -32001;
    /// A read was stopped before it had an answer.
    pub const INTERRUPTED: i32 = -32002;

    /// An error with any code.
    pub fn new(code: i32, message: impl Display) -> Self {
        Self { code, message: message.to_string(), data: None }
    }

    /// A bad parameter. `problem` should give the valid range.
    pub fn invalid(field: &str, problem: impl Display) -> Self {
        Self::new(Self::INVALID_PARAMS, format_args!("{field}: {problem}"))
    }

    /// Adds details for programs.
    #[must_use]
    pub fn with_data(mut self, data: Value) -> Self {
        self.data = Some(Box::new(data));
        self
    }
}
