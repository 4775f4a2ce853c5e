//! The game's value noise, and the curves that it shapes the ground with.

use super::pair::{Pair, pair};

#[inline]
pub(super) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from * (1.0 - share) + to * share
}

/// The cubic step from 0 to 1.
#[inline]
pub(super) fn smooth(value: f32) -> f32 {
    let share = value.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The quintic step from 0 to 1.
#[inline]
pub(super) fn smoother(value: f32) -> f32 {
    quintic(value.clamp(0.0, 1.0))
}

#[inline]
fn quintic(share: f32) -> f32 {
    share * share * share * (share * (share * 6.0 - 15.0) + 10.0)
}

/// The cubic step as `value` goes from `start` to `end`.
#[inline]
pub(super) fn rise(start: f32, end: f32, value: f32) -> f32 {
    smooth((value - start) / (end - start))
}

/// A power of a number that counts as 0 when it is negative.
pub(super) fn power(base: f32, exponent: f32) -> f32 {
    if base > 0.0 { libm::powf(base, exponent) } else { 0.0 }
}

pub(super) fn whole_power(base: f32, exponent: u32) -> f32 {
    (0..exponent).fold(1.0, |product, _| product * base)
}

/// The first step of every hash of a lattice point.
pub(super) fn scatter(x: i32, z: i32) -> u32 {
    (x as u32).wrapping_mul(73_856_093) ^ (z as u32).wrapping_mul(19_349_663)
}

fn avalanche(mut bits: u32) -> u32 {
    for (shift, factor) in [(17, 0xED5A_D4BB), (11, 0xAC4C_1B51), (15, 0x3184_8BAB)] {
        bits = (bits ^ bits >> shift).wrapping_mul(factor);
    }
    bits ^ bits >> 14
}

/// A number from 0 to 1 for each lattice point.
pub(super) fn hash(x: i32, z: i32, seed: u32) -> f32 {
    let salt = seed.wrapping_mul(83_492_791).wrapping_add(0x9E37_79B9);
    (avalanche(scatter(x, z) ^ salt) & 0xFF_FFFF) as f32 / 16_777_216.0
}

/// The noise that rivers are drawn with: from 0 to 1, with no seed and no easing.
pub(super) fn linear_noise(at: Pair) -> f32 {
    let corner = at.map(f32::floor);
    let (x, z, share) = (corner.x as i32, corner.z as i32, at - corner);
    let value = |east: i32, south: i32| {
        let bits = avalanche(scatter(x.wrapping_add(east), z.wrapping_add(south)));
        (bits >> 8) as f32 / 16_777_215.0
    };
    mix(mix(value(0, 0), value(1, 0), share.x), mix(value(0, 1), value(1, 1), share.x), share.z)
}

/// One layer of value noise. It remembers the last square of the lattice that it was asked about,
/// because the next cell of the map nearly always lies in the same one.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    seed: u32,
    corner: Pair,
    values: [f32; 4],
}

impl Noise {
    pub(super) fn new(seed: u32) -> Self {
        Self { seed, corner: pair(f32::NAN, f32::NAN), values: [0.0; 4] }
    }

    /// From 0 to 1, blended by the cubic step.
    #[inline]
    pub(super) fn cubic(&mut self, at: Pair) -> f32 {
        self.blend(at, |share| share * share * (3.0 - 2.0 * share))
    }

    /// From -1 to 1, blended by the quintic step.
    #[inline]
    pub(super) fn signed(&mut self, at: Pair) -> f32 {
        2.0 * self.blend(at, quintic) - 1.0
    }

    #[inline]
    fn blend(&mut self, at: Pair, ease: impl Fn(f32) -> f32) -> f32 {
        let [across, down] = self.weights(at, ease);
        let [north, south] = self.edges(across);
        mix(north, south, down)
    }

    /// Moves to the square that holds a point, and eases its place in that square.
    #[inline]
    fn weights(&mut self, at: Pair, ease: impl Fn(f32) -> f32) -> [f32; 2] {
        let offset = at - self.corner;
        if !((0.0..1.0).contains(&offset.x) && (0.0..1.0).contains(&offset.z)) {
            self.enter(at);
        }
        [ease(at.x - self.corner.x), ease(at.z - self.corner.z)]
    }

    /// The blends along the square's north and south edges.
    #[inline]
    fn edges(&self, across: f32) -> [f32; 2] {
        [mix(self.values[0], self.values[1], across), mix(self.values[2], self.values[3], across)]
    }

    #[cold]
    fn enter(&mut self, at: Pair) {
        self.corner = at.map(f32::floor);
        let (x, z) = (self.corner.x as i32, self.corner.z as i32);
        self.values = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(east, south)| hash(x.wrapping_add(east), z.wrapping_add(south), self.seed));
    }
}

