//! Positions, routes and terrain as flat arrays, for callers to whom JSON is too slow.

use crate::api::{CallError, Status};
use crate::diagnostic::{Diagnostic, LoadError};
use crate::world::World;

/// Where the agents are, in order of id.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Positions {
    /// The id of each agent.
    pub ids: Vec<u64>,
    /// The position of each agent in turn: three numbers in a mesh or voxel world, else two.
    pub coordinates: Vec<f64>,
}

impl Positions {
    /// Adds an agent.
    #[doc(hidden)]
    #[inline]
    pub fn push<const N: usize>(&mut self, id: u64, position: [f64; N]) {
        self.ids.push(id);
        self.coordinates.extend(position);
    }
}

/// The answers to a batch of routes, in the order asked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Routes {
    /// How each search ended.
    pub statuses: Vec<Status>,
    /// The cost of each route; infinite where there is none.
    pub costs: Vec<f64>,
    /// Where each path starts in `coordinates`, and then where the last one ends.
    pub offsets: Vec<usize>,
    /// The places of all paths, one after another.
    pub coordinates: Vec<f64>,
}

impl Default for Routes {
    fn default() -> Self {
        Self { statuses: Vec::new(), costs: Vec::new(), offsets: vec![0], coordinates: Vec::new() }
    }
}

impl Routes {
    /// The coordinates of one route's path, if the batch has so many routes.
    pub fn path(&self, index: usize) -> Option<&[f64]> {
        let [start, end] = *self.offsets.get(index..)?.first_chunk()?;
        self.coordinates.get(start..end)
    }

    /// Adds a route.
    #[doc(hidden)]
    pub fn push<const N: usize>(
        &mut self,
        status: Status,
        cost: f64,
        path: impl IntoIterator<Item = [f64; N]>,
    ) {
        self.statuses.push(status);
        self.costs.push(cost);
        self.coordinates.extend(path.into_iter().flatten());
        self.offsets.push(self.coordinates.len());
    }

    /// Adds the answer that there is no route.
    #[doc(hidden)]
    pub fn push_unreachable(&mut self) {
        self.push::<0>(Status::Unreachable, f64::INFINITY, []);
    }

    /// Adds the routes of a later batch.
    #[doc(hidden)]
    pub fn append(&mut self, later: Self) {
        let shift = self.coordinates.len();
        self.statuses.extend(later.statuses);
        self.costs.extend(later.costs);
        self.offsets.extend(later.offsets.iter().skip(1).map(|offset| offset + shift));
        self.coordinates.extend(later.coordinates);
    }
}

/// Terrain as an array of indices into a list of names.
#[derive(Clone, Copy, Debug)]
pub struct TerrainArray<'a> {
    /// The number of cells along each axis: `[columns, rows]`, or for voxels `[x, y, z]`.
    pub size: &'a [u32],
    /// An index into `palette` for each cell. The first axis varies fastest, and the last slowest.
    pub cells: &'a [u16],
    /// The names of the terrains or blocks.
    pub palette: &'a [&'a str],
}

/// For the kinds of world. Outside the stable API.
#[doc(hidden)]
impl TerrainArray<'_> {
    /// The size, if it has `N` axes, `cells` fills it, and the palette has an entry for each cell.
    pub fn validate<const N: usize>(&self) -> Result<[u32; N], LoadError> {
        let Ok(size) = <[u32; N]>::try_from(self.size) else {
            return Err(Self::fault("size", format!("this kind of world has {N} axes")));
        };
        let (wanted, given) =
            (size.iter().map(|&side| u128::from(side)).product::<u128>(), self.cells.len());
        if wanted != given as u128 {
            let problem = format!("there are {given}, and a size of {size:?} needs {wanted}");
            return Err(Self::fault("cells", problem));
        }
        let names = self.palette.len();
        match self.cells.iter().position(|&cell| usize::from(cell) >= names) {
            None => Ok(size),
            Some(at) => {
                let problem = format!("{} is no index into a palette of {names}", self.cells[at]);
                Err(Self::fault(&format!("cells[{at}]"), problem))
            }
        }
    }

    /// What each name of the palette stands for.
    pub fn look_up<T, E: std::fmt::Display>(
        &self,
        mut find: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<Vec<T>, LoadError> {
        let entry = |(at, name): (usize, &&str)| {
            find(name).map_err(|problem| Self::fault(&format!("palette[{at}]"), problem))
        };
        self.palette.iter().enumerate().map(entry).collect()
    }

    /// An error about one of the fields.
    pub fn fault(field: &str, problem: impl std::fmt::Display) -> LoadError {
        Diagnostic::error("terrain", format!("{field}: {problem}")).into()
    }
}

/// How a world fills the arrays. Outside the stable API.
pub trait Arrays: World {
    /// How many numbers a place has.
    const DIMENSIONS: usize;

    /// Adds each agent that has a position, in order of id.
    fn push_positions(&self, _positions: &mut Positions) {}

    /// Adds what the method `route` answers for these parameters. `ends` holds the start and then
    /// the goal, each of [`Self::DIMENSIONS`] finite numbers.
    fn push_route(
        &self,
        ends: &[f64],
        profile: Option<&str>,
        scratch: &mut Self::Scratch,
        routes: &mut Routes,
    ) -> Result<(), CallError>;
}
