//! Door actions along a route. The planner treats a shut door as open only for the moves whose ends
//! overlap it, so the course opens and shuts doors to match.

use std::collections::{BTreeMap, BTreeSet};

use underfoot_core::vector::Vector;

use super::{Action, BlockAction, BlockTask, Leg};
use crate::block::Traits;
use crate::cell::Cell;
use crate::rule::body::DoorState;
use crate::sim::physics::collision::span;
use crate::sim::physics::ground::Ground;
use crate::sim::physics::volume::{SKIN, Volume};
use crate::terrain::Terrain;
use crate::terrain::doors::other_half;

/// The doors that are shut now, and that the course has opened so far.
#[derive(Default)]
pub(super) struct Doors {
    opened: BTreeSet<Cell>,
}

/// The door actions that one move needs.
#[derive(Default)]
pub(super) struct DoorActions {
    pub before: Vec<BlockAction>,
    /// For a door that is in the way at one end, and underfoot at the other.
    pub midway: Vec<BlockAction>,
}

impl Doors {
    /// Whether the course has opened a door that is part of a region's floor.
    pub(super) fn opens_floor(&self, ground: &Ground, region: &Volume) -> bool {
        self.opened.iter().any(|&at| bears(&span(at, ground.terrain.shape(at)), region))
    }

    /// The door actions of a move between the middles of two cells.
    pub(super) fn block_actions(
        &mut self,
        ground: &Ground,
        from: Vector,
        to: Vector,
    ) -> DoorActions {
        let mut block_actions = DoorActions::default();
        if !ground.profile.can_open_doors {
            return block_actions;
        }
        let ends = [from, to].map(|feet| ground.class_volume(feet));
        // High enough for a jump, and deep enough for what is underfoot.
        let way = ends[0]
            .union(ends[1])
            .grown(Vector::ZERO, Vector::ZERO.with_y(ground.profile.jump.min(8.0)));
        let mut doors = Vec::new();
        ground.collider.each_block(&way.down_a_layer(), |cell, shape| {
            if shape.is(Traits::CLOSED_DOOR) {
                doors.push((cell, span(cell, shape)));
            }
        });
        let is_in_way = |door: &Volume| ends.iter().any(|end| end.overlaps(door));
        for (at, door) in &doors {
            let block_action = |task| BlockAction { task, at: *at, ticks: 1 };
            if !is_in_way(door) {
                // The half of a door over a short body's head may stay open.
                let goes_with =
                    |half| doors.iter().any(|(cell, it)| *cell == half && is_in_way(it));
                let is_needed = ends.iter().any(|end| bears(door, end))
                    || !other_half(ground.terrain, *at).is_some_and(goes_with);
                if is_needed && self.opened.remove(at) {
                    block_actions.before.push(block_action(BlockTask::Shut));
                }
                continue;
            }
            if self.opened.insert(*at) {
                // The half that a body stands on opens later than the half that it is in.
                let is_underfoot = bears(door, &ends[0]);
                let half = other_half(ground.terrain, *at).filter(|&half| {
                    let door = span(half, ground.terrain.shape(half));
                    !is_underfoot && !ends.iter().any(|end| bears(&door, end))
                });
                self.opened.extend(half);
                let list = if is_underfoot {
                    &mut block_actions.midway
                } else {
                    &mut block_actions.before
                };
                list.push(block_action(if half.is_some() {
                    BlockTask::Open
                } else {
                    BlockTask::OpenHalf
                }));
            }
            if bears(door, &ends[1]) {
                self.opened.remove(at);
                block_actions.midway.push(block_action(BlockTask::Shut));
            }
        }
        block_actions
    }
}

/// For a body that fits by its own size: whether each door that its course has swung is open by now.
#[derive(Default)]
pub(super) struct Swings(BTreeMap<Cell, bool>);

impl Swings {
    /// As some legs leave the doors.
    pub(super) fn after(terrain: &Terrain, legs: &[Leg]) -> Self {
        let mut swings = Self::default();
        for leg in legs {
            if let Action::Edit(block_action) = leg.action {
                swings.note(terrain, block_action);
            }
        }
        swings
    }

    /// The actions that make doors stand as they must.
    pub(super) fn actions(&mut self, terrain: &Terrain, doors: &[DoorState]) -> Vec<BlockAction> {
        let mut actions = Vec::new();
        for &DoorState { door, is_swung } in doors {
            let halves = [Some(door), other_half(terrain, door)];
            let is_open = |at| terrain.shape(at).is(Traits::OPEN_DOOR);
            let are_alike = halves.into_iter().flatten().all(|at| is_open(at) == is_open(door));
            for at in halves.into_iter().flatten() {
                let opens = is_open(at) != is_swung;
                if self.0.get(&at).copied().unwrap_or(is_open(at)) != opens {
                    let task = match (opens, are_alike) {
                        (true, true) => BlockTask::Open,
                        (true, false) => BlockTask::OpenHalf,
                        (false, _) => BlockTask::Shut,
                    };
                    actions.push(BlockAction { task, at, ticks: 1 });
                    self.note(terrain, BlockAction { task, at, ticks: 1 });
                }
            }
        }
        actions
    }

    fn note(&mut self, terrain: &Terrain, BlockAction { task, at, .. }: BlockAction) {
        let half = other_half(terrain, at).filter(|_| task == BlockTask::Open);
        self.0.extend(half.into_iter().chain([at]).map(|at| (at, task != BlockTask::Shut)));
    }
}

fn bears(door: &Volume, body: &Volume) -> bool {
    (door.high.y - body.low.y).abs() <= SKIN
        && door.overlaps_along(body, 0)
        && door.overlaps_along(body, 2)
}
