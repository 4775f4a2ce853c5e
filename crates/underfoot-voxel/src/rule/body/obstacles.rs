//! The boxes that a body may meet in one cell, as the samples at which it overlaps them.

use super::BodyFit;
use super::layout::DoorState;
use super::mask::Area;
use crate::block::{Cuboid, Shape, Traits};
use crate::cell::{Bounds, Cell, UNITS};
use crate::terrain::cursor::Blocks;
use crate::terrain::doors::other_half;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Solid,
    /// A wall that nothing stands on.
    Unloaded,
    /// A floor that a body passes from below.
    Platform,
    /// A box that is there in one state of a door that the creature may swing.
    Door(DoorState),
    /// A cell with a hazard or a fluid in it.
    Zone(Traits),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub(super) area: Area,
    /// Above the bottom of the cell that it was gathered for.
    pub(super) bottom: i32,
    pub(super) top: i32,
    pub(super) kind: Kind,
}

impl Obstacle {
    pub(super) fn overlaps(&self, bottom: i32, top: i32) -> bool {
        self.bottom < top && self.top > bottom
    }

    pub(super) fn is_wall(&self) -> bool {
        matches!(self.kind, Kind::Solid | Kind::Unloaded)
    }
}

/// All that a body can touch or stand on with its feet in a cell.
pub(super) fn gather(blocks: &mut Blocks, fit: BodyFit, cell: Cell) -> Vec<Obstacle> {
    let (size, terrain) = (fit.size, blocks.terrain());
    let mut obstacles = Vec::new();
    for offset in Bounds::of(Cell::default()).grown(size.overhang(), 1, size.layers_above()).cells()
    {
        let at = cell.offset(offset.x, offset.y, offset.z);
        let shape = blocks.shape(at);
        if shape.traits == Traits::NONE {
            continue;
        }
        let mut add = |boxes: &[Cuboid], kind| {
            obstacles.extend(boxes.iter().filter_map(|it| placed(*it, offset, size.reach, kind)));
        };
        let whole = Cuboid::of_span([0, 16]);
        if shape.is(Traits::HURTS | Traits::WATER) {
            add(&[zone(shape)], Kind::Zone(shape.traits));
        }
        if shape.is_platform {
            add(&[whole], Kind::Platform);
        }
        if shape.is(Traits::UNLOADED) {
            add(&[whole], Kind::Unloaded);
        } else if !shape.is(Traits::INTRICATE) {
            add(shape.span().map(Cuboid::of_span).as_slice(), Kind::Solid);
        } else if let Some(block) = terrain.palette().block(blocks.id(at)) {
            if let Some(swung) = block.swung_boxes().filter(|_| fit.swings_doors) {
                // Both halves swing together, so the lower names them.
                let door = other_half(terrain, at).map_or(at, |half| half.min(at));
                add(block.boxes(), Kind::Door(DoorState { door, is_swung: false }));
                add(swung, Kind::Door(DoorState { door, is_swung: true }));
            } else {
                add(block.boxes(), Kind::Solid);
            }
        }
    }
    obstacles
}

/// Where a block wets or hurts a body: in its cell, and on top of it if it is a hazard.
fn zone(shape: Shape) -> Cuboid {
    let mut zone = Cuboid::of_span([0, 16]);
    if shape.is(Traits::FIRE | Traits::HARMFUL) {
        zone.high[1] = zone.high[1].max(2 * shape.high + 1);
    }
    zone
}

fn placed(cuboid: Cuboid, offset: Cell, reach: i32, kind: Kind) -> Option<Obstacle> {
    let corner = |[x, y, z]: [u8; 3]| {
        let along = |cells: i32, units: u8| cells * UNITS + i32::from(units);
        ([along(offset.x, x), along(offset.z, z)], along(offset.y, y))
    };
    let ((low, bottom), (high, top)) = (corner(cuboid.low), corner(cuboid.high));
    let area = Area::covered(low, high, reach).filter(|_| top >= 0)?;
    Some(Obstacle { area, bottom, top, kind })
}
