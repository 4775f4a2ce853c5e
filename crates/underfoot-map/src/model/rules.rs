//! The thresholds of the audit and the limits of a repair.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use underfoot_core::{Diagnostic, LoadError};

use crate::model::body::{Body, Role};
use crate::model::class::Class;

/// What counts as a defect, and how far a repair may go. Lengths are in metres, and no value is
/// negative.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The gap that two bodies must keep.
    pub clearance: f64,
    /// The gap that a body must keep from the edge of a road.
    pub road_margin: f64,
    /// The share of its reach that a crown may put over something built.
    pub canopy_overhang: f64,
    /// How much the ground may rise under one body.
    pub ground_relief: f64,
    /// The share of a body that may stand on a ramp, from 0 to 1.
    pub ramp_coverage: f64,
    /// How far a repair may move dressing.
    pub max_travel: f64,
    /// How far a repair may move a minor building.
    pub max_travel_structure: f64,
    /// How far a repair may move a spawn.
    pub max_travel_spawn: f64,
    /// How far a repair may move a major building.
    pub max_travel_anchor: f64,
    /// How many times a repair may go over the defects.
    pub max_passes: u32,
    /// Whether a repair deletes the dressing that it cannot place.
    pub drop_unplaceable: bool,
}

/// A length or a share in the [`Rules`] that is out of its range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` must be from {} to {}, and is {value}", .range.start(), .range.end())]
#[non_exhaustive]
pub struct RuleError {
    /// The name of the field.
    pub field: &'static str,
    /// What it is.
    pub value: f64,
    /// What it may be.
    pub range: RangeInclusive<f64>,
}

impl From<RuleError> for LoadError {
    fn from(error: RuleError) -> Self {
        Diagnostic::error("setting", error.to_string()).into()
    }
}

impl Rules {
    /// Each length and share: its name, its value, and the values that it may have.
    pub(crate) fn measures(&mut self) -> [(&'static str, &mut f64, RangeInclusive<f64>); 9] {
        [
            ("clearance", &mut self.clearance, 0.0..=10.0),
            ("road_margin", &mut self.road_margin, 0.0..=100.0),
            ("canopy_overhang", &mut self.canopy_overhang, 0.0..=2.0),
            ("ground_relief", &mut self.ground_relief, 0.0..=1000.0),
            ("ramp_coverage", &mut self.ramp_coverage, 0.0..=1.0),
            ("max_travel", &mut self.max_travel, 0.0..=1000.0),
            ("max_travel_structure", &mut self.max_travel_structure, 0.0..=1000.0),
            ("max_travel_spawn", &mut self.max_travel_spawn, 0.0..=1000.0),
            ("max_travel_anchor", &mut self.max_travel_anchor, 0.0..=1000.0),
        ]
    }

    pub(crate) fn validate(mut self) -> Result<(), RuleError> {
        let wrong = self.measures().into_iter().find(|(_, value, limits)| !limits.contains(value));
        wrong.map_or(Ok(()), |(field, &mut value, range)| Err(RuleError { field, value, range }))
    }

    /// How far a body may go from where it was authored to cure a class of defect, if at all.
    pub(crate) fn travel(&self, body: &Body, class: Class) -> Option<f64> {
        let is_reason = body.role != Role::Anchor || matches!(class, Class::Road | Class::Water);
        Some(self.reach(body)).filter(|&metres| is_reason && metres > 0.0)
    }

    /// How far a body may ever go from where it was authored.
    pub(crate) fn reach(&self, body: &Body) -> f64 {
        match body.role {
            _ if body.pinned || body.in_ring => 0.0,
            Role::Prop | Role::Plant | Role::Tree => self.max_travel,
            Role::Spawn => self.max_travel_spawn,
            Role::Fill => self.max_travel_structure,
            Role::Anchor => self.max_travel_anchor,
            Role::Wall | Role::Gate => 0.0,
        }
    }

    /// How far any body may go.
    pub(crate) fn greatest_reach(&self) -> f64 {
        let others = [self.max_travel_spawn, self.max_travel_structure, self.max_travel_anchor];
        others.into_iter().fold(self.max_travel, f64::max)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            clearance: 0.15,
            road_margin: 0.2,
            canopy_overhang: 0.35,
            ground_relief: 0.35,
            ramp_coverage: 0.15,
            max_travel: 10.0,
            max_travel_structure: 3.0,
            max_travel_spawn: 4.0,
            max_travel_anchor: 6.0,
            max_passes: 12,
            drop_unplaceable: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::coordinates::Frame;
    use crate::model::surface::{Ground, Surface};
    use crate::world::MapWorld;

    #[test]
    fn a_map_refuses_a_rule_that_is_out_of_range() {
        let ground = Surface::from_fn(Frame::new(4, 4, 1.0).unwrap(), |_| Ground::at(0.0));
        let refusal = |rules| MapWorld::new(ground.clone(), rules).unwrap_err();
        let error = refusal(Rules { clearance: -1.0, ..Rules::default() });
        assert_eq!(error.to_string(), "`clearance` must be from 0 to 10, and is -1");
        assert_eq!(refusal(Rules { max_travel: f64::NAN, ..Rules::default() }).field, "max_travel");
    }
}
