//! Shortest routes over a grid with eight neighbours and no corner cutting.
//!
//! A grid is prepared once, in three steps that each shrink the search. Only the [`corners`] of
//! obstacles are nodes. Most of those are bypassed by [`contraction`]. And A* over the rest is
//! guided by distances to landmarks, which know about walls as a straight line does not.

mod contraction;
mod corners;
mod hierarchy;
mod regions;
mod search;
#[cfg(test)]
mod tests;
mod tiles;

use std::f64::consts::SQRT_2;
use std::sync::OnceLock;

use hierarchy::Hierarchy;
pub(crate) use regions::Regions;
pub use search::Scratch;
pub(crate) use tiles::Tiles;
use underfoot_core::{Diagnostic, Fingerprint, Outcome, World};

use crate::{Cell, Frame, SizeError};

/// Open and blocked cells, and the shortest routes between them.
///
/// ```
/// use underfoot_map::{Cell, Grid, Mover, Scratch, World};
///
/// let grid = Grid::from_fn(5, 5, |cell| cell.x != 2 || cell.z == 4)?;
/// let (from, to) = (Cell::new(0, 4), Cell::new(4, 4));
/// let route = grid.route(from, to, &Mover::default(), &mut Scratch::default());
/// assert_eq!(route.found().map(|route| route.length()), Some(4.0));
/// # Ok::<(), underfoot_map::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    frame: Frame,
    tiles: Tiles,
    regions: Regions,
    hierarchy: OnceLock<Hierarchy>,
}

impl Grid {
    /// Asks whether each cell is open.
    pub fn from_fn(
        width: usize,
        height: usize,
        is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, SizeError> {
        Ok(Self::new(Frame::new(width, height, 1.0)?, Tiles::from_fn(width, height, is_open)))
    }

    pub(crate) fn new(frame: Frame, tiles: Tiles) -> Self {
        Self { frame, regions: Regions::new(&tiles), tiles, hierarchy: OnceLock::new() }
    }

    /// The size of the grid.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Whether a cell is on the grid and can be walked on.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.frame.contains(cell) && self.tiles.is_open(cell)
    }

    /// The length of one step between two cells, if it is allowed: 1, or √2 for a diagonal that has
    /// open cells on both sides.
    pub fn step_length(&self, from: Cell, to: Cell) -> Option<f64> {
        let length = match tiles::steps(from, to) {
            (1, 0) => 1.0,
            (0, 1) => SQRT_2,
            _ => return None,
        };
        (self.is_open(from) && self.tiles.allows(from, to.x - from.x, to.z - from.z))
            .then_some(length)
    }

    /// Does now the work that the first route round an obstacle would otherwise do.
    pub fn prepare(&self) {
        self.hierarchy();
    }

    pub(crate) fn regions(&self) -> &Regions {
        &self.regions
    }

    fn hierarchy(&self) -> &Hierarchy {
        self.hierarchy.get_or_init(|| Hierarchy::new(&self.tiles, &self.regions))
    }

    fn find(&self, from: Cell, to: Cell, scratch: &mut Scratch) -> Result<Route, NoRoute> {
        if let Some(cell) = [from, to].into_iter().find(|&cell| !self.frame.contains(cell)) {
            return Err(NoRoute::OffMap(cell));
        }
        let start = self.regions.of(from).ok_or(NoRoute::StartBlocked)?;
        if start != self.regions.of(to).ok_or(NoRoute::GoalBlocked)? {
            return Err(NoRoute::Separated);
        }
        search::direct(&self.tiles, from, to)
            .or_else(|| self.hierarchy().search(&self.tiles, from, to, scratch))
            .map(|waypoints| Route { waypoints })
            .ok_or(NoRoute::Separated)
    }
}

impl World for Grid {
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
        _: &Mover,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        self.find(from, to, scratch).map_or_else(Outcome::Unreachable, Outcome::Found)
    }

    /// Any arrangement of cells is a valid grid.
    fn check(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn fingerprint(&self) -> Fingerprint {
        let width = self.frame.width() as u64;
        Fingerprint::default().with("size", &width.to_le_bytes()).with("map", &self.tiles.bytes())
    }
}

/// Who travels. The default takes up one cell, and walks wherever the ground is open.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mover {}

/// A shortest route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    waypoints: Vec<Cell>,
}

impl Route {
    /// The start, the goal, and cells between, each joined to the next by a straight or a diagonal
    /// line.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let steps = self.waypoints.windows(2).flat_map(|line| {
            let (x, z) = (line[1].x - line[0].x, line[1].z - line[0].z);
            let count = x.abs().max(z.abs());
            (1..=count).map(move |step| line[0].step(x.signum() * step, z.signum() * step))
        });
        self.waypoints.first().copied().into_iter().chain(steps)
    }

    /// In cells: a straight step is 1 and a diagonal √2.
    pub fn length(&self) -> f64 {
        let (straight, diagonal) = self.steps();
        f64::from(straight) + f64::from(diagonal) * SQRT_2
    }

    fn steps(&self) -> (u32, u32) {
        let lines = self.waypoints.windows(2).map(|line| tiles::steps(line[0], line[1]));
        lines.fold((0, 0), |sum, line| (sum.0 + line.0, sum.1 + line.1))
    }
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// The start or the goal is this cell, which is not on the map.
    #[error("cell {0} is off the map")]
    OffMap(Cell),
    /// The start cannot be walked on.
    #[error("the start cannot be walked on")]
    StartBlocked,
    /// The goal cannot be walked on.
    #[error("the goal cannot be walked on")]
    GoalBlocked,
    /// Both can be walked on, but nothing joins them.
    #[error("no open ground joins the start to the goal")]
    Separated,
}

impl NoRoute {
    /// The reason as one stable word, for programs.
    pub fn word(&self) -> &'static str {
        match self {
            Self::OffMap(_) => "off_map",
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
            Self::Separated => "separated",
        }
    }
}
