//! Reading a finished search: the route, or every tile that it reached.

use super::answer::{Route, RouteBuilder};
use super::kernel::{BOTTOM, Isa, LAST, LEFT, Lane, RIGHT, TOP};
use super::search::{Search, scale};
use crate::board::{Bitboard, ChunkPos, within_chunk};
use crate::coord::{Direction, Hex};

const ALL_SIDES: u8 = 0b1111;

impl<S: Isa<L>, L: Lane> Search<'_, S, L> {
    /// Traces the route from the start, always taking the first direction that stays on a route of
    /// `cost`.
    pub(super) fn walk(&mut self, start: Hex, cost: L) -> Route {
        let (mut builder, mut tile, mut left) = (RouteBuilder::new(), start, cost.into());
        let mut loaded = None;
        while left > 0 {
            let chunk = ChunkPos::of(tile);
            if loaded != Some(chunk) {
                loaded = self.work.frontier.find(chunk).map(|node| {
                    self.propagate(node, ALL_SIDES);
                    chunk
                });
            }
            let (column, row) = within_chunk(tile);
            let is_inside =
                loaded.is_some() && (1..LAST).contains(&column) && (1..LAST).contains(&row);
            let step = if is_inside {
                Self::first_step(tile, |next| self.in_field(next, left))
            } else {
                Self::first_step(tile, |next| match loaded {
                    Some(chunk) if chunk == ChunkPos::of(next) => self.in_field(next, left),
                    _ => self.on_border(next, left),
                })
            };
            let (direction, paid) = step.expect("a cheapest route has a next step");
            builder.leave(tile, direction);
            (tile, left) = (tile.step(direction), left - paid);
        }
        builder.end(tile, cost.into() * u64::from(self.task.unit))
    }

    /// Appends every tile whose total cost is within the limit, with that cost.
    pub(super) fn collect_reached(&mut self, tiles: &mut Vec<(Hex, u64)>) {
        for node in 0..self.work.frontier.nodes.len() {
            let known = self.work.frontier.sides[node].iter().flat_map(|side| side.0);
            let is_reached = known.min().is_some_and(|least| least.into() < self.task.limit);
            if !is_reached && self.work.frontier.nodes[node].goal.is_none() {
                continue;
            }
            self.propagate(node, ALL_SIDES);
            for tile in Bitboard::ALL.tiles(self.work.frontier.nodes[node].chunk) {
                let (column, row) = within_chunk(tile);
                let total = self.work.field.total(column, row).into();
                if total <= self.task.limit {
                    tiles.push((tile, total * u64::from(self.task.unit)));
                }
            }
        }
    }

    #[inline]
    fn first_step(tile: Hex, fits: impl Fn(Hex) -> Option<u64>) -> Option<(Direction, u64)> {
        Direction::ALL
            .into_iter()
            .find_map(|direction| Some((direction, fits(tile.step(direction))?)))
    }

    /// The cost of a tile in the field, if entering it and going on from there costs `left`.
    #[inline]
    fn in_field(&self, tile: Hex, left: u64) -> Option<u64> {
        let (field, (column, row)) = (&self.work.field, within_chunk(tile));
        (field.total(column, row).into() == left).then(|| field.cost(column, row).into())
    }

    /// The same for a tile on the border of another chunk.
    fn on_border(&self, tile: Hex, left: u64) -> Option<u64> {
        let sides = &self.work.frontier.sides[self.work.frontier.find(ChunkPos::of(tile))?];
        let onward = match within_chunk(tile) {
            (column, 0) => sides[TOP].0[column],
            (column, LAST) => sides[BOTTOM].0[column],
            (0, row) => sides[LEFT].0[row],
            (_, row) => sides[RIGHT].0[row],
        };
        let cost = left.checked_sub(onward.into()).filter(|&cost| cost > 0)?;
        (scale::<L>(self.task.board.cost(tile)?, self.task.unit).into() == cost).then_some(cost)
    }
}
