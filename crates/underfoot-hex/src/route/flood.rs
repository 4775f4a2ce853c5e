//! A flood fill over chunks, ignoring costs, that tells whether a set of tiles is enclosed.

use rustc_hash::FxHashMap;

use crate::board::{Bitboard, ChunkPos, ChunkedTiles, MoverView};
use crate::coord::Direction;

/// Whether a flood fill from `inside` ends within `budget` chunks without touching `outside`, which
/// must be sorted by chunk.
pub(super) fn is_enclosed(
    board: &MoverView,
    inside: &ChunkedTiles,
    outside: &ChunkedTiles,
    budget: usize,
) -> bool {
    let mut reached = FxHashMap::<ChunkPos, Bitboard>::default();
    let mut pending = inside.to_vec();
    let mut floods = 0;
    while let Some((chunk, seeds)) = pending.pop() {
        let known = reached.get(&chunk).copied().unwrap_or_default();
        let flooded = (!(board.view(chunk).closed() | known)).flooded_from(&seeds);
        if flooded.is_empty() {
            continue;
        }
        floods += 1;
        let beyond = outside.binary_search_by_key(&chunk, |(chunk, _)| *chunk);
        if floods > budget || beyond.is_ok_and(|index| !(outside[index].1 & flooded).is_empty()) {
            return false;
        }
        reached.insert(chunk, known | flooded);
        let neighbours = Direction::ALL
            .map(|direction| (chunk.step(direction), flooded.step_into_next(direction)));
        pending.extend(neighbours.into_iter().filter(|(_, tiles)| !tiles.is_empty()));
    }
    true
}
