//! Leaps over gaps.

use super::moves::{AXIS_COSTS, EFFORT_COST, Move, Step};
use super::site::Hold;
use super::{Node, Rule};
use crate::cell::{Cell, SIXTEENTHS, Side};
use crate::profile::PathType;

impl Rule<'_> {
    /// The leaps toward a side, or toward the corner to its right.
    pub(super) fn leaps(
        &mut self,
        from: Node,
        side: Side,
        is_corner: bool,
        visit: &mut impl FnMut(Step),
    ) {
        if is_corner && !self.abilities.parkour {
            return;
        }
        let (fall, rise) = self.abilities.leap_heights();
        let [lowest, highest] = [-fall, rise].map(|it| (from.level() + it).div_euclid(SIXTEENTHS));
        for gap in 1..=i32::from(self.abilities.gap) {
            let cell = from.cell.around(side, is_corner, gap);
            let over = Node { cell, site: self.site(cell) };
            if over.site.path_type != PathType::Open {
                break;
            }
            let far = from.cell.around(side, is_corner, gap + 1);
            let base = EFFORT_COST + AXIS_COSTS[usize::from(is_corner)] * gap as u32;
            for cell in (lowest..=highest).rev().map(|y| far.at_layer(y)) {
                self.leap(from, over, cell, base).map(&mut *visit);
                let landing = self.site(cell);
                let is_floor = landing.is_firm() || !landing.path_type.fits();
                if cell.y <= from.cell.y && is_floor {
                    break;
                }
            }
        }
    }

    /// The leap that lands in a cell, just past the column `over`.
    fn leap(&mut self, from: Node, over: Node, cell: Cell, base: u32) -> Option<Step> {
        let to = self.enterable(cell).filter(|to| to.has(Hold::Stand))?;
        let (rise, (fall, most)) = (to.level() - from.level(), self.abilities.leap_heights());
        let landing = match rise {
            _ if !(-fall..=most).contains(&rise) => return None,
            _ if rise < -SIXTEENTHS => self.drop_cost(from, to)? - AXIS_COSTS[0],
            _ => 0,
        };
        let ceiling = from.level() + self.abilities.height() + self.abilities.jump;
        let spaces = [
            self.across(from, to, from.level().max(to.level()), ceiling),
            self.across(to, to, to.level(), ceiling),
            self.across(from, over, from.level(), ceiling),
        ];
        // Unless it lands higher, the first holds the last.
        let mut spaces = spaces.into_iter().take(if rise > 0 { 3 } else { 2 });
        let is_clear = spaces.all(|space| self.is_clear(space, [from, to]));
        is_clear.then(|| self.priced(Move::Gap, to, base + landing))
    }
}
