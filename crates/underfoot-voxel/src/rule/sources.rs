//! Finds the cells that may have a move into a cell, for searches that run backwards.

use super::Rule;
use super::site::Hold;
use crate::block::Traits;
use crate::cell::{Bounds, Cell, Side};
use crate::profile::PathType;

impl Rule<'_> {
    /// Calls `visit` with every cell that has a move into `to`, and with some that have none. The
    /// order is always the same, and a cell may come twice.
    pub(crate) fn possible_sources(&mut self, to: Cell, mut visit: impl FnMut(&mut Self, Cell)) {
        if matches!(self.site(to).hold, Some(Hold::Swim | Hold::Fly)) {
            let around = Bounds::of(to).grown(1, 1, 1).cells();
            around.filter(|&cell| cell != to).for_each(|cell| visit(self, cell));
        }
        if !self.abilities.class.walks() {
            return;
        }
        let (_, fall, rise) = self.abilities.stride();
        let fall = self.clear_layers(to, 1, fall);
        for side in Side::ALL {
            let beside = to.toward(side, 1);
            for y in -self.clear_layers(beside, -1, rise)..=fall {
                visit(self, beside.offset(0, y, 0));
            }
            visit(self, beside.toward(side.right(), 1));
            for landing in [to, to.offset(0, 1, 0)] {
                for gap in 1..=i32::from(self.abilities.gap) {
                    if self.site(landing.toward(side, gap)).path_type != PathType::Open {
                        break;
                    }
                    visit(self, landing.toward(side, gap + 1));
                }
            }
        }
        for y in [1, -1] {
            visit(self, to.offset(0, y, 0));
        }
    }

    /// How many layers from a cell, up or down and at most `most`, come before a full block. No
    /// body jumps or falls through one.
    fn clear_layers(&mut self, cell: Cell, direction: i32, most: i32) -> i32 {
        let is_clear = |layers: &i32| {
            let shape = self.blocks.shape(cell.offset(0, direction * layers, 0));
            !shape.is(Traits::CUBE | Traits::UNLOADED)
        };
        (1..=most).take_while(is_clear).count() as i32
    }
}
