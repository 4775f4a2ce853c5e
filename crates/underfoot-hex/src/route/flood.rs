//! A flood fill over chunks, ignoring costs: what can be reached, and whether it is enclosed.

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
    let mut floods = 0;
    let goes_on = |chunk, flooded: &Bitboard| {
        floods += 1;
        let beyond = outside.binary_search_by_key(&chunk, |(chunk, _)| *chunk);
        floods <= budget && !beyond.is_ok_and(|index| !(outside[index].1 & *flooded).is_empty())
    };
    flood(board, inside, goes_on).is_some()
}

/// Every tile that can be reached from `seeds`, unless `goes_on` refuses some on the way.
pub(super) fn flood(
    board: &MoverView,
    seeds: &ChunkedTiles,
    mut goes_on: impl FnMut(ChunkPos, &Bitboard) -> bool,
) -> Option<FxHashMap<ChunkPos, Bitboard>> {
    let mut reached = FxHashMap::<ChunkPos, Bitboard>::default();
    let mut pending = seeds.to_vec();
    while let Some((chunk, seeds)) = pending.pop() {
        let known = reached.get(&chunk).copied().unwrap_or_default();
        let flooded = (!(board.view(chunk).closed() | known)).flooded_from(&seeds);
        if flooded.is_empty() {
            continue;
        }
        if !goes_on(chunk, &flooded) {
            return None;
        }
        reached.insert(chunk, known | flooded);
        let neighbours = Direction::ALL
            .map(|direction| (chunk.step(direction), flooded.step_into_next(direction)));
        pending.extend(neighbours.into_iter().filter(|(_, tiles)| !tiles.is_empty()));
    }
    Some(reached)
}
