//! The cells while the ground is being built, and the limit on that work.

use underfoot_grid::Cell;

use super::noise::mix;
use super::pair::{Pair, pair};
use crate::formats::iron::settings::Edition;
use crate::model::coordinates::{Axis, Frame, WorldPoint};
use crate::model::surface::{Cover, Ground, Surface};

/// How many cells all the landforms, ramps and rivers of a map may cover between them.
const MAX_WORK: usize = 300_000_000;

/// The terrain would take too long to build.
#[derive(Debug, thiserror::Error)]
#[error("the terrain is too intricate: its parts cover more than {MAX_WORK} cells between them")]
pub(crate) struct TooComplex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Flat,
    Forest,
    Hill,
    Mountain,
    Water,
}

/// One cell while the ground is being built.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) height: f32,
    /// The height of the base noise.
    pub(super) base: f32,
    /// How readily it erodes, from 0 to 1.
    pub(super) softness: f32,
    pub(super) kind: Kind,
    pub(super) is_ramp: bool,
    /// Levelled on purpose: a plateau, a crown or a ramp.
    pub(super) is_fixed: bool,
    /// A part of a crown or a ramp that troops can reach from the hill's gates.
    pub(super) is_climbable: bool,
}

pub(super) struct Heightfield {
    pub(super) frame: Frame,
    pub(super) axes: [Axis<f32>; 2],
    pub(super) tile: f32,
    /// Whether the map is of campaign scale, where landforms are larger and erode.
    pub(super) is_big: bool,
    pub(super) edition: Edition,
    pub(super) samples: Vec<Sample>,
    /// For each sample, whether a flat keeps it clear of forest.
    pub(super) is_field: Vec<bool>,
    work: usize,
}

impl Sample {
    /// The flank of a hill is a cliff to the game, however gentle it is.
    fn ground(self, is_field: bool) -> Ground {
        let (walkable, cover) = match self.kind {
            Kind::Flat => (true, if is_field { Cover::Field } else { Cover::Bare }),
            Kind::Forest => (true, Cover::Forest),
            Kind::Hill => (self.is_climbable, Cover::Bare),
            Kind::Mountain => (false, Cover::Mountain),
            Kind::Water => (false, Cover::Bare),
        };
        let (height, ramp, water) = (self.height, self.is_ramp, self.kind == Kind::Water);
        Ground { height, ramp, water, walkable, cover }
    }
}

