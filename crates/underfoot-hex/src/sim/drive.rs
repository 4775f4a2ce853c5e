//! How one vehicle spends one tick's points.

use super::vehicle::Progress;
use crate::board::Road;
use crate::coord::Hex;

/// Why a vehicle goes no further in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    OutOfPoints,
    Blocked,
    Arrived,
    /// The next waypoint is not on a straight line.
    Astray,
}

impl Progress {
    /// Adds `pace` points and moves `tile` as far as they go. `waypoint` gives the list's entries.
    #[inline]
    pub(super) fn drive(
        &mut self,
        tile: &mut Hex,
        pace: u32,
        road: &mut Road,
        waypoint: impl Fn(u32) -> Option<Hex>,
    ) -> Halt {
        let mut points = self.points.unwrap_or(0).saturating_add(pace);
        loop {
            while *tile == self.target {
                let Some(next) = waypoint(self.index + 1) else { return Halt::Arrived };
                (self.target, self.index) = (next, self.index + 1);
            }
            let Some((direction, length)) = tile.line_to(self.target) else { return Halt::Astray };
            let offset = direction.offset();
            for _ in 0..length {
                let Some(cost) = road.cost(*tile + offset) else {
                    (self.points, self.blocked) = (None, self.blocked.saturating_add(1));
                    return Halt::Blocked;
                };
                self.blocked = 0;
                if points < cost {
                    self.points = Some(points);
                    return Halt::OutOfPoints;
                }
                (*tile, points) = (*tile + offset, points - cost);
            }
        }
    }
}
