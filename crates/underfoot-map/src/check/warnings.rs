//! Warnings: likely mistakes that are not defects, and that a repair leaves alone.

use underfoot_core::{Diagnostic, Interrupt};

use crate::check::defect::{Defect, Item};
use crate::model::body::{Body, Role};
use crate::model::class::Class;
use crate::model::coordinates::WorldPoint;
use crate::model::geometry::Bounds;
use crate::route::access::{Access, Target};
use crate::world::{HillCrown, MapWorld};

const CUT_OFF: &str = "is cut off by placed bodies";
const OPEN_A_GAP: &str = "open a gap in the bodies round it";

impl MapWorld {
    /// The warnings about bodies, hills and crossings. `defects` are left out of them.
    pub(super) fn warnings(&self, defects: &[Defect], interrupt: &Interrupt) -> Vec<Diagnostic> {
        let mut in_water = vec![false; self.bodies.len()];
        let wet = defects.iter().filter(|defect| defect.class == Class::Water);
        wet.flat_map(Defect::bodies).for_each(|id| in_water[id] = true);

        let mut warnings = Vec::new();
        for (id, body) in self.bodies.iter().enumerate().take_while(|_| !interrupt.is_raised()) {
            warnings.extend(self.off_the_map(id, body));
            warnings.extend(self.cramped(id, body));
            warnings.extend(self.anchor_ground(id, body));
            if !in_water[id] {
                warnings.extend(self.on_water_cell(id, body));
            }
        }
        if let Ok(access) = Access::new(self, interrupt) {
            warnings.extend(access.cut_off(self).map(|target| self.cut_off(target)));
            let blocked = access.blocked_crossings(self).into_iter();
            warnings.extend(blocked.map(|it| self.cut_off_place(&it.name, &it.name, it.centre)));
        }
        warnings
    }

    fn warning(&self, class: &'static str, id: usize, what: &str, remedy: &str) -> Diagnostic {
        let message = format!("{} {what}", self.describe(Item::Body(id)));
        let warning = Diagnostic::warning(class, message).remedy(remedy.to_owned());
        self.about(warning, Item::Body(id))
    }

    fn off_the_map(&self, id: usize, body: &Body) -> Option<Diagnostic> {
        let frame = self.frame();
        (!frame.contains(frame.to_grid(body.centre()).cell())).then(|| {
            let ([x, z], width, height) =
                (frame.write(body.centre()), frame.width(), frame.height());
            let what = format!("at {x},{z} is off the map of {width} by {height} cells");
            self.warning(
                "off-map",
                id,
                &what,
                "check its position, and the map's coordinate system",
            )
        })
    }

    fn cramped(&self, id: usize, body: &Body) -> Option<Diagnostic> {
        if body.room <= 0.0 {
            return None;
        }
        let near = self.body_index.near(Bounds::at(body.centre()).grown(body.room)).into_iter();
        let solid = near.filter(|&other| other != id && self.bodies[other].role.blocks_troops());
        let gaps = solid.map(|other| (self.bodies[other].shape.distance(body.centre()), other));
        let (gap, nearest) = gaps.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        (gap < body.room).then(|| {
            let (other, gap) = (self.describe(Item::Body(nearest)), gap.max(0.0));
            let what = format!("has too little room: {other} is {gap:.2} m from its centre");
            let remedy =
                format!("clear {} m round it, for the body that it gains in play", body.room);
            self.warning("room", id, &what, &remedy).detail("other", self.key(Item::Body(nearest)))
        })
    }

    fn anchor_ground(&self, id: usize, body: &Body) -> Option<Diagnostic> {
        let piece = (body.role == Role::Anchor).then(|| body.piece(body.centre()))?;
        let defect = self.ground_defects(id, &piece).find(|defect| !self.accepts(defect))?;
        let warning = Diagnostic::warning("anchor-ground", self.sentence(&defect))
            .remedy("move it by hand: a repair leaves a major building on its ground".to_owned());
        Some(self.about(warning, defect.subject))
    }

    fn on_water_cell(&self, id: usize, body: &Body) -> Option<Diagnostic> {
        let is_wet = self.trusts_surface && self.surface.under(body.centre()).water;
        (is_wet && !body.accepted.contains(&Class::Water)).then(|| {
            let remedy = "move it to dry ground";
            self.warning("water-cell", id, "stands on a cell that the engine floods", remedy)
        })
    }

    fn cut_off(&self, target: Target) -> Diagnostic {
        match target {
            Target::Spawn(id) => self.warning("cut-off", id, CUT_OFF, OPEN_A_GAP),
            Target::HillCrown(index) => {
                let HillCrown { name, centre, .. } = &self.crowns[index];
                self.cut_off_place(&format!("the crown of {name}"), name, *centre)
            }
        }
    }

    fn cut_off_place(&self, what: &str, subject: &str, centre: WorldPoint) -> Diagnostic {
        Diagnostic::warning("cut-off", format!("{what} {CUT_OFF}"))
            .remedy(OPEN_A_GAP.to_owned())
            .located(self.location(None))
            .at(self.frame().write(centre))
            .detail("subject", subject)
    }
}
