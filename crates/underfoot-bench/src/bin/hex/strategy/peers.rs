//! The three jobs, done with `pathfinding` and with `hexx`.
//!
//! `pathfinding` is given all the rules, so its answers can be compared. `hexx` cannot express turns
//! or zones of control, and its reach cannot express rivers, so it does an easier job.

use hexx::Hex;
use pathfinding::prelude::{astar, dijkstra_reach};

use super::scene::{Flat, Tile, Unit, beside};

/// The steps from a tile: where each leads, what it costs, and what is there.
#[inline]
fn steps(flat: &Flat, from: Hex) -> impl Iterator<Item = (Hex, u32, Tile)> {
    let here = flat.get(from);
    (0..6).filter_map(move |side| {
        let (to, tile) = (beside(from, side), flat.get(beside(from, side)));
        (tile.cost > 0).then(|| (to, u32::from(tile.cost) + here.crossing(side), tile))
    })
}

/// The tiles on which a turn can end, with their costs.
pub(super) fn pathfinding_reach(flat: &Flat, unit: Unit) -> Vec<(Hex, u32)> {
    // A first step is always taken, so it counts as no more than the turn's points.
    let onward = |&from: &Hex| {
        let (is_first, halts) = (from == unit.at, flat.get(from).halts);
        let open = steps(flat, from).take(if is_first || !halts { 6 } else { 0 });
        open.map(move |(to, cost, _)| (to, if is_first { cost.min(unit.points) } else { cost }))
    };
    let within = dijkstra_reach(&unit.at, onward).take_while(|it| it.total_cost <= unit.points);
    let free = within.filter(|it| it.node == unit.at || !flat.get(it.node).has_friend);
    free.map(|it| (it.node, it.total_cost)).collect()
}

pub(super) fn hexx_reach(flat: &Flat, unit: Unit) -> usize {
    // It adds 1 to each cost.
    let cost = |at| u32::from(flat.get(at).cost).checked_sub(1);
    hexx::algorithms::field_of_movement(unit.at, unit.points, cost).len()
}

/// The turns that a route takes. A node is a tile alone, which is the quickest that A* can be, so
/// each tile's best time is kept beside the search. Friends are passed as if a turn could end on them.
pub(super) fn pathfinding_route(
    flat: &Flat,
    unit: Unit,
    goal: Hex,
    times: &mut Vec<u32>,
) -> Option<u32> {
    let index = |at: Hex| (at.y * 256 + at.x + 64) as usize;
    times.clear();
    times.resize(256 * 80, u32::MAX);
    times[index(unit.at)] = 0;
    let onward = |&from: &Hex| {
        let now = times[index(from)];
        let left = unit.points - now % unit.points;
        let (mut next, mut count) = ([(from, 0); 6], 0);
        for (to, cost, tile) in steps(flat, from) {
            let (wait, left) =
                if cost <= left || left == unit.points { (0, left) } else { (left, unit.points) };
            let taken = wait + if tile.halts { left } else { cost.min(left) };
            if now + taken < times[index(to)] {
                times[index(to)] = now + taken;
                (next[count], count) = ((to, taken), count + 1);
            }
        }
        next.into_iter().take(count)
    };
    let (_, time) = astar(&unit.at, onward, |at| at.unsigned_distance_to(goal), |at| *at == goal)?;
    Some(time.div_ceil(unit.points))
}

/// The length of the cheapest route.
pub(super) fn hexx_route(flat: &Flat, unit: Unit, goal: Hex) -> Option<usize> {
    let cost = |from: Hex, to: Hex| {
        let side = (0..6).find(|&side| beside(from, side) == to);
        let (cost, river) =
            (flat.get(to).cost, side.map_or(0, |side| flat.get(from).crossing(side)));
        (cost > 0).then(|| u32::from(cost) + river)
    };
    hexx::algorithms::a_star(unit.at, goal, cost).map(|path| path.len())
}

pub(super) fn hexx_view(flat: &Flat, from: Hex, radius: u32) -> usize {
    hexx::algorithms::range_fov(from, radius, |at| flat.get(at).blocks_sight).len()
}
