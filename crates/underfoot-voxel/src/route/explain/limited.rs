//! An explanation whose work is bounded, whatever the size of the world.

use rustc_hash::FxHashSet;

use super::{Ability, Explanation};
use crate::cell::{Bounds, Cell};
use crate::profile::Profile;
use crate::route::navigation::cache::NavCache;
use crate::route::navigation::navigator::Navigator;
use crate::route::search::flood::Direction;
use crate::rule::MoveAbilities;
use crate::terrain::Terrain;

/// The nodes of each search.
const SEARCH_NODES: u32 = 16_384;

/// A nearest cell that is at most this far from the goal is checked against all that are nearer.
const PROOF_RADIUS: u64 = 16;

impl Navigator {
    /// As [`explain`](Self::explain), but each of its searches expands at most 16,384 nodes. If that
    /// leaves any part in doubt, the explanation is [`incomplete`](Explanation::incomplete).
    pub fn explain_limited(
        &mut self,
        terrain: &Terrain,
        profile: &Profile,
        from: Cell,
        to: Cell,
    ) -> Explanation {
        let explanation = self.explain_by_fills(terrain, profile, from, to);
        self.with_alternatives(explanation, terrain, profile, [from, to])
    }

    fn explain_by_fills(
        &mut self,
        terrain: &Terrain,
        profile: &Profile,
        from: Cell,
        to: Cell,
    ) -> Explanation {
        let abilities = MoveAbilities::new(profile);
        let mut cache = self.cache(terrain, &abilities);
        let Ok(start) = cache.start(from) else { return Explanation::default() };
        let goal = cache.rule.resolve(to);
        let (nearest, is_certain) = cache.nearest_within_budget(start, goal);
        let (mut one_way, mut needs, mut incomplete) = (false, Vec::new(), !is_certain);
        if nearest != goal && cache.rule.admits(goal) {
            let mut is_known_true = |answer: Option<bool>| {
                incomplete |= answer.is_none();
                answer == Some(true)
            };
            one_way = cache.ends(goal, start).is_ok()
                && is_known_true(cache.connects_within_budget(goal, start));
            needs.extend(Ability::ALL.into_iter().filter(|ability| {
                let extended = ability.granted_to(&abilities);
                extended != abilities
                    && is_known_true(
                        self.cache(terrain, &extended).connects_within_budget(start, goal),
                    )
            }));
        }
        Explanation { one_way, needs, nearest: Some(nearest), incomplete, alternatives: Vec::new() }
    }
}

impl NavCache<'_> {
    /// Whether a route exists, if a fill from either end can tell.
    pub(super) fn connects_within_budget(&mut self, start: Cell, goal: Cell) -> Option<bool> {
        let answer = self.fill(Direction::Backward, goal, start);
        answer.or_else(|| self.fill_toward(start, goal, SEARCH_NODES))
    }

    /// The nearest cell to a goal that is known to be reached, and whether no other is nearer. Ties
    /// go to the least cell.
    fn nearest_within_budget(&mut self, start: Cell, goal: Cell) -> (Cell, bool) {
        let has_seen_enough = self.fill_toward(start, goal, SEARCH_NODES).is_some();
        let rank = |cell: Cell| (cell.distance_squared(goal), cell);
        let best = self.flood.found().map(rank).fold(rank(start), Ord::min);
        let radius = best.0.isqrt();
        if has_seen_enough || radius > PROOF_RADIUS {
            return (best.1, has_seen_enough);
        }

        let around = Bounds::of(goal).grown(radius as i32, radius as i32, radius as i32).cells();
        let mut nearer: Vec<_> =
            around.map(rank).filter(|&it| it < best && self.rule.admits(it.1)).collect();
        nearer.sort_unstable();
        let (enough, mut out_of_reach) = (self.filled + SEARCH_NODES, FxHashSet::default());
        for (_, cell) in nearer {
            if out_of_reach.contains(&cell) {
                continue;
            }
            match self.fill(Direction::Backward, cell, start) {
                Some(true) => return (cell, true),
                // What leads to a cell that is out of reach is out of reach too.
                Some(false) if self.filled <= enough => out_of_reach.extend(self.flood.found()),
                _ => return (best.1, false),
            }
        }
        (best.1, true)
    }
}
