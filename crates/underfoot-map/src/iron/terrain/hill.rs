//! Hills: a level crown on a steep flank.

use libm::cosf;

use super::heightfield::{Heightfield, Kind, TooComplex, position, rounded, widened};
use super::hill_site::HillSite;
use super::noise::{Fractal, Noise, hash, mix, power, smooth, whole_power};
use super::outline::mask::Mask;
use super::outline::mound::Mound;
use super::outline::spine::Spine;
use super::outline::{Flank, Landmarks, Measures, Outline, Reading};
use super::pair::{Pair, pair};
use crate::formats::iron::hill_plan::{Course, Entrance, HillForm, HillShape};
use crate::formats::iron::terrain_plan::Landform;
use crate::world::HillCrown;

/// Where a hill lies on the map, in cells.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) centre: Pair,
    pub(super) axis: Pair,
}

impl Pose {
    pub(super) fn local(self, point: Pair) -> Pair {
        (point - self.centre).along(self.axis)
    }

    pub(super) fn on_map(self, local: Pair) -> Pair {
        self.centre + local.turned(self.axis)
    }
}

pub(super) struct Hill {
    pub(super) pose: Pose,
    /// Its centre in the world.
    pub(super) place: Pair,
    /// In metres above the base.
    pub(super) top: f32,
    pub(super) measures: Measures,
    pub(super) outline: Box<dyn Outline>,
    pub(super) landmarks: Landmarks,
    gullies: Fractal<3>,
    grain: Fractal<4>,
    talus: Noise,
}

impl Hill {
    /// The share of the top's height at a point inside the foot.
    fn elevation(&mut self, Reading { foot, crown, scaled, bearing }: Reading) -> f32 {
        let Measures { phase, is_big, .. } = self.measures;
        if crown <= 1.0 {
            return if is_big { 0.94 + 0.06 * smooth((1.0 - crown) / 0.22) } else { 1.0 };
        }
        let climb = ((1.0 - foot) / (crown - foot).max(0.08)).clamp(0.0, 1.0);
        let (toe, shoulder) = (power(climb, 1.28), 1.0 - power(1.0 - climb, 1.38));
        let mut share = 0.94 * mix(toe, shoulder, smooth((climb - 0.42) / 0.36));
        let midway = 4.0 * share * (1.0 - share);

        let drift = 1.25 * self.gullies.at(scaled * 1.4);
        let major = whole_power(0.5 + 0.5 * cosf(7.0 * bearing + drift + phase), 14);
        let minor = whole_power(0.5 + 0.5 * cosf(11.0 * bearing - 0.7 * drift - phase), 20);
        share *= 1.0 - 0.11 * midway * major.max(0.72 * minor);
        share += 0.022 * midway * self.grain.at(scaled * 3.1 + pair(phase, -phase));

        let band = smooth((share - 0.04) / 0.18) * (1.0 - smooth((share - 0.24) / 0.18));
        (share + 0.055 * (0.55 + 0.45 * self.talus.cubic(scaled * 4.0)) * band).clamp(0.0, 1.0)
    }
}

impl Heightfield {
    pub(super) fn raise_hill(
        &mut self,
        hill: &mut Hill,
        entrances: &[Entrance],
    ) -> Result<(), TooComplex> {
        let reach = Pair::both(1.18 * hill.landmarks.extent + 1.0);
        let own = self.window(hill.pose.centre - reach, hill.pose.centre + reach);
        let gates = self.gates(hill, entrances)?;
        let ramps = gates.iter().map(|gate| self.lay_out_ramp(hill, gate));
        let ramps = ramps.collect::<Result<Vec<_>, _>>()?;
        let window = ramps.iter().fold(own, |window, ramp| window.joined(ramp.window));
        let areas = ramps.iter().map(|ramp| ramp.window.area());
        let cells = areas.fold(window.area(), usize::saturating_add);
        self.spend(cells.saturating_mul(hill.landmarks.cost))?;

        let mut site = HillSite::new(self, window);
        for cell in own.cells() {
            let Some(reading) = hill.outline.read(hill.pose.local(position(cell))) else {
                continue;
            };
            let (share, sample) = (hill.elevation(reading), self.sample(cell));
            let height = sample.base + hill.top * share;
            if height > sample.height {
                (sample.height, sample.kind) = (height, Kind::Hill);
                sample.softness = sample.softness.max(0.5 + 0.18 * (1.0 - share));
            }
            if reading.crown <= 1.0 && sample.kind == Kind::Hill {
                sample.is_fixed = true;
                site.mark_crown(cell, reading.crown);
            }
        }
        for ramp in &ramps {
            self.cut_ramp(hill, ramp, &mut site);
        }
        site.climb(self, gates.iter().map(|gate| gate.cell));
        Ok(())
    }

