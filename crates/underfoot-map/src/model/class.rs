//! The classes of defect.

use serde::{Deserialize, Serialize};

/// A way in which a body can be misplaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Class {
    /// Two bodies are in each other, or too close.
    Overlap,
    /// A tree's crown covers something built.
    Canopy,
    /// A body is in a road.
    Road,
    /// A body is in a river or a lake, or on a bridge.
    Water,
    /// The ground rises too much under a body.
    Slope,
    /// A body is in the way up a hill.
    Ramp,
}

impl Class {
    pub(crate) const ALL: [Self; 6] =
        [Self::Overlap, Self::Canopy, Self::Road, Self::Water, Self::Slope, Self::Ramp];

    /// Its word in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overlap => "overlap",
            Self::Canopy => "canopy",
            Self::Road => "road",
            Self::Water => "water",
            Self::Slope => "slope",
            Self::Ramp => "ramp",
        }
    }

    /// Whether it lies between two bodies.
    pub(crate) fn is_pair(self) -> bool {
        matches!(self, Self::Overlap | Self::Canopy)
    }
}
