//! The blocks of a streamed terrain's chunks, which all its clones number alike.

use std::fmt;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::palette::{Block, BlockId};
use super::state::{BlockError, BlockState};
use super::table::BlockTable;

/// The ids from here up are a shared palette's. The game has about 30,000 states.
pub(super) const FIRST_SHARED: usize = 1 << 14;

/// Numbers the blocks that a [`ChunkSource`](crate::ChunkSource) reads. It only grows, so a block has
/// one id for as long as the terrain and its clones live.
pub struct SharedPalette {
    table: Arc<BlockTable>,
    /// By id, from [`FIRST_SHARED`]. A look-up takes no lock.
    blocks: Box<[OnceLock<Box<Block>>]>,
    ids: RwLock<Ids>,
}

#[derive(Default)]
struct Ids {
    /// By a block's own text, and by each other spelling that was met.
    by_text: FxHashMap<Box<str>, BlockId>,
    count: usize,
}

impl SharedPalette {
    pub(crate) fn new(table: Arc<BlockTable>) -> Self {
        let blocks = (FIRST_SHARED..=u16::MAX.into()).map(|_| OnceLock::new()).collect();
        Self { table, blocks, ids: RwLock::default() }
    }

    /// The id of a block, such as `game:door[open=true]`. There is room for 49,152.
    pub fn intern(&self, block: &str) -> Result<BlockId, BlockError> {
        let ids = self.ids.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(&id) = ids.by_text.get(block) {
            return Ok(id);
        }
        drop(ids);
        let state = BlockState::parse(block, self.table.namespace())?;
        let mut ids = self.ids.write().unwrap_or_else(PoisonError::into_inner);
        let id = if let Some(&id) = ids.by_text.get(state.text()) {
            id
        } else {
            let slot = self.blocks.get(ids.count).ok_or(BlockError::TooMany)?;
            let id = BlockId::at(FIRST_SHARED + ids.count);
            ids.by_text.insert(state.text().into(), id);
            ids.count += 1;
            slot.get_or_init(|| Box::new(Block::new(&self.table, state)));
            id
        };
        // A block with many properties has endless spellings.
        if ids.by_text.len() < 4 * self.blocks.len() {
            ids.by_text.insert(block.into(), id);
        }
        Ok(id)
    }

    #[inline]
    pub(super) fn block(&self, id: BlockId) -> Option<&Block> {
        self.blocks.get(id.index().wrapping_sub(FIRST_SHARED))?.get().map(Box::as_ref)
    }
}

impl fmt::Debug for SharedPalette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedPalette").finish_non_exhaustive()
    }
}
