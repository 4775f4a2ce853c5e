//! A bare grid, served and drawn as a map with no bodies.

use underfoot_core::{Diagnostic, Fingerprint, Outcome, World};
use underfoot_grid::{Cell, Grid, Mover, NoRoute, Route, Scratch};

use crate::model::coordinates::Frame;

#[derive(Clone, Debug)]
pub(crate) struct GridWorld {
    pub(crate) frame: Frame,
    pub(crate) grid: Grid,
}

impl GridWorld {
    pub(crate) fn new(grid: Grid) -> Self {
        Self { frame: Frame::of_grid(&grid), grid }
    }
}

impl World for GridWorld {
    const KIND: &'static str = "map";

    type Place = Cell;
    type Mover = Mover;
    type Path = Route;
    type Reason = NoRoute;
    type Scratch = Scratch;

    fn route(
        &self,
        from: Cell,
        to: Cell,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        self.grid.route(from, to, mover, scratch)
    }

    fn check(&self) -> Vec<Diagnostic> {
        self.grid.check()
    }

    fn fingerprint(&self) -> Fingerprint {
        self.grid.fingerprint()
    }
}
