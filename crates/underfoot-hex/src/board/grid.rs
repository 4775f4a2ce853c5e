//! A copy-on-write array of cells in two dimensions.

use triomphe::Arc;

use super::chunk::{ChunkPos, Extent};

const PAGE_SIDE: usize = 16;

type Page<T> = [T; PAGE_SIDE * PAGE_SIDE];

/// A value for each cell of a box. A clone shares everything; a write copies one page at most.
#[derive(Clone, Debug)]
pub(super) struct Grid<T> {
    origin: ChunkPos,
    page_columns: usize,
    pages: Arc<Vec<Arc<Page<T>>>>,
}

impl<T: Clone> Grid<T> {
    /// All pages are one until they are written, so an empty layer is small and stays in the cache.
    pub(super) fn new(extent: Extent, value: &T) -> Self {
        let page_columns = extent.columns().div_ceil(PAGE_SIDE);
        let blank = Arc::new(std::array::from_fn(|_| value.clone()));
        let pages = vec![blank; page_columns * extent.rows().div_ceil(PAGE_SIDE)];
        Self { origin: extent.min, page_columns, pages: Arc::new(pages) }
    }

    #[inline]
    pub(super) fn get(&self, cell: ChunkPos) -> Option<&T> {
        let (page, slot) = self.locate(cell)?;
        Some(&self.pages.get(page)?[slot])
    }

    #[inline]
    pub(super) fn get_mut(&mut self, cell: ChunkPos) -> Option<&mut T> {
        let (page, slot) = self.locate(cell)?;
        Some(&mut Arc::make_mut(Arc::make_mut(&mut self.pages).get_mut(page)?)[slot])
    }

    #[inline]
    fn locate(&self, cell: ChunkPos) -> Option<(usize, usize)> {
        // A cell before the origin becomes a large number, and so fails the same tests.
        let column = usize::from((cell.x - self.origin.x) as u16);
        let row = usize::from((cell.y - self.origin.y) as u16);
        let page = row / PAGE_SIDE * self.page_columns + column / PAGE_SIDE;
        let slot = row % PAGE_SIDE * PAGE_SIDE + column % PAGE_SIDE;
        (column / PAGE_SIDE < self.page_columns).then_some((page, slot))
    }
}
