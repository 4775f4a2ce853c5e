//! Cached sites, so that each cell is classified once for each class.

use super::body::{BodyFit, Layouts};
use super::site::Site;
use crate::cell::Bounds;
use crate::profile::Class;
use crate::terrain::grid::Grid;

/// Larger caches are emptied by work that does not come back to where it was.
pub(super) const TRIMMED_BYTES: usize = 128 << 20;

/// The site of each cell for one class, by section.
pub(crate) type SiteCache = Grid<Option<Site>>;

/// A box that holds every cell whose site depends on the blocks in another.
pub(crate) fn sites_reading(blocks: Bounds, class: Class) -> Bounds {
    blocks.grown(class.width(), class.height(), 1)
}

/// The sites and layouts of the cells for one size of body.
#[derive(Debug)]
pub(crate) struct BodyCache {
    pub(crate) fit: BodyFit,
    pub(super) sites: SiteCache,
    pub(super) layouts: Layouts,
}

impl BodyCache {
    pub(crate) fn new(fit: BodyFit) -> Self {
        Self { fit, sites: SiteCache::default(), layouts: Layouts::default() }
    }

    /// Forgets what depends on the blocks in a box.
    pub(crate) fn forget(&mut self, blocks: Bounds) {
        let cells = self.fit.size.cells_reading(blocks);
        self.sites.for_each_in(cells, |site| *site = None);
        self.layouts.forget(cells);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.sites.bytes() + self.layouts.bytes()
    }
}

/// The layouts that a rule uses: a navigator's, or its own.
#[derive(Debug)]
pub(super) enum LayoutCache<'a> {
    Shared(&'a mut Layouts),
    Own(Layouts),
}

impl LayoutCache<'_> {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Shared(layouts) => layouts.bytes(),
            Self::Own(layouts) => layouts.bytes(),
        }
    }

    pub(super) fn get_mut(&mut self) -> &mut Layouts {
        match self {
            Self::Shared(layouts) => layouts,
            Self::Own(layouts) => layouts,
        }
    }
}
