//! Whether a set of tiles is shut in, found by flooding chunks of bits and ignoring costs.

use rustc_hash::FxHashMap;

use super::Tiles;
use crate::board::{Bits, ChunkPos, Lens};
use crate::coord::Direction;

/// Whether a flood from `inside` runs dry within `budget` chunks, without touching `outside`,
/// which is sorted by chunk.
pub(super) fn is_shut_in(lens: &Lens, inside: &Tiles, outside: &Tiles, budget: usize) -> bool {
    let mut reached = FxHashMap::<ChunkPos, Bits>::default();
    let mut pending = inside.to_vec();
    let mut floods = 0;
    while let Some((chunk, seeds)) = pending.pop() {
        let known = reached.get(&chunk).copied().unwrap_or_default();
        let flooded = (!(lens.view(chunk).closed() | known)).flooded_from(&seeds);
        if flooded.is_empty() {
            continue;
        }
        floods += 1;
        let beyond = outside.binary_search_by_key(&chunk, |(chunk, _)| *chunk);
        if floods > budget || beyond.is_ok_and(|index| !(outside[index].1 & flooded).is_empty()) {
            return false;
        }
        reached.insert(chunk, known | flooded);
        let spills =
            Direction::ALL.map(|direction| (chunk.step(direction), flooded.spill(direction)));
        pending.extend(spills.into_iter().filter(|(_, tiles)| !tiles.is_empty()));
    }
    true
}
