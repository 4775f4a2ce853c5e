//! A value for every chunk, in a map whose clones share all that neither has changed.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ChunkPlace;

/// A page is this many chunks each way. The first write after a clone copies one page and the list
/// of pages, so the size keeps both short.
const SIDE: i32 = 16;

type PagePlace = (i32, i32);
type Page<T> = [T; (SIDE * SIDE) as usize];

#[derive(Debug)]
pub(crate) struct Pages<T>(Arc<FxHashMap<PagePlace, Arc<Page<T>>>>);

fn locate(place: ChunkPlace) -> (PagePlace, usize) {
    let page = (place.x.div_euclid(SIDE), place.z.div_euclid(SIDE));
    (page, (place.z.rem_euclid(SIDE) * SIDE + place.x.rem_euclid(SIDE)) as usize)
}

fn place_in((x, z): PagePlace, index: i32) -> ChunkPlace {
    ChunkPlace::new(x * SIDE + index % SIDE, z * SIDE + index / SIDE)
}

fn blank_page<T: Default>() -> Arc<Page<T>> {
    Arc::new(std::array::from_fn(|_| T::default()))
}

impl<T: Clone + Default> Pages<T> {
    /// Whether one is an unchanged clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Calls `visit` with both values at each place whose page the two do not share.
    pub(crate) fn compare(&self, other: &Self, mut visit: impl FnMut(ChunkPlace, &T, &T)) {
        let vacant = T::default();
        let only_theirs = other.0.keys().filter(|page| !self.0.contains_key(page));
        for page in self.0.keys().chain(only_theirs) {
            let pair = [self, other].map(|pages| pages.0.get(page));
            if matches!(pair, [Some(ours), Some(theirs)] if Arc::ptr_eq(ours, theirs)) {
                continue;
            }
            for at in 0..SIDE * SIDE {
                let [ours, theirs] = pair.map(|page| page.map_or(&vacant, |it| &it[at as usize]));
                visit(place_in(*page, at), ours, theirs);
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self, place: ChunkPlace) -> Option<&T> {
        let (page, index) = locate(place);
        Some(&self.0.get(&page)?[index])
    }

    /// The value at a place, which is the default if there was none.
    pub(crate) fn entry(&mut self, place: ChunkPlace) -> &mut T {
        let (page, index) = locate(place);
        let page = Arc::make_mut(&mut self.0).entry(page).or_insert_with(blank_page);
        &mut Arc::make_mut(page)[index]
    }

    /// Forgets the page of a place, if every value in it is vacant.
    pub(crate) fn trim(&mut self, place: ChunkPlace, is_vacant: impl Fn(&T) -> bool) {
        let (page, _) = locate(place);
        if self.0.get(&page).is_some_and(|page| page.iter().all(is_vacant)) {
            Arc::make_mut(&mut self.0).remove(&page);
        }
    }

    /// Every value, in an order that depends on the places alone.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (ChunkPlace, &T)> {
        let mut pages: Vec<_> = self.0.iter().collect();
        pages.sort_unstable_by_key(|(page, _)| **page);
        pages.into_iter().flat_map(|(&at, page)| (0..).map(move |it| place_in(at, it)).zip(&**page))
    }
}

impl<T> Clone for Pages<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}
