//! Finds the spot that a body is in, and its way from there to the middle of a cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use underfoot_core::vector::{Vector, floor};

use super::layout::Part;
use super::mask::Sample;
use crate::block::Traits;
use crate::cell::{Cell, UNITS};
use crate::rule::Rule;
use crate::rule::moves::{Move, Spot, Step};

/// How many spots a search for a middle expands.
const MOST_SPOTS: usize = 4096;

/// What it adds to a move that may not be undone, so that it takes one only if it must.
const ONE_WAY_COST: u64 = 1 << 20;

/// No terrain is deeper, in layers.
const DEEPEST_FALL: i32 = 4096;

/// A body this far below a floor, in samples, is on it. A game's own physics may leave it there.
const SUNK: f64 = 0.5;

impl Rule<'_> {
    /// The spot that a body is in or will fall into, if it is among other blocks than spans.
    pub(crate) fn spot_in_clutter(&mut self, feet: Vector) -> Option<(Spot, Part, Sample)> {
        let cell = Cell::containing(feet + Vector::ZERO.with_y(SUNK / f64::from(UNITS)));
        if self.is_plain_around(cell) { None } else { self.spot_under(feet, DEEPEST_FALL) }
    }

    /// The spot that a body is in or will fall into within `depth` layers, with its nearest sample.
    pub(crate) fn spot_under(&mut self, feet: Vector, depth: i32) -> Option<(Spot, Part, Sample)> {
        let fit = self.abilities.body_fit()?;
        let at = feet * f64::from(UNITS);
        let nearer = [at.x, at.z].map(|along| (along + 0.5).floor());
        let farther =
            [0, 1].map(|axis| nearer[axis] + ([at.x, at.z][axis] - nearer[axis]).signum());
        let corners = [nearer, [farther[0], nearer[1]], [nearer[0], farther[1]], farther];
        let top = floor((at.y + SUNK) / f64::from(UNITS));
        for y in (top.saturating_sub(depth)..=top).rev() {
            let mut best: Option<(_, Spot, Part, Sample)> = None;
            for corner in corners {
                let [x, z] = corner.map(|along| floor(along / f64::from(UNITS)));
                let sample = corner.map(|along| along.rem_euclid(UNITS.into()) as i32);
                let cell = Cell::new(x, y, z);
                for part in self.layout(fit, cell).parts.iter().filter(|it| it.mask.has(sample)) {
                    let is_below =
                        f64::from(y) * f64::from(UNITS) + f64::from(part.level) <= at.y + SUNK;
                    // No door is swung yet, but a body may be put in a closed one.
                    let is_there = !part.needs_swing() || part.number == 0;
                    let rank = (!part.needs_swing(), part.level, part.number == 0);
                    if is_below
                        && is_there
                        && self.abilities.can_stay(part.site)
                        && best.as_ref().is_none_or(|best| rank > best.0)
                    {
                        best = Some((rank, Spot { cell, part: part.number }, part.clone(), sample));
                    }
                }
            }
            let own = self.blocks.shape(Cell::containing(feet).at_layer(y));
            if best.is_some() || own.is_plain_cube() || own.is(Traits::UNLOADED) {
                return best.map(|(_, spot, part, sample)| (spot, part, sample));
            }
        }
        None
    }

    /// The moves from a spot to the middle of `goal`, or else to the nearest middle.
    pub(crate) fn way_to_middle(&mut self, from: Spot, goal: Option<Cell>) -> Option<Vec<Step>> {
        let mut came_by = FxHashMap::default();
        let mut ways: Vec<Option<(Spot, Step)>> = vec![None];
        let mut queue = BinaryHeap::from([Reverse((0, from, 0))]);
        while let Some(Reverse((cost, spot, way))) =
            queue.pop().filter(|_| came_by.len() < MOST_SPOTS)
        {
            let Entry::Vacant(entry) = came_by.entry(spot) else { continue };
            entry.insert(ways[way]);
            if spot.part == 0 && goal.is_none_or(|goal| goal == spot.cell) {
                let back = std::iter::successors(ways[way], |(before, _)| came_by[before]);
                let mut steps: Vec<_> = back.map(|(_, step)| step).collect();
                steps.reverse();
                return Some(steps);
            }
            self.moves_from(spot, |step| {
                let risk =
                    if matches!(step.kind, Move::Drop | Move::Gap) { ONE_WAY_COST } else { 0 };
                queue.push(Reverse((cost + u64::from(step.cost) + risk, step.spot(), ways.len())));
                ways.push(Some((spot, step)));
            });
        }
        None
    }
}
