//! A search for routes that are too long for a navigator's memory.
//!
//! It expands the same nodes in the same order as `astar` and `best_first`, so it gives the same
//! route, and the switch to it changes no answer. But it builds no graph: it asks the rule for every
//! move, and of an expanded node it keeps only where it came from, in some 15 bytes.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use underfoot_core::Interrupt;

use super::best_first::Problem;
use super::objective::Objective;
use crate::cell::{Bounds, Cell};
use crate::route::options::Terms;
use crate::route::outcome::Route;
use crate::rule::moves::{Spot, Step};
use crate::rule::{MoveAbilities, Rule};
use crate::terrain::{Section, SectionPlace};

/// How many nodes it expands between two looks at its interrupt and at the rule's caches.
const POLL_INTERVAL: u32 = 1024;

/// A search that has ended.
pub(crate) struct CompactSearch {
    /// The cell that met its objective.
    pub(crate) end: Option<Cell>,
    /// Of the cells that it came to, the first of those nearest its target, and the least of them.
    pub(crate) first_nearest: Cell,
    pub(crate) least_nearest: Cell,
    pub(crate) nodes: u32,
    expanded: Expanded,
    at_start: Bounds,
}

/// The best way that is known to a node that is not expanded yet.
#[derive(Clone, Copy)]
struct Way {
    cost: u64,
    from: Spot,
}

impl Problem<'_> {
    /// The problem that `astar` solves.
    pub(crate) fn plain(abilities: &MoveAbilities, start: Cell, goal: Cell) -> Self {
        let objective = Objective::near(abilities, goal, 0);
        Self { start, objective, terms: Terms::NONE, range_squared: None }
    }
}

impl CompactSearch {
    /// Searches with no limit and no range. An interrupt ends it as if it had nowhere left to go.
    pub(crate) fn run(
        rule: &mut Rule,
        problem: &Problem,
        target: Cell,
        interrupt: &Interrupt,
    ) -> Self {
        let (&Problem { start, ref objective, .. }, abilities) = (problem, rule.abilities());
        let (may_stay, at_start) = problem.departure(rule);
        let mut search = Self {
            end: None,
            first_nearest: start,
            least_nearest: start,
            nodes: 0,
            expanded: Expanded::default(),
            at_start,
        };
        let mut open = FxHashMap::from_iter([(start.into(), Way { cost: 0, from: start.into() })]);
        // Of equal priorities the newest comes out first, as from a `BucketQueue`.
        let mut queue = BTreeMap::from([(objective.estimate(start), vec![Spot::from(start)])]);
        while let Some(mut bucket) = queue.first_entry() {
            let least = *bucket.key();
            let Some(spot) = bucket.get_mut().pop() else {
                bucket.remove();
                continue;
            };
            let Some(here) = open.remove(&spot) else { continue };
            search.expanded.insert(spot, here.from);
            if spot.part == 0 {
                search.note(spot.cell, target);
                if objective.is_met(spot.cell) && (may_stay || search.nodes > 0) {
                    search.end = Some(spot.cell);
                    break;
                }
            }
            if search.nodes.is_multiple_of(POLL_INTERVAL) {
                if interrupt.is_raised() {
                    break;
                }
                rule.trim_caches();
            }
            search.nodes = search.nodes.saturating_add(1);
            rule.moves_from(spot, |step| {
                if search.expanded.contains(step.spot()) {
                    return;
                }
                let cost = problem.cost_after(abilities, spot.cell, step, here.cost, at_start);
                let Some(way) = cost.map(|cost| Way { cost, from: spot }) else { return };
                match open.entry(step.spot()) {
                    Entry::Occupied(known) if known.get().cost <= way.cost => return,
                    entry => entry.insert_entry(way),
                };
                let priority = (way.cost + objective.estimate(step.to)).max(least);
                queue.entry(priority).or_default().push(step.spot());
            });
        }
        search
    }

    fn note(&mut self, cell: Cell, target: Cell) {
        let [distance, best] = [cell, self.first_nearest].map(|it| it.distance_squared(target));
        if distance < best {
            (self.first_nearest, self.least_nearest) = (cell, cell);
        } else if distance == best {
            self.least_nearest = self.least_nearest.min(cell);
        }
    }

    /// The route to a cell that it came to. It asks the rule for the moves again.
    pub(crate) fn route(&self, rule: &mut Rule, problem: &Problem, end: Cell) -> Route {
        let before = |&spot: &Spot| self.expanded.origin(spot).filter(|&from| from != spot);
        let mut spots: Vec<_> = std::iter::successors(Some(end.into()), before).collect();
        spots.reverse();
        let (abilities, mut steps, mut cost) = (rule.abilities(), Vec::new(), 0);
        for pair in spots.windows(2) {
            let mut cheapest: Option<(u64, Step)> = None;
            rule.moves_from(pair[0], |step| {
                let after = problem.cost_after(abilities, pair[0].cell, step, cost, self.at_start);
                if let Some(after) = after.filter(|_| step.spot() == pair[1])
                    && cheapest.is_none_or(|(least, _)| after < least)
                {
                    cheapest = Some((after, Step { cost: (after - cost) as u32, ..step }));
                }
            });
            // Only a terrain whose files have changed lacks the move now.
            let Some((after, step)) = cheapest else { break };
            steps.push(step);
            cost = after;
        }
        Route { start: problem.start, steps, cost, nodes: self.nodes, limit: None, reason: None }
    }
}

/// The nodes that are expanded, each with the one before it on its route.
#[derive(Default)]
struct Expanded {
    middles: FxHashMap<SectionPlace, Box<Middles>>,
    /// Few cells have other parts.
    parts: FxHashMap<Spot, Spot>,
}

struct Middles {
    /// A bit for each cell of a section, by index.
    bits: [u64; Section::CELLS / 64],
    origins: Vec<Origin>,
}

struct Origin {
    index: u16,
    /// To the cell before. No move is longer than a few hundred blocks.
    offset: [i16; 3],
    part: u8,
}

impl Expanded {
    fn insert(&mut self, spot: Spot, from: Spot) {
        if spot.part != 0 {
            self.parts.insert(spot, from);
            return;
        }
        let empty = || Box::new(Middles { bits: [0; Section::CELLS / 64], origins: Vec::new() });
        let middles = self.middles.entry(SectionPlace::of(spot.cell)).or_insert_with(empty);
        let (index, [a, b]) = (Section::index(spot.cell), [from.cell, spot.cell]);
        let offset = [a.x - b.x, a.y - b.y, a.z - b.z].map(|along| along as i16);
        middles.bits[index / 64] |= 1 << (index % 64);
        middles.origins.push(Origin { index: index as u16, offset, part: from.part });
    }

    #[inline]
    fn contains(&self, spot: Spot) -> bool {
        if spot.part != 0 {
            return self.parts.contains_key(&spot);
        }
        let (middles, index) =
            (self.middles.get(&SectionPlace::of(spot.cell)), Section::index(spot.cell));
        middles.is_some_and(|middles| middles.bits[index / 64] >> (index % 64) & 1 == 1)
    }

    /// The start is its own.
    fn origin(&self, spot: Spot) -> Option<Spot> {
        if spot.part != 0 {
            return self.parts.get(&spot).copied();
        }
        let origins = &self.middles.get(&SectionPlace::of(spot.cell))?.origins;
        let origin =
            origins.iter().find(|it| usize::from(it.index) == Section::index(spot.cell))?;
        let [x, y, z] = origin.offset.map(i32::from);
        Some(Spot { cell: spot.cell.offset(x, y, z), part: origin.part })
    }
}
