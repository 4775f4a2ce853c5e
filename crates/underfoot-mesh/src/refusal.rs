//! Why a call was refused.

use std::fmt::Display;
use std::ops::RangeInclusive;

use underfoot_core::AgentError;
use underfoot_core::api::CallError;
use underfoot_core::text::did_you_mean;
use underfoot_core::vector::Vector;

use crate::level::FARTHEST;

/// How many of the valid names an error lists.
const NAMES_LISTED: usize = 12;

/// Why a call was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is named as in its message")]
pub enum Refusal {
    /// The call names the wrong agent.
    #[error(transparent)]
    Agent(#[from] AgentError),
    /// No profile, overlay or place has this name.
    #[error("{field}: there is no {what} `{name:.80}`; {hint}")]
    UnknownName { field: &'static str, what: &'static str, name: String, hint: String },
    /// No obstacle, link or agent has this id.
    #[error("{field}: there is no {what} {id}")]
    UnknownId { field: &'static str, what: &'static str, id: u64 },
    /// A number or a count is out of its range.
    #[error("{field}: {value} is not within {least} to {most}")]
    OutOfRange { field: &'static str, value: f64, least: f64, most: f64 },
    /// A parameter does not fit the others, or the world.
    #[error("{field}: {problem}")]
    Invalid { field: &'static str, problem: String },
}

impl Refusal {
    /// The parameter at fault.
    pub fn field(&self) -> &'static str {
        match self {
            Self::Agent(_) => "id",
            Self::UnknownName { field, .. }
            | Self::UnknownId { field, .. }
            | Self::OutOfRange { field, .. }
            | Self::Invalid { field, .. } => field,
        }
    }

    pub(crate) fn invalid(field: &'static str, problem: impl Display) -> Self {
        Self::Invalid { field, problem: problem.to_string() }
    }

    pub(crate) fn unknown_name<'a>(
        field: &'static str,
        what: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a String>,
    ) -> Self {
        let known: Vec<_> = known.map(String::as_str).collect();
        let hint = did_you_mean(name, &known).unwrap_or_else(|| match known.len() {
            0 => "this world has none".to_owned(),
            1..=NAMES_LISTED => format!("there are: {}", known.join(", ")),
            count => format!("there are {count}, such as {}", known[..NAMES_LISTED].join(", ")),
        });
        Self::UnknownName { field, what, name: name.to_owned(), hint }
    }
}

/// Refuses a number that is out of its range, or NaN.
pub(crate) fn within(
    field: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<(), Refusal> {
    let (least, most) = (*range.start(), *range.end());
    range.contains(&value).then_some(()).ok_or(Refusal::OutOfRange { field, value, least, most })
}

/// Refuses a place that no level can hold.
pub(crate) fn place(field: &'static str, at: [f64; 3]) -> Result<Vector, Refusal> {
    at.iter().try_for_each(|&value| within(field, value, -FARTHEST..=FARTHEST)).map(|()| at.into())
}

impl From<Refusal> for CallError {
    fn from(refusal: Refusal) -> Self {
        Self::new(Self::INVALID_PARAMS, &refusal).about(refusal.field())
    }
}
