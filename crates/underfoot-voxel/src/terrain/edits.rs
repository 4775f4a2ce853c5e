//! How a terrain differs from its base: the only part of it that is saved.

use std::sync::Arc;

use underfoot_core::sim::{Canonical, Table};

use super::chunk::ChunkPlace;
use crate::cell::Cell;

/// Blocks are kept as text, since their ids depend on the order in which they were met.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    by_chunk: Table<u64, Table<i32, Arc<str>>>,
    count: usize,
}

pub(super) fn chunk_key(place: ChunkPlace) -> u64 {
    u64::from(place.x as u32) << 32 | u64::from(place.z as u32)
}

fn cell_key(cell: Cell) -> i32 {
    cell.y << 8 | (cell.z & 15) << 4 | cell.x & 15
}

fn rows(chunk: u64, table: &Table<i32, Arc<str>>) -> impl Iterator<Item = (Cell, &str)> {
    let corner = ChunkPlace::new((chunk >> 32) as i32, chunk as i32).corner(0);
    table.iter().map(move |(key, text)| (corner.offset(key & 15, key >> 8, key >> 4 & 15), &**text))
}

impl Edits {
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    /// Returns the block of the edit that it replaces.
    pub(crate) fn insert(&mut self, cell: Cell, block: &str) -> Option<Arc<str>> {
        let key = chunk_key(ChunkPlace::of(cell));
        let mut table = self.by_chunk.get(key).cloned().unwrap_or_default();
        let replaced = table.insert(cell_key(cell), block.into());
        self.count += usize::from(replaced.is_none());
        self.by_chunk.insert(key, table);
        replaced
    }

    pub(crate) fn remove(&mut self, cell: Cell) -> Option<Arc<str>> {
        let key = chunk_key(ChunkPlace::of(cell));
        let table = self.by_chunk.get_mut(key)?;
        let removed = table.remove(cell_key(cell))?;
        self.count -= 1;
        if table.is_empty() {
            self.by_chunk.remove(key);
        }
        Some(removed)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Cell, &str)> {
        self.by_chunk.iter().flat_map(|(chunk, table)| rows(chunk, table))
    }

    pub(crate) fn in_chunk(&self, place: ChunkPlace) -> impl Iterator<Item = (Cell, &str)> {
        let key = chunk_key(place);
        self.by_chunk.get(key).into_iter().flat_map(move |table| rows(key, table))
    }
}

impl Canonical for Edits {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.by_chunk.write(bytes);
    }
}
