//! The ways up a hill, cut from its gates towards its crown.

use underfoot_grid::Cell;

use super::gate::Gate;
use super::heightfield::{Heightfield, Kind, Sample, TooComplex, Window, position, rounded};
use super::hill::Hill;
use super::hill_site::HillSite;
use super::noise::{mix, power, rise, smoother, whole_power};
use super::pair::Pair;
use crate::formats::iron::settings::Edition;

pub(super) struct Ramp {
    gate: Cell,
    /// The cells that it may change.
    pub(super) window: Window,
    /// A gate in the very middle of its hill has none.
    corridor: Option<Corridor>,
}

/// A straight cutting. Lengths are in cells.
struct Corridor {
    /// Where it starts, out on the plain.
    mouth: Pair,
    direction: Pair,
    /// From the mouth to the gate.
    approach: f32,
    length: f32,
    half_width: f32,
    /// How far to the side it can shape the ground.
    reach: f32,
}

/// A cell's place in a corridor.
#[derive(Clone, Copy)]
struct Station {
    along: f32,
    side: f32,
    /// From 0 at the mouth to 1 at the end.
    progress: f32,
    /// The progress, eased.
    climb: f32,
    /// From 1 at the mouth to 0 half way up.
    flare: f32,
}

/// What a corridor makes of one cell.
struct Grade {
    height: f32,
    is_hill: bool,
    is_ramp: bool,
}

impl Corridor {
    /// `None` before its mouth and beyond its end.
    fn station(&self, at: Pair) -> Option<Station> {
        let along = (at - self.mouth).dot(self.direction);
        (-0.5..=self.length + 0.5).contains(&along).then(|| {
            let side = (at - self.mouth - self.direction * along).length();
            let along = along.clamp(0.0, self.length);
            let (progress, climb) = (along / self.length, smoother(along / self.length));
            Station { along, side, progress, climb, flare: 1.0 - rise(0.18, 0.58, climb) }
        })
    }

    /// Its half width at a station, if that shrinks to `at_top` times the usual.
    fn width(&self, Station { along, climb, flare, .. }: Station, at_top: f32) -> f32 {
        let width = (self.half_width * mix(1.72, at_top, climb) * (1.0 + 0.38 * flare)).max(1.0);
        if along < self.approach {
            (width * (0.82 + 0.18 * smoother(along / self.approach))).max(1.0)
        } else {
            width
        }
    }

    /// Whether its middle line is still outside the hill's foot.
    fn is_apron(&self, hill: &mut Hill, Station { along, .. }: Station) -> bool {
        along < self.approach
            || hill.outline.foot(hill.pose.local(self.mouth + self.direction * along)) > 1.0
    }

    /// The height of a cell between the deck and the ground, where `edge` goes from 0 to 1.
    fn blend(&self, hill: &mut Hill, station: Station, edge: f32, [deck, ground]: [f32; 2]) -> f32 {
        let (Station { progress, climb, flare, .. }, inside) = (station, 1.0 - edge);
        let low = 1.0 - rise(0.58, 0.95, climb);
        let dip = 0.045 * rise(0.22, 0.82, inside) * flare * (1.0 - climb)
            + 0.075 * whole_power(inside, 4) * (0.35 + 0.65 * low);
        let bank = 0.065 * rise(0.16, 0.46, inside) * (1.0 - rise(0.6, 0.9, inside));
        let mut verge = bank * (0.25 + 0.75 * low);
        // Reading the foot is slow, so it is read only where it changes the height.
        if verge > 0.0 && progress < 0.88 && self.is_apron(hill, station) {
            verge *= rise(0.48, 0.88, progress);
        }
        (mix(deck, ground, power(edge, 1.3)) + hill.top * (verge - dip)).max(0.0)
    }

    /// It never digs below the `earlier` height, which the cell had before the hill.
    fn grade(&self, hill: &mut Hill, station: Station, sample: Sample, earlier: f32) -> Grade {
        let (width, mut height) = (self.width(station, 0.95), sample.height.max(0.0));
        // Most cells lie beyond the shoulder, and this bound on the power below spares them it.
        if station.side < width + shoulder(hill.top * (station.climb + 0.031)) {
            let lift = hill.top * power(station.climb, 0.92);
            let edge = rise(0.16 * width, width + shoulder(lift), station.side);
            height = self.blend(hill, station, edge, [sample.base + lift, sample.height]);
        }
        let is_ramp = station.side <= width.max(1.5);
        Grade { height: height.max(earlier), is_hill: is_ramp, is_ramp }
    }

