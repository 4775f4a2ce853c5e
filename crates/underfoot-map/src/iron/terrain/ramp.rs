//! The ways up a hill, cut from its entrances towards its middle.

use super::heightfield::{Heightfield, Kind, Sample, TooComplex, position, rounded};
use super::hill::Hill;
use super::noise::{Pair, mix, pair, power, rise, smoother, whole_power};
use crate::formats::iron::terrain_plan::Landform;

/// Entrance points this near to a gate, in cells, are part of it.
const GATE_REACH: f32 = 5.0;

/// A cluster of entrance points, in cells.
struct Gate {
    centre: Pair,
    spread: f32,
    points: u32,
}

impl Gate {
    fn admit(&mut self, point: Pair) {
        self.points += 1;
        let centre = self.centre + (point - self.centre) * (1.0 / self.points as f32);
        self.spread =
            (self.spread + (centre - self.centre).length()).max((point - centre).length());
        self.centre = centre;
    }
}

/// A straight corridor. Lengths are in cells.
struct Ramp {
    /// Where it starts, out on the plain.
    mouth: Pair,
    direction: Pair,
    /// From the mouth to the gate.
    approach: f32,
    length: f32,
    half_width: f32,
}

impl Ramp {
    fn reach(&self) -> f32 {
        2.3736 * self.half_width + 2.5
    }

    fn grade(&self, hill: &mut Hill, at: Pair, sample: &mut Sample) {
        let along = (at - self.mouth).dot(self.direction);
        let side = (at - self.mouth - self.direction * along).length();
        let is_beside = (-0.5..=self.length + 0.5).contains(&along) && side <= self.reach();
        if !is_beside || sample.kind == Kind::Mountain {
            return;
        }
        let along = along.clamp(0.0, self.length);
        let progress = along / self.length;
        let climb = smoother(progress);
        let flare = 1.0 - rise(0.18, 0.58, climb);
        let mut width = (self.half_width * mix(1.72, 1.12, climb) * (1.0 + 0.38 * flare)).max(1.0);
        if along < self.approach {
            width = (width * (0.82 + 0.18 * smoother(along / self.approach))).max(1.0);
        }
        let edge = rise(0.16 * width, width + 2.5, side);
        if edge >= 1.0 {
            return;
        }
        let inside = 1.0 - edge;
        let is_apron =
            along < self.approach || hill.read(self.mouth + self.direction * along).foot > 1.0;
        if inside > 0.04 && sample.kind == Kind::Flat {
            sample.kind = Kind::Hill;
        }
        if is_apron || inside > 0.38 {
            (sample.is_ramp, sample.is_fixed, sample.is_walkable) = (true, true, true);
        }

        let (top, low) = (hill.measures.top, 1.0 - rise(0.58, 0.95, climb));
        let midway = 4.0 * progress * (1.0 - progress);
        let deck =
            sample.base + top * power(climb, 0.92) * (1.0 - 0.08 * midway) * (1.0 - 0.06 * midway);
        let dip = 0.045 * rise(0.22, 0.82, inside) * flare * (1.0 - climb)
            + 0.075 * whole_power(inside, 4) * (0.35 + 0.65 * low);
        let bank = 0.065 * rise(0.16, 0.46, inside) * (1.0 - rise(0.6, 0.9, inside));
        let verge =
            bank * (0.25 + 0.75 * low) * if is_apron { rise(0.48, 0.88, progress) } else { 1.0 };
        sample.height = (mix(deck, sample.height, power(edge, 1.3)) + top * (verge - dip)).max(0.0);
    }
}

