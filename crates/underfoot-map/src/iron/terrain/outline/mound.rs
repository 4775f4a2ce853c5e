//! The plain hill: a rough ellipse.

use super::{Landmarks, Measures, Outline, Ray, Reading, Warp};
use crate::iron::terrain::noise::{Blob, Fractal, mix};
use crate::iron::terrain::pair::{Pair, pair};

/// No warp, roughness or lobe takes the foot this many radii out.
const FURTHEST_FOOT: f32 = 1.62;

/// A second blob, off the centre, that a hill of campaign scale is blended with.
struct Lobe {
    offset: Pair,
    foot: Blob,
    crown: Blob,
}

pub(in super::super) struct Mound {
    foot_radii: Pair,
    crown_radii: Pair,
    warp_strength: f32,
    warp: Warp,
    foot: Blob,
    crown: Blob,
    crown_offset: Pair,
    lobe: Option<Lobe>,
}

impl Mound {
    pub(in super::super) fn new(measures: Measures) -> Self {
        let Measures { foot_radii, flank, phase, seed, is_big } = measures;
        let crown_radii = foot_radii.map(|radius| flank.crown_radius(radius));
        let chance = |x: f32, z: f32, salt: u32| Fractal::<3>::new(seed ^ salt).at(pair(x, z));
        let [warp_strength, foot_roughness, crown_roughness] =
            if is_big { [0.085, 0.34, 0.21] } else { [0.055, 0.16, 0.075] };
        let lean = pair(chance(phase, 0.37, 0x27D4_EB2F), chance(-0.61, phase, 0x1656_67B1));
        let lobe = is_big.then(|| {
            let side = if chance(phase, -0.83, 0x9E37_79B9) < 0.0 { -0.2 } else { 0.2 };
            let (foot, crown) =
                (foot_radii.times(pair(0.79, 0.82)), crown_radii.times(pair(0.82, 0.84)));
            Lobe {
                offset: foot_radii.times(pair(side, 0.12 * chance(-1.17, phase, 0xBB67_AE85))),
                foot: Blob::new(foot, phase - 0.37, 0.30, seed ^ 0x3C6E_F372),
                crown: Blob::new(crown, phase - 0.23, 0.18, seed ^ 0xA54F_F53A),
            }
        });
        Self {
            foot_radii,
            crown_radii,
            warp_strength,
            warp: Warp::new(seed),
            foot: Blob::new(foot_radii, phase, foot_roughness, seed),
            crown: Blob::new(crown_radii, phase + 0.1, crown_roughness, seed ^ 0x1319_8A2E),
            crown_offset: (foot_radii - crown_radii).map(|run| 0.22 * run.max(0.0)).times(lean),
            lobe,
        }
    }

    /// A point in the smaller radii, and in cells after warping.
    fn warp(&mut self, at: Pair) -> (Pair, Pair) {
        let scaled = at.map(|cells| cells / self.foot_radii.least());
        (scaled, at + (self.foot_radii * self.warp_strength).times(self.warp.at(scaled)))
    }

    fn foot_at(&mut self, warped: Pair) -> f32 {
        let foot = self.foot.distance(warped);
        self.lobe
            .as_mut()
            .map_or(foot, |lobe| union(foot, lobe.foot.distance(warped - lobe.offset), 0.11))
    }

    fn crown_at(&mut self, scaled: Pair, warped: Pair) -> f32 {
        let crown = self.crown.distance(warped - self.crown_offset);
        match &mut self.lobe {
            Some(lobe) => union(
                crown,
                lobe.crown.distance(warped - lobe.offset * 0.72 - self.crown_offset),
                0.09,
            ),
            None => crown.min((scaled * self.foot_radii.least()).over(self.crown_radii).length()),
        }
    }
}

impl Outline for Mound {
    fn foot(&mut self, at: Pair) -> f32 {
        let (_, warped) = self.warp(at);
        self.foot_at(warped)
    }

    fn crown(&mut self, at: Pair) -> f32 {
        let (scaled, warped) = self.warp(at);
        self.crown_at(scaled, warped)
    }

    fn read(&mut self, at: Pair) -> Option<Reading> {
        if at.over(self.foot_radii).length() > FURTHEST_FOOT {
            return None;
        }
        let (scaled, warped) = self.warp(at);
        let foot = Some(self.foot_at(warped)).filter(|&foot| foot <= 1.0)?;
        let (crown, round) = (self.crown_at(scaled, warped), warped.over(self.foot_radii));
        let bearing = if crown > 1.0 { libm::atan2f(round.z, round.x) } else { 0.0 };
        Some(Reading { foot, crown, scaled, bearing })
    }

    fn aim(&self, _: Pair) -> Pair {
        Pair::default()
    }

    fn landmarks(&self) -> Landmarks {
        Landmarks {
            extent: self.foot_radii.greatest(),
            summit: Pair::default(),
            crown_radius: self.crown_radii.least(),
            way_out: Ray::westward(0.98 * self.foot_radii.x),
            cost: 1,
        }
    }
}

/// The lesser of two distances, rounded off where they are within `blend` of each other.
fn union(first: f32, second: f32, blend: f32) -> f32 {
    let share = (0.5 + 0.5 * (second - first) / blend).clamp(0.0, 1.0);
    mix(second, first, share) - blend * share * (1.0 - share)
}
