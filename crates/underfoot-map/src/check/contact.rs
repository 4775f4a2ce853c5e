//! How deeply a body meets other bodies, roads and water. The audit and the repair share this.

use std::ops::ControlFlow;

use crate::check::defect::{Defect, Item};
use crate::model::body::{Body, Piece, Role};
use crate::model::class::Class;
use crate::model::coordinates::WorldPoint;
use crate::model::feature::{FeatureShape, Lake, StripKind};
use crate::model::geometry::Rectangle;
use crate::world::{FeatureSegment, MapWorld};

/// Contacts are reported from this far short of their limit, in metres, so that a repair can keep
/// a margin.
const NEAR_MISS: f64 = 0.02;

/// A measure between a body and one other thing. It is a defect only if its amount is positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub(crate) defect: Defect,
    /// A lower bound on the amount that falls by at most a metre for each metre that the body
    /// moves. The placement search prunes with it.
    pub(crate) lower_bound: f64,
}

impl Contact {
    fn new(class: Class, subject: Item, other: Item, amount: f64, lower_bound: f64) -> Self {
        Self { defect: Defect { class, subject, other: Some(other), amount }, lower_bound }
    }
}

impl MapWorld {
    /// Visits what body `id` would touch at `centre`, until the visitor breaks.
    pub(crate) fn contacts(
        &self,
        id: usize,
        body: &Body,
        centre: WorldPoint,
        mut visit: impl FnMut(Contact) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        body.pieces(centre).try_for_each(|piece| {
            let area = piece.bounds().grown(1.5 * (self.rules.clearance + NEAR_MISS));
            self.body_index.visit(area, |other| {
                if other == id {
                    return ControlFlow::Continue(());
                }
                let neighbour = &self.bodies[other];
                let mut pieces = neighbour.pieces(neighbour.centre());
                pieces.try_for_each(|theirs| self.pair((id, &piece), (other, &theirs), &mut visit))
            })?;
            let area = piece.shape.bounds().grown(self.rules.road_margin + NEAR_MISS);
            self.feature_index.visit(area, |segment| {
                let contact = self.feature_contact(id, &piece, segment);
                contact.map_or(ControlFlow::Continue(()), &mut visit)
            })
        })
    }

    /// Visits the overlap and the canopy between two pieces, each with its body's number.
    pub(super) fn pair(
        &self,
        first: (usize, &Piece),
        second: (usize, &Piece),
        visit: &mut impl FnMut(Contact) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Of two with equal priority, the one added later is the subject.
        let rank = |(id, piece): (usize, &Piece)| (piece.priority, std::cmp::Reverse(id));
        let (low, high) =
            if rank(first) < rank(second) { (first, second) } else { (second, first) };
        let item = |(id, piece)| Item::of(id, piece);
        if !may_overlap(low.1, high.1) && !may_overlap(high.1, low.1) {
            let amount = overlap(low.1, high.1) + self.rules.clearance;
            visit(Contact::new(Class::Overlap, item(low), item(high), amount, amount))?;
        }
        for (tree, below) in [(low, high), (high, low)] {
            let must_be_uncovered = !matches!(below.1.role, Role::Tree | Role::Plant | Role::Spawn);
            if must_be_uncovered && let Some(crown) = tree.1.crown() {
                let (amount, lower_bound) =
                    canopy(&crown, &below.1.shape, self.rules.canopy_overhang);
                visit(Contact::new(Class::Canopy, item(tree), item(below), amount, lower_bound))?;
            }
        }
        ControlFlow::Continue(())
    }

    pub(super) fn feature_contact(
        &self,
        id: usize,
        piece: &Piece,
        at: FeatureSegment,
    ) -> Option<Contact> {
        let (subject, other) = (Item::of(id, piece), Item::Feature(at.feature));
        match &self.features[at.feature].form {
            FeatureShape::Lake(lake) => {
                let amount = lake.depth(&piece.shape);
                Some(Contact::new(Class::Water, subject, other, amount, amount / Lake::STEEPEST))
            }
            FeatureShape::Strip(strip) => {
                let (class, margin) = match strip.way {
                    StripKind::Road if piece.needs_clear_ground() => {
                        (Class::Road, self.rules.road_margin)
                    }
                    StripKind::Road => return None,
                    StripKind::River | StripKind::Bridge => (Class::Water, 0.0),
                };
                let (start, end) = (strip.points[at.segment], strip.points[at.segment + 1]);
                let amount =
                    strip.width / 2.0 + margin - piece.shape.distance_to_segment(start, end);
                Some(Contact::new(class, subject, other, amount, amount))
            }
        }
    }
}

/// Whether a layout may put `other` in `piece` on purpose.
fn may_overlap(piece: &Piece, other: &Piece) -> bool {
    if piece.is_yard {
        return other.is_yard || other.role.is_structure();
    }
    (piece.role == Role::Spawn && other.role == Role::Spawn)
        || (piece.role.is_wall() && other.in_ring)
}

fn overlap(first: &Piece, second: &Piece) -> f64 {
    let disc =
        |disc: &Piece, other: &Piece| disc.shape.half.x - other.shape.distance(disc.shape.centre);
    match (first.role, second.role) {
        (Role::Spawn, _) => disc(first, second),
        (_, Role::Spawn) => disc(second, first),
        _ => first.shape.depth(&second.shape),
    }
}

/// How far a crown overhangs a body along their axis of least overlap, and a lower bound on that.
/// The bound is the least overhang on any axis, which does not jump when that axis changes.
fn canopy(crown: &Rectangle, below: &Rectangle, overhang: f64) -> (f64, f64) {
    let (mut least_depth, mut amount, mut lower_bound) = (f64::INFINITY, 0.0, f64::INFINITY);
    for (axis, depth) in crown.overlaps(below) {
        let excess = depth - overhang * crown.reach(axis);
        lower_bound = lower_bound.min(excess);
        if depth < least_depth {
            (least_depth, amount) = (depth, excess);
        }
    }
    (amount, lower_bound)
}
