//! Defects in words, with their places in the file and on the map.

use std::ops::Range;

use underfoot_core::{Diagnostic, Interrupt, Location};

use crate::cache::Interrupted;
use crate::check::defect::{Defect, Finding, Item};
use crate::model::body::Piece;
use crate::model::class::Class;
use crate::model::coordinates::WorldPoint;
use crate::world::MapWorld;

impl MapWorld {
    pub(crate) fn findings(&self) -> &[Finding] {
        self.caches.findings.get(|interrupt| self.audit(interrupt))
    }

    pub(crate) fn try_findings(&self, interrupt: &Interrupt) -> Result<&[Finding], Interrupted> {
        self.caches
            .findings
            .try_get(interrupt, |interrupt| self.audit(interrupt))
            .map(Vec::as_slice)
    }

    fn audit(&self, interrupt: &Interrupt) -> Vec<Finding> {
        let placed = |defect: Defect| Finding { defect, at: self.position(defect.subject) };
        self.defects_among(0..self.bodies.len(), interrupt).into_iter().map(placed).collect()
    }

    /// The defects, deepest first, and then the warnings. An interrupt cuts the list short.
    pub(crate) fn diagnostics(&self, interrupt: &Interrupt) -> Vec<Diagnostic> {
        let Ok(findings) = self.try_findings(interrupt) else { return Vec::new() };
        let defects: Vec<_> = findings.iter().map(|finding| finding.defect).collect();
        let numbered = defects.iter().zip(1..).take_while(|_| !interrupt.is_raised());
        let errors = numbered.map(|(defect, number)| self.diagnose(defect, number));
        errors.chain(self.notes.iter().cloned()).chain(self.warnings(&defects, interrupt)).collect()
    }

    fn diagnose(&self, defect: &Defect, number: usize) -> Diagnostic {
        let error = Diagnostic::error(defect.class.name(), self.sentence(defect));
        self.about(error.remedy(self.remedy(defect)), defect.subject)
            .detail("other", defect.other.map(|other| self.key(other)))
            .detail("amount", (defect.amount * 1e4).round() / 1e4)
            .detail("number", number)
            .detail("identity", self.stable_name(defect))
    }

    /// Points a diagnostic at its subject.
    pub(crate) fn about(&self, diagnostic: Diagnostic, subject: Item) -> Diagnostic {
        let span = subject.body().and_then(|id| self.bodies[id].naming.span.clone());
        diagnostic
            .located(self.location(span))
            .at(self.frame().write(self.position(subject)))
            .detail("subject", self.key(subject))
    }

    pub(super) fn location(&self, span: Option<Range<usize>>) -> Option<Location> {
        let file = self.source.as_ref()?;
        Some(span.map_or_else(|| Location::file(file.path()), |span| file.locate(span)))
    }

    pub(crate) fn sentence(&self, defect: &Defect) -> String {
        let (subject, amount) = (self.describe(defect.subject), defect.amount);
        let other = || defect.other.map(|other| self.describe(other)).unwrap_or_default();
        match defect.class {
            Class::Overlap => format!("{subject} x {} overlap {amount:.2}", other()),
            Class::Canopy => format!("{subject} crown over {} by {amount:.2}", other()),
            Class::Road => format!("{subject} in road by {amount:.2}"),
            Class::Water => format!("{subject} in water by {amount:.2}"),
            Class::Slope => {
                let relief = amount + self.rules.ground_relief;
                format!("{subject} on broken ground, relief {relief:.2} m")
            }
            Class::Ramp => {
                let percent = 100.0 * (amount + self.rules.ramp_coverage);
                format!("{subject} on a hill entrance, {percent:.0}% of footprint")
            }
        }
    }

    fn remedy(&self, defect: &Defect) -> String {
        let class = defect.class.name();
        let may_move = |id: usize| self.rules.travel(&self.bodies[id], defect.class).is_some();
        let cure = if defect.bodies().any(may_move) { "run a repair" } else { "move it by hand" };
        format!("{cure}, or give it \"accept\": [\"{class}\"] if this is meant")
    }

    /// Its place in the file, such as `structures[3].stockpile`.
    pub(crate) fn key(&self, item: Item) -> String {
        match item {
            Item::Body(id) => self.bodies[id].naming.key.clone(),
            Item::Yard(id) => format!("{}.stockpile", self.bodies[id].naming.key),
            Item::Feature(id) => self.features[id].name.clone(),
        }
    }

    /// What a person calls it, such as `tent (world_prop)`.
    pub(crate) fn describe(&self, item: Item) -> String {
        let Some(id) = item.body() else { return self.key(item) };
        let naming = &self.bodies[id].naming;
        let part = if item == Item::Yard(id) { " stockpile" } else { "" };
        format!("{}{part} ({})", naming.name, naming.category)
    }

    /// A name for a defect that uses no list position, and so survives edits elsewhere in the file.
    fn stable_name(&self, defect: &Defect) -> String {
        let name = |item: Item| {
            let [x, z] = self.frame().write(self.position(item));
            format!("{} at {x},{z}", self.describe(item))
        };
        let (_, subject, other) = defect.identity();
        let mut names: Vec<_> = std::iter::once(subject).chain(other).map(name).collect();
        names.sort();
        names.join(" and ")
    }

    pub(crate) fn piece_of(&self, item: Item) -> Option<Piece> {
        let id = item.body()?;
        let body = &self.bodies[id];
        body.pieces(body.centre()).find(|piece| Item::of(id, piece) == item)
    }

    fn position(&self, item: Item) -> WorldPoint {
        self.piece_of(item).map(|piece| piece.shape.centre).unwrap_or_default()
    }
}
