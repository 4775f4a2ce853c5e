//! A map's terrain, before any rules give it a meaning.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use underfoot_core::SizeError;

use crate::board::{Bitboard, ChunkPos, Extent, SIDE, within_chunk};
use crate::coord::{Hex, Rectangle};
use crate::rules::TerrainId;

/// The terrain of every tile, packed: a chunk of one terrain takes a few bytes, and any other one
/// bit a tile for each terrain in it.
///
/// The tile in column `c` and row `r` of a rectangular map is y = r - ⌊height / 2⌋,
/// x = c - ⌊width / 2⌋ - ⌊y / 2⌋, so 0,0 is in the middle.
#[derive(Clone, Debug)]
pub struct Map {
    extent: Extent,
    /// In the order of `extent`.
    chunks: Vec<Packed>,
    top: i16,
    spans: Vec<RangeInclusive<i16>>,
}

#[derive(Clone, Debug)]
enum Packed {
    Plain(TerrainId),
    Mixed(Box<[(TerrainId, Bitboard)]>),
}

impl Map {
    /// The most tiles in a row, and the most rows.
    pub const MAX_SIDE: u32 = 32_768;
    /// The most tiles in the rectangle round a map.
    pub const MAX_TILES: u64 = 1 << 28;
    /// No tile of a map is further from 0 on either axis.
    pub const MAX_COORDINATE: i16 = 32_000;

