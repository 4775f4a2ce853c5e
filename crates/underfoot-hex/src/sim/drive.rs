//! How one vehicle spends one tick's points.

use super::vehicle::Progress;
use crate::board::StepPricer;
use crate::coord::Hex;

/// Why a vehicle goes no further in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StopReason {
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
        pricer: &mut StepPricer,
        waypoint: impl Fn(u32) -> Option<Hex>,
    ) -> StopReason {
        let mut points = self.points.unwrap_or(0).saturating_add(pace);
        loop {
            while *tile == self.target {
                let Some(next) = waypoint(self.index + 1) else { return StopReason::Arrived };
                (self.target, self.index) = (next, self.index + 1);
            }
            let Some((direction, length)) = tile.line_to(self.target) else {
                return StopReason::Astray;
            };
            let offset = direction.offset();
            for _ in 0..length {
                let Some(cost) = pricer.cost(*tile + offset) else {
                    (self.points, self.blocked) = (None, self.blocked.saturating_add(1));
                    return StopReason::Blocked;
                };
                self.blocked = 0;
                if points < cost {
                    self.points = Some(points);
                    return StopReason::OutOfPoints;
                }
                (*tile, points) = (*tile + offset, points - cost);
            }
        }
    }
}
