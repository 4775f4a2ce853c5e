//! Defects in a galaxy's settings.

use underfoot_core::Diagnostic;

use crate::geometry::Sector;
use crate::perimeter::Perimeter;

pub(crate) fn check(perimeter: &Perimeter) -> Vec<Diagnostic> {
    let last = i32::from(perimeter.radius());
    let aim = Sector::new(last, 0).middle();
    if perimeter.contains(aim) {
        return Vec::new();
    }
    let message = format!(
        "sector {last} is accepted on each axis but is unreachable: navigation aims at {}, and the \
         galaxy ends at {last}",
        aim.x
    );
    let remedy = format!("set rules = \"next\", which makes sector {last} a whole one");
    let defect = Diagnostic::error("unreachable_sector", message).remedy(remedy);
    vec![defect.at([last, 0]).detail("sector", last)]
}
