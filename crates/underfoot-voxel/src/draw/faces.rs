//! The faces of blocks that can be seen, as triangles.

use underfoot_core::Interrupt;
use underfoot_core::draw::{Colour, Rect, Triangles};

use super::colours::{self, CUT};
use crate::block::{Block, BlockId, Traits};
use crate::cell::Cell;
use crate::terrain::Terrain;
use crate::terrain::cursor::Blocks;

/// A box in a cell: its lowest corner and its highest, in metres.
type Bounds = [[f64; 3]; 2];

const CUBE: Bounds = [[0.0; 3], [1.0; 3]];
/// Stands for a block that matters to a creature and has nothing to collide with, such as fire.
const TOKEN: Bounds = [[0.25, 0.0, 0.25], [0.75, 1.0, 0.75]];
/// The most columns along each side of an area that are read.
const MAX_SIDE: f64 = 128.0;
const WATER_OPACITY: u8 = 150;
/// Every other cell is so much darker, so that blocks can be counted.
const CHEQUER: f64 = 0.05;

/// How one kind of block is drawn.
struct Look {
    boxes: Vec<Bounds>,
    colour: Colour,
    meaning: Option<&'static str>,
    hides_neighbours: bool,
    is_fluid: bool,
}

impl Look {
    fn of(terrain: &Terrain, id: BlockId) -> Self {
        let (block, shape) = (terrain.palette().block(id), terrain.palette().shape(id));
        let (mut colour, meaning) = colours::of_block(block, shape);
        let in_metres = |[x0, y0, z0, x1, y1, z1]: [f64; 6]| {
            [[x0, y0, z0], [x1, y1, z1]].map(|corner| corner.map(|along| along / 16.0))
        };
        let solids = block.map_or(&[][..], Block::boxes).iter();
        let mut boxes: Vec<_> = solids.map(|solid| in_metres(solid.corners())).collect();
        let is_fluid = boxes.is_empty() && shape.is(Traits::FLUID);
        if is_fluid {
            boxes.push(CUBE);
            colour = colour.alpha(if shape.is(Traits::WATER) { WATER_OPACITY } else { u8::MAX });
        } else if boxes.is_empty() && meaning.is_some() {
            boxes.push(TOKEN);
        }
        Self { hides_neighbours: !is_fluid && boxes == [CUBE], boxes, colour, meaning, is_fluid }
    }
}

/// Adds the faces in the layers up to `ceiling`, from the top down, so that what is dropped from a
/// full area is the deepest.
pub(super) fn add(terrain: &Terrain, ceiling: i32, interrupt: &Interrupt, to: &mut Triangles) {
    let Some(levels) = terrain.levels() else { return };
    let Rect { min, max } = to.area();
    let cells = |from: f64, to: f64| from.ceil() as i32..to.min(from + MAX_SIDE).ceil() as i32;
    let mut faces = Faces { blocks: Blocks::new(terrain), looks: Vec::new(), ceiling };
    for y in (levels.start * 16..=ceiling.min(levels.end * 16 - 1)).rev() {
        for z in cells(min.y, max.y) {
            if to.is_full() || interrupt.is_raised() {
                return;
            }
            cells(min.x, max.x).for_each(|x| faces.add(Cell::new(x, y, z), to));
        }
    }
}

struct Faces<'a> {
    blocks: Blocks<'a>,
    /// By block id. A streamed terrain gains ids as it is read.
    looks: Vec<Option<Look>>,
    ceiling: i32,
}

impl Faces<'_> {
    fn look(&mut self, cell: Cell) -> &Look {
        let (id, terrain) = (self.blocks.id(cell), self.blocks.terrain());
        self.looks.resize_with(self.looks.len().max(id.index() + 1), || None);
        self.looks[id.index()].get_or_insert_with(|| Look::of(terrain, id))
    }

    fn add(&mut self, cell: Cell, to: &mut Triangles) {
        let &Look { colour, meaning, is_fluid, ref boxes, .. } = self.look(cell);
        let count = boxes.len();
        for (index, axis, side) in (0..count * 6).map(|face| (face / 6, face % 3, face / 3 % 2)) {
            let bounds = self.look(cell).boxes[index];
            let mut step = [0; 3];
            step[axis] = 2 * side as i32 - 1;
            let next = cell.offset(step[0], step[1], step[2]);
            let beyond = self.look(next);
            let is_covered = bounds[side][axis] == CUBE[side][axis]
                && (beyond.hides_neighbours || (is_fluid && beyond.is_fluid));
            if is_covered && next.y <= self.ceiling {
                continue;
            }
            let (colour, meaning) = if is_covered && !is_fluid {
                (CUT, Some("cut by the slice"))
            } else {
                (colour, meaning)
            };
            if let Some(meaning) = meaning {
                to.legend(colour, meaning);
            }
            let dark = Colour::INK.alpha(colour.channels()[3]);
            let share = CHEQUER * f64::from((cell.x ^ cell.y ^ cell.z) & 1);
            to.polygon(&face(cell, bounds, axis, side), colour.mix(dark, share));
        }
    }
}

/// The corners of a box's lower (0) or upper (1) side on an axis, anticlockwise from outside.
fn face(cell: Cell, bounds: Bounds, axis: usize, side: usize) -> [[f64; 3]; 4] {
    let origin = <[i32; 3]>::from(cell).map(f64::from);
    let [first, second] = [(axis + 2 - side) % 3, (axis + 1 + side) % 3];
    [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[along_first, along_second]| {
        let mut ends = [side; 3];
        (ends[first], ends[second]) = (along_first, along_second);
        std::array::from_fn(|axis| origin[axis] + bounds[ends[axis]][axis])
    })
}
