//! Pages that cover a box.

use triomphe::Arc;

use super::page::{Page, SIDE, filled_page};

/// A value for each place in a box.
#[derive(Clone, Debug)]
pub struct DensePages<T> {
    origin: [i16; 2],
    page_columns: usize,
    pages: Arc<Vec<Arc<Page<T>>>>,
}

impl<T: Clone> DensePages<T> {
    /// Every page shares one allocation until it is written, so an empty layer is small and stays
    /// in the cache.
    pub fn new(origin: impl Into<[i16; 2]>, columns: usize, rows: usize, value: &T) -> Self {
        let page_columns = columns.div_ceil(SIDE);
        let blank = filled_page(value);
        let pages = vec![blank; page_columns * rows.div_ceil(SIDE)];
        Self { origin: origin.into(), page_columns, pages: Arc::new(pages) }
    }

    /// The value at a place, unless no page covers it.
    #[inline]
    pub fn get(&self, place: impl Into<[i16; 2]>) -> Option<&T> {
        let (page, slot) = self.locate(place.into())?;
        Some(&self.pages.get(page)?[slot])
    }

    /// The same, to be changed. It copies the page if a clone shares it.
    #[inline]
    pub fn get_mut(&mut self, place: impl Into<[i16; 2]>) -> Option<&mut T> {
        let (page, slot) = self.locate(place.into())?;
        Some(&mut Arc::make_mut(Arc::make_mut(&mut self.pages).get_mut(page)?)[slot])
    }

    #[inline]
    fn locate(&self, [x, y]: [i16; 2]) -> Option<(usize, usize)> {
        // A place before the origin becomes a large number, and so fails the same tests.
        let column = usize::from(x.wrapping_sub(self.origin[0]) as u16);
        let row = usize::from(y.wrapping_sub(self.origin[1]) as u16);
        let page = row / SIDE * self.page_columns + column / SIDE;
        let slot = row % SIDE * SIDE + column % SIDE;
        (column / SIDE < self.page_columns).then_some((page, slot))
    }
}
