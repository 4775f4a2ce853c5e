//! Mountains: a ridge of peaks, with a spur and gullies.

use libm::sinf;

use super::heightfield::{Heightfield, Kind, TooComplex, position, rounded};
use super::noise::{Blob, Fractal, hash, power, smooth, whole_power};
use super::pair::{Pair, pair};
use crate::formats::iron::terrain_plan::{Landform, Shape};

struct Ridge {
    phase: f32,
    bend: Fractal<3>,
    crags: Fractal<5>,
    gullies: Fractal<4>,
    peaks: Fractal<4>,
    grain: Fractal<4>,
}

impl Ridge {
    fn new(phase: f32, seed: u32) -> Self {
        Self {
            phase,
            bend: Fractal::new(seed ^ 0xD1B5_4A35),
            crags: Fractal::new(seed ^ 0xB7E1_5162),
            gullies: Fractal::new(seed ^ 0x369D_EA0F),
            peaks: Fractal::new(seed ^ 0xA409_3822),
            grain: Fractal::new(seed ^ 0x94D0_49BB),
        }
    }

    /// The share of the peak's height at a point given in radii, `inset` radii inside the foot.
    fn profile(&mut self, at: Pair, inset: f32) -> f32 {
        let (Pair { x: along, z: across }, phase) = (at, self.phase);
        let fade = smooth(inset / 0.16);
        let off_crest = across
            - 0.10 * sinf(3.1 * along + phase)
            - 0.075 * self.bend.at(pair(1.7 * along + phase, 0.31 * phase));
        let flank = power(1.0 - off_crest.abs() / if off_crest < 0.0 { 0.59 } else { 0.74 }, 1.62);
        let crest = power(1.0 - off_crest.abs() / 0.25, 1.18);
        let off_spur = across + 0.34 * along - 0.10 * sinf(4.6 * along - phase);
        let spur =
            power(1.0 - off_spur.abs() / 0.46, 1.3) * smooth((0.72 - (along + 0.1).abs()) / 0.38);
        let crags = self.crags.at(at * 2.6 + pair(phase, -phase));
        let channel = self.gullies.at(at * 5.2 + pair(0.55 * crags, -0.55 * crags));
        let gully = whole_power(1.0 - channel.abs(), 8) * flank * fade;
        let drift = 1.25 * self.peaks.at(pair(2.4 * along + phase, 0.47 * phase));
        let wave = 0.5 + 0.5 * sinf(10.6 * along + 1.7 * phase + drift);
        let chain = 0.67 + 0.33 * smooth((wave - 0.12) / 0.76);
        let massif = 0.79 * flank * chain + 0.17 * crest * power(chain, 1.35) + 0.13 * spur;
        let total = 0.11 * power(inset, 0.78)
            + power(1.0 - along.abs(), 0.3) * massif
            + 0.04 * crags
            + 0.01 * self.grain.at(at * 7.4 + pair(-phase, phase))
            - 0.04 * gully;
        (fade * total.clamp(0.0, 1.08)).min(1.06)
    }
}

impl Heightfield {
    pub(super) fn raise_mountain(
        &mut self,
        all: &[Landform],
        index: usize,
    ) -> Result<(), TooComplex> {
        self.spend(all.len())?;
        let (centre, (radii, degrees)) =
            (self.authored_to_cells(all[index].centre), self.foot(all, index));
        let peak = all[index].height * if self.is_big { 1.9 } else { 1.0 };
        let phase = 0.071 * centre.x + 0.113 * centre.z + 0.19 * peak;
        let seed = 0xA17E_35D9 ^ (31.0 * centre.x + 17.0 * centre.z).abs() as u32;
        let mut outline = Blob::new(radii, phase, 0.31, seed ^ 0x4F1B_BCDC);
        let (mut ridge, axis) = (Ridge::new(phase, seed), Pair::at_degrees(degrees));
        for cell in self.cells_round(centre, radii.greatest() + 2.0)? {
            let local = (position(cell) - centre).along(axis);
            // No roughness takes the outline this far.
            if local.over(radii).length() > 1.42 {
                continue;
            }
            let inset = 1.0 - outline.distance(local);
            let rise =
                if inset > 0.0 { peak * ridge.profile(local.over(radii), inset) } else { 0.0 };
            let sample = self.sample(cell);
            if rise > 0.01 && sample.base + rise > sample.height {
                (sample.height, sample.kind, sample.softness) =
                    (sample.base + rise, Kind::Mountain, 1.0);
            }
        }
        Ok(())
    }

    /// A mountain's radii in cells, and its bearing in degrees. One that is given only a radius
    /// points at its nearest neighbour, so that mountains form ranges.
    fn foot(&self, all: &[Landform], index: usize) -> (Pair, f32) {
        let mountain = &all[index];
        if mountain.size.least() > 0.0 {
            return (
                mountain.size.map(|side| (side / 2.0 / self.tile).max(2.0)),
                mountain.rotation,
            );
        }
        let centre = self.authored_to_cells(mountain.centre);
        let others = all
            .iter()
            .enumerate()
            .filter(|(other, it)| *other != index && matches!(it.shape, Shape::Mountain));
        let offsets = others.map(|(_, other)| self.authored_to_cells(other.centre) - centre);
        let nearest = offsets.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let bearing = nearest.map_or(0.0, |offset| libm::atan2f(offset.z, offset.x).to_degrees());
        let jitter = 16.0 * (hash(rounded(centre).x, rounded(centre).z, 0x5A17) - 0.5);
        let radius = (mountain.radius / self.tile).max(1.0);
        let radii = pair((1.38 * radius).max(radius + 6.0), (0.55 * radius).max(5.0));
        (radii, mountain.rotation + bearing + jitter)
    }
}
