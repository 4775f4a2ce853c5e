//! Finds the cells that may have a move into a cell, for searches that run backwards.

use super::Rule;
use super::moves::Spot;
use super::site::Hold;
use crate::block::Traits;
use crate::cell::{Bounds, Cell, SIXTEENTHS, Side};
use crate::profile::PathType;

impl Rule<'_> {
    /// Calls `visit` with every node that has a move into `to`, and with some spots that have none.
    /// Of those only the middles may be no nodes. The order is always the same, and a spot may come
    /// twice.
    pub(crate) fn possible_sources(&mut self, to: Spot, mut visit: impl FnMut(&mut Self, Spot)) {
        if let Some(fit) = self.abilities.body_fit() {
            self.body_sources(fit, to).into_iter().for_each(|spot| visit(self, spot));
        } else {
            self.class_sources(to.cell, |rule, cell| visit(rule, cell.into()));
        }
        if self.abilities.gap > 0 && to.part == 0 {
            self.leap_sources(to.cell, |rule, cell| visit(rule, cell.into()));
        }
    }

    fn class_sources(&mut self, to: Cell, mut visit: impl FnMut(&mut Self, Cell)) {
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
        }
        for y in [1, -1] {
            visit(self, to.offset(0, y, 0));
        }
    }

    fn leap_sources(&mut self, to: Cell, mut visit: impl FnMut(&mut Self, Cell)) {
        let (fall, rise) = self.abilities.leap_heights();
        let layers = -((rise + SIXTEENTHS - 1) / SIXTEENTHS)..=fall / SIXTEENTHS;
        let ways = if self.abilities.parkour { &Side::AROUND[..] } else { &Side::AROUND[..4] };
        for landing in layers.map(|y| to.offset(0, y, 0)) {
            for &(side, is_corner) in ways {
                for gap in 1..=i32::from(self.abilities.gap) {
                    if self.site(landing.around(side, is_corner, gap)).path_type != PathType::Open {
                        break;
                    }
                    visit(self, landing.around(side, is_corner, gap + 1));
                }
            }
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
