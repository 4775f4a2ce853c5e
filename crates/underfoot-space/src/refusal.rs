//! Why a setting or an order was not taken.

use std::ops::RangeInclusive;

use underfoot_core::api::CallError;
use underfoot_core::{AgentError, Diagnostic, LoadError};

use crate::geometry::{Position, Sector};
use crate::perimeter::Perimeter;

/// Why a setting or an order was not taken. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A number is too small, too large, or not a number.
    #[error("{field}: {value} is not within {} to {}", valid.start(), valid.end())]
    OutOfRange {
        /// What the number was for.
        field: &'static str,
        /// What was given.
        value: f64,
        /// What may be given.
        valid: RangeInclusive<f64>,
    },
    /// A position is not inside the perimeter.
    #[error("{field}: {position} is outside the galaxy, whose axes run {}", perimeter.interval())]
    PositionOutside {
        /// What the position was for.
        field: &'static str,
        /// What was given.
        position: Position,
        /// What it is outside of.
        perimeter: Perimeter,
    },
    /// No sector has these numbers.
    #[error("{field}: there is no sector {sector}; they run from -{radius} to {radius}")]
    SectorOutside {
        /// What the sector was for.
        field: &'static str,
        /// What was given.
        sector: Sector,
        /// The highest sector number.
        radius: u16,
    },
    /// No ship has this id, or one has it already.
    #[error("{}", .0.message_for("ship"))]
    Agent(AgentError),
}

impl Refusal {
    /// The value, if it is valid.
    pub(crate) fn unless_within<T: Copy + Into<f64>>(
        field: &'static str,
        value: T,
        valid: &RangeInclusive<T>,
    ) -> Result<f64, Self> {
        let (value, valid) = (value.into(), (*valid.start()).into()..=(*valid.end()).into());
        // Adding zero turns -0 into 0, which would otherwise hash apart from it.
        if valid.contains(&value) {
            Ok(value + 0.0)
        } else {
            Err(Self::OutOfRange { field, value, valid })
        }
    }
}

impl From<Refusal> for CallError {
    fn from(refusal: Refusal) -> Self {
        let field = match refusal {
            Refusal::OutOfRange { field, .. }
            | Refusal::PositionOutside { field, .. }
            | Refusal::SectorOutside { field, .. } => field,
            Refusal::Agent(_) => "id",
        };
        Self::new(Self::INVALID_PARAMS, refusal).about(field)
    }
}

impl From<Refusal> for LoadError {
    fn from(refusal: Refusal) -> Self {
        Diagnostic::error("setting", refusal.to_string()).into()
    }
}
