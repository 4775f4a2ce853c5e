//! The cells while the ground is being built, and the limit on that work.

use underfoot_grid::Cell;

use super::noise::{Pair, mix, pair, smooth};
use crate::formats::iron::terrain_plan::{Landform, Shape};
use crate::model::coordinates::{Axis, Frame, WorldPoint};
use crate::model::surface::Ground;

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
    /// A crown or a ramp: the parts of a hill that troops can walk on.
    pub(super) is_walkable: bool,
}

pub(super) struct Heightfield {
    pub(super) frame: Frame,
    pub(super) axes: [Axis<f32>; 2],
    pub(super) tile: f32,
    /// Whether the map is of campaign scale, where landforms are larger and erode.
    pub(super) is_big: bool,
    pub(super) samples: Vec<Sample>,
    work: usize,
}

impl Sample {
    /// The flank of a hill is a cliff to the game, however gentle it is.
    pub(super) fn ground(self) -> Ground {
        let walkable = match self.kind {
            Kind::Flat | Kind::Forest => true,
            Kind::Hill => self.is_walkable,
            Kind::Mountain | Kind::Water => false,
        };
        Ground {
            height: self.height,
            ramp: self.is_ramp,
            water: self.kind == Kind::Water,
            walkable,
        }
    }
}

impl Heightfield {
    /// A heightfield that has no samples yet.
    pub(super) fn new(frame: Frame) -> Self {
        let tile = frame.tile_size() as f32;
        Self {
            frame,
            axes: frame.axes.map(|axis| Axis { middle: axis.middle as f32, tile_size: tile }),
            tile,
            is_big: frame.width().max(frame.height()) >= 128,
            samples: Vec::new(),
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
    pub(super) fn cells(
        &mut self,
        min: Pair,
        max: Pair,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooComplex> {
        let edge = self.frame.last_cell();
        let first = Cell::new((min.x.floor() as i32).max(0), (min.z.floor() as i32).max(0));
        let last = Cell::new((max.x.ceil() as i32).min(edge.x), (max.z.ceil() as i32).min(edge.z));
        let span = |first: i32, last: i32| (last.saturating_sub(first).max(0) + 1) as usize;
        self.spend(span(first.x, last.x) * span(first.z, last.z))?;
        Ok(first.through(last))
    }

    pub(super) fn cells_round(
        &mut self,
        centre: Pair,
        reach: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooComplex> {
        self.cells(centre - pair(reach, reach), centre + pair(reach, reach))
    }

    /// Lays a plateau, a forest or a pool over an ellipse.
    pub(super) fn paint(&mut self, landform: &Landform) -> Result<(), TooComplex> {
        let (centre, tile) = (self.authored_to_cells(landform.centre), self.tile);
        let round = (landform.radius / tile).max(1.0);
        let radii = landform.size.map(|side| if side > 0.0 { side / 2.0 / tile } else { round });
        let is_flat = landform.shape == Shape::Flat;
        let axis = Pair::at_degrees(if is_flat { landform.rotation } else { 0.0 });
        for cell in self.cells_round(centre, radii.greatest() + 1.0)? {
            let distance = (position(cell) - centre).along(axis).over(radii).length();
            let sample = self.sample(cell);
            match landform.shape {
                _ if distance > 1.0 => {}
                Shape::Forest if sample.kind == Kind::Flat => sample.kind = Kind::Forest,
                Shape::River => (sample.height, sample.kind) = (0.0, Kind::Water),
                Shape::Flat => {
                    let share = smooth((1.0 - distance) / 0.2);
                    sample.height = mix(sample.height, landform.height, share);
                    if share >= 0.5 {
                        *sample = Sample {
                            kind: Kind::Flat,
                            is_ramp: false,
                            softness: 0.0,
                            is_fixed: true,
                            is_walkable: false,
                            ..*sample
                        };
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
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
