//! A near view, as sets of bits: each tile in the way hides a set of tiles that is known beforehand.
//!
//! The view is a bitboard with the eye in its middle, laid out as the cells are. Mirroring a view
//! swaps the two sides of each line, so one table serves rows and columns alike.

#![allow(clippy::inline_always, reason = "vector code gets its instruction set by being inlined")]

use std::sync::LazyLock;

use super::{Relief, line_to};
use crate::board::{Bitboard, Cell, Plane, SIDE, ones};
use crate::coord::Hex;
use crate::geometry::length;
use crate::rules::TerrainId;
use crate::world::HexWorld;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

/// The farthest that a bitboard holds in every direction.
pub(super) const RADIUS: u32 = 15;
const MIDDLE: usize = RADIUS as usize;
const HALF: usize = SIDE / 2;

/// In the upper or lower half of the view, the tiles whose line is blocked on each of its two sides.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Shadow([[u32; HALF]; 2]);

struct Tables {
    /// For each half, the shadow of each tile. Only a tile in the eye's row has one in both.
    shadows: [Vec<Shadow>; 2],
    /// The tiles within each radius.
    discs: [Bitboard; MIDDLE + 1],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut shadows = [(); 2].map(|()| vec![Shadow::default(); SIDE * SIDE]);
    let mut discs = [Bitboard::NONE; MIDDLE + 1];
    for (row, column) in (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE)) {
        let offset = [column, row].map(|axis| axis as i32 - RADIUS as i32);
        let radius = length(offset) as usize;
        discs.iter_mut().skip(radius).for_each(|disc| disc.0[row] |= 1 << column);
        for (side, between) in line_to(offset)
            .filter(|_| radius <= MIDDLE)
            .flat_map(|sides| sides.into_iter().enumerate())
        {
            let [x, y] = [between.x, between.y].map(|axis| (axis + RADIUS as i16) as usize);
            shadows[row / HALF][y * SIDE + x].0[side][row % HALF] |= 1 << column;
        }
    }
    Tables { shadows, discs }
});

impl Shadow {
    /// Adds the shadows of the tiles in some rows, which are taken two at a time.
    #[inline(always)]
    fn add(&mut self, shadows: &[Self], tiles: &Bitboard, rows: std::ops::Range<usize>) {
        let mut sum = *self;
        for row in rows.step_by(2) {
            for at in ones(u64::from(tiles.0[row]) | u64::from(tiles.0[row + 1]) << SIDE) {
                let shadow = shadows[row * SIDE + at].0.as_flattened();
                sum.0
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(shadow)
                    .for_each(|(sum, bits)| *sum |= bits);
            }
        }
        *self = sum;
    }
}

/// The terrain round an eye.
struct View {
    rows: [[u8; SIDE]; SIDE],
    radius: usize,
}

impl View {
    #[inline(always)]
    fn tiles_of(&self, simd: impl Simd, terrain: TerrainId) -> Bitboard {
        let mut tiles = Bitboard::NONE;
        for row in MIDDLE - self.radius..=MIDDLE + self.radius {
            tiles.0[row] = u8x32::load_array(simd, self.rows[row])
                .simd_eq(u8x32::splat(simd, terrain.byte()))
                .to_bitmask() as u32;
        }
        tiles
    }

    /// The tiles that are seen from an eye at this height. `raised` is from the highest level down.
    #[inline(always)]
    fn seen(&self, simd: impl Simd, eye: u16, raised: &[(TerrainId, Relief)]) -> Bitboard {
        let Tables { shadows, discs } = &*TABLES;
        let area = discs[self.radius] & !self.tiles_of(simd, TerrainId::OFF_MAP);
        let above_eye = raised.iter().take_while(|(_, relief)| relief.level > eye);
        let mut layers = Vec::with_capacity(raised.len());
        for &(id, relief) in above_eye {
            layers.push((relief, self.tiles_of(simd, id) & area));
        }

        let (mut halves, mut seen) = ([Shadow::default(); 2], area);
        for same_level in layers.chunk_by(|(a, _), (b, _)| a.level == b.level) {
            let level = same_level[0].0.level;
            let in_the_way = same_level.iter().fold(Bitboard::NONE, |all, (_, tiles)| all | *tiles);
            let top = (MIDDLE - self.radius) & !1;
            halves[0].add(&shadows[0], &in_the_way, top..HALF);
            halves[1].add(&shadows[1], &in_the_way, HALF - 2..MIDDLE + self.radius + 1);
            let higher = layers.iter().filter(|(relief, _)| relief.height > level);
            let higher = higher.fold(Bitboard::NONE, |all, (_, tiles)| all | *tiles);
            let shaded = Bitboard(std::array::from_fn(|row| {
                let Shadow([left, right]) = &halves[row / HALF];
                left[row % HALF] & right[row % HALF]
            }));
            seen = seen & (higher | !shaded);
        }
        seen
    }
}

impl HexWorld {
    pub(super) fn near_view(&self, level: Level, from: Hex, radius: u32, eye: u16) -> Vec<Hex> {
        let (geometry, layout) = (self.geometry(), self.geometry().layout());
        let offset = |column: usize, row: usize| {
            let (x, y) = (column as i32 - RADIUS as i32, row as i32 - RADIUS as i32);
            if layout.has_flat_tops() { [y, x] } else { [x, y] }
        };
        let [from_x, from_y] = layout.axial(from);
        let tile = |[x, y]: [i32; 2]| geometry.onto_map(layout.tile([from_x + x, from_y + y]));

        let mut view = View { rows: [[0; SIDE]; SIDE], radius: radius as usize };
        let near = MIDDLE - view.radius..=MIDDLE + view.radius;
        let cells = self.cells().filter(|_| !geometry.is_near_seam(from, radius));
        if let Some((cells, eye)) = cells.and_then(|cells| Some((cells, cells.cell(from)?))) {
            let stride = cells.frame.stride as Cell;
            let corner = eye - RADIUS * (stride + 1);
            near.for_each(|row| {
                view.rows[row] = cells.run(Plane::Terrain, corner + row as Cell * stride);
            });
        } else {
            for row in near {
                for column in ones(TABLES.discs[view.radius].0[row]) {
                    let terrain = self.terrain(tile(offset(column, row)));
                    view.rows[row][column] = terrain.unwrap_or(TerrainId::OFF_MAP).byte();
                }
            }
        }
        let seen = dispatch!(level, simd => view.seen(simd, eye, &self.base.reliefs.raised));
        let mut tiles = Vec::with_capacity(seen.len() as usize);
        for (row, pair) in (0..).step_by(2).zip(seen.0.as_chunks::<2>().0) {
            let bits = ones(u64::from(pair[0]) | u64::from(pair[1]) << SIDE);
            tiles.extend(bits.map(|at| tile(offset(at % SIDE, row + at / SIDE))));
        }
        tiles
    }
}
