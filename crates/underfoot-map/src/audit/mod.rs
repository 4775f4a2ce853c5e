//! The six classes of defect.

mod contact;
mod report;
#[cfg(test)]
mod tests;
mod warnings;

use std::ops::ControlFlow;

pub(crate) use contact::Contact;
pub(crate) use report::Finding;
use serde::{Deserialize, Serialize};

use underfoot_core::Interrupt;

use crate::body::Piece;
use crate::{Body, MapWorld, Role};

/// A depth in metres below which nothing is amiss.
pub(crate) const TOLERANCE: f64 = 0.001;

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

/// Something on a map, by its position in [`MapWorld::bodies`] or [`MapWorld::features`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Item {
    /// A body.
    Body(usize),
    /// The yard of a body.
    Yard(usize),
    /// A road or some water.
    Feature(usize),
}

impl Item {
    /// The body that it is, or belongs to.
    pub fn body(self) -> Option<usize> {
        match self {
            Self::Body(id) | Self::Yard(id) => Some(id),
            Self::Feature(_) => None,
        }
    }

    fn of(id: usize, piece: &Piece) -> Self {
        if piece.is_yard { Self::Yard(id) } else { Self::Body(id) }
    }
}

/// One misplacement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Defect {
    /// What is wrong.
    pub class: Class,
    /// What is misplaced: in an overlap the lower priority, and in a canopy the tree.
    pub subject: Item,
    /// The second body, or the road or water that the subject is deepest in.
    pub other: Option<Item>,
    /// How far past the limit it is: in metres, or for a ramp as a share of the footprint.
    pub amount: f64,
}

impl Defect {
    /// What stays the same when only its amount changes.
    pub(crate) fn identity(&self) -> (Class, Item, Option<Item>) {
        (self.class, self.subject, self.other.filter(|_| self.class.is_pair()))
    }

    /// The one or two bodies in it, the subject first.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = usize> + use<> {
        self.subject.body().into_iter().chain(self.other.and_then(Item::body))
    }
}

impl MapWorld {
    /// Every defect that no body accepts, deepest first.
    pub fn defects(&self) -> Vec<Defect> {
        self.defects_among(0..self.bodies.len(), &Interrupt::default())
    }

    /// The defects that a body would bring, were it added. In them it is the next [`Item::Body`].
    pub fn defects_of(&self, body: &Body) -> Vec<Defect> {
        let body = Body { in_ring: body.in_ring || self.joins_ring(body), ..body.clone() };
        let mut defects = self.examine(self.bodies.len(), &body);
        defects.retain(|defect| !body.accepted.contains(&defect.class) && !self.accepts(defect));
        sort_deepest_first(&mut defects);
        defects
    }

    /// The unaccepted defects whose subjects are these bodies, deepest first.
    pub(crate) fn defects_among(
        &self,
        ids: impl Iterator<Item = usize>,
        interrupt: &Interrupt,
    ) -> Vec<Defect> {
        let own = |id: usize| {
            let defects = self.examine(id, &self.bodies[id]).into_iter();
            defects.filter(move |defect| defect.subject.body() == Some(id))
        };
        let ids = ids.take_while(|_| !interrupt.is_raised());
        let mut defects: Vec<_> = ids.flat_map(own).filter(|one| !self.accepts(one)).collect();
        sort_deepest_first(&mut defects);
        defects
    }

    pub(crate) fn accepts(&self, defect: &Defect) -> bool {
        let mut bodies = defect.bodies().filter_map(|id| self.bodies.get(id));
        bodies.any(|body| body.accepted.contains(&defect.class))
    }

    /// Every defect that a body is part of, accepted or not.
    pub(crate) fn examine(&self, id: usize, body: &Body) -> Vec<Defect> {
        let mut defects = Vec::<Defect>::new();
        let _ = self.contacts(id, body, body.centre(), |Contact { defect, .. }| {
            if defect.amount > TOLERANCE {
                defects.push(defect);
            }
            ControlFlow::Continue(())
        });
        // Roads and water count once for each body, by the deepest.
        defects.sort_by(|a, b| {
            let deeper = b.amount.total_cmp(&a.amount).then(a.other.cmp(&b.other));
            a.identity().cmp(&b.identity()).then(deeper)
        });
        defects.dedup_by_key(|defect| defect.identity());
        let piece = body.piece(body.centre());
        if piece.role != Role::Anchor {
            defects.extend(self.ground_defects(id, &piece));
        }
        defects
    }

    /// What is wrong with the ground under a piece. For an anchor that is only worth a warning.
    pub(crate) fn ground_defects(&self, id: usize, piece: &Piece) -> impl Iterator<Item = Defect> {
        let measures = (self.trusts_surface && piece.is_judged()).then(|| {
            let footing = piece.footing();
            [
                (
                    Class::Slope,
                    self.surface.relief(footing.lattice()).metres - self.rules.ground_relief,
                ),
                (Class::Ramp, self.surface.ramp_share(&footing) - self.rules.ramp_coverage),
            ]
        });
        let excesses = measures.into_iter().flatten().filter(|(_, amount)| *amount > 0.0);
        let subject = Item::Body(id);
        excesses.map(move |(class, amount)| Defect { class, subject, other: None, amount })
    }
}

fn sort_deepest_first(defects: &mut [Defect]) {
    defects.sort_by(|a, b| b.amount.total_cmp(&a.amount).then(a.identity().cmp(&b.identity())));
}
