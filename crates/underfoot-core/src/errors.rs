//! Errors that are alike in every world.

use std::fmt::Display;

/// An order names the wrong agent. Each world's `Refusal` holds this as its `Agent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AgentError {
    /// No agent has this id.
    #[error("id: there is no agent {0}")]
    UnknownAgent(u64),
    /// An agent has this id already.
    #[error("id: {0} is in use already")]
    RepeatedAgent(u64),
}

impl AgentError {
    /// The message in a world that has its own word for an agent, such as `ship`.
    #[doc(hidden)]
    pub fn message_for(self, noun: &str) -> String {
        match self {
            Self::UnknownAgent(id) => format!("id: there is no {noun} {id}"),
            Self::RepeatedAgent(id) => format!("id: there is a {noun} {id} already"),
        }
    }
}

/// A size that a map, a grid or a box of blocks cannot have. The message gives the limits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SizeError {
    message: String,
}

impl SizeError {
    /// `message` should give the size and the valid range.
    #[doc(hidden)]
    #[cold]
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string() }
    }
}
