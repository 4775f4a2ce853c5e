//! A chunk whose tiles all cost the same, crossed in closed form.
//!
//! From tile x of the top side, the bottom side's tiles 0 to x are all 31 steps away; so are the
//! left side's tiles x to 31 as many steps as they are deep, and the right side is best reached from
//! the corner. Any other tile is reached as cheaply after first walking along the top. So once a side
//! is relaxed along itself, running minima give the other three. The other sides are mirror images.

use super::row::{Lane, Row};
use super::sides::{BOTTOM, LAST, LEFT, RIGHT, Sides, TOP};

/// The least cost of arriving at each tile of each side, from the `sides` whose bits are in `seeded`.
/// `cost` times 31 must fit a lane.
#[inline(always)]
pub(crate) fn cross_uniform<R: Row>(
    simd: R::Simd,
    sides: &Sides<R::Lane>,
    seeded: u8,
    cost: R::Lane,
) -> [R; 4] {
    let step = R::splat(simd, cost);
    let (rising, falling) = R::ramps(simd, step);
    let across = R::splat(simd, R::Lane::saturating_from(cost.into() * LAST as u64));
    let mut least = [R::splat(simd, R::Lane::INFINITE); 4];
    let mut line = sides[0];

    for (side, opposite, along, far) in [(TOP, BOTTOM, LEFT, RIGHT), (LEFT, RIGHT, TOP, BOTTOM)] {
        if seeded >> side & 1 != 0 {
            let seeds = R::load(simd, &sides[side]);
            let seeds = seeds.relaxed_sideways(step).unwrap_or(seeds);
            seeds.store(&mut line);
            least[side] = least[side].min(seeds);
            least[opposite] = least[opposite].min(seeds.least_ahead().plus(across));
            least[along] = least[along].min(seeds.least_behind().plus(rising));
            least[far] = least[far].min(R::splat(simd, line.0[LAST]).plus(rising));
        }
        if seeded >> opposite & 1 != 0 {
            let seeds = R::load(simd, &sides[opposite]);
            let seeds = seeds.relaxed_sideways(step).unwrap_or(seeds);
            seeds.store(&mut line);
            least[opposite] = least[opposite].min(seeds);
            least[side] = least[side].min(seeds.least_behind().plus(across));
            least[far] = least[far].min(seeds.least_ahead().plus(falling));
            least[along] = least[along].min(R::splat(simd, line.0[0]).plus(falling));
        }
    }
    least
}
