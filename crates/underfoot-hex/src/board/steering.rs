//! What one query adds to the board: tiles to avoid, an overlay of extra costs, a game's own prices.

use std::collections::BTreeMap;
use std::fmt;

use underfoot_core::sim::Canonical;

use super::bitboard::{Bitboard, ChunkedTiles};
use super::chunk::ChunkPos;
use super::cost_table::common_divisor;
use crate::coord::Hex;

/// The highest price that a game may give a tile: that of the dearest terrain in the worst crowd.
const MAX_PRICE: u32 = 1_000_000_000;

/// Extra costs on some tiles.
#[derive(Debug)]
pub(crate) struct Overlay {
    /// Sorted by chunk, and then by tile. No cost is 0.
    tolls: Vec<(Hex, u32)>,
    /// The greatest common divisor of the costs.
    pub(crate) unit: u32,
}

fn order(tile: Hex) -> (ChunkPos, Hex) {
    (ChunkPos::of(tile), tile)
}

impl Overlay {
    /// Of a tile's several costs, the last holds.
    pub(crate) fn new(tolls: impl Iterator<Item = (Hex, u32)>) -> Self {
        let sorted: BTreeMap<_, _> = tolls.map(|(tile, toll)| (order(tile), toll)).collect();
        let tolls = sorted.into_iter().map(|((_, tile), toll)| (tile, toll));
        let tolls: Vec<_> = tolls.filter(|&(_, toll)| toll > 0).collect();
        Self { unit: tolls.iter().map(|&(_, toll)| toll).fold(0, common_divisor), tolls }
    }

    pub(crate) fn tolls(&self) -> &[(Hex, u32)] {
        &self.tolls
    }

    pub(crate) fn toll(&self, tile: Hex) -> u32 {
        let found = self.tolls.binary_search_by_key(&order(tile), |&(tile, _)| order(tile));
        found.map_or(0, |index| self.tolls[index].1)
    }

    fn touches(&self, chunk: ChunkPos) -> bool {
        self.tolls.binary_search_by_key(&chunk, |&(tile, _)| ChunkPos::of(tile)).is_ok()
    }
}

impl Canonical for Overlay {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.tolls.write(bytes);
    }
}

/// A game's own price for a tile, given the rules' price.
#[derive(Clone, Copy)]
pub(crate) struct Pricing<'a>(pub(crate) &'a (dyn Fn(Hex, u32) -> Option<u32> + Sync));

impl fmt::Debug for Pricing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pricing")
    }
}

/// All that one query adds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steering<'a> {
    /// Sorted by chunk.
    pub(crate) avoid: &'a ChunkedTiles,
    pub(crate) overlay: Option<&'a Overlay>,
    pub(crate) pricing: Option<Pricing<'a>>,
}

impl Steering<'_> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.avoid.is_empty() && !self.changes_costs()
    }

    #[inline]
    pub(crate) fn changes_costs(&self) -> bool {
        self.overlay.is_some() || self.pricing.is_some()
    }

    pub(super) fn touches(&self, chunk: ChunkPos) -> bool {
        self.pricing.is_some()
            || self.avoided_in(chunk).is_some()
            || self.overlay.is_some_and(|overlay| overlay.touches(chunk))
    }

    fn avoided_in(&self, chunk: ChunkPos) -> Option<&Bitboard> {
        let index = self.avoid.binary_search_by_key(&chunk, |(chunk, _)| *chunk).ok()?;
        Some(&self.avoid[index].1)
    }

    /// The part of a tile's cost that takes no points.
    pub(crate) fn toll(&self, tile: Hex) -> u32 {
        self.overlay.map_or(0, |overlay| overlay.toll(tile))
    }

    /// What a tile costs in place of `cost`, unless it is to be kept out of. A price is raised to
    /// `cheapest` if it is below both, since the searches' estimates rely on that bound.
    pub(super) fn cost(&self, tile: Hex, cost: u32, cheapest: u32) -> Option<u32> {
        if self.avoided_in(ChunkPos::of(tile)).is_some_and(|tiles| tiles.contains(tile)) {
            return None;
        }
        let price = self.pricing.map_or(Some(cost), |Pricing(price)| price(tile, cost))?;
        Some(price.clamp(cost.min(cheapest), MAX_PRICE) + self.toll(tile))
    }
}