    /// A rectangular map whose terrain comes from a function, which is asked row by row.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut terrain: impl FnMut(Hex) -> TerrainId,
    ) -> Result<Self, SizeError> {
        Self::rectangle(width, height, |first, row| {
            for (slot, x) in row.iter_mut().zip(first.x..) {
                *slot = terrain(Hex::new(x, first.y));
            }
        })
    }

    /// A rectangular map from an array of its tiles, row by row from the top left.
    pub fn from_tiles(width: u32, height: u32, tiles: &[TerrainId]) -> Result<Self, SizeError> {
        Self::check_size(width, height)?;
        let (expected, found) = (width as usize * height as usize, tiles.len());
        if found != expected {
            return Err(SizeError::new(format_args!(
                "the map has {expected} tiles, but {found} were given"
            )));
        }
        let mut rows = tiles.chunks(width as usize);
        Self::rectangle(width, height, |_, row| row.copy_from_slice(rows.next().unwrap_or(&[])))
    }

    /// A map of any outline. `spans` gives the x of each row's tiles, from the row at y = `top`
    /// downward. `fill` is called for each row in turn, with its first tile and a slot for each.
    pub fn from_rows(
        top: i16,
        spans: &[RangeInclusive<i16>],
        mut fill: impl FnMut(Hex, &mut [TerrainId]),
    ) -> Result<Self, SizeError> {
        let fill = |first, row: &mut [TerrainId]| {
            fill(first, row);
            Ok::<(), Infallible>(())
        };
        Self::try_from_rows(top, spans, fill).map(|Ok(map)| map)
    }

    /// As [`Self::from_rows`], but gives up with the first error of `fill`.
    fn try_from_rows<E>(
        top: i16,
        spans: &[RangeInclusive<i16>],
        mut fill: impl FnMut(Hex, &mut [TerrainId]) -> Result<(), E>,
    ) -> Result<Result<Self, E>, SizeError> {
        let extent = Self::measure(top, spans)?;
        let left = extent.min.tile(0, 0).x;
        let stride = extent.columns() * SIDE;
        let mut band = vec![TerrainId::OFF_MAP; stride * SIDE];
        let mut chunks = Vec::with_capacity(extent.columns() * extent.rows());
        for (index, (span, y)) in spans.iter().zip(top..).enumerate() {
            let first = Hex::new(*span.start(), y);
            let (_, row) = within_chunk(first);
            let start = row * stride + first.x.abs_diff(left) as usize;
            if let Err(error) = fill(first, &mut band[start..][..span.len()]) {
                return Ok(Err(error));
            }
            if row == SIDE - 1 || index == spans.len() - 1 {
                chunks.extend((0..stride).step_by(SIDE).map(|at| pack(&band[at..], stride)));
                band.fill(TerrainId::OFF_MAP);
            }
        }
        Ok(Ok(Self { extent, chunks, top, spans: spans.to_vec() }))
    }

    pub(crate) fn rectangle(
        width: u32,
        height: u32,
        fill: impl FnMut(Hex, &mut [TerrainId]),
    ) -> Result<Self, SizeError> {
        let (top, spans) = Self::outline(width, height)?;
        Self::from_rows(top, &spans, fill)
    }

    pub(crate) fn try_rectangle<E>(
        width: u32,
        height: u32,
        fill: impl FnMut(Hex, &mut [TerrainId]) -> Result<(), E>,
    ) -> Result<Result<Self, E>, SizeError> {
        let (top, spans) = Self::outline(width, height)?;
        Self::try_from_rows(top, &spans, fill)
    }

    /// The top row of a rectangle, and the span of each.
    fn outline(width: u32, height: u32) -> Result<(i16, Vec<RangeInclusive<i16>>), SizeError> {
        Self::check_size(width, height)?;
        let shape = Rectangle { width, height };
        let span = |row| shape.tile(0, row).x..=shape.tile(width - 1, row).x;
        Ok((shape.tile(0, 0).y, (0..height).map(span).collect()))
    }

    /// The tiles in the longest row, and the rows.
    pub fn size(&self) -> [u32; 2] {
        [
            self.spans.iter().map(ExactSizeIterator::len).max().unwrap_or(0) as u32,
            self.spans.len() as u32,
        ]
    }

    /// Refuses a size before anything is allocated for it.
    #[doc(hidden)]
    pub fn check_size(width: u32, height: u32) -> Result<(), SizeError> {
        let sides = 1..=Self::MAX_SIDE;
        let fits = sides.contains(&width)
            && sides.contains(&height)
            && u64::from(width) * u64::from(height) <= Self::MAX_TILES;
        if fits {
            return Ok(());
        }
        let (side, tiles) = (Self::MAX_SIDE, Self::MAX_TILES);
        Err(SizeError::new(format_args!(
            "a map of {width} x {height} is out of range: each side is 1 to {side}, with at most \
             {tiles} tiles"
        )))
    }

    fn measure(top: i16, spans: &[RangeInclusive<i16>]) -> Result<Extent, SizeError> {
        let allowed = -i32::from(Self::MAX_COORDINATE)..=i32::from(Self::MAX_COORDINATE);
        let (mut west, mut east) = (i32::MAX, i32::MIN);
        for (span, y) in spans.iter().zip(i32::from(top)..) {
            let (first, last) = (i32::from(*span.start()), i32::from(*span.end()));
            if span.is_empty() || ![y, first, last].iter().all(|at| allowed.contains(at)) {
                return Err(SizeError::new(format_args!(
                    "the row y = {y} is empty or leaves the range -{0} to {0}",
                    Self::MAX_COORDINATE
                )));
            }
            west = west.min(first + y.div_euclid(2));
            east = east.max(last + y.div_euclid(2));
        }
        Self::check_size(
            east.saturating_sub(west).max(-1).wrapping_add(1) as u32,
            spans.len() as u32,
        )?;
        let left = spans.iter().map(|span| *span.start()).min().unwrap_or(0);
        let right = spans.iter().map(|span| *span.end()).max().unwrap_or(0);
        let bottom = (i32::from(top) + spans.len() as i32 - 1) as i16;
        Ok(Extent {
            min: ChunkPos::of(Hex::new(left, top)),
            max: ChunkPos::of(Hex::new(right, bottom)),
        })
    }

    pub(crate) fn extent(&self) -> Extent {
        self.extent
    }

    /// The first and last tile of each row.
    pub(crate) fn row_ends(&self) -> impl Iterator<Item = Hex> {
        let rows = self.spans.iter().zip(self.top..);
        rows.flat_map(|(span, y)| [Hex::new(*span.start(), y), Hex::new(*span.end(), y)])
    }

    /// Each chunk that has a tile on the map, with the tiles of each terrain in it.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = (ChunkPos, Vec<(TerrainId, Bitboard)>)> {
        self.extent.chunks().zip(&self.chunks).filter_map(|(position, packed)| match packed {
            Packed::Plain(TerrainId::OFF_MAP) => None,
            Packed::Plain(terrain) => Some((position, vec![(*terrain, Bitboard::ALL)])),
            Packed::Mixed(terrains) => Some((position, terrains.to_vec())),
        })
    }

    /// A bit for each terrain on the map.
    pub(crate) fn terrains_used(&self) -> u64 {
        let used = self.chunks.iter().fold(0, |used, packed| match packed {
            Packed::Plain(terrain) => used | terrain.bit(),
            Packed::Mixed(terrains) => terrains.iter().fold(used, |used, (id, _)| used | id.bit()),
        });
        used & !TerrainId::OFF_MAP.bit()
    }

    /// Equal for equal maps, whatever file each came from.
    pub(crate) fn digest(&self) -> [u8; 32] {
        let corners = [self.extent.min, self.extent.max].map(|chunk| [chunk.x, chunk.y]);
        let mut bytes: Vec<_> =
            corners.as_flattened().iter().flat_map(|at| at.to_le_bytes()).collect();
        let mut hasher = blake3::Hasher::new();
        for packed in &self.chunks {
            match packed {
                Packed::Plain(terrain) => bytes.extend([1, terrain.index() as u8]),
                Packed::Mixed(terrains) => {
                    bytes.push(terrains.len() as u8);
                    for (terrain, tiles) in terrains {
                        bytes.push(terrain.index() as u8);
                        bytes.extend(tiles.0.map(u32::to_le_bytes).as_flattened());
                    }
                }
            }
            // The hash is quickest on long inputs.
            if bytes.len() >= 1 << 16 {
                hasher.update(&bytes);
                bytes.clear();
            }
        }
        hasher.update(&bytes).finalize().into()
    }
}

