//! What is drawn over a map: its defects, and the moves that repair them.

use std::collections::BTreeMap;

use underfoot_core::draw::{Canvas, Colour, Point, Style};
use underfoot_core::vector::Vector2;

use crate::model::class::Class;
use crate::model::feature::StripKind;
use crate::model::geometry::Bounds;
use crate::repair::outcome::{Move, Trim};
use crate::world::MapWorld;

const MOVE: Colour = Colour::rgb(0x1d_3f_a8);
const DROP: Colour = Colour::rgb(0xb0_12_12);
const TRIM: Colour = Colour::rgb(0x00_6b_6b);

/// Further out than this many pixels a metre, only the deepest defects are numbered.
const CLOSE: f64 = 5.0;
const NUMBERED_FROM_AFAR: usize = 99;
const NUMBERS_IN_A_LABEL: usize = 4;
const ARROWHEAD_PIXELS: f64 = 7.0;

impl Class {
    fn colour(self) -> Colour {
        Colour::rgb(match self {
            Self::Overlap => 0xe0_24_24,
            Self::Canopy => 0x00_a8_6b,
            Self::Road => 0xf5_8a_07,
            Self::Water => 0x00_9f_e3,
            Self::Slope => 0x8e_35_d9,
            Self::Ramp => 0xe6_3c_b4,
        })
    }
}

impl MapWorld {
    /// Outlines each misplaced body, and numbers it as `check` does.
    pub(super) fn draw_defects(&self, canvas: &mut Canvas) {
        let (frame, findings) = (self.frame(), self.findings());
        let (area, is_close) = (frame.seen_on(canvas), frame.pixels_per_metre(canvas) >= CLOSE);
        for finding in findings.iter().rev() {
            let Some(piece) = self.piece_of(finding.defect.subject) else { continue };
            let colour = finding.defect.class.colour();
            if piece.bounds().meets(&area) {
                canvas.polygon(
                    &frame.outline(&piece.shape),
                    Style::stroke(colour, if is_close { 2.5 } else { 1.5 }),
                );
                canvas.dot(
                    frame.plot(finding.at),
                    3.5,
                    Style::fill(colour).outlined(Colour::PAPER, 1.0),
                );
            }
        }
        let numbered =
            findings.iter().zip(1..).take(if is_close { usize::MAX } else { NUMBERED_FROM_AFAR });
        let seen = numbered.filter(|(finding, _)| Bounds::at(finding.at).meets(&area));
        for (at, text) in labels(seen.map(|(finding, number)| (frame.plot(finding.at), number))) {
            canvas.label(at, &text);
        }
        for class in Class::ALL {
            if findings.iter().any(|finding| finding.defect.class == class) {
                canvas.legend(class.colour(), &format!("defect: {}", class.name()));
            }
        }
        canvas.caption(match findings.len() {
            0 => "No defects.".to_owned(),
            count => format!("{count} defect(s), numbered from the deepest."),
        });
    }

    /// An arrow for each move, and the outline of the body at whichever end it is not drawn at.
    pub(super) fn draw_repair(&self, is_after: bool, canvas: &mut Canvas) {
        let (frame, repair) = (self.frame(), self.repair());
        for step in &repair.moves {
            let ghost = self.bodies[step.body].piece(if is_after { step.from } else { step.to });
            canvas.polygon(&frame.outline(&ghost.shape), Style::stroke(MOVE.alpha(120), 1.0));
            self.draw_arrow(step, canvas);
            canvas.legend(MOVE, "moved by the repair");
        }
        for trim in &repair.trims {
            self.draw_trim(trim, canvas);
        }
        for &id in &repair.drops {
            let corners = frame.outline(&self.bodies[id].shape);
            (0..2)
                .for_each(|corner| canvas.line(&[corners[corner], corners[corner + 2]], DROP, 2.0));
            canvas.legend(DROP, "dropped");
        }
        canvas.caption(format!(
            "{} a repair that moves {} bodies, drops {} and trims {} road(s), leaving {} of {} defect(s).",
            if is_after { "After" } else { "Before" },
            repair.moves.len(),
            repair.drops.len(),
            repair.trims.len(),
            repair.left.len(),
            self.findings().len(),
        ));
    }

    /// A line along each end that the road loses, and a dot where it then stops.
    fn draw_trim(
        &self,
        Trim { road, points, cut: [at_start, at_end] }: &Trim,
        canvas: &mut Canvas,
    ) {
        let Some(strip) = self.features[*road].as_strip(StripKind::Road) else { return };
        let (frame, old) = (self.frame(), strip.points.iter());
        let ends: [(Vec<_>, _); 2] = [
            (old.clone().take(*at_start).collect(), points.first()),
            (old.rev().take(*at_end).collect(), points.last()),
        ];
        for (lost, stop) in ends {
            let Some(stop) = stop.filter(|_| !lost.is_empty()) else { continue };
            let line: Vec<_> = lost.into_iter().chain([stop]).map(|&at| frame.plot(at)).collect();
            canvas.line(&line, Colour::PAPER, 6.0);
            canvas.line(&line, TRIM, 3.0);
            canvas.dot(frame.plot(*stop), 4.5, Style::fill(TRIM).outlined(Colour::PAPER, 1.5));
            canvas.legend(TRIM, "road trimmed by the repair");
        }
    }

    fn draw_arrow(&self, step: &Move, canvas: &mut Canvas) {
        let (frame, run) = (self.frame(), step.from.towards(step.to));
        let head = (ARROWHEAD_PIXELS / frame.pixels_per_metre(canvas)).min(run.length());
        let back = run * (-head / run.length());
        let at = |offset: Vector2| -> Point { frame.plot(step.to.moved(offset)) };
        let (tip, wing) = (frame.plot(step.to), back.across() * 0.45);
        canvas.line(&[frame.plot(step.from), at(back * 0.5)], MOVE, 1.5);
        canvas.polygon(&[tip, at(back + wing), at(back - wing)], Style::fill(MOVE));
    }
}

/// One label for all the numbers at each point, since a second would be hidden. The lowest is first.
fn labels(numbered: impl Iterator<Item = (Point, u32)>) -> impl Iterator<Item = (Point, String)> {
    let mut by_point = BTreeMap::new();
    for (at, number) in numbered {
        let key = [at.x, at.y].map(f64::to_bits);
        by_point.entry(key).or_insert_with(|| (at, Vec::new())).1.push(number);
    }
    let mut groups: Vec<_> = by_point.into_values().collect();
    groups.sort_by_key(|(_, numbers)| numbers[0]);
    groups.into_iter().map(|(at, numbers)| {
        let listed = numbers.iter().take(NUMBERS_IN_A_LABEL).map(u32::to_string);
        let more = (numbers.len() > NUMBERS_IN_A_LABEL).then(|| "...".to_owned());
        (at, listed.chain(more).collect::<Vec<_>>().join(","))
    })
}
