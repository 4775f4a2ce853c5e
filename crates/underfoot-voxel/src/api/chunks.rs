//! The methods with which a game sends its own terrain.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::api::{CallError, Filled, Writer, Writes};

use super::place::Place;
use crate::sim::orders::command::{Command, Reply};
use crate::terrain::ChunkData;
use crate::world::VoxelWorld;

pub(super) fn register(writes: &mut Writes<VoxelWorld>) {
    writes.add("loadchunks", "Loads a game's own chunks, in place of what was there.", load);
    writes.add("unloadchunks", "Unloads chunks, whose cells become walls.", unload);
    writes.add("fill", "Puts a block in each cell of a box.", fill);
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct LoadParams {
    /// Of two for one place, the later counts.
    chunks: Vec<WrittenChunk>,
}

/// 16 × 16 columns of whole layers. Its cells count east first, then south, then up.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WrittenChunk {
    /// A cell's x and z, each divided by 16 and rounded down.
    at: [i32; 2],
    /// The y of its lowest layer.
    #[serde(default)]
    bottom: i32,
    /// The blocks that it has.
    palette: Vec<String>,
    /// Each a number of cells, and the index of their block in the palette.
    runs: Option<Vec<(u32, u16)>>,
    /// In place of `runs`, each cell's index as base64: one byte, or two with the lower first if the
    /// palette has over 256 blocks.
    cells: Option<String>,
}

impl WrittenChunk {
    fn read(self) -> Result<ChunkData, String> {
        let Self { at, bottom, palette, .. } = self;
        match (self.runs, self.cells) {
            (Some(runs), None) => Ok(ChunkData { at: at.into(), bottom, palette, runs }),
            (None, Some(text)) => {
                let bytes = STANDARD_PAD_INDIFFERENT
                    .decode(text)
                    .map_err(|why| format!("`cells` is not base64: {why}"))?;
                let width = if palette.len() > 256 { 2 } else { 1 };
                if bytes.len() % width != 0 {
                    return Err(
                        "with over 256 blocks in the palette, a cell has two bytes".to_owned()
                    );
                }
                let index = |cell: &[u8]| {
                    cell.iter().rev().fold(0, |index, &byte| index << 8 | u16::from(byte))
                };
                Ok(ChunkData::new(at.into(), bottom, palette, bytes.chunks(width).map(index)))
            }
            _ => Err("give either `runs` or `cells`".to_owned()),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct ChunkCount {
    /// How many chunks the call named.
    chunks: usize,
}

fn load(
    writer: Writer<'_, VoxelWorld>,
    LoadParams { chunks }: LoadParams,
) -> Result<ChunkCount, CallError> {
    let read = |(index, chunk): (usize, WrittenChunk)| {
        chunk
            .read()
            .map(Arc::new)
            .map_err(|why| CallError::invalid(&format!("chunks[{index}]"), why))
    };
    let count = ChunkCount { chunks: chunks.len() };
    let chunks = chunks.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
    writer.apply(Command::SupplyChunks { chunks }).map(|_| count)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct UnloadParams {
    /// The place of each, as `[x, z]` in chunks. One that is not loaded is no fault.
    chunks: Vec<[i32; 2]>,
}

fn unload(
    writer: Writer<'_, VoxelWorld>,
    UnloadParams { chunks }: UnloadParams,
) -> Result<ChunkCount, CallError> {
    let count = ChunkCount { chunks: chunks.len() };
    writer
        .apply(Command::WithdrawChunks { places: chunks.into_iter().map(Into::into).collect() })
        .map(|_| count)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FillParams {
    /// One corner of the box.
    from: Place,
    /// The opposite corner, which is in the box too.
    to: Place,
    /// `namespace:name[property=value,…]`; `air` removes what is there.
    block: String,
}

fn fill(
    writer: Writer<'_, VoxelWorld>,
    FillParams { from, to, block }: FillParams,
) -> Result<Filled, CallError> {
    let (Reply::Filled(changed), _) =
        writer.apply(Command::Fill { from: from.block(), to: to.block(), block })?
    else {
        unreachable!("a fill replies with its count")
    };
    Ok(Filled { changed })
}
