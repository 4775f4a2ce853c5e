//! How one vehicle spends one tick's points.

use super::vehicle::Progress;
use crate::board::{ChunkPos, ChunkView, Lens, tiles_to_edge};
use crate::coord::{Direction, Hex};

/// The board as a vehicle meets it step by step. The vehicle is not in its own way.
pub(super) struct Road<'a> {
    lens: &'a Lens<'a>,
    view: ChunkView<'a>,
    /// Where the board has the vehicle.
    parked: Hex,
}

impl<'a> Road<'a> {
    #[inline]
    pub(super) fn new(lens: &'a Lens<'a>, parked: Hex) -> Self {
        Self { lens, view: lens.view(ChunkPos::of(parked)), parked }
    }

    #[inline]
    pub(super) fn cost(&mut self, tile: Hex) -> Option<u32> {
        self.look_at(tile);
        if tile == self.parked && !self.lens.obstacles.is_stacked(tile) {
            return self.view.without_vehicles().cost(tile);
        }
        self.view.cost(tile)
    }

    /// Takes at least one of `length` steps from a tile, and all that a uniform chunk holds.
    /// Gives their number, and their cost if they can be taken.
    pub(super) fn stretch(
        &mut self,
        from: Hex,
        direction: Direction,
        length: u16,
    ) -> (u16, Option<u64>) {
        let first = from.step(direction);
        let cost = self.cost(first).map(u64::from);
        let steps =
            if self.view.is_uniform() { length.min(tiles_to_edge(first, direction)) } else { 1 };
        (steps, cost.map(|cost| cost * u64::from(steps)))
    }

    #[inline]
    fn look_at(&mut self, tile: Hex) {
        if ChunkPos::of(tile) != self.view.position {
            self.view = self.lens.view(ChunkPos::of(tile));
        }
    }
}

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
