//! Hills: a level crown on a steep flank.

use libm::cosf;

use super::heightfield::{Heightfield, Kind, TooComplex, position, rounded, widened};
use super::noise::{Blob, Fractal, Noise, Pair, hash, mix, pair, power, smooth, whole_power};
use crate::formats::iron::terrain_plan::Landform;
use crate::world::HillCrown;

/// The measures of a hill. Lengths on the ground are in cells.
#[derive(Clone, Copy)]
pub(super) struct Measures {
    pub(super) centre: Pair,
    pub(super) axis: Pair,
    pub(super) foot_radii: Pair,
    pub(super) crown_radii: Pair,
    /// In metres above the base.
    pub(super) top: f32,
}

/// How far out a point is, where 1 is on the outline of the foot or of the crown.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) foot: f32,
    pub(super) crown: f32,
    /// The point in the hill's axes, in its smaller radii.
    plain: Pair,
    /// The point in the hill's axes after warping, in cells.
    warped: Pair,
}

/// A second blob, off the centre, that a hill of campaign scale is blended with.
struct Lobe {
    offset: Pair,
    foot: Blob,
    crown: Blob,
}

pub(super) struct Hill {
    pub(super) measures: Measures,
    phase: f32,
    warp_strength: f32,
    warp: [Fractal<4>; 2],
    foot: Blob,
    crown: Blob,
    crown_offset: Pair,
    lobe: Option<Lobe>,
    gullies: Fractal<3>,
    grain: Fractal<4>,
    talus: Noise,
}

impl Hill {
    fn new(measures: Measures, is_big: bool) -> Self {
        let Measures { centre, foot_radii, crown_radii, top, .. } = measures;
        let phase = 0.083 * centre.x + 0.127 * centre.z + 0.31 * top;
        let seed = 0x6A09_E667 ^ (29.0 * centre.x + 43.0 * centre.z).abs() as u32;
        let chance = |x: f32, z: f32, salt: u32| Fractal::<3>::new(seed ^ salt).at(pair(x, z));
        let [warp_strength, foot_roughness, crown_roughness] =
            if is_big { [0.085, 0.34, 0.21] } else { [0.055, 0.16, 0.075] };
        let lean = pair(chance(phase, 0.37, 0x27D4_EB2F), chance(-0.61, phase, 0x1656_67B1));
        let lobe = is_big.then(|| {
            let side = if chance(phase, -0.83, 0x9E37_79B9) < 0.0 { -0.2 } else { 0.2 };
            Lobe {
                offset: foot_radii.times(pair(side, 0.12 * chance(-1.17, phase, 0xBB67_AE85))),
                foot: Blob::new(
                    foot_radii.times(pair(0.79, 0.82)),
                    phase - 0.37,
                    0.30,
                    seed ^ 0x3C6E_F372,
                ),
                crown: Blob::new(
                    crown_radii.times(pair(0.82, 0.84)),
                    phase - 0.23,
                    0.18,
                    seed ^ 0xA54F_F53A,
                ),
            }
        });
        Self {
            measures,
            phase,
            warp_strength,
            warp: [0x243F_6A88, 0x85A3_08D3].map(|salt| Fractal::new(seed ^ salt)),
            foot: Blob::new(foot_radii, phase, foot_roughness, seed),
            crown: Blob::new(crown_radii, phase + 0.1, crown_roughness, seed ^ 0x1319_8A2E),
            crown_offset: (foot_radii - crown_radii).map(|run| 0.22 * run.max(0.0)).times(lean),
            lobe,
            gullies: Fractal::new(seed ^ 0x0370_7344),
            grain: Fractal::new(seed ^ 0xC2B2_AE35),
            talus: Noise::new(seed ^ 0xA409_3822),
        }
    }

    pub(super) fn read(&mut self, point: Pair) -> Reading {
        let (plain, warped) = self.warp(point);
        Reading { foot: self.foot_at(warped), crown: self.crown_at(plain, warped), plain, warped }
    }

    /// As [`read`](Self::read), but quick to say that a point is outside the foot.
    fn read_inside(&mut self, point: Pair) -> Option<Reading> {
        let Measures { centre, axis, foot_radii, .. } = self.measures;
        // No warp, roughness or lobe takes the foot this far.
        if (point - centre).along(axis).over(foot_radii).length() > 1.62 {
            return None;
        }
        let (plain, warped) = self.warp(point);
        let foot = self.foot_at(warped);
        (foot <= 1.0).then(|| Reading { foot, crown: self.crown_at(plain, warped), plain, warped })
    }

    fn warp(&mut self, point: Pair) -> (Pair, Pair) {
        let Measures { centre, axis, foot_radii, .. } = self.measures;
        let local = (point - centre).along(axis);
        let plain = local.map(|cells| cells / foot_radii.least());
        let warp =
            pair(self.warp[0].at(plain * 0.75), self.warp[1].at(plain * 0.75 + pair(11.0, -7.0)));
        (plain, local + (foot_radii * self.warp_strength).times(warp))
    }

    fn foot_at(&mut self, warped: Pair) -> f32 {
        let foot = self.foot.distance(warped);
        self.lobe
            .as_mut()
            .map_or(foot, |lobe| union(foot, lobe.foot.distance(warped - lobe.offset), 0.11))
    }