/// Packs the chunk whose first row starts `tiles`, and whose rows are `stride` apart.
fn pack(tiles: &[TerrainId], stride: usize) -> Packed {
    let mut rows = [[0_u8; SIDE]; SIDE];
    for (row, source) in rows.iter_mut().zip(tiles.chunks(stride)) {
        row.iter_mut().zip(&source[..SIDE]).for_each(|(byte, terrain)| *byte = terrain.byte());
    }
    if rows.iter().all(|row| *row == [rows[0][0]; SIDE]) {
        return Packed::Plain(tiles[0]);
    }
    let mut terrains = Vec::new();
    let mut rest = Bitboard::ALL;
    while let Some(row) = rest.0.iter().position(|&word| word != 0) {
        let terrain = tiles[row * stride + rest.0[row].trailing_zeros() as usize];
        let found = Bitboard(std::array::from_fn(|row| matching(&rows[row], terrain.byte())));
        terrains.push((terrain, found));
        rest = rest & !found;
    }
    Packed::Mixed(terrains.into())
}

/// A bit for each byte of the row that is `wanted`, found eight at a time. Bytes are below 128.
fn matching(row: &[u8; SIDE], wanted: u8) -> u32 {
    const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
    const GATHER: u64 = 0x0102_0408_1020_4080;
    row.as_chunks::<8>().0.iter().rev().fold(0, |bits, bytes| {
        let differences = u64::from_le_bytes(*bytes) ^ (LOW_BITS * u64::from(wanted));
        let equal = !((differences + LOW_BITS * 0x7f) >> 7) & LOW_BITS;
        bits << 8 | (equal.wrapping_mul(GATHER) >> 56) as u32
    })
}
