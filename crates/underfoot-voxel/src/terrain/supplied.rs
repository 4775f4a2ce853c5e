//! The chunks that a game has supplied or withdrawn while the world runs. They lie over the base, and
//! unlike it they are state: a snapshot holds them, and the fingerprint does not.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use underfoot_core::sim::{Canonical, StateHash, Table};

use super::Terrain;
use super::chunk::{Chunk, ChunkPlace};
use super::chunk_data::{ChunkData, ChunkError};
use super::edits::chunk_key;

/// What takes the place of a chunk of the base.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Cover {
    Supplied(Arc<ChunkData>),
    Withdrawn(ChunkPlace),
}

impl Cover {
    fn place(&self) -> ChunkPlace {
        match self {
            Self::Supplied(data) => data.at,
            Self::Withdrawn(place) => *place,
        }
    }
}

#[derive(Clone, Debug)]
struct Row {
    cover: Cover,
    /// The resident chunk of the base that it hides, with its hash.
    beneath: Option<(Arc<Chunk>, StateHash)>,
    sections: usize,
    bytes: usize,
}

/// The terrain hashes the blocks that show, so a row adds only those that it hides.
impl Canonical for Row {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.beneath.as_ref().map(|(_, hash)| hash).write(bytes);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Supplied {
    rows: Table<u64, Row>,
    pub(crate) sections: usize,
    /// Roughly how much memory they hold.
    pub(crate) bytes: usize,
}

impl Supplied {
    /// `None` if the whole base shows.
    pub(crate) fn hash(&self) -> Option<StateHash> {
        (!self.rows.is_empty()).then(|| StateHash::of(&self.rows))
    }

    pub(crate) fn covers(&self) -> impl Iterator<Item = &Cover> {
        self.rows.iter().map(|(_, row)| &row.cover)
    }
}

impl Terrain {
    pub(crate) fn supplied(&self) -> &Supplied {
        &self.supplied
    }

    /// Supplies or withdraws a chunk, and forgets the edits of its place: the game's word is the later.
    pub(crate) fn cover(&mut self, cover: Cover) -> Result<(), ChunkError> {
        let place = cover.place();
        let (chunk, sections, bytes) = match &cover {
            Cover::Supplied(data) => {
                let (sections, chunk) = (data.sections()?, data.decode(self)?);
                let bytes = chunk.bytes() + size_of_val(&*data.runs);
                (Some(chunk), sections, bytes)
            }
            Cover::Withdrawn(place) if !place.is_in_range() => {
                return Err(ChunkError::Place(*place));
            }
            Cover::Withdrawn(_) => (None, 0, size_of::<Row>()),
        };
        self.forget_edits(place);
        self.uncover(place);
        let beneath = self.base.get(place).cloned().flatten();
        let beneath =
            beneath.map(|chunk| (Arc::clone(&chunk), self.digest([(place, &*chunk)]).into()));
        match chunk {
            Some(chunk) => self.load_chunk(place, chunk),
            // With nothing beneath to hide, it leaves no trace, so an endless world does not grow.
            None if self.chunk(place).is_none() => return Ok(()),
            None => self.unload_chunk(place),
        }
        self.supplied.rows.insert(chunk_key(place), Row { cover, beneath, sections, bytes });
        self.supplied.sections += sections;
        self.supplied.bytes += bytes;
        Ok(())
    }

    /// Lets the base show at a place again, without its edits until they are laid anew.
    pub(crate) fn uncover(&mut self, place: ChunkPlace) {
        let Some(row) = self.supplied.rows.remove(chunk_key(place)) else { return };
        self.supplied.sections -= row.sections;
        self.supplied.bytes -= row.bytes;
        let beneath = row.beneath.map(|(chunk, _)| chunk);
        for pages in [&mut self.base, &mut self.chunks] {
            pages.entry(place).clone_from(&beneath);
            pages.trim(place, Option::is_none);
        }
        self.rehash(place);
    }

    /// Puts other covers in place of its own. Those that are the same cost only their comparison.
    pub(crate) fn replace_covers(&mut self, covers: Vec<Cover>) -> Result<(), ChunkError> {
        let wanted: Table<u64, Cover> =
            covers.into_iter().map(|it| (chunk_key(it.place()), it)).collect();
        for (key, row) in self.supplied.rows.clone().iter() {
            if wanted.get(key) != Some(&row.cover) {
                self.uncover(row.cover.place());
            }
        }
        for (key, cover) in wanted.iter() {
            if !self.supplied.rows.contains(key) {
                self.cover(cover.clone())?;
            }
        }
        Ok(())
    }

    /// The same base, with nothing over it.
    pub(crate) fn uncovered(&self) -> Self {
        let mut terrain = self.clone();
        self.supplied.covers().for_each(|cover| terrain.uncover(cover.place()));
        terrain
    }

    /// The chunk goes on showing them, so it must be replaced next.
    fn forget_edits(&mut self, place: ChunkPlace) {
        for (cell, block) in self.edits.clone().in_chunk(place) {
            self.edits.remove(cell);
            if let Some(id) = self.palette.find(block) {
                self.palette.release(id);
            }
        }
    }
}
