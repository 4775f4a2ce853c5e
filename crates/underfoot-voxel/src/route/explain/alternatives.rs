//! Whether a refused creature would get there by its own size, or by digging.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Explanation;
use crate::cell::Cell;
use crate::profile::{DigProfile, Fit, Profile};
use crate::route::navigation::navigator::Navigator;
use crate::rule::{MoveAbilities, Rule};
use crate::terrain::Terrain;

/// Another way of moving, which might open a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Alternative {
    /// Planning with its own body, among the blocks' real boxes.
    Fit,
    /// Digging through any block that can be broken.
    Dig,
}

/// A clause that names the field of the profile.
impl fmt::Display for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fit => "the body itself would fit, with `fit: Body`",
            Self::Dig => "digging would open the way, with `dig`",
        })
    }
}

impl Alternative {
    /// `None` if the profile has it already, or cannot have it.
    fn granted_to(self, profile: &Profile) -> Option<Profile> {
        let dig = Some(DigProfile::new(f64::MAX, 0.0));
        match self {
            Self::Fit => {
                (profile.fit != Fit::Body).then(|| Profile { fit: Fit::Body, ..profile.clone() })
            }
            Self::Dig => (profile.dig.is_none() && profile.class.walks())
                .then(|| Profile { dig, ..profile.clone() }),
        }
    }
}

impl Navigator {
    /// Adds those with which a limited search finds a route, unless the goal is reached as it is. A
    /// digger can be anywhere in the rock, so no search for one could be left to end by itself.
    pub(super) fn with_alternatives(
        &mut self,
        explanation: Explanation,
        terrain: &Terrain,
        profile: &Profile,
        [from, to]: [Cell; 2],
    ) -> Explanation {
        if explanation.nearest == Some(Rule::new(terrain, &MoveAbilities::new(profile)).resolve(to))
        {
            return explanation;
        }
        let opens_route = |alternative: &Alternative| {
            let Some(profile) = alternative.granted_to(profile) else { return false };
            let abilities = MoveAbilities::new(&profile);
            let mut cache = self.cache(terrain, &abilities);
            let ends = cache.ends(from, to);
            ends.is_ok_and(|(start, goal)| cache.connects_within_budget(start, goal) == Some(true))
        };
        let alternatives = [Alternative::Fit, Alternative::Dig].into_iter().filter(opens_route);
        Explanation { alternatives: alternatives.collect(), ..explanation }
    }
}