    /// A disc that lies well inside the crown, whatever its roughness.
    pub(super) fn crown(&self, hill: &Hill, name: &str) -> HillCrown {
        HillCrown {
            name: name.to_owned(),
            centre: widened(self.to_world(hill.pose.on_map(hill.landmarks.summit))),
            radius: (0.6 * hill.landmarks.crown_radius * self.tile).into(),
        }
    }

    /// Measures a hill, and raises nothing.
    pub(super) fn hill(&mut self, hill: &Landform, form: &HillForm) -> Result<Hill, TooComplex> {
        let (centre, tile, is_big) = (self.authored_to_cells(hill.centre), self.tile, self.is_big);
        let size = hill.size.map(|side| if side > 0.0 { side } else { 2.0 * hill.radius });
        let (mut cells, mut degrees) = (size.map(|side| (side / tile).max(1.0)), hill.rotation);
        let is_round = size.map(|side| (side - 2.0 * hill.radius).abs()).greatest() <= 0.01;
        match form.shape {
            HillShape::Plain if is_big && hill.radius > 0.0 && is_round => {
                cells.x *= 1.18;
                degrees += 180.0 * hash(rounded(centre).x, rounded(centre).z, 0x81E7);
            }
            HillShape::Mask(_) => degrees = 0.0,
            _ => {}
        }
        let top = match (is_big, form.has_exact_height) {
            (true, false) => (2.8 * hill.height).max(0.18 * tile * cells.least()),
            (true, true) => 2.8 * hill.height,
            (false, _) => hill.height,
        };
        let seed = 0x6A09_E667 ^ (29.0 * centre.x + 43.0 * centre.z).abs() as u32;
        let measures = Measures {
            foot_radii: cells.map(|side| (side / 2.0).max(2.0)),
            flank: flank(top / tile, form.crown, is_big),
            phase: 0.083 * centre.x + 0.127 * centre.z + 0.31 * top,
            seed,
            is_big,
        };
        let pose = Pose { centre, axis: Pair::at_degrees(degrees) };
        let outline = self.outline(form, measures, pose)?;
        Ok(Hill {
            pose,
            place: self.authored_to_world(hill.centre),
            top,
            measures,
            landmarks: outline.landmarks(),
            outline,
            gullies: Fractal::new(seed ^ 0x0370_7344),
            grain: Fractal::new(seed ^ 0xC2B2_AE35),
            talus: Noise::new(seed ^ 0xA409_3822),
        })
    }

    fn outline(
        &mut self,
        form: &HillForm,
        measures: Measures,
        pose: Pose,
    ) -> Result<Box<dyn Outline>, TooComplex> {
        let thickness = form.thickness.map(|metres| metres / self.tile);
        let spine = |course: &Course| Box::new(Spine::new(measures, course, thickness, form.taper));
        Ok(match &form.shape {
            HillShape::Spine(Course::Path(points)) if points.len() >= 2 => {
                let local = |&point: &Pair| pose.local(self.authored_to_cells(point));
                spine(&Course::Path(points.iter().map(local).collect()))
            }
            HillShape::Mask(runs) if !runs.is_empty() => {
                Box::new(Mask::new(self, measures, pose.centre, runs)?)
            }
            HillShape::Plain | HillShape::Spine(Course::Path(_)) | HillShape::Mask(_) => {
                Box::new(Mound::new(measures))
            }
            HillShape::Spine(course) => spine(course),
        })
    }
}

/// The flank of a hill that rises so many cells, and whose crown may ask for a share of its radius.
fn flank(rise: f32, crown: Option<f32>, is_big: bool) -> Flank {
    let [least_run, run_per_rise, least_crown_share, greatest_share] =
        if is_big { [7.0, 4.2, 0.42, 0.62] } else { [3.25, 3.15, 0.68, 0.46] };
    Flank {
        run: (run_per_rise * rise.max(0.25)).max(least_run),
        greatest_share: crown.map_or(greatest_share, |share| 1.0 - share),
        least_crown_share: crown.unwrap_or(least_crown_share),
    }
}
