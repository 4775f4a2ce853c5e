//! The ways over water.

use underfoot_grid::Cell;

use crate::model::coordinates::WorldPoint;

/// A ford, a bridge or a river that can be waded, which bodies must not close.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Crossing {
    pub(crate) name: String,
    /// Where reports point.
    pub(crate) centre: WorldPoint,
    /// Its cells on the near side of the water's middle, and those on the far side.
    pub(crate) halves: [Vec<Cell>; 2],
}

impl Crossing {
    /// One that has no cells yet.
    pub(crate) fn new(name: &str, centre: WorldPoint) -> Self {
        Self { name: name.to_owned(), centre, halves: Default::default() }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.halves.iter().flatten().copied()
    }
}
