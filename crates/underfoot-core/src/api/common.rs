//! Parameters and results that are alike in every world.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;

/// The parameters of a method that takes none.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct NoParams {}

/// The parameters of a method that takes one agent, such as `stop` and `despawn`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AgentId {
    /// The agent's id.
    pub id: u64,
}

/// What `check` found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Findings {
    /// The faults, each with its `class` and `message`.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    pub defects: Vec<Diagnostic>,
    /// What is worth a look, but allowed.
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    pub warnings: Vec<Diagnostic>,
}

impl From<Vec<Diagnostic>> for Findings {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        let (defects, warnings) = diagnostics.into_iter().partition(Diagnostic::is_error);
        Self { defects, warnings }
    }
}
