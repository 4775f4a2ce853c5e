//! The board as a vehicle meets it step by step.

#![allow(clippy::inline_always, reason = "these are the body of the loop over all vehicles")]

use super::bits::Bits;
use super::chunk::{ChunkPos, tiles_to_edge};
use super::cost::Lens;
use crate::coord::{Direction, Hex};

/// Prices steps for a vehicle, which is not in its own way. Most tiles have their chunk's usual
/// cost, which two bits tell; the rest are put to the whole rule.
pub(crate) struct Road<'a> {
    lens: &'a Lens<'a>,
    /// Where the board has the vehicle.
    parked: Hex,
    chunk: ChunkPos,
    usual: Option<u32>,
    unusual: [&'a Bits; 2],
}

impl<'a> Road<'a> {
    #[inline(always)]
    pub(crate) fn new(lens: &'a Lens<'a>, parked: Hex) -> Self {
        Self { lens, parked, chunk: ChunkPos::NOWHERE, usual: None, unusual: [&Bits::ALL; 2] }
    }

    #[inline(always)]
    pub(crate) fn cost(&mut self, tile: Hex) -> Option<u32> {
        if ChunkPos::of(tile) != self.chunk {
            let view = self.lens.view(ChunkPos::of(tile));
            (self.chunk, self.usual, self.unusual) =
                (view.position, view.usual_cost(), view.unusual());
        }
        let [ground, traffic] = self.unusual;
        if ground.contains(tile) || traffic.contains(tile) {
            unusual_cost(self.lens, tile, self.parked)
        } else {
            self.usual
        }
    }

    /// Takes at least one of `length` steps from a tile, and as many as a chunk holds at its usual
    /// cost. Gives their number, and their cost if they can be taken.
    pub(crate) fn stretch(
        &mut self,
        from: Hex,
        direction: Direction,
        length: u16,
    ) -> (u16, Option<u64>) {
        let first = from.step(direction);
        let cost = self.cost(first).map(u64::from);
        let is_clear = self.unusual.iter().all(|tiles| std::ptr::eq(*tiles, Bits::none()));
        let steps = if is_clear { length.min(tiles_to_edge(first, direction)) } else { 1 };
        (steps, cost.map(|cost| cost * u64::from(steps)))
    }
}

#[cold]
fn unusual_cost(lens: &Lens, tile: Hex, parked: Hex) -> Option<u32> {
    let view = lens.view(ChunkPos::of(tile));
    let is_alone = tile == parked && !lens.obstacles.is_stacked(tile);
    if is_alone { view.without_vehicles() } else { view }.cost(tile)
}
