//! What can be reached at all: the nearest that a mover gets to a goal, and the tiles round a place.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::answer::Route;
use super::flood::flood;
use super::mover::Mover;
use super::planner::Planner;
use super::scratch::Scratch;
use crate::board::{Bitboard, Obstacle, SIDE};
use crate::coord::{Direction, Hex};

/// How far round a goal to look for a tile that can be entered, before flooding from the start.
const NEAR_RINGS: u16 = 32;

impl Planner<'_> {
    /// The best route to any of the reachable tiles that are nearest to `goal`.
    pub(crate) fn closest(
        &self,
        from: Hex,
        goal: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Option<Route> {
        let geometry = self.world.geometry();
        let route_to = |tiles: Vec<Hex>, scratch: &mut Scratch| {
            if tiles.contains(&from) {
                return Some(Route::staying(from));
            }
            self.route_to_any(from, Bitboard::group(tiles), mover, scratch).ok()
        };
        // Most such goals are an obstacle or an enemy, beside ground that can be reached.
        let is_open = |tile: &Hex| *tile == from || self.obstacle(*tile, mover).is_none();
        let mut rings =
            (0..=NEAR_RINGS).map(|radius| geometry.ring(goal, radius).filter(is_open).collect());
        let nearest_open = rings.find(|ring: &Vec<_>| !ring.is_empty());
        nearest_open
            .and_then(|tiles| route_to(tiles, scratch))
            .or_else(|| route_to(self.nearest_reached(from, goal, mover, scratch), scratch))
    }

    fn nearest_reached(
        &self,
        from: Hex,
        goal: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Vec<Hex> {
        let geometry = self.world.geometry();
        let mut nearest = Nearest { steps: geometry.distance(from, goal), tiles: vec![from] };
        if let Some(cells) = self.world.cells() {
            let offer = |tile| nearest.offer(tile, geometry.distance(tile, goal));
            self.for_each_reached(cells, from, mover, scratch, offer);
            return nearest.tiles;
        }
        let (exits, goes_on) =
            (Bitboard::group(from.neighbours()), |_, _: &_| !scratch.interrupt.is_raised());
        for (chunk, tiles) in flood(&self.mover_view(mover), &exits, goes_on).unwrap_or_default() {
            if goal.distance(chunk.tile(0, 0)).saturating_sub(2 * SIDE as u32) <= nearest.steps {
                tiles.tiles(chunk).for_each(|tile| nearest.offer(tile, tile.distance(goal)));
            }
        }
        nearest.tiles
    }

    /// What keeps a route from ending on a tile.
    pub(crate) fn obstacle(&self, tile: Hex, mover: &Mover) -> Option<Obstacle> {
        let is_taken = self.world.rules().turns.is_some() && self.obstacles.has_vehicle(tile);
        self.mover_view(mover).obstacle(tile).or(is_taken.then_some(Obstacle::Vehicle))
    }

    /// Whether a mover can take a step, given the points.
    pub(crate) fn can_step(&self, from: Hex, direction: Direction, mover: &Mover) -> bool {
        match self.world.cells() {
            Some(cells) => self.steps(cells, from, mover).open_step(from, direction).is_some(),
            None => self.step_cost(from.step(direction), mover).is_some(),
        }
    }

    /// A tile, and then those that a mover can get to from it, by their number of steps.
    pub(crate) fn spread(self, from: Hex, mover: Mover) -> impl Iterator<Item = Hex> {
        let geometry = self.world.geometry();
        let (mut seen, mut pending) = (FxHashSet::from_iter([from]), VecDeque::from([from]));
        std::iter::from_fn(move || {
            let tile = pending.pop_front()?;
            for direction in Direction::ALL {
                let next = geometry.step(tile, direction);
                if !seen.contains(&next) && self.can_step(tile, direction, &mover) {
                    seen.insert(next);
                    pending.push_back(next);
                }
            }
            Some(tile)
        })
    }
}

/// The nearest of the tiles that have been offered.
struct Nearest {
    steps: u32,
    tiles: Vec<Hex>,
}

impl Nearest {
    fn offer(&mut self, tile: Hex, steps: u32) {
        if steps < self.steps {
            self.steps = steps;
            self.tiles.clear();
        }
        if steps == self.steps {
            self.tiles.push(tile);
        }
    }
}
