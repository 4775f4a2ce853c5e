//! Where two versions of a terrain differ. They share all that is unchanged, so comparing pointers
//! finds it, and nothing has to be told of an edit.

use std::sync::Arc;

use super::Terrain;
use super::chunk::{Chunk, Section, SectionPlace};
use crate::block::{Block, BlockId};
use crate::cell::{Bounds, Cell};

impl Terrain {
    /// Whether one is a clone of the other, with no block changed since.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.chunks.is(&other.chunks) && self.palette.is(&other.palette)
    }

    /// Boxes that hold every cell that differs, at most one for each section, in no set order.
    /// `None` if the two number their blocks differently, and so cannot be compared, or if more
    /// than `most_chunks` differ.
    pub(crate) fn changes_since(&self, earlier: &Self, most_chunks: usize) -> Option<Vec<Bounds>> {
        if !self.palette.agrees_with(&earlier.palette) {
            return None;
        }
        // The id of a block that was overwritten may have gone to another since.
        let palettes = [&self.palette, &earlier.palette];
        let first_reused = if self.palette.is(&earlier.palette) {
            usize::MAX
        } else {
            self.palette.first_unpinned().min(earlier.palette.first_unpinned())
        };
        let is_reused = |id: BlockId| {
            let text = |side: usize| palettes[side].block(id).map(Block::text);
            id.index() >= first_reused && text(0) != text(1)
        };
        let (mut changes, mut chunks) = (Vec::new(), 0);
        self.chunks.compare(&earlier.chunks, |place, now, then| {
            if now.as_ref().map(Arc::as_ptr) == then.as_ref().map(Arc::as_ptr) {
                return;
            }
            chunks += 1;
            if chunks > most_chunks {
                return;
            }
            let [now, then] = [self, earlier].map(|terrain| terrain.chunk(place));
            let levels = || now.iter().chain(&then).flat_map(|chunk| chunk.levels());
            for level in levels().min().unwrap_or(0)..=levels().max().unwrap_or(-1) {
                let [now, then] = [&now, &then].map(|chunk| section_at(chunk.as_deref(), level));
                changes.extend(difference(place.corner(level), now, then, first_reused, is_reused));
            }
        });
        (chunks <= most_chunks).then_some(changes)
    }
}

fn section_at(chunk: Option<&Chunk>, level: i32) -> &Section {
    static UNLOADED: Section = Section::UNLOADED;
    chunk.and_then(|chunk| chunk.section(level)).unwrap_or(&UNLOADED)
}

/// `is_reused` says whether an id means another block than it did. None below `first_reused` does.
fn difference(
    corner: Cell,
    now: &Section,
    then: &Section,
    first_reused: usize,
    is_reused: impl Fn(BlockId) -> bool,
) -> Option<Bounds> {
    let (new, old) = (now.blocks(), then.blocks());
    if std::ptr::eq(new, old) {
        return None;
    }
    if new.len() == 1 || old.len() == 1 {
        let differ = |&cell: &Cell| now.get(cell) != then.get(cell) || is_reused(now.get(cell));
        let cells = SectionPlace::of(corner).bounds().cells();
        return (new != old)
            .then(|| cells.filter(differ).map(Bounds::of).reduce(Bounds::joined))?;
    }
    let rows = new.as_chunks::<16>().0.iter().zip(old.as_chunks::<16>().0).enumerate();
    let may_differ = |new: &[BlockId; 16], old| {
        new != old || new.iter().fold(0, |highest, id| id.index().max(highest)) >= first_reused
    };
    let is_reused = &is_reused;
    let changed =
        rows.filter(|&(_, (new, old))| may_differ(new, old)).flat_map(|(row, (new, old))| {
            let differing = (0..16).filter(move |&x| new[x] != old[x] || is_reused(new[x]));
            differing.map(move |x| Section::cell(corner, row * 16 + x))
        });
    changed.map(Bounds::of).reduce(Bounds::joined)
}
