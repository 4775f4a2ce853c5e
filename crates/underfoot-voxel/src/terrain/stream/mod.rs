//! Chunks that are read when they are first asked for, and dropped again under a memory budget.
//!
//! `source` is what a game implements, and `cache` keeps what it gave. A chunk that is read again
//! has the same blocks under the same ids, so nothing depends on which chunks are in memory. If the
//! source cannot keep that promise, the stream records a fault, which stays.

mod cache;
mod source;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use underfoot_core::Diagnostic;

use super::Terrain;
use super::chunk::{Chunk, ChunkPlace};
use crate::block::{BlockTable, Palette, SharedPalette};
use cache::ChunkCache;
pub use source::{ChunkSource, SourceError};

const DEFAULT_MEMORY_LIMIT: usize = 256 << 20;

/// What a streamed terrain shares with all its clones.
#[derive(Debug)]
pub(super) struct Stream {
    source: Box<dyn ChunkSource>,
    palette: Arc<SharedPalette>,
    cache: ChunkCache,
    places: OnceLock<Vec<ChunkPlace>>,
    corners: OnceLock<Option<[ChunkPlace; 2]>>,
    digest: OnceLock<[u8; 32]>,
    levels: OnceLock<Option<Range<i32>>>,
    fault: OnceLock<Diagnostic>,
}

impl Stream {
    /// The chunk at a place, which is then kept. A damaged one counts as absent.
    #[inline(never)]
    pub(super) fn chunk(&self, place: ChunkPlace) -> Option<Arc<Chunk>> {
        self.cache.get_or_read(place, || self.read(place).ok().flatten())
    }

    /// The chunk at a place, past the cache, or how it is damaged.
    pub(super) fn read(&self, place: ChunkPlace) -> Result<Option<Chunk>, Box<Diagnostic>> {
        if !place.is_in_range() || self.fault.get().is_some() {
            return Ok(None);
        }
        match self.source.read(place, &self.palette) {
            Err(SourceError::Damaged(damage)) => Err(damage),
            read => Ok(self.or_default(read)),
        }
    }

    /// Every place that may have a chunk, in order.
    pub(super) fn places(&self) -> &[ChunkPlace] {
        self.places.get_or_init(|| {
            let mut places = self.or_default(self.source.places());
            places.retain(|place| place.is_in_range());
            places.sort_unstable();
            places.dedup();
            places
        })
    }

    /// Opposite corners of the rectangle around those places.
    pub(super) fn corners(&self) -> Option<[ChunkPlace; 2]> {
        *self.corners.get_or_init(|| {
            let (places, rows) = (self.places(), self.places().iter().map(|place| place.z));
            Some([
                ChunkPlace::new(places.first()?.x, rows.clone().min()?),
                ChunkPlace::new(places.last()?.x, rows.max()?),
            ])
        })
    }

    pub(super) fn digest(&self) -> [u8; 32] {
        *self.digest.get_or_init(|| self.or_default(self.source.digest()))
    }

    /// The levels of the first chunk, which stand for those of all.
    pub(super) fn levels(&self) -> Option<Range<i32>> {
        let first = || self.places().iter().find_map(|&place| self.chunk(place));
        self.levels.get_or_init(|| first().map(|chunk| chunk.levels())).clone()
    }

    fn or_default<T: Default>(&self, result: Result<T, SourceError>) -> T {
        result.unwrap_or_else(|error| {
            self.fault.get_or_init(|| error.diagnostic().clone());
            T::default()
        })
    }
}

impl Terrain {
    /// A terrain whose chunks are read from `source` as questions reach them. It and its clones keep
    /// 256 MiB of them between them. Edits and [`load_chunk`](Self::load_chunk) work as on any other.
    pub fn streamed(table: impl Into<Arc<BlockTable>>, source: impl ChunkSource + 'static) -> Self {
        let table = table.into();
        let palette = Arc::new(SharedPalette::new(Arc::clone(&table)));
        let stream = Stream {
            source: Box::new(source),
            palette: Arc::clone(&palette),
            cache: ChunkCache::new(DEFAULT_MEMORY_LIMIT),
            places: OnceLock::new(),
            corners: OnceLock::new(),
            digest: OnceLock::new(),
            levels: OnceLock::new(),
            fault: OnceLock::new(),
        };
        Self {
            palette: Palette::new(Arc::clone(&table)).sharing(palette),
            stream: Some(Arc::new(stream)),
            ..Self::new(table)
        }
    }

    /// Whether its chunks are read as questions reach them.
    pub fn is_streamed(&self) -> bool {
        self.stream.is_some()
    }

    /// Sets how many bytes of streamed chunks it and its clones keep. No answer depends on this.
    pub fn set_memory_limit(&self, bytes: usize) {
        if let Some(stream) = &self.stream {
            stream.cache.set_limit(bytes);
        }
    }

    /// Roughly how many bytes of streamed chunks it and its clones keep now.
    pub fn streamed_bytes(&self) -> usize {
        self.stream.as_ref().map_or(0, |stream| stream.cache.bytes())
    }

    /// Why its chunks can no longer be read, such as a file that has changed since it was opened.
    /// From then on answers may be wrong, and the terrain must be opened again.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.stream.as_ref()?.fault.get()
    }
}
