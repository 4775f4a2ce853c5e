//! Finds the defects of one body, or of all.

use std::ops::ControlFlow;

use underfoot_core::Interrupt;

use crate::check::contact::Contact;
use crate::check::defect::{Defect, Item, TOLERANCE};
use crate::model::body::{Body, Piece, Role};
use crate::model::class::Class;
use crate::world::MapWorld;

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
        let measures = (self.trusts_surface && piece.needs_clear_ground()).then(|| {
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
