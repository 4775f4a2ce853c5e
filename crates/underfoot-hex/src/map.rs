//! A map's terrain, before any rules give it a meaning.

use std::borrow::Cow;
use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::sync::Arc;

use underfoot_core::SizeError;
use underfoot_core::kind::Annotations;

use crate::board::{Bitboard, ChunkPos, Extent, SIDE, ones, within_chunk};
use crate::coord::{Hex, Rectangle};
use crate::geometry::Layout;
use crate::rules::TerrainId;

/// The terrain of every tile, packed: a chunk of one terrain takes a few bytes, and any other one
/// bit a tile for each terrain in it.
///
/// The tile in column `c` and row `r` of a rectangular map is y = r - ⌊height / 2⌋,
/// x = c - ⌊width / 2⌋ - ⌊y / 2⌋, so 0,0 is in the middle. Under rules whose
/// [`layout`](crate::Rules::layout) is not axial, it is the tile c,r from the rules' `top_left`.
#[derive(Clone, Debug)]
pub struct Map {
    extent: Extent,
    /// In the order of `extent`.
    chunks: Vec<Packed>,
    top: i16,
    spans: Vec<RangeInclusive<i16>>,
    /// Whether it is a rectangle that has been laid out in axial tiles round 0,0.
    is_centred: bool,
    pub(crate) annotations: Option<Arc<Annotations>>,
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

    /// A rectangular map whose terrain comes from a function of the axial tile, which is asked row
    /// by row.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut terrain: impl FnMut(Hex) -> TerrainId,
    ) -> Result<Self, SizeError> {
        Self::rectangle(width, height, |first, row| fill_from(first, row, &mut terrain))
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

    /// A map for rules whose layout is not axial: `width` columns and `height` rows from `origin`,
    /// which is the top left one. `terrain` is given each column and row, row by row.
    ///
    /// ```
    /// use underfoot_hex::{Hex, HexWorld, Layout, Map, Rules, TerrainId};
    ///
    /// let mut rules = Rules::default();
    /// rules.layout = Layout::OddQ;
    /// let map = Map::from_columns(Hex::new(-16, -16), 32, 48, |_| TerrainId::OPEN)?;
    /// assert!(HexWorld::new(&map, rules)?.terrain(Hex::new(-16, 31)).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_columns(
        origin: Hex,
        width: u32,
        height: u32,
        mut terrain: impl FnMut(Hex) -> TerrainId,
    ) -> Result<Self, SizeError> {
        Self::columns(origin, width, height, |first, row| fill_from(first, row, &mut terrain))
    }

    /// The same map, with what its editor has beside the terrain.
    #[doc(hidden)]
    #[must_use]
    pub fn annotated(self, annotations: Annotations) -> Self {
        Self { annotations: Some(Arc::new(annotations)), ..self }
    }

    fn columns(
        origin: Hex,
        width: u32,
        height: u32,
        fill: impl FnMut(Hex, &mut [TerrainId]),
    ) -> Result<Self, SizeError> {
        Self::check_size(width, height)?;
        let span = origin.x..=origin.x.saturating_add((width - 1) as i16);
        Self::from_rows(origin.y, &vec![span; height as usize], fill)
    }

    /// The map with its tiles named as a layout names them.
    pub(crate) fn in_layout(
        &self,
        layout: Layout,
        top_left: Hex,
    ) -> Result<Cow<'_, Self>, SizeError> {
        if layout == Layout::Axial || !self.is_centred {
            return Ok(Cow::Borrowed(self));
        }
        let ([width, height], mut rows) = (self.size(), self.rows());
        let copy_row = |_, row: &mut [TerrainId]| {
            rows.next().into_iter().for_each(|(first, _)| self.read_row(first, row));
        };
        Self::columns(top_left, width, height, copy_row).map(Cow::Owned)
    }

    /// Fills a row with the terrains of the tiles from `first` eastward, which are on the map.
    pub(crate) fn read_row(&self, mut first: Hex, mut row: &mut [TerrainId]) {
        while let Some(index) = self.extent.index(ChunkPos::of(first)).filter(|_| !row.is_empty()) {
            let (column, line) = within_chunk(first);
            let (part, rest) = row.split_at_mut(row.len().min(SIDE - column));
            match &self.chunks[index] {
                Packed::Plain(terrain) => part.fill(*terrain),
                Packed::Mixed(terrains) => {
                    for (terrain, tiles) in terrains {
                        let length = part.len();
                        let columns = ones(tiles.0[line] >> column).take_while(|&at| at < length);
                        columns.for_each(|at| part[at] = *terrain);
                    }
                }
            }
            (first.x, row) = (first.x + part.len() as i16, rest);
        }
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
        Ok(Ok(Self {
            extent,
            chunks,
            top,
            spans: spans.to_vec(),
            is_centred: false,
            annotations: None,
        }))
    }

    pub(crate) fn rectangle(
        width: u32,
        height: u32,
        fill: impl FnMut(Hex, &mut [TerrainId]),
    ) -> Result<Self, SizeError> {
        let (top, spans) = Self::outline(width, height)?;
        Self::from_rows(top, &spans, fill).map(Self::centred)
    }

    pub(crate) fn try_rectangle<E>(
        width: u32,
        height: u32,
        fill: impl FnMut(Hex, &mut [TerrainId]) -> Result<(), E>,
    ) -> Result<Result<Self, E>, SizeError> {
        let (top, spans) = Self::outline(width, height)?;
        Ok(Self::try_from_rows(top, &spans, fill)?.map(Self::centred))
    }

    fn centred(self) -> Self {
        Self { is_centred: true, ..self }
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
        let left = spans.iter().map(|span| *span.start()).min().unwrap_or(0);
        let right = spans.iter().map(|span| *span.end()).max().unwrap_or(0);
        // The tiles are axial, or else columns and rows, so either may give the narrower rectangle.
        let across = east.saturating_sub(west).min(i32::from(right) - i32::from(left));
        Self::check_size((across.max(-1) + 1) as u32, spans.len() as u32)?;
        let bottom = (i32::from(top) + spans.len() as i32 - 1) as i16;
        Ok(Extent {
            min: ChunkPos::of(Hex::new(left, top)),
            max: ChunkPos::of(Hex::new(right, bottom)),
        })
    }

    pub(crate) fn extent(&self) -> Extent {
        self.extent
    }

    /// The first tile of each row, and how many it has.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (Hex, usize)> {
        self.spans.iter().zip(self.top..).map(|(span, y)| (Hex::new(*span.start(), y), span.len()))
    }

    /// The least and the greatest of a coordinate that rises along each row.
    pub(crate) fn range_of(&self, coordinate: impl Fn(Hex) -> i32) -> RangeInclusive<i32> {
        let widen = |(least, most): (i32, i32), at: i32| (least.min(at), most.max(at));
        let (least, most) = self.row_ends().map(coordinate).fold((i32::MAX, i32::MIN), widen);
        least..=most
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

fn fill_from(first: Hex, row: &mut [TerrainId], mut terrain: impl FnMut(Hex) -> TerrainId) {
    for (slot, x) in row.iter_mut().zip(first.x..) {
        *slot = terrain(Hex::new(x, first.y));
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
