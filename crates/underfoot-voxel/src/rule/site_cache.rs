//! Cached sites, so that each cell is classified once for each class.

use super::site::Site;
use crate::cell::Bounds;
use crate::profile::Class;
use crate::terrain::grid::Grid;

/// The site of each cell for one class, by section.
pub(crate) type SiteCache = Grid<Option<Site>>;

/// A box that holds every cell whose site depends on the blocks in another.
pub(crate) fn sites_reading(blocks: Bounds, class: Class) -> Bounds {
    blocks.grown(class.width(), class.height(), 1)
}
