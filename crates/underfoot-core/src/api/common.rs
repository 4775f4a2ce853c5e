//! Parameters and results that are alike in every world.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Severity};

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
    /// How the data was understood. Only the command's `check` gives any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub notes: Vec<Diagnostic>,
}

impl From<Vec<Diagnostic>> for Findings {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        let (defects, rest): (_, Vec<_>) = diagnostics.into_iter().partition(Diagnostic::is_error);
        let (notes, warnings) = rest.into_iter().partition(|it| it.severity == Severity::Note);
        Self { defects, warnings, notes }
    }
}
