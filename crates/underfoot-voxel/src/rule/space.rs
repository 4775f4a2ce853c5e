//! Whether the space that a move sweeps is clear.

use super::{Node, Rule};
use crate::block::{Shape, Traits};
use crate::cell::{Bounds, Cell, SIXTEENTHS, UNITS};

/// A box over whole columns, from one height up to another, in sixteenths.
#[derive(Clone, Copy)]
pub(super) struct Space {
    /// The cells that it touches.
    cells: Bounds,
    bottom: i32,
    top: i32,
}

impl Space {
    /// The box around the columns that a body this wide covers in two cells.
    pub(super) fn across(a: Cell, b: Cell, width: i32, bottom: i32, top: i32) -> Self {
        let Bounds { min, max } = Bounds::of(a).joined(Bounds::of(b));
        let max = max.offset(width - 1, 0, width - 1);
        let [lowest, highest] = [bottom, top - 1].map(|height| height.div_euclid(SIXTEENTHS));
        Self {
            cells: Bounds { min: min.at_layer(lowest), max: max.at_layer(highest) },
            bottom,
            top,
        }
    }

    pub(super) fn touches(self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    /// Whether the span of a block in one of its columns overlaps it.
    fn overlaps(self, cell: Cell, shape: Shape) -> bool {
        let base = cell.y * SIXTEENTHS;
        shape.is(Traits::SOLID)
            && base + i32::from(shape.low) < self.top
            && base + i32::from(shape.high) > self.bottom
    }
}

impl Rule<'_> {
    pub(super) fn body(&self, node: Node) -> Space {
        self.across(node, node, node.level(), node.level() + self.abilities.height())
    }

    pub(super) fn across(&self, a: Node, b: Node, bottom: i32, top: i32) -> Space {
        let space = Space::across(a.cell, b.cell, self.abilities.width(), bottom, top);
        Space { cells: space.cells.grown(self.abilities.margin(), 0, 0), ..space }
    }

    /// Whether a space holds nothing that stops or hurts a body on its way between two nodes.
    pub(super) fn is_clear(&mut self, space: Space, ends: [Node; 2]) -> bool {
        let Bounds { min, max } = space.cells;
        let notable = Traits::UNLOADED | Traits::SOLID | Traits::INTRICATE;
        let beneath =
            Traits::TALL | self.abilities.body.map_or(Traits::NONE, |_| Traits::INTRICATE);
        // A fence in the layer beneath rises into the lowest one.
        for y in (min.y - 1)..=max.y {
            let notable = if y < min.y { beneath } else { notable };
            for z in min.z..=max.z {
                for x in min.x..=max.x {
                    let cell = Cell::new(x, y, z);
                    let shape = self.blocks.shape(cell);
                    if shape.is(notable) && self.obstructs(space, cell, shape, ends) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Whether a block stops or hurts the move. What the body meets at either end does not count:
    /// it is there already, or has paid to enter.
    fn obstructs(&self, space: Space, cell: Cell, shape: Shape, ends: [Node; 2]) -> bool {
        let is_touched_at = |end: Node| self.body(end).touches(cell);
        if shape.is(Traits::SOLID) && ends.into_iter().any(|end| end.is_dug() && is_touched_at(end))
        {
            return false;
        }
        if self.abilities.body.is_some() && shape.is(Traits::INTRICATE) {
            return space.touches(cell) || self.rises_into(space, cell, shape);
        }
        let opens_at = |end: Node| {
            let body = self.body(end);
            body.touches(cell.at_layer(end.cell.y)) && body.overlaps(cell, shape)
        };
        let is_opened = shape.is(Traits::CLOSED_DOOR) && ends.into_iter().any(opens_at);
        if space.overlaps(cell, shape) && !is_opened {
            return true;
        }
        let panel = if is_opened { shape.hinge } else { shape.panel() };
        space.touches(cell)
            && (shape.is(Traits::UNLOADED)
                || (shape.is(Traits::HURTS) && !ends.into_iter().any(is_touched_at))
                || panel.is_some_and(|side| space.touches(cell.toward(side, 1))))
    }

    /// Whether a block beneath a space may reach into it, or hurt a body at its bottom.
    fn rises_into(&self, space: Space, cell: Cell, shape: Shape) -> bool {
        let Some(block) = self.terrain().block(cell) else { return false };
        let boxes = block.boxes().iter().chain(block.swung_boxes().unwrap_or_default());
        let top = boxes.map(|it| it.high[1]).fold(2 * shape.high, u8::max);
        cell.y * UNITS + i32::from(top) + i32::from(shape.is(Traits::HURTS)) > 2 * space.bottom
    }
}
