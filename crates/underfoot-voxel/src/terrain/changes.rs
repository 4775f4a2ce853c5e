//! Where two versions of a terrain differ. They share all that is unchanged, so comparing pointers
//! finds it, and nothing has to be told of an edit.

use std::sync::Arc;

use super::{Chunk, Section, SectionPlace, Terrain};
use crate::Cell;
use crate::cell::Bounds;

impl Terrain {
    /// Whether one is a clone of the other, with no block changed since.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.chunks.is(&other.chunks) && Arc::ptr_eq(&self.palette, &other.palette)
    }

    /// Boxes that hold every cell that differs, at most one for each section, in no set order.
    /// `None` if the two number their blocks differently, and so cannot be compared, or if more
    /// than `most_chunks` differ.
    pub(crate) fn changes_since(&self, earlier: &Self, most_chunks: usize) -> Option<Vec<Bounds>> {
        if !self.palette.agrees_with(&earlier.palette) {
            return None;
        }
        let (mut changes, mut chunks) = (Vec::new(), 0);
        self.chunks.compare(&earlier.chunks, |place, now, then| {
            if now.as_ref().map(Arc::as_ptr) == then.as_ref().map(Arc::as_ptr) {
                return;
            }
            chunks += 1;
            if chunks > most_chunks {
                return;
            }
            let levels = || now.iter().chain(then).flat_map(|chunk| chunk.levels());
            for level in levels().min().unwrap_or(0)..=levels().max().unwrap_or(-1) {
                let [now, then] = [now, then].map(|chunk| section_at(chunk.as_deref(), level));
                changes.extend(difference(place.corner(level), now, then));
            }
        });
        (chunks <= most_chunks).then_some(changes)
    }
}

fn section_at(chunk: Option<&Chunk>, level: i32) -> &Section {
    static UNLOADED: Section = Section::UNLOADED;
    chunk.and_then(|chunk| chunk.section(level)).unwrap_or(&UNLOADED)
}

fn difference(corner: Cell, now: &Section, then: &Section) -> Option<Bounds> {
    let (new, old) = (now.blocks(), then.blocks());
    if std::ptr::eq(new, old) {
        return None;
    }
    if new.len() == 1 || old.len() == 1 {
        let differ = |&cell: &Cell| now.get(cell) != then.get(cell);
        let cells = SectionPlace::of(corner).bounds().cells();
        return (new != old)
            .then(|| cells.filter(differ).map(Bounds::of).reduce(Bounds::joined))?;
    }
    let rows = new.as_chunks::<16>().0.iter().zip(old.as_chunks::<16>().0).enumerate();
    let changed = rows.filter(|(_, (new, old))| new != old).flat_map(|(row, (new, old))| {
        (0..16).filter(|&x| new[x] != old[x]).map(move |x| Section::cell(corner, row * 16 + x))
    });
    changed.map(Bounds::of).reduce(Bounds::joined)
}