impl Heightfield {
    pub(super) fn cut_ramps(
        &mut self,
        hill: &mut Hill,
        landform: &Landform,
    ) -> Result<(), TooComplex> {
        for gate in self.gates(hill, landform)? {
            let cell = rounded(gate.centre);
            if !self.frame.contains(cell) {
                continue;
            }
            let sample = self.sample(cell);
            sample.is_ramp = true;
            if sample.kind != Kind::Mountain {
                (sample.is_fixed, sample.is_walkable) = (true, true);
                sample.height = sample.height.max(0.0);
                sample.kind = if sample.kind == Kind::Flat { Kind::Hill } else { sample.kind };
            }
            let Some(ramp) = self.lay_out(hill, position(cell), gate.spread) else { continue };
            let (start, end) = (ramp.mouth, ramp.mouth + ramp.direction * ramp.length);
            let margin = pair(1.0, 1.0) * (ramp.reach() + 1.0);
            let min = pair(start.x.min(end.x), start.z.min(end.z)) - margin;
            let max = pair(start.x.max(end.x), start.z.max(end.z)) + margin;
            for cell in self.cells(min, max)? {
                ramp.grade(hill, position(cell), self.sample(cell));
            }
        }
        Ok(())
    }

    fn lay_out(&self, hill: &mut Hill, gate: Pair, spread: f32) -> Option<Ramp> {
        let inward = hill.measures.centre - gate;
        let distance = Some(inward.length()).filter(|&distance| distance >= 0.001)?;
        let (direction, steps) = (inward.map(|cells| cells / distance), distance as usize + 3);
        let walk =
            std::iter::successors(Some(gate), |&at| Some(at + direction)).take(steps).map(rounded);
        let mut on_map = walk.take_while(|&cell| self.frame.contains(cell));
        let to_crown = on_map.position(|cell| hill.read(position(cell)).crown <= 1.0);
        let inner = steps.min(to_crown.map_or(steps, |steps| steps.max(1)) + 7) as f32;
        let approach = (1.08 * inner).round().clamp(12.0, 32.0);
        let wanted = spread + if self.is_big { 7.25 } else { 3.0 };
        Some(Ramp {
            mouth: gate - direction * approach,
            direction,
            approach,
            length: inner + approach - 1.0,
            half_width: wanted.min(0.62 * hill.measures.crown_radii.least()).max(1.5),
        })
    }

    fn gates(&mut self, hill: &Hill, landform: &Landform) -> Result<Vec<Gate>, TooComplex> {
        let mut gates = Vec::<Gate>::new();
        for &(centre, radius) in &landform.entrances {
            for point in self.entrance_points(centre, radius) {
                self.spend(gates.len() + 1)?;
                let point = self.authored_to_cells(point);
                match gates.iter_mut().find(|gate| (point - gate.centre).length() <= GATE_REACH) {
                    Some(gate) => gate.admit(point),
                    None => gates.push(Gate { centre: point, spread: 0.0, points: 1 }),
                }
            }
        }
        if gates.is_empty() {
            let outward = hill.measures.axis * (hill.measures.foot_radii.x * self.tile * 0.98);
            let centre = self.to_cells(self.authored_to_world(landform.centre) - outward);
            gates.push(Gate { centre, spread: 0.0, points: 1 });
        }
        Ok(gates)
    }

    /// The points of an entrance, as if each were authored, column by column.
    fn entrance_points(&self, centre: Pair, radius: f32) -> Vec<Pair> {
        if radius <= 0.0 {
            return vec![centre];
        }
        let (origin, spacing) = if self.frame.is_authored_in_metres() {
            (centre, (self.tile / 2.0).max(0.5))
        } else {
            (centre.map(f32::floor), 1.0)
        };
        let steps = (radius / spacing) as i32 + 2;
        let lattice =
            (-steps..=steps).flat_map(|x| (-steps..=steps).map(move |z| pair(x as f32, z as f32)));
        let offsets = lattice.map(|step| step * spacing);
        let is_inside = |&offset: &Pair| {
            let from_centre = if origin == centre { offset } else { origin + offset - centre };
            from_centre.dot(from_centre) <= radius * radius
        };
        offsets.filter(is_inside).map(|offset| origin + offset).collect()
    }
}
