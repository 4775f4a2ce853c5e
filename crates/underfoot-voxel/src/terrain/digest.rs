//! Digests of the chunks as they were loaded, whatever ids their blocks were given.

use std::sync::{Arc, OnceLock};

use underfoot_core::sim::{Canonical, StateHash, Table};

use super::Terrain;
use super::chunk::{Chunk, ChunkPlace};
use super::edits::chunk_key;
use crate::block::{Block, BlockId};

/// The key of a stream's digest among those of chunks. No chunk lies there.
const STREAM_KEY: u64 = 1 << 63;

impl Terrain {
    /// The digest of all chunks, for the fingerprint. Stores hold it, so it must stay as it is.
    pub(crate) fn base_digest(&self) -> [u8; 32] {
        if self.is_streamed() {
            *StateHash::of(self.chunk_hashes()).as_bytes()
        } else {
            self.digest(self.base_chunks())
        }
    }

    /// The digest of each chunk, for the state hash. Only the first call reads them all.
    pub(crate) fn chunk_hashes(&self) -> &Table<u64, StateHash> {
        self.hashes.get_or_init(|| {
            let each = |(place, chunk)| (chunk_key(place), self.digest([(place, chunk)]).into());
            let stream = self.stream.iter().map(|stream| (STREAM_KEY, stream.digest().into()));
            self.base_chunks().map(each).chain(stream).collect()
        })
    }

    /// To be called when a chunk has come or gone.
    pub(super) fn rehash(&mut self, place: ChunkPlace) {
        let hashes = self.hashes.get().cloned().map(|mut hashes| {
            match self.base.get(place).and_then(Option::as_deref) {
                Some(chunk) => {
                    hashes.insert(chunk_key(place), self.digest([(place, chunk)]).into())
                }
                None => hashes.remove(chunk_key(place)),
            };
            hashes
        });
        self.hashes = Arc::new(hashes.map_or_else(OnceLock::new, OnceLock::from));
    }

    fn base_chunks(&self) -> impl Iterator<Item = (ChunkPlace, &Chunk)> {
        self.base.iter().filter_map(|(place, chunk)| Some((place, chunk.as_deref()?)))
    }

    pub(super) fn digest<'a>(
        &self,
        chunks: impl IntoIterator<Item = (ChunkPlace, &'a Chunk)>,
    ) -> [u8; 32] {
        let (mut hasher, mut bytes) = (blake3::Hasher::new(), Vec::new());
        // Blocks are numbered as they are met, and spelt out the first time.
        let (mut numbers, mut met) = (vec![None; self.palette.len()], 0_u16);
        for (place, chunk) in chunks {
            #[cfg(test)]
            super::tests::CHUNKS_DIGESTED.set(super::tests::CHUNKS_DIGESTED.get() + 1);
            for (level, section) in chunk.sections() {
                bytes.clear();
                (place.corner(level), section.blocks().len() as u32).write(&mut bytes);
                for &id in section.blocks() {
                    let id = if id.index() < numbers.len() { id } else { BlockId::UNLOADED };
                    let number = *numbers[id.index()].get_or_insert_with(|| {
                        self.palette.block(id).map_or("", Block::text).write(&mut bytes);
                        met = met.wrapping_add(1);
                        met
                    });
                    bytes.extend_from_slice(&number.to_le_bytes());
                }
                hasher.update(&bytes);
            }
        }
        hasher.finalize().into()
    }
}