    fn grade_at_4c0caf7(&self, hill: &mut Hill, station: Station, sample: Sample) -> Option<Grade> {
        let width = self.width(station, 1.12);
        let edge =
            Some(rise(0.16 * width, width + 2.5, station.side)).filter(|&edge| edge < 1.0)?;
        let midway = 4.0 * station.progress * (1.0 - station.progress);
        let lift =
            hill.top * power(station.climb, 0.92) * (1.0 - 0.08 * midway) * (1.0 - 0.06 * midway);
        Some(Grade {
            height: self.blend(hill, station, edge, [sample.base + lift, sample.height]),
            is_hill: 1.0 - edge > 0.04,
            is_ramp: 1.0 - edge > 0.38 || self.is_apron(hill, station),
        })
    }
}

/// How many cells a ramp that has risen so many metres takes to meet the ground beside it.
fn shoulder(lift: f32) -> f32 {
    (1.2 * lift).max(4.0)
}

impl Heightfield {
    pub(super) fn lay_out_ramp(
        &mut self,
        hill: &mut Hill,
        gate: &Gate,
    ) -> Result<Ramp, TooComplex> {
        // Aiming and finding the crown read the outline all the way there.
        let walk = self.frame.width() + self.frame.height();
        self.spend(walk * hill.landmarks.cost)?;
        let corridor = self.corridor(hill, gate);
        let own = Window { first: gate.cell, last: gate.cell };
        let window = corridor.as_ref().map_or(own, |it| {
            let [min, max] = Pair::bounds([it.mouth, it.mouth + it.direction * it.length]);
            let margin = Pair::both(it.reach + 1.0);
            self.window(min - margin, max + margin).joined(own)
        });
        Ok(Ramp { gate: gate.cell, window, corridor })
    }

    fn corridor(&self, hill: &mut Hill, gate: &Gate) -> Option<Corridor> {
        let (start, pose) = (position(gate.cell), hill.pose);
        let aims = [pose.on_map(hill.outline.aim(pose.local(start))), pose.centre];
        let inward = aims.map(|aim| aim - start).into_iter().find(|way| way.length() >= 0.001)?;
        let distance = inward.length();
        let (direction, steps) = (inward.map(|cells| cells / distance), distance as usize + 3);
        let walk =
            std::iter::successors(Some(start), |&at| Some(at + direction)).take(steps).map(rounded);
        let mut on_map = walk.take_while(|&cell| self.frame.contains(cell));
        let to_crown =
            on_map.position(|cell| hill.outline.crown(pose.local(position(cell))) <= 1.0);
        let inner = steps.min(to_crown.map_or(steps, |steps| steps.max(1)) + 7) as f32;
        let (approach, shoulder) = match self.edition {
            Edition::Current => ((0.90 * inner).round().clamp(8.0, 24.0), shoulder(hill.top)),
            Edition::Commit4c0caf7 => ((1.08 * inner).round().clamp(12.0, 32.0), 2.5),
        };
        let wanted = gate.spread + if self.is_big { 7.25 } else { 3.0 };
        let half_width = wanted.min(0.62 * hill.landmarks.crown_radius).max(1.5);
        Some(Corridor {
            mouth: start - direction * approach,
            direction,
            approach,
            length: inner + approach - 1.0,
            half_width,
            reach: 2.3736 * half_width + shoulder,
        })
    }

    pub(super) fn cut_ramp(&mut self, hill: &mut Hill, ramp: &Ramp, site: &mut HillSite) {
        let (edition, gate) = (self.edition, self.sample(ramp.gate));
        gate.is_ramp = true;
        if gate.kind != Kind::Mountain {
            Grade { height: gate.height.max(0.0), is_hill: true, is_ramp: true }.apply(gate);
            site.mark_ramp(ramp.gate);
        }
        let Some(corridor) = &ramp.corridor else { return };
        for cell in ramp.window.cells() {
            let sample = self.sample(cell);
            let station = corridor.station(position(cell));
            let Some(station) = station.filter(|_| sample.kind != Kind::Mountain) else { continue };
            let grade = match edition {
                Edition::Current => {
                    Some(corridor.grade(hill, station, *sample, site.earlier_height(cell)))
                }
                Edition::Commit4c0caf7 => corridor.grade_at_4c0caf7(hill, station, *sample),
            };
            let Some(grade) = grade else { continue };
            grade.apply(sample);
            if grade.is_ramp {
                site.mark_ramp(cell);
            }
        }
    }
}

impl Grade {
    fn apply(&self, sample: &mut Sample) {
        sample.height = self.height;
        if self.is_hill && sample.kind == Kind::Flat {
            sample.kind = Kind::Hill;
        }
        if self.is_ramp {
            (sample.is_ramp, sample.is_fixed) = (true, true);
        }
    }
}
