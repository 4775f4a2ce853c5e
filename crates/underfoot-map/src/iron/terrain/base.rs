//! The base heights: low noise, to which the landforms are added.

use super::heightfield::{Heightfield, Kind, Sample};
use super::noise::{Noise, RowNoise, whole_power};
use super::pair::pair;
use crate::formats::iron::terrain_plan::Biome;

/// An amplitude at or below this is no noise at all.
const MIN_AMPLITUDE: f32 = 0.0001;

/// Warped noise with faint gullies.
struct Irregularity {
    amplitude: f32,
    frequency: f32,
    warp: [RowNoise; 2],
    /// From the broadest to the finest.
    layers: [Noise; 4],
}

impl Irregularity {
    /// `columns` has the world's x for each column, and `extent` is the map's longer side in metres.
    fn new(biome: &Biome, columns: &[f32], extent: f32) -> Option<Self> {
        let (seed, [amplitude, scale]) = (biome.seed, biome.irregularity);
        let frequency = (0.28 * scale).clamp(0.022, 0.070).max(2.5 / extent);
        let warp = |salt: u32, shift: f32| {
            RowNoise::new(seed ^ salt, columns.iter().map(|x| x * frequency * 0.43 + shift))
        };
        (amplitude > MIN_AMPLITUDE).then(|| Self {
            amplitude: amplitude.min(1.5),
            frequency,
            warp: [warp(0x19B4_C7A1, 0.0), warp(0x63D2_E95B, 23.7)],
            layers: [0xC36E_71D9, 0, 0xA21C_9E37, 0x7E4B_92F1].map(|salt| Noise::new(seed ^ salt)),
        })
    }

    fn lay(&mut self, columns: &[f32], z: f32, heights: &mut [f32]) {
        let (z, amplitude) = (z * self.frequency, self.amplitude);
        let ([east, south], [broad, main, detail, grain]) = (&mut self.warp, &mut self.layers);
        let warps = east.row(z * 0.43).zip(south.row(z * 0.43 - 11.3));
        for ((height, x), (east, south)) in heights.iter_mut().zip(columns).zip(warps) {
            let at = pair(x * self.frequency, z) + pair(east, south) * 0.825;
            let detail = detail.signed(at * 2.25);
            let relief = 0.46 * broad.signed(at * 0.52)
                + 0.29 * main.signed(at)
                + 0.13 * detail
                + 0.035 * grain.signed(at * 4.8)
                - 0.055 * whole_power(1.0 - detail.abs(), 6);
            *height = 0.12 + amplitude + amplitude * relief;
        }
    }
}

/// Long waves, with shorter ones on them.
struct Roll {
    amplitude: f32,
    frequency: f32,
    swell: RowNoise,
    ripple: RowNoise,
}

impl Roll {
    fn new(biome: &Biome, columns: &[f32]) -> Option<Self> {
        let (amplitude, frequency) = (biome.roll[0], biome.roll[1].max(MIN_AMPLITUDE));
        let scaled = || columns.iter().map(|x| x * frequency);
        (amplitude > MIN_AMPLITUDE).then(|| Self {
            amplitude,
            frequency,
            swell: RowNoise::new(biome.seed, scaled()),
            ripple: RowNoise::new(biome.seed ^ 0xA21C_9E37, scaled().map(|x| x * 2.0)),
        })
    }

    fn add(&mut self, z: f32, heights: &mut [f32]) {
        let z = z * self.frequency;
        let waves = self.swell.row(z).zip(self.ripple.row(z * 2.0));
        for (height, (swell, ripple)) in heights.iter_mut().zip(waves) {
            let wave = 0.65 * swell + 0.35 * ripple;
            *height = (*height + self.amplitude * (0.28 + 0.85 * wave)).max(0.0);
        }
    }
}

impl Heightfield {
    pub(super) fn lay_base(&mut self, biome: &Biome) {
        let (width, rows) = (self.frame.width(), self.frame.height());
        let columns: Vec<_> = (0..width).map(|x| self.axes[0].to_world(x as f32)).collect();
        let extent = (width.max(rows) - 1).max(1) as f32 * self.tile;
        let mut irregularity = Irregularity::new(biome, &columns, extent);
        let (mut roll, mut heights) = (Roll::new(biome, &columns), vec![0.0; width]);
        (self.samples, self.is_field) =
            (Vec::with_capacity(width * rows), vec![false; width * rows]);
        for row in 0..rows {
            let z = self.axes[1].to_world(row as f32);
            match &mut irregularity {
                Some(irregularity) => irregularity.lay(&columns, z, &mut heights),
                None => heights.fill(0.0),
            }
            if let Some(roll) = &mut roll {
                roll.add(z, &mut heights);
            }
            self.samples.extend(heights.iter().map(|&height| Sample {
                height,
                base: height,
                softness: 0.0,
                kind: Kind::Flat,
                is_ramp: false,
                is_fixed: false,
                is_climbable: false,
            }));
        }
    }
}
