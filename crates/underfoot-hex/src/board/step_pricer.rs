//! The cost of each step that a vehicle takes, with its current chunk cached.

#![allow(clippy::inline_always, reason = "these are the body of the loop over all vehicles")]

use super::bitboard::Bitboard;
use super::chunk::{ChunkPos, tiles_to_edge};
use super::cost::MoverView;
use crate::coord::{Direction, Hex};

/// Leads one vehicle along straight lines, and says what each step costs.
pub(crate) trait Pricer {
    /// The direction and number of steps between two tiles on a straight line.
    fn line(&self, from: Hex, to: Hex) -> Option<(Direction, u16)>;

    /// Where a step ends and what it costs, unless it is blocked.
    fn step(&mut self, from: Hex, direction: Direction) -> Option<(Hex, u32)>;

    /// Takes at least one of `length` steps in a line, and more if they can be priced at once.
    /// Gives where they end and what they cost, unless they are blocked.
    fn stretch(&mut self, from: Hex, direction: Direction, _length: u16) -> Option<(Hex, u64)> {
        self.step(from, direction).map(|(tile, cost)| (tile, cost.into()))
    }
}

/// Prices steps for one vehicle, which does not count as crowding its own tile. Two bit tests show
/// that most tiles have their chunk's usual cost; only the rest go through the full rule.
pub(crate) struct StepPricer<'a> {
    board: &'a MoverView<'a>,
    /// The tile on which the board records this vehicle.
    own_tile: Hex,
    chunk: ChunkPos,
    usual: Option<u32>,
    unusual: [&'a Bitboard; 2],
}

impl<'a> StepPricer<'a> {
    #[inline(always)]
    pub(crate) fn new(board: &'a MoverView<'a>, own_tile: Hex) -> Self {
        Self {
            board,
            own_tile,
            chunk: ChunkPos::NOWHERE,
            usual: None,
            unusual: [&Bitboard::ALL; 2],
        }
    }

    #[inline(always)]
    fn cost(&mut self, tile: Hex) -> Option<u32> {
        if ChunkPos::of(tile) != self.chunk {
            let view = self.board.view(ChunkPos::of(tile));
            (self.chunk, self.usual, self.unusual) =
                (view.position, view.usual_cost(), view.unusual());
        }
        let [ground, occupancy] = self.unusual;
        if ground.contains(tile) || occupancy.contains(tile) {
            unusual_cost(self.board, tile, self.own_tile)
        } else {
            self.usual
        }
    }
}

impl Pricer for StepPricer<'_> {
    #[inline(always)]
    fn line(&self, from: Hex, to: Hex) -> Option<(Direction, u16)> {
        from.line_to(to)
    }

    #[inline(always)]
    fn step(&mut self, from: Hex, direction: Direction) -> Option<(Hex, u32)> {
        let tile = from.step(direction);
        Some((tile, self.cost(tile)?))
    }

    /// Takes all the steps within a chunk whose cost is uniform.
    fn stretch(&mut self, from: Hex, direction: Direction, length: u16) -> Option<(Hex, u64)> {
        let (first, cost) = self.step(from, direction)?;
        let is_clear = self.unusual.iter().all(|tiles| std::ptr::eq(*tiles, Bitboard::none()));
        let steps = if is_clear { length.min(tiles_to_edge(first, direction)) } else { 1 };
        Some((from.steps(direction, steps), u64::from(cost) * u64::from(steps)))
    }
}

#[cold]
pub(super) fn unusual_cost(board: &MoverView, tile: Hex, own_tile: Hex) -> Option<u32> {
    let view = board.view(ChunkPos::of(tile));
    let is_alone = tile == own_tile && !board.obstacles.is_stacked(tile);
    if is_alone { view.without_vehicles() } else { view }.cost(tile)
}
