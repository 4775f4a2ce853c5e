//! Pages on an endless plane, which exist only where something was written.

use std::marker::PhantomData;

use rustc_hash::FxHashMap;
use triomphe::Arc;

use super::page::{Page, filled_page};

const SIDE: i32 = super::page::SIDE as i32;

type PagePlace = (i32, i32);

/// A value for every `Place`, which converts to and from `[column, row]`.
#[derive(Debug)]
pub struct SparsePages<Place, T>(Arc<FxHashMap<PagePlace, Arc<Page<T>>>>, PhantomData<Place>);

#[inline]
fn locate(place: impl Into<[i32; 2]>) -> (PagePlace, usize) {
    let [x, z] = place.into();
    let page = (x.div_euclid(SIDE), z.div_euclid(SIDE));
    (page, (z.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize)
}

fn place_in<Place: From<[i32; 2]>>((x, z): PagePlace, index: i32) -> Place {
    [x * SIDE + index % SIDE, z * SIDE + index / SIDE].into()
}

impl<Place: From<[i32; 2]> + Into<[i32; 2]>, T: Clone + Default> SparsePages<Place, T> {
    /// Whether one is an unchanged clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Calls `visit` with both values at each place whose page the two do not share.
    pub fn compare(&self, other: &Self, mut visit: impl FnMut(Place, &T, &T)) {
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

    /// The value at a place, unless its page was never written.
    #[inline]
    pub fn get(&self, place: Place) -> Option<&T> {
        let (page, index) = locate(place);
        Some(&self.0.get(&page)?[index])
    }

    /// The value at a place, which is the default if there was none.
    pub fn entry(&mut self, place: Place) -> &mut T {
        let (page, index) = locate(place);
        let page =
            Arc::make_mut(&mut self.0).entry(page).or_insert_with(|| filled_page(&T::default()));
        &mut Arc::make_mut(page)[index]
    }

    /// Forgets the page of a place, if every value in it is vacant.
    pub fn trim(&mut self, place: Place, is_vacant: impl Fn(&T) -> bool) {
        let (page, _) = locate(place);
        if self.0.get(&page).is_some_and(|page| page.iter().all(is_vacant)) {
            Arc::make_mut(&mut self.0).remove(&page);
        }
    }

    /// Every value, in an order that depends on the places alone.
    pub fn iter(&self) -> impl Iterator<Item = (Place, &T)> {
        let mut pages: Vec<_> = self.0.iter().collect();
        pages.sort_unstable_by_key(|(page, _)| **page);
        pages.into_iter().flat_map(|(&at, page)| (0..).map(move |it| place_in(at, it)).zip(&**page))
    }
}

impl<Place, T> Clone for SparsePages<Place, T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0), PhantomData)
    }
}

impl<Place, T> Default for SparsePages<Place, T> {
    fn default() -> Self {
        Self(Arc::default(), PhantomData)
    }
}
