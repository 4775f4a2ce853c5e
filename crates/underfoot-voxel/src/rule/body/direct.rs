//! A body's moves from the middle of a cell to the middles around it, checked by whole columns.
//!
//! Among spans these are all that it needs: wherever it is on a span's rim, it can go straight to that
//! span's middle. They are a class's moves, and the same across each corner.

use crate::cell::{Bounds, Cell, SIXTEENTHS, Side};
use crate::rule::moves::{AXIS_COSTS, Move, Step};
use crate::rule::site::Hold;
use crate::rule::{Node, Rule, Scope};

impl Rule<'_> {
    /// Adds the moves out of a cell's middle. Returns whether there can be no others.
    pub(super) fn direct_moves(&mut self, scope: Scope, cell: Cell, steps: &mut Vec<Step>) -> bool {
        let (from, visit) = (self.node_at(cell), &mut |step| steps.push(step));
        if from.site.is_cluttered() {
            return false;
        } else if !self.abilities.can_stay(from.site) {
            self.dug(cell).inspect(|&from| self.tunnel_moves(from, visit));
            return true;
        }
        let mut is_plain = true;
        if self.abilities.class.walks() {
            is_plain = self.column_moves(from, visit);
            self.tunnel_moves(from, visit);
        }
        if !from.has(Hold::Stand) {
            self.swim_fly_moves(scope, from, visit);
            let mut around = Bounds::of(cell).grown(1, 1, 1).cells();
            is_plain = is_plain && around.all(|cell| !self.site(cell).is_cluttered());
        }
        is_plain
    }

    /// The moves to each of the eight columns around. Returns whether it met no clutter.
    fn column_moves(&mut self, from: Node, visit: &mut impl FnMut(Step)) -> bool {
        let layer_of = |rise: i32| (from.level() + rise).div_euclid(SIXTEENTHS);
        let (highest, lowest) = (layer_of(self.abilities.rise()), layer_of(-self.abilities.fall()));
        let mut overhead = from.cell.y + 1..=highest;
        let mut is_plain = overhead.all(|y| !self.site(from.cell.at_layer(y)).is_cluttered());
        for (side, is_corner) in Side::AROUND {
            let column = from.cell.around(side, is_corner, 1);
            for y in (lowest..=highest).rev() {
                let to = self.node_at(column.at_layer(y));
                if to.site.is_cluttered() {
                    is_plain = false;
                } else if self.abilities.can_enter(to.site) {
                    let step = if is_corner {
                        self.corner_move(from, to, side)
                    } else {
                        self.side_move(from, to, side)
                    };
                    step.map(&mut *visit);
                }
                if y <= from.cell.y && (to.site.hold.is_some() || !to.site.path_type.fits()) {
                    break;
                } else if y == from.cell.y && from.has(Hold::Stand) {
                    self.leaps(from, side, is_corner, visit);
                }
            }
        }
        is_plain
    }

    /// The move across the corner between a side and the one to its right.
    #[inline]
    fn corner_move(&mut self, from: Node, to: Node, side: Side) -> Option<Step> {
        if !from.has(Hold::Stand) && !to.has(Hold::Stand) {
            return None;
        }
        let top = from.level().max(to.level());
        let layer = from.cell.at_layer(top.div_euclid(SIXTEENTHS));
        let mut has_room = true;
        for side in [side, side.right()] {
            let beside = self.node_at(layer.toward(side, 1));
            let fits = beside.site.path_type.fits();
            let is_wall = !fits && top % SIXTEENTHS == 0;
            if is_wall || (beside.site.is_wet() && !from.site.is_wet() && !to.site.is_wet()) {
                return None;
            }
            has_room &= fits && !beside.site.is_cluttered() && beside.level() == top;
        }
        let (kind, base) = self.name_side_move(from, to, side)?;
        let across = self.across(from, to, top, top + self.abilities.height());
        let is_clear =
            (has_room || self.is_clear(across, [from, to])) && self.is_side_clear(from, to);
        let kind = if kind == Move::Walk { Move::Diagonal } else { kind };
        is_clear.then(|| self.priced(kind, to, base + AXIS_COSTS[1] - AXIS_COSTS[0]))
    }
}
