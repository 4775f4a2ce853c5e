//! A chunk in the compact form that calls, journals and snapshots carry.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Terrain;
use super::chunk::{Chunk, ChunkPlace, Section};
use crate::block::{BlockError, BlockId};
use crate::cell::Cell;

const LAYER_CELLS: usize = 256;

/// A chunk as runs of blocks. Its cells count east first, then south, then up. Every cell below and
/// above its layers is unloaded, so include the air that creatures need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChunkData {
    /// Where it lies.
    pub at: ChunkPlace,
    /// The y of its lowest layer.
    pub bottom: i32,
    /// The blocks that it has, such as `game:door[open=true]`.
    pub palette: Vec<String>,
    /// Each a number of cells, and the index of their block in the palette. They fill whole layers.
    pub runs: Vec<(u32, u16)>,
}

/// What is wrong with a [`ChunkData`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ChunkError {
    /// Its place is outside [`ChunkPlace::RANGE`].
    #[error("its place {},{} is over 2,000,000 chunks from the origin", .0.x, .0.z)]
    Place(ChunkPlace),
    /// It has so many cells, which is none or no whole number of layers.
    #[error("it has {0} cells, which do not fill one or more layers of 256")]
    Cells(u64),
    /// Its layers are not all within [`Chunk::LEVELS`].
    #[error("its layers reach from y = {bottom} to {top}, beyond -2032 to 2031")]
    Layers {
        /// The lowest.
        bottom: i32,
        /// The highest.
        top: i64,
    },
    /// A cell names a block that the palette lacks.
    #[error("a cell has the block {index}, and the palette has only {length}")]
    Index {
        /// What the cell names, from 0.
        index: u16,
        /// How many blocks the palette has.
        length: usize,
    },
    /// A block of the palette is not valid.
    #[error(transparent)]
    Block(#[from] BlockError),
}

impl ChunkData {
    /// A chunk from the palette index of each of its cells, in order.
    pub fn new(
        at: ChunkPlace,
        bottom: i32,
        palette: Vec<String>,
        cells: impl IntoIterator<Item = u16>,
    ) -> Self {
        let mut runs: Vec<(u32, u16)> = Vec::new();
        for index in cells {
            match runs.last_mut() {
                Some((count, last)) if *last == index && *count < u32::MAX => *count += 1,
                _ => runs.push((1, index)),
            }
        }
        runs.shrink_to_fit();
        Self { at, bottom, palette, runs }
    }

    /// A chunk of some layers. `index_at` gives the palette index of each cell.
    pub fn from_fn(
        at: ChunkPlace,
        layers: Range<i32>,
        palette: &[&str],
        index_at: impl FnMut(Cell) -> u16,
    ) -> Self {
        let (bottom, corner) = (layers.start, at.corner(0));
        let layer =
            move |y| (0..LAYER_CELLS).map(move |index| Section::cell(corner.at_layer(y), index));
        let palette = palette.iter().map(ToString::to_string).collect();
        Self::new(at, bottom, palette, layers.flat_map(layer).map(index_at))
    }

    /// How many sections it takes, if its place and its size are valid.
    pub(crate) fn sections(&self) -> Result<usize, ChunkError> {
        let cells: u64 = self.runs.iter().map(|&(count, _)| u64::from(count)).sum();
        let (bottom, top) =
            (self.bottom, i64::from(self.bottom) + (cells / LAYER_CELLS as u64) as i64 - 1);
        if !self.at.is_in_range() {
            Err(ChunkError::Place(self.at))
        } else if cells == 0 || !cells.is_multiple_of(LAYER_CELLS as u64) {
            Err(ChunkError::Cells(cells))
        } else if bottom >> 4 < *Chunk::LEVELS.start() || top >> 4 > (*Chunk::LEVELS.end()).into() {
            Err(ChunkError::Layers { bottom, top })
        } else {
            Ok(((top >> 4) - i64::from(bottom >> 4) + 1) as usize)
        }
    }

    /// Its blocks, under the ids of a terrain. Its [size](Self::sections) must be valid.
    pub(super) fn decode(&self, terrain: &mut Terrain) -> Result<Chunk, ChunkError> {
        let ids = self
            .palette
            .iter()
            .map(|block| terrain.intern(block))
            .collect::<Result<Vec<_>, _>>()?;
        let (mut chunk, mut blocks) = (Chunk::new(), [BlockId::UNLOADED; Section::CELLS]);
        let (mut level, mut filled) = (self.bottom >> 4, (self.bottom & 15) as usize * LAYER_CELLS);
        for &(count, index) in &self.runs {
            let id = *ids
                .get(usize::from(index))
                .ok_or(ChunkError::Index { index, length: ids.len() })?;
            let mut left = count as usize;
            while left > 0 {
                let length = left.min(Section::CELLS - filled);
                blocks[filled..filled + length].fill(id);
                (left, filled) = (left - length, filled + length);
                if filled == Section::CELLS {
                    chunk.set_section(level, Section::new(&blocks));
                    (level, filled) = (level + 1, 0);
                }
            }
        }
        if filled > 0 {
            blocks[filled..].fill(BlockId::UNLOADED);
            chunk.set_section(level, Section::new(&blocks));
        }
        Ok(chunk)
    }
}
