//! A defect, and the things on a map that it can be about.

use crate::model::body::Piece;
use crate::model::class::Class;
use crate::model::coordinates::WorldPoint;

/// A depth in metres below which there is no defect.
pub(crate) const TOLERANCE: f64 = 0.001;

/// Something on a map, by its position in [`bodies`](crate::MapWorld::bodies) or
/// [`features`](crate::MapWorld::features).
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

    pub(super) fn of(id: usize, piece: &Piece) -> Self {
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
    /// A key that identifies the defect whatever its amount.
    pub(crate) fn identity(&self) -> (Class, Item, Option<Item>) {
        (self.class, self.subject, self.other.filter(|_| self.class.is_pair()))
    }

    /// The one or two bodies in it, the subject first.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = usize> + use<> {
        self.subject.body().into_iter().chain(self.other.and_then(Item::body))
    }
}

/// A defect and where to point at it. Pictures number these as `check` does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    pub(crate) defect: Defect,
    pub(crate) at: WorldPoint,
}