/// [`Noise::signed`] for whole rows of points that have the same columns. The blend along x is the
/// same for every row between two of the lattice's, so it is made once.
pub(super) struct RowNoise {
    noise: Noise,
    columns: Vec<f32>,
    /// The lattice's row that `edges` starts from.
    north: f32,
    /// For each column, the noise on that row and on the next.
    edges: Vec<[f32; 2]>,
}

impl RowNoise {
    pub(super) fn new(seed: u32, columns: impl Iterator<Item = f32>) -> Self {
        Self {
            noise: Noise::new(seed),
            columns: columns.collect(),
            north: f32::NAN,
            edges: Vec::new(),
        }
    }

    /// The noise at each column, from -1 to 1.
    pub(super) fn row(&mut self, z: f32) -> impl Iterator<Item = f32> {
        if z.floor() != self.north {
            self.north = z.floor();
            self.edges.clear();
            for &x in &self.columns {
                let [across, _] = self.noise.weights(pair(x, self.north), quintic);
                self.edges.push(self.noise.edges(across));
            }
        }
        let weight = quintic(z - self.north);
        self.edges.iter().map(move |&[north, south]| 2.0 * mix(north, south, weight) - 1.0)
    }
}

/// Octaves of noise, each twice as fine and half as strong as the last.
#[derive(Clone, Copy)]
pub(super) struct Fractal<const OCTAVES: usize>([Noise; OCTAVES]);

impl<const OCTAVES: usize> Fractal<OCTAVES> {
    pub(super) fn new(seed: u32) -> Self {
        Self(std::array::from_fn(|octave| Noise::new(seed.wrapping_add(97 * octave as u32))))
    }

    /// From -1 to 1.
    pub(super) fn at(&mut self, point: Pair) -> f32 {
        let (mut sum, mut total, mut weight, mut scale) = (0.0, 0.0, 1.0, 1.0);
        for octave in &mut self.0 {
            sum += octave.cubic(point * scale) * weight;
            total += weight;
            (weight, scale) = (weight * 0.5, scale * 2.0);
        }
        2.0 * sum / total - 1.0
    }
}

/// An ellipse with a rough outline.
#[derive(Clone, Copy)]
pub(super) struct Blob {
    radii: Pair,
    roughness: f32,
    phase: f32,
    /// The phases of its second, third and fifth harmonics, as unit vectors.
    harmonics: [Pair; 3],
    warp: [Fractal<3>; 2],
    edge: Fractal<3>,
}

impl Blob {
    pub(super) fn new(radii: Pair, phase: f32, roughness: f32, seed: u32) -> Self {
        let unit = |angle: f32| pair(libm::cosf(angle), libm::sinf(angle));
        Self {
            radii,
            roughness,
            phase,
            harmonics: [phase, -1.31 * phase, 0.73 * phase].map(unit),
            warp: [0xB71D_4E29, 0x5C93_A167].map(|salt| Fractal::new(seed ^ salt)),
            edge: Fractal::new(seed ^ 0x91E1_0DA5),
        }
    }

    /// The distance from its middle: 1 on its outline.
    pub(super) fn distance(&mut self, at: Pair) -> f32 {
        let coarse = at * (0.72 / self.radii.least().max(1.0));
        let warp = pair(self.warp[0].at(coarse), self.warp[1].at(coarse + pair(17.3, -9.1)));
        let scaled = (at + self.radii.times(warp) * (0.2 * self.roughness)).over(self.radii);
        let radius = scaled.length();
        // Multiples of the bearing come from products of unit vectors, which is cheaper than sines.
        let once = if radius > 0.0 { scaled * (1.0 / radius) } else { pair(1.0, 0.0) };
        let twice = once.turned(once);
        let thrice = twice.turned(once);
        let [second, third, fifth] = self.harmonics;
        let wobble = 0.35 * twice.turned(second).z
            + 0.28 * thrice.turned(third).z
            + 0.20 * twice.turned(thrice).turned(fifth).z
            + 0.17 * self.edge.at(once * 1.7 + pair(self.phase, -self.phase));
        radius / (1.0 + self.roughness * wobble)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_by_rows_is_the_noise_of_each_point() {
        for frequency in [0.013, 0.5, 3.7] {
            let places = || (-40..40).map(move |step| step as f32 * frequency);
            let (mut rows, mut points) = (RowNoise::new(7, places()), Noise::new(7));
            for z in places() {
                assert!(rows.row(z).eq(places().map(|x| points.signed(pair(x, z)))));
            }
        }
    }
}
