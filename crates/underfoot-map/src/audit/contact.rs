//! How deeply a body meets other bodies, roads and water. The audit and the repair both ask here.

use std::ops::ControlFlow;

use super::{Class, Defect, Item};
use crate::body::Piece;
use crate::feature::{Form, Lake, Way};
use crate::geometry::Rectangle;
use crate::world::Stretch;
use crate::{Body, MapWorld, Role, WorldPoint};

/// Contacts are reported from this far short of their limit, in metres, so that a repair can keep
/// a margin.
const NEAR_MISS: f64 = 0.02;

/// A measure between a body and one other thing. It is a defect only if its amount is positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub(crate) defect: Defect,
    /// An amount that falls no faster than the body moves, and is never above the true one.
    pub(crate) lasting: f64,
}

impl Contact {
    fn new(class: Class, subject: Item, other: Item, amount: f64, lasting: f64) -> Self {
        Self { defect: Defect { class, subject, other: Some(other), amount }, lasting }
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
            self.feature_index.visit(area, |stretch| {
                let contact = self.feature_contact(id, &piece, stretch);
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
        // Between equals, the later one is the newcomer.
        let rank = |(id, piece): (usize, &Piece)| (piece.priority, std::cmp::Reverse(id));
        let (low, high) =
            if rank(first) < rank(second) { (first, second) } else { (second, first) };
        let item = |(id, piece)| Item::of(id, piece);
        if !may_overlap(low.1, high.1) && !may_overlap(high.1, low.1) {
            let amount = overlap(low.1, high.1) + self.rules.clearance;
            visit(Contact::new(Class::Overlap, item(low), item(high), amount, amount))?;
        }
        for (tree, below) in [(low, high), (high, low)] {
            let needs_sky = !matches!(below.1.role, Role::Tree | Role::Plant | Role::Spawn);
            if needs_sky && let Some(crown) = tree.1.crown() {
                let (amount, lasting) = canopy(&crown, &below.1.shape, self.rules.canopy_overhang);
                visit(Contact::new(Class::Canopy, item(tree), item(below), amount, lasting))?;
            }
        }
        ControlFlow::Continue(())
    }

    pub(super) fn feature_contact(&self, id: usize, piece: &Piece, at: Stretch) -> Option<Contact> {
        let (subject, other) = (Item::of(id, piece), Item::Feature(at.feature));
        match &self.features[at.feature].form {
            Form::Lake(lake) => {
                let amount = lake.depth(&piece.shape);
                Some(Contact::new(Class::Water, subject, other, amount, amount / Lake::STEEPEST))
            }
            Form::Strip(strip) => {
                let (class, margin) = match strip.way {
                    Way::Road if piece.is_judged() => (Class::Road, self.rules.road_margin),
                    Way::Road => return None,
                    Way::River | Way::Bridge => (Class::Water, 0.0),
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

/// How far a crown is over a body, along the axis on which they part soonest; then the least on any
/// axis, since the first jumps when the parting axis changes.
fn canopy(crown: &Rectangle, below: &Rectangle, overhang: f64) -> (f64, f64) {
    let (mut least_depth, mut amount, mut lasting) = (f64::INFINITY, 0.0, f64::INFINITY);
    for (axis, depth) in crown.overlaps(below) {
        let excess = depth - overhang * crown.reach(axis);
        lasting = lasting.min(excess);
        if depth < least_depth {
            (least_depth, amount) = (depth, excess);
        }
    }
    (amount, lasting)
}
