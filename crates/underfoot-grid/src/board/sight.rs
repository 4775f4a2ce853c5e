//! What can be seen from a square. Opaque terrain and buildings block sight, and units do not.

use super::ground::Ground;
use super::square::Square;

impl Ground {
    /// The first square that blocks the line between the middles of two. Neither end blocks it, nor
    /// does a building that an end is in. It may pass one corner, but not between two that touch.
    pub(crate) fn first_in_sight(&self, from: Square, to: Square) -> Option<Square> {
        let own = [from, to].map(|end| self.building_at(end));
        let is_opaque = |square: Square| {
            let terrain = self.base.rules.terrains.get(self.terrain(square).index());
            let building = self.building_at(square);
            terrain.is_some_and(|it| it.opaque) || (building.is_some() && !own.contains(&building))
        };
        let ([columns, rows], [x, y]) = (from.to(to).map(i32::abs), from.to(to).map(i32::signum));
        // Below zero, the line leaves the square it is in by a side; above, by the top or the bottom.
        let (mut here, mut lean) = (from, rows - columns);
        while here != to {
            let (across, down) = (here.plus([x, 0]), here.plus([0, y]));
            (here, lean) = match lean {
                ..0 => (across, lean + 2 * rows),
                1.. => (down, lean - 2 * columns),
                0 if is_opaque(across) && is_opaque(down) => return Some(across),
                0 => (here.plus([x, y]), 2 * (rows - columns)),
            };
            if here != to && is_opaque(here) {
                return Some(here);
            }
        }
        None
    }
}
