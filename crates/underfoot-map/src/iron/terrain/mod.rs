//! The ground that Standard of Iron builds from a map.
//!
//! The numbers in these files are the game's. Where it rounds, truncates or compares, the order of
//! operations is the game's too, since the last digit can move a ramp or change a seed.

mod base;
mod erosion;
mod hill;
mod mountain;
mod noise;
mod plan;
mod ramp;
mod water;

use noise::{Pair, mix, pair, smooth};
pub(super) use plan::Plan;
use plan::{Landform, Shape};

use crate::coordinates::Axis;
use crate::world::Crown;
use crate::{Cell, Frame, Ground, Surface, WorldPoint};

/// How many cells all the landforms, ramps and rivers of a map may cover between them.
const MAX_WORK: usize = 300_000_000;

/// The terrain would take too long to build.
#[derive(Debug, thiserror::Error)]
#[error("the terrain is too intricate: its parts cover more than {MAX_WORK} cells between them")]
pub(super) struct TooIntricate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Flat,
    Forest,
    Hill,
    Mountain,
    Water,
}

/// One cell while the ground is being built.
#[derive(Clone, Copy)]
struct Sample {
    height: f32,
    /// The height of the base noise.
    base: f32,
    /// How readily it erodes, from 0 to 1.
    softness: f32,
    kind: Kind,
    is_ramp: bool,
    /// Levelled on purpose: a plateau, a crown or a ramp.
    is_fixed: bool,
    /// A crown or a ramp: the parts of a hill that troops can walk on.
    is_trodden: bool,
}

struct Land {
    frame: Frame,
    axes: [Axis<f32>; 2],
    tile: f32,
    /// Whether the map is of campaign scale, where landforms are grander and erode.
    is_big: bool,
    samples: Vec<Sample>,
    work: usize,
}

/// Builds the ground.
pub(super) fn build(frame: Frame, plan: &Plan) -> Result<Surface, TooIntricate> {
    let mut land = Land::new(frame);
    land.lay_base(&plan.biome);
    for (index, landform) in plan.landforms.iter().enumerate() {
        match landform.shape {
            Shape::Hill => land.raise_hill(landform)?,
            Shape::Mountain => land.raise_mountain(&plan.landforms, index)?,
            Shape::Flat | Shape::Forest | Shape::River => land.paint(landform)?,
        }
    }
    if land.is_big {
        land.erode();
    }
    land.flood(plan)?;
    Ok(Surface::from_fn(frame, |cell| land.samples[frame.index(cell)].ground()))
}

/// The top of each hill, without building it.
pub(super) fn crowns(frame: Frame, plan: &Plan) -> Vec<Crown> {
    let land = Land::new(frame);
    let hills = plan.landforms.iter().filter(|landform| landform.shape == Shape::Hill);
    hills.map(|hill| land.crown(hill)).collect()
}

impl Sample {
    /// The flank of a hill is a cliff to the game, however gentle it is.
    fn ground(self) -> Ground {
        let walkable = match self.kind {
            Kind::Flat | Kind::Forest => true,
            Kind::Hill => self.is_trodden,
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

impl Land {
    /// Land that has no samples yet.
    fn new(frame: Frame) -> Self {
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

    fn to_world(&self, cells: Pair) -> Pair {
        pair(self.axes[0].to_world(cells.x), self.axes[1].to_world(cells.z))
    }

    fn to_cells(&self, world: Pair) -> Pair {
        pair(self.axes[0].to_grid(world.x), self.axes[1].to_grid(world.z))
    }

    fn authored_to_world(&self, authored: Pair) -> Pair {
        if self.frame.is_authored_in_metres() { authored } else { self.to_world(authored) }
    }

    /// The round trip through the world is the game's, and changes the last digit.
    fn authored_to_cells(&self, authored: Pair) -> Pair {
        self.to_cells(self.authored_to_world(authored))
    }

    fn sample(&mut self, cell: Cell) -> &mut Sample {
        &mut self.samples[self.frame.index(cell)]
    }

    fn spend(&mut self, work: usize) -> Result<(), TooIntricate> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK { Err(TooIntricate) } else { Ok(()) }
    }

    /// The cells on the map from `min` to `max`, rounded outward.
    fn cells(
        &mut self,
        min: Pair,
        max: Pair,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooIntricate> {
        let edge = self.frame.last_cell();
        let first = Cell::new((min.x.floor() as i32).max(0), (min.z.floor() as i32).max(0));
        let last = Cell::new((max.x.ceil() as i32).min(edge.x), (max.z.ceil() as i32).min(edge.z));
        let span = |first: i32, last: i32| (last.saturating_sub(first).max(0) + 1) as usize;
        self.spend(span(first.x, last.x) * span(first.z, last.z))?;
        Ok(first.through(last))
    }

    fn cells_round(
        &mut self,
        centre: Pair,
        reach: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooIntricate> {
        self.cells(centre - pair(reach, reach), centre + pair(reach, reach))
    }

    /// Lays a plateau, a forest or a pool over an ellipse.
    fn paint(&mut self, landform: &Landform) -> Result<(), TooIntricate> {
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
                            is_trodden: false,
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

fn position(cell: Cell) -> Pair {
    pair(cell.x as f32, cell.z as f32)
}

/// The nearest cell. Halves go away from zero.
fn rounded(position: Pair) -> Cell {
    Cell::new(position.x.round() as i32, position.z.round() as i32)
}

fn widened(world: Pair) -> WorldPoint {
    WorldPoint::new(world.x.into(), world.z.into())
}
