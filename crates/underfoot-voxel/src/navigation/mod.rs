//! Navigation data: what the rule has said of a terrain, kept so that it is asked only once.
//!
//! There are two layers, both filled as searches reach them and cleared only around a change. An
//! [`Atlas`] holds the sites of one class, and a [`Graph`] the moves of one gait.

mod graph;
mod grid;

pub(crate) use graph::{Edge, Graph, NodeId};
use grid::Grid;

use crate::cell::Bounds;
use crate::{Class, Site};

/// The site of each cell for one class, by section.
pub(crate) type Atlas = Grid<Option<Site>>;

/// A box that holds every cell whose site depends on the blocks in another.
pub(crate) fn sites_reading(blocks: Bounds, class: Class) -> Bounds {
    blocks.grown(class.width(), class.height(), 1)
}
