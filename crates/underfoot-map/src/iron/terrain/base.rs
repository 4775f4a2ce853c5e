//! The base heights: low noise, to which the landforms are added.

use super::heightfield::{Heightfield, Kind, Sample, position};
use super::noise::{Noise, Pair, pair, whole_power};
use crate::formats::iron::terrain_plan::Biome;

/// An amplitude at or below this is no noise at all.
const MIN_AMPLITUDE: f32 = 0.0001;

/// Warped noise with faint gullies.
struct Irregularity {
    amplitude: f32,
    frequency: f32,
    warp: [Noise; 2],
    /// From the broadest to the finest.
    layers: [Noise; 4],
}

impl Irregularity {
    fn height(&mut self, world: Pair) -> f32 {
        let (at, amplitude) = (world * self.frequency, self.amplitude);
        let warp = pair(
            self.warp[0].signed(at * 0.43),
            self.warp[1].signed(at * 0.43 + pair(23.7, -11.3)),
        );
        let at = at + warp * 0.825;
        let [broad, main, detail, grain] = &mut self.layers;
        let detail = detail.signed(at * 2.25);
        let relief = 0.46 * broad.signed(at * 0.52)
            + 0.29 * main.signed(at)
            + 0.13 * detail
            + 0.035 * grain.signed(at * 4.8)
            - 0.055 * whole_power(1.0 - detail.abs(), 6);
        0.12 + amplitude + amplitude * relief
    }
}

impl Heightfield {
    pub(super) fn lay_base(&mut self, &Biome { seed, roll, irregularity }: &Biome) {
        let extent = (self.frame.width().max(self.frame.height()) - 1).max(1) as f32 * self.tile;
        let mut irregular = Irregularity {
            amplitude: irregularity[0].clamp(0.0, 1.5),
            frequency: (0.28 * irregularity[1]).clamp(0.022, 0.070).max(2.5 / extent),
            warp: [0x19B4_C7A1, 0x63D2_E95B].map(|salt| Noise::new(seed ^ salt)),
            layers: [0xC36E_71D9, 0, 0xA21C_9E37, 0x7E4B_92F1].map(|salt| Noise::new(seed ^ salt)),
        };
        let (mut swell, mut ripple) = (Noise::new(seed), Noise::new(seed ^ 0xA21C_9E37));
        let mut samples = Vec::with_capacity(self.frame.width() * self.frame.height());
        self.frame.cells().for_each(|cell| {
            let world = self.to_world(position(cell));
            let mut height =
                if irregular.amplitude > MIN_AMPLITUDE { irregular.height(world) } else { 0.0 };
            if roll[0] > MIN_AMPLITUDE {
                let at = world * roll[1].max(MIN_AMPLITUDE);
                let waves = 0.65 * swell.signed(at) + 0.35 * ripple.signed(at * 2.0);
                height = (height + roll[0] * (0.28 + 0.85 * waves)).max(0.0);
            }
            let kind = Kind::Flat;
            samples.push(Sample {
                height,
                base: height,
                softness: 0.0,
                kind,
                is_ramp: false,
                is_fixed: false,
                is_climbable: false,
            });
        });
        (self.is_field, self.samples) = (vec![false; samples.len()], samples);
    }
}
