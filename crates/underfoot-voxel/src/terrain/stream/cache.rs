//! The chunks of a stream that were last used, within a budget.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use crate::terrain::chunk::{Chunk, ChunkPlace};

/// What an entry takes beside its chunk. A place with no chunk has one too.
const ENTRY_BYTES: usize = 96;

/// A thread remembers a square of chunks with this side.
const RECENT_SIDE: i32 = 4;

type Entry = Option<Arc<Chunk>>;

/// A cache's serial number, a place, and what the cache has there.
type Recent = Option<(u64, ChunkPlace, Entry)>;

thread_local! {
    /// Physics asks for the same few chunks again and again, and finds them here with no lock.
    static RECENT: RefCell<[Recent; RECENT_SIDE.pow(2) as usize]> = RefCell::default();
}

#[derive(Debug)]
pub(super) struct ChunkCache {
    serial: u64,
    kept: Mutex<Kept>,
}

#[derive(Debug)]
struct Kept {
    entries: LruCache<ChunkPlace, Entry, FxBuildHasher>,
    bytes: usize,
    limit: usize,
}

impl ChunkCache {
    pub(super) fn new(limit: usize) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let entries = LruCache::unbounded_with_hasher(FxBuildHasher);
        Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            kept: Mutex::new(Kept { entries, bytes: 0, limit }),
        }
    }

    /// `read` runs with no lock held, so two threads may both read a chunk.
    pub(super) fn get_or_read(
        &self,
        place: ChunkPlace,
        read: impl FnOnce() -> Option<Chunk>,
    ) -> Entry {
        let [x, z] = [place.x, place.z].map(|along| along.rem_euclid(RECENT_SIDE));
        let slot = (z * RECENT_SIDE + x) as usize;
        let recent = RECENT.with_borrow(|recent| match &recent[slot] {
            Some((serial, at, entry)) if (*serial, *at) == (self.serial, place) => {
                Some(entry.clone())
            }
            _ => None,
        });
        recent.unwrap_or_else(|| {
            let kept = self.lock().entries.get(&place).cloned();
            let entry = kept.unwrap_or_else(|| {
                let entry = read().map(Arc::new);
                self.lock().insert(place, entry.clone());
                entry
            });
            RECENT.with_borrow_mut(|it| it[slot] = Some((self.serial, place, entry.clone())));
            entry
        })
    }

    pub(super) fn set_limit(&self, bytes: usize) {
        let mut kept = self.lock();
        kept.limit = bytes;
        kept.trim();
    }

    pub(super) fn bytes(&self) -> usize {
        self.lock().bytes
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Kept {
    fn insert(&mut self, place: ChunkPlace, entry: Entry) {
        self.bytes += bytes_of(entry.as_deref());
        self.bytes -= self.entries.put(place, entry).map_or(0, |twin| bytes_of(twin.as_deref()));
        self.trim();
    }

    fn trim(&mut self) {
        while self.bytes > self.limit
            && let Some((_, oldest)) = self.entries.pop_lru()
        {
            self.bytes -= bytes_of(oldest.as_deref());
        }
    }
}

fn bytes_of(chunk: Option<&Chunk>) -> usize {
    ENTRY_BYTES + chunk.map_or(0, Chunk::bytes)
}
