//! What a game adds to a level while it runs: obstacles, links and overlays.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::{Shared, Table};

use super::mesh::Recipe;
use crate::bake::body::{Effect, Volume, rate_of};
use crate::refusal::{Refusal, within};
use crate::rules::{COSTS, Link, Profile, Rules};
use crate::shape::Shape;

/// The most obstacles, the most links, and the most shapes in an overlay or to avoid.
pub(crate) const MAX_SHAPES: usize = 1 << 16;
const MAX_OVERLAYS: usize = 256;

/// Shapes, each with what it adds to the cost of a metre.
type Overlay = Shared<Vec<(Shape, f64)>>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Edits {
    pub obstacles: Table<u64, Shape>,
    pub links: Table<u64, Link>,
    pub overlays: Shared<BTreeMap<String, Overlay>>,
}
canonical!(Edits { obstacles, links, overlays });

impl Edits {
    pub(crate) fn recipe(&self, rules: &Rules, profile: &Profile) -> Recipe<'_> {
        let marked = rules.volumes.iter().filter_map(|(name, shape)| {
            let rate = rate_of(profile.cost_of(std::slice::from_ref(name))?);
            Some(Volume { prism: shape.into(), effect: Effect::Rate(rate) })
        });
        let obstacles = self
            .obstacles
            .iter()
            .map(|(id, it)| Volume { prism: it.into(), effect: Effect::Obstacle(id) });
        let links = self.links.iter().filter(|(_, link)| link.admits(profile)).collect();
        Recipe { volumes: marked.chain(obstacles).collect(), links }
    }

    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), Refusal> {
        self.obstacles.iter().try_for_each(|(_, shape)| shape.validate())?;
        self.links.iter().try_for_each(|(_, link)| link.validate(rules))?;
        self.overlays.values().try_for_each(|shapes| validate_overlay(shapes, 0))
    }
}

/// `others` is how many other overlays there are.
pub(crate) fn validate_overlay(shapes: &[(Shape, f64)], others: usize) -> Result<(), Refusal> {
    within("name", others as f64 + 1.0, 1.0..=MAX_OVERLAYS as f64)?;
    within("tiles", shapes.len() as f64, 0.0..=MAX_SHAPES as f64)?;
    shapes.iter().try_for_each(|(shape, cost)| {
        shape.validate().and(within("costs", *cost, 0.0..=*COSTS.end()))
    })
}
