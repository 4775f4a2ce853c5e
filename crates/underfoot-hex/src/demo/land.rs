//! Land made from a seed, in integers so that it is the same everywhere.

use underfoot_core::sim::Random;

use crate::coord::{Disc, Hex};

/// Noise is worked out at every so many tiles, and interpolated between.
const CELL: i32 = 8;

/// What the land is like, before any rules name it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Open,
    Rock,
    Forest,
    Water,
}

/// Heights and rainfall over the plane.
pub(super) struct Land {
    pub(super) seed: u64,
    /// The base 2 logarithm of the size of the largest features, in tiles; 4 or more.
    pub(super) feature_scale: u32,
    /// Discs that are open, and toward which the land flattens.
    pub(super) clearings: Vec<Disc>,
}

/// Height and rainfall, each about -1000 to 1000.
type Climate = [i32; 2];

impl Land {
    pub(super) fn cover(&self, tile: Hex) -> Cover {
        cover(self.climate(tile.x.into(), tile.y.into()))
    }

    /// Gives a function that fills a row from its first tile. It is quick for rows in order.
    pub(super) fn rows<T: Copy>(&self, name: impl Fn(Cover) -> T) -> impl FnMut(Hex, &mut [T]) {
        let (mut corner, mut lines) = (None, [Vec::new(), Vec::new()]);
        move |first, row| {
            let (x, y) = (i32::from(first.x), i32::from(first.y));
            let top = y - y.rem_euclid(CELL);
            let left = match corner {
                Some((left, known)) if known == top => left,
                _ => {
                    // Each row starts a little further west than the one above.
                    let left = x - x.rem_euclid(CELL) - CELL;
                    let line = |y| {
                        (0..row.len() as i32 / CELL + 4)
                            .map(move |at| self.climate(left + at * CELL, y))
                    };
                    lines = [line(top).collect(), line(top + CELL).collect()];
                    corner = Some((left, top));
                    left
                }
            };
            let mut rest = row;
            let mut offset = x - left;
            while !rest.is_empty() {
                let (cell, start) = ((offset / CELL) as usize, offset % CELL);
                let [west, east] =
                    [cell, cell + 1].map(|at| blend(lines[0][at], lines[1][at], y - top));
                let (tiles, later) = rest.split_at_mut(rest.len().min((CELL - start) as usize));
                if cover(west) == cover(east) {
                    tiles.fill(name(cover(west)));
                } else {
                    tiles
                        .iter_mut()
                        .zip(start..)
                        .for_each(|(tile, at)| *tile = name(cover(blend(west, east, at))));
                }
                (rest, offset) = (later, offset + CELL - start);
            }
        }
    }

    fn climate(&self, x: i32, y: i32) -> Climate {
        let mut climate = [0; 2];
        // In a picture, each row starts half a tile further east than the one above.
        let (across, down) = (2 * x + y, y * 7 / 4);
        for (octave, weight) in [7, 5, 3, 2].into_iter().enumerate() {
            let noise = self.noise(
                across,
                down,
                (self.feature_scale + 1).saturating_sub(octave as u32).max(2),
            );
            climate = [0, 1].map(|part| climate[part] + noise[part] * weight / 10);
        }
        let tile = Hex::new(x as i16, y as i16);
        let flatten = |disc: &Disc| {
            (disc.centre.distance(tile) * 256 / disc.radius).clamp(256, 512) as i32 - 256
        };
        let amplitude = self.clearings.iter().map(flatten).min().unwrap_or(256);
        climate.map(|part| part * amplitude / 256)
    }

    /// Value noise on a lattice of `1 << shift`.
    fn noise(&self, x: i32, y: i32, shift: u32) -> Climate {
        let lattice = |dx: i32, dy: i32| {
            let key =
                u64::from(((x >> shift) + dx) as u32) << 32 | u64::from(((y >> shift) + dy) as u32);
            let bits =
                Random::new(self.seed ^ key.wrapping_mul(0x2545_f491_4f6c_dd1d) ^ u64::from(shift))
                    .bits();
            [(bits & 2047) as i32 - 1024, (bits >> 32 & 2047) as i32 - 1024]
        };
        let ease = |at: i32| {
            let share = (at & ((1 << shift) - 1)) << 8 >> shift;
            share * share * (768 - 2 * share) / 65_536
        };
        let mix = |a: Climate, b: Climate, share: i32| {
            [0, 1].map(|part| a[part] + (b[part] - a[part]) * share / 256)
        };
        let [upper, lower] = [0, 1].map(|dy| mix(lattice(0, dy), lattice(1, dy), ease(x)));
        mix(upper, lower, ease(y))
    }
}

fn blend(a: Climate, b: Climate, steps: i32) -> Climate {
    [0, 1].map(|part| a[part] + (b[part] - a[part]) * steps / CELL)
}

fn cover([height, rain]: Climate) -> Cover {
    match (height, rain) {
        (560.., _) => Cover::Rock,
        (..-480, _) => Cover::Water,
        (_, 330..) => Cover::Forest,
        _ => Cover::Open,
    }
}
