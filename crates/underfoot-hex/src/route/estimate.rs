//! The search's heuristic: lower bounds on the cost from the start to a tile.

#![allow(clippy::inline_always, reason = "vector code gets its instruction set by being inlined")]

use std::ops::RangeInclusive;

use super::kernel::{BOTTOM, LAST, LEFT, Lane, RIGHT, Row, TOP};
use crate::board::{ChunkPos, MinStepCost};
use crate::coord::{Disc, Hex};

/// A lower bound on the cost from `start` to a tile, with that tile itself priced at the least step
/// cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    start: Hex,
    /// The least cost of a step outside the home.
    step: u32,
    home: Option<Home>,
}

/// A disc round the mover's own zones, where steps may be cheaper.
#[derive(Clone, Copy, Debug)]
pub(super) struct Home {
    disc: Disc,
    step: u32,
    /// The fewest steps that a route from the start takes outside the disc before it enters.
    approach: u32,
}

impl Home {
    pub(super) fn new(disc: Disc, start: Hex, min_cost: MinStepCost) -> Self {
        let approach = disc.centre.distance(start).saturating_sub(disc.radius + 1);
        Self { disc, step: min_cost.at_home, approach }
    }

    /// A lower bound on the cost of a route that enters the disc and ends at `goal`, or anywhere if
    /// that is `None`.
    pub(super) fn least_through(
        &self,
        start: Hex,
        goal: Option<Hex>,
        min_cost: MinStepCost,
    ) -> u64 {
        let departure = goal.map_or(0, |goal| self.departure(goal));
        let steps = goal.map_or(0, |goal| start.distance(goal));
        let outside = (self.approach + departure).max(steps.saturating_sub(self.span()));
        let inside = steps.saturating_sub(outside).max(1);
        u64::from(outside) * u64::from(min_cost.outside_home)
            + u64::from(inside) * u64::from(self.step)
    }

    /// The steps of a direct route, counted from 1, that may end in the disc.
    pub(super) fn steps_inside(&self, start: Hex, goal: Hex) -> RangeInclusive<u32> {
        self.approach + 1..=start.distance(goal).saturating_sub(self.departure(goal))
    }

    /// Whether a route that reaches `tile` in `steps` steps has come nearer the disc with every
    /// one.
    pub(super) fn is_neared_by(&self, steps: u32, tile: Hex) -> bool {
        self.departure(tile) + steps == self.approach + 1
    }

    /// The fewest steps from the disc to `tile`.
    #[inline(always)]
    fn departure(&self, tile: Hex) -> u32 {
        self.disc.centre.distance(tile).saturating_sub(self.disc.radius)
    }

    /// The width of the disc in tiles: the furthest that a route can advance inside it.
    #[inline(always)]
    fn span(&self) -> u32 {
        2 * self.disc.radius + 1
    }
}

impl Estimate {
    /// `step` and the home's step are in the search's units.
    pub(super) fn new(start: Hex, step: u32, home: Option<Home>) -> Self {
        Self { start, step, home }
    }

    #[inline(always)]
    pub(super) fn at(&self, tile: Hex) -> u64 {
        let steps = self.start.distance(tile);
        let Some(home) = &self.home else { return u64::from(steps) * u64::from(self.step) };
        let outside = (home.approach + home.departure(tile)).max(steps.saturating_sub(home.span()));
        u64::from(steps) * u64::from(home.step)
            + u64::from(outside.min(steps)) * u64::from(self.step - home.step)
    }

    /// No more than [`Self::at`], for each tile along a side of a chunk.
    #[inline(always)]
    pub(super) fn along<R: Row>(
        &self,
        simd: R::Simd,
        chunk: ChunkPos,
        side: usize,
        most_steps: R,
    ) -> R {
        // Capping the steps keeps the products from overflowing a lane.
        let steps = distances::<R>(simd, self.start, chunk, side).min(most_steps);
        let Some(home) = &self.home else { return steps.times(splat(simd, self.step)) };
        let departure = distances::<R>(simd, home.disc.centre, chunk, side)
            .minus(splat(simd, home.disc.radius));
        let outside = departure.plus(splat(simd, home.approach));
        let outside = outside.max(steps.minus(splat(simd, home.span()))).min(steps);
        steps.times(splat(simd, home.step)).plus(outside.times(splat(simd, self.step - home.step)))
    }

    /// The most steps whose estimate fits a lane.
    pub(super) fn most_steps<L: Lane>(&self) -> L {
        L::saturating_from(L::INFINITE.into() / u64::from(self.step.max(1)))
    }
}

#[inline(always)]
fn splat<R: Row>(simd: R::Simd, value: u32) -> R {
    R::splat(simd, R::Lane::saturating_from(value.into()))
}

/// The distance from a tile to each tile along a side. It is least over one stretch of the side's
/// line, and grows by one with each tile beyond that.
#[inline(always)]
fn distances<R: Row>(simd: R::Simd, from: Hex, chunk: ChunkPos, side: usize) -> R {
    const END: i32 = LAST as i32;
    let corner = chunk.tile(0, 0);
    let (x, y) = (i32::from(corner.x) - i32::from(from.x), i32::from(corner.y) - i32::from(from.y));
    let (along, across) = match side {
        TOP => (x, y),
        LEFT => (y, x),
        BOTTOM => (x, y + END),
        RIGHT => (y, x + END),
        _ => unreachable!("a chunk has four sides"),
    };
    let (first, last) = ((-across).min(0) - along, (-across).max(0) - along);
    let nearest = across.abs() + (first - END).max(0) + (-last).max(0);
    let columns = R::columns(simd);
    let before = splat::<R>(simd, first.clamp(0, END) as u32).minus(columns);
    let after = columns.minus(splat(simd, last.clamp(0, END) as u32));
    before.plus(after).plus(splat(simd, nearest as u32))
}