    fn crown_at(&mut self, plain: Pair, warped: Pair) -> f32 {
        let crown = self.crown.distance(warped - self.crown_offset);
        let Measures { foot_radii, crown_radii, .. } = self.measures;
        match &mut self.lobe {
            Some(lobe) => union(
                crown,
                lobe.crown.distance(warped - lobe.offset * 0.72 - self.crown_offset),
                0.09,
            ),
            None => crown.min((plain * foot_radii.least()).over(crown_radii).length()),
        }
    }

    /// The share of the top's height at a point inside the foot.
    fn elevation(&mut self, Reading { foot, crown, plain, warped }: Reading) -> f32 {
        if crown <= 1.0 {
            return if self.lobe.is_some() {
                0.94 + 0.06 * smooth((1.0 - crown) / 0.22)
            } else {
                1.0
            };
        }
        let climb = ((1.0 - foot) / (crown - foot).max(0.08)).clamp(0.0, 1.0);
        let (toe, shoulder) = (power(climb, 1.28), 1.0 - power(1.0 - climb, 1.38));
        let mut share = 0.94 * mix(toe, shoulder, smooth((climb - 0.42) / 0.36));
        let midway = 4.0 * share * (1.0 - share);

        let (scaled, phase) = (warped.over(self.measures.foot_radii), self.phase);
        let (bearing, drift) =
            (libm::atan2f(scaled.z, scaled.x), 1.25 * self.gullies.at(plain * 1.4));
        let major = whole_power(0.5 + 0.5 * cosf(7.0 * bearing + drift + phase), 14);
        let minor = whole_power(0.5 + 0.5 * cosf(11.0 * bearing - 0.7 * drift - phase), 20);
        share *= 1.0 - 0.11 * midway * major.max(0.72 * minor);
        share += 0.022 * midway * self.grain.at(plain * 3.1 + pair(phase, -phase));

        let band = smooth((share - 0.04) / 0.18) * (1.0 - smooth((share - 0.24) / 0.18));
        (share + 0.055 * (0.55 + 0.45 * self.talus.cubic(plain * 4.0)) * band).clamp(0.0, 1.0)
    }
}

/// The lesser of two distances, rounded off where they are within `blend` of each other.
fn union(first: f32, second: f32, blend: f32) -> f32 {
    let share = (0.5 + 0.5 * (second - first) / blend).clamp(0.0, 1.0);
    mix(second, first, share) - blend * share * (1.0 - share)
}

impl Heightfield {
    pub(super) fn raise_hill(&mut self, landform: &Landform) -> Result<(), TooComplex> {
        let measures = self.measure_hill(landform);
        let mut hill = Hill::new(measures, self.is_big);
        for cell in
            self.cells_round(measures.centre, 1.18 * measures.foot_radii.greatest() + 1.0)?
        {
            let Some(reading) = hill.read_inside(position(cell)) else { continue };
            let (share, sample) = (hill.elevation(reading), self.sample(cell));
            let height = sample.base + measures.top * share;
            if height > sample.height {
                (sample.height, sample.kind) = (height, Kind::Hill);
                sample.softness = sample.softness.max(0.5 + 0.18 * (1.0 - share));
            }
            if reading.crown <= 1.0 && sample.kind == Kind::Hill {
                (sample.is_fixed, sample.is_walkable) = (true, true);
            }
        }
        self.cut_ramps(&mut hill, landform)
    }

    /// A disc that lies well inside the crown, whatever its roughness.
    pub(super) fn crown(&self, landform: &Landform) -> HillCrown {
        HillCrown {
            name: landform.name.clone(),
            centre: widened(self.authored_to_world(landform.centre)),
            radius: (0.6 * self.measure_hill(landform).crown_radii.least() * self.tile).into(),
        }
    }

    fn measure_hill(&self, hill: &Landform) -> Measures {
        let (centre, tile) = (self.authored_to_cells(hill.centre), self.tile);
        let size = hill.size.map(|side| if side > 0.0 { side } else { 2.0 * hill.radius });
        let (mut cells, mut degrees) = (size.map(|side| (side / tile).max(1.0)), hill.rotation);
        let is_round = size.map(|side| (side - 2.0 * hill.radius).abs()).greatest() <= 0.01;
        if self.is_big && hill.radius > 0.0 && is_round {
            cells.x *= 1.18;
            degrees += 180.0 * hash(rounded(centre).x, rounded(centre).z, 0x81E7);
        }
        let foot_radii = cells.map(|side| (side / 2.0).max(2.0));
        let top = if self.is_big {
            (2.8 * hill.height).max(0.18 * tile * cells.least())
        } else {
            hill.height
        };
        let [least_run, run_per_rise, least_crown, most_flank] =
            if self.is_big { [7.0, 4.2, 0.42, 0.62] } else { [3.25, 3.15, 0.68, 0.46] };
        let run = (run_per_rise * (top / tile).max(0.25)).max(least_run);
        let crown_radii = foot_radii.map(|radius| {
            (radius - (most_flank * radius).min(run)).max(least_crown * radius).max(1.5)
        });
        Measures { centre, axis: Pair::at_degrees(degrees), foot_radii, crown_radii, top }
    }
}