impl Heightfield {
    /// A heightfield that has no samples yet.
    pub(super) fn new(frame: Frame, edition: Edition) -> Self {
        let tile = frame.tile_size() as f32;
        Self {
            frame,
            axes: frame.axes.map(|axis| Axis { middle: axis.middle as f32, tile_size: tile }),
            tile,
            is_big: frame.width().max(frame.height()) >= 128,
            edition,
            samples: Vec::new(),
            is_field: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn to_world(&self, cells: Pair) -> Pair {
        pair(self.axes[0].to_world(cells.x), self.axes[1].to_world(cells.z))
    }

    pub(super) fn to_cells(&self, world: Pair) -> Pair {
        pair(self.axes[0].to_grid(world.x), self.axes[1].to_grid(world.z))
    }

    pub(super) fn authored_to_world(&self, authored: Pair) -> Pair {
        if self.frame.is_authored_in_metres() { authored } else { self.to_world(authored) }
    }

    /// The round trip through the world is the game's, and changes the last digit.
    pub(super) fn authored_to_cells(&self, authored: Pair) -> Pair {
        self.to_cells(self.authored_to_world(authored))
    }

    pub(super) fn sample(&mut self, cell: Cell) -> &mut Sample {
        &mut self.samples[self.frame.index(cell)]
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), TooComplex> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK { Err(TooComplex) } else { Ok(()) }
    }

    /// The cells on the map from `min` to `max`, rounded outward.
    pub(super) fn window(&self, min: Pair, max: Pair) -> Window {
        let (Window { first, last }, edge) = (Window::between(min, max), self.frame.last_cell());
        Window {
            first: Cell::new(first.x.max(0), first.z.max(0)),
            last: Cell::new(last.x.min(edge.x), last.z.min(edge.z)),
        }
    }

    pub(super) fn cells_round(
        &mut self,
        centre: Pair,
        reach: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooComplex> {
        let window = self.window(centre - Pair::both(reach), centre + Pair::both(reach));
        self.spend(window.area())?;
        Ok(window.cells())
    }

    /// The height at a world point, from which water takes its level. It is 0 off the map.
    pub(super) fn height_at(&self, world: Pair) -> f32 {
        let (at, edge) = (self.to_cells(world), self.frame.last_cell());
        let floor = at.map(f32::floor);
        let (corner, share) = (Cell::new(floor.x as i32, floor.z as i32), at - floor);
        if !self.frame.contains(corner) {
            return 0.0;
        }
        let height = |cell: Cell| self.samples[self.frame.index(cell)].height;
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| corner.step(x, z));
        if self.edition == Edition::Commit4c0caf7 {
            let all =
                corners.map(|cell| if self.frame.contains(cell) { height(cell) } else { 0.0 });
            return mix(mix(all[0], all[1], share.x), mix(all[2], all[3], share.x), share.z);
        }
        // The ground is two triangles, which meet between the east and the south corner.
        let [near, east, south, far] =
            corners.map(|cell| height(Cell::new(cell.x.min(edge.x), cell.z.min(edge.z))));
        if share.x + share.z <= 1.0 {
            near + share.x * (east - near) + share.z * (south - near)
        } else {
            far + (1.0 - share.x) * (south - far) + (1.0 - share.z) * (east - far)
        }
    }

    /// The ground as it is so far.
    pub(super) fn surface(&self) -> Surface {
        let cells = self.samples.iter().zip(&self.is_field);
        Surface::new(self.frame, cells.map(|(sample, &is_field)| sample.ground(is_field)).collect())
    }
}

/// The cells from one corner to another. It is empty if they are the wrong way round.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Window {
    /// Rounded outward.
    pub(super) fn between(min: Pair, max: Pair) -> Self {
        Self { first: rounded(min.map(f32::floor)), last: rounded(max.map(f32::ceil)) }
    }

    pub(super) fn width(self) -> usize {
        span(self.first.x, self.last.x)
    }

    pub(super) fn area(self) -> usize {
        self.width().saturating_mul(span(self.first.z, self.last.z))
    }

    pub(super) fn joined(self, other: Self) -> Self {
        if self.area() == 0 {
            return other;
        }
        Self {
            first: Cell::new(self.first.x.min(other.first.x), self.first.z.min(other.first.z)),
            last: Cell::new(self.last.x.max(other.last.x), self.last.z.max(other.last.z)),
        }
    }

    #[inline]
    pub(super) fn contains(self, Cell { x, z }: Cell) -> bool {
        self.first.x <= x && x <= self.last.x && self.first.z <= z && z <= self.last.z
    }

    /// The number of one of its cells, row by row.
    #[inline]
    pub(super) fn index(self, cell: Cell) -> usize {
        (cell.z - self.first.z) as usize * self.width() + (cell.x - self.first.x) as usize
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        self.first.through(self.last)
    }
}

fn span(first: i32, last: i32) -> usize {
    (last.saturating_sub(first).saturating_add(1)).max(0) as usize
}

pub(super) fn position(cell: Cell) -> Pair {
    pair(cell.x as f32, cell.z as f32)
}

/// The nearest cell. Halves go away from zero.
pub(super) fn rounded(position: Pair) -> Cell {
    Cell::new(position.x.round() as i32, position.z.round() as i32)
}

pub(super) fn widened(world: Pair) -> WorldPoint {
    WorldPoint::new(world.x.into(), world.z.into())
}
