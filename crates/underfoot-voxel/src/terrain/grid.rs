//! A value for every cell, in sections that are made when first touched.

use std::fmt;

use rustc_hash::FxHashMap;

use super::chunk::{Section, SectionPlace};
use crate::cell::{Bounds, Cell};

pub(crate) struct Grid<T> {
    sections: Vec<Box<[T; Section::CELLS]>>,
    slots: FxHashMap<SectionPlace, u32>,
    /// The slots last used, by [`SectionPlace::parity`].
    recent: [(SectionPlace, u32); 8],
}

impl<T: Copy + Default> Grid<T> {
    #[inline]
    pub(crate) fn entry(&mut self, cell: Cell) -> &mut T {
        let place = SectionPlace::of(cell);
        if self.recent[place.parity()].0 != place {
            self.fetch(place);
        }
        &mut self.sections[self.recent[place.parity()].1 as usize][Section::index(cell)]
    }

    #[cold]
    #[inline(never)]
    fn fetch(&mut self, place: SectionPlace) {
        let slot = *self.slots.entry(place).or_insert_with(|| {
            self.sections.push(Box::new([T::default(); Section::CELLS]));
            self.sections.len() as u32 - 1
        });
        self.recent[place.parity()] = (place, slot);
    }

    /// Visits the values in a box, but makes no section for it.
    pub(crate) fn for_each_in(&mut self, bounds: Bounds, mut visit: impl FnMut(&mut T)) {
        for place in SectionPlace::meeting(bounds) {
            let Some(&slot) = self.slots.get(&place) else { continue };
            let values = &mut self.sections[slot as usize];
            let cells = bounds.within(place.bounds()).cells();
            cells.for_each(|cell| visit(&mut values[Section::index(cell)]));
        }
    }

    /// The sections that it has made, in no set order.
    pub(crate) fn places(&self) -> impl Iterator<Item = SectionPlace> {
        self.slots.keys().copied()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.sections.len() * size_of::<[T; Section::CELLS]>()
    }
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        let recent = [(SectionPlace::NOWHERE, 0); 8];
        Self { sections: Vec::new(), slots: FxHashMap::default(), recent }
    }
}

impl<T> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("sections", &self.sections.len()).finish_non_exhaustive()
    }
}
