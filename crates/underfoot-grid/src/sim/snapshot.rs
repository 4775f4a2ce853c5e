//! The state as it is stored, and how it is fitted to a map or rules that have changed since.

use serde::{Deserialize, Serialize};

use super::groups::Group;
use super::occupancy::Occupancy;
use super::state::State;
use super::unit::{Task, Unit};
use crate::board::{Class, Ground, Square};
use crate::cell::Cell;
use crate::refusal::Refusal;
use crate::rules::{Building, Portal, TerrainId};
use crate::world::GridWorld;

/// Beyond any square, and any effort, that a sound snapshot has.
const MAX_COORDINATE: u32 = 1 << 22;
const MAX_EFFORT: u64 = 1 << 61;
const MAX_STEP_EFFORT: i64 = 1 << 41;
/// How far a unit is moved, at most, when changed rules leave it no room.
const MAX_SHIFT: i32 = 64;

/// The state of a [`GridWorld`], without its map and rules. It is a permanent format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    tick: u64,
    revision: u64,
    ground_revision: u64,
    /// What squares, profiles and terrains are numbered by.
    corner: Cell,
    profiles: Vec<String>,
    terrains: Vec<String>,
    /// Runs of edited squares along rows: the first, how many, and their terrain.
    edits: Vec<(Square, u16, u8)>,
    buildings: Vec<(u64, Building)>,
    portals: Vec<(u64, Portal)>,
    overlays: Vec<(String, Vec<(Cell, f64)>)>,
    units: Vec<(u64, Unit)>,
    groups: Vec<(u64, Group)>,
    in_the_way: Vec<u64>,
}

impl Snapshot {
    pub(super) fn of(world: &GridWorld) -> Self {
        let (GridWorld { ground, state }, frame) = (world, world.frame());
        let mut edits: Vec<(Square, u16, u8)> = Vec::new();
        ground.edits.for_each(|square, value| match edits.last_mut() {
            Some((first, count, terrain))
                if (first.plus([(*count).into(), 0]), *terrain) == (square, value - 1) =>
            {
                *count += 1;
            }
            _ => edits.push((square, 1, value - 1)),
        });
        let overlays = ground.overlays.iter().map(|(name, layer)| {
            let mut costs = Vec::new();
            layer.for_each(|square, cost| costs.push((frame.cell(square), cost)));
            (name.clone(), costs)
        });
        Self {
            tick: state.tick,
            revision: state.revision,
            ground_revision: state.ground_revision,
            corner: frame.corner,
            profiles: world.rules().profiles.iter().map(|it| it.name.clone()).collect(),
            terrains: world.rules().terrains.iter().map(|it| it.name.clone()).collect(),
            edits,
            buildings: world.buildings().map(|(id, building)| (id, building.clone())).collect(),
            portals: world.portals().collect(),
            overlays: overlays.collect(),
            units: state.units.iter().map(|(id, unit)| (id, unit.clone())).collect(),
            groups: state.groups.iter().map(|(id, group)| (id, group.clone())).collect(),
            in_the_way: state.in_the_way.clone(),
        }
    }

    /// A world with the base of `like`, in this state.
    pub(super) fn restore(self, like: &GridWorld) -> Result<GridWorld, Refusal> {
        let ground = Ground::new(like.ground.base.clone());
        let mut world = GridWorld { ground, state: State::new(like.frame()) };
        for (first, count, terrain) in self.edits {
            if !is_near(first) || usize::from(terrain) >= like.rules().terrains.len() {
                return Err(Refusal::Snapshot("an edit is of no cell or no terrain"));
            }
            for x in 0..i32::from(count).min(like.frame().width as i32) {
                world.ground.set_terrain(first.plus([x, 0]), TerrainId(terrain));
            }
        }
        self.buildings.into_iter().try_for_each(|(id, it)| world.set_building(id, it))?;
        self.portals.into_iter().try_for_each(|(id, it)| world.set_portal(id, it))?;
        for (name, costs) in self.overlays {
            let layer = world.overlay_of(&costs)?;
            world.ground.overlays.make_mut().insert(name, layer);
        }
        let has_profile = |profile: u16| usize::from(profile) < like.rules().profiles.len();
        for (id, group) in self.groups {
            if !(has_profile(group.class.profile)
                && group.squares().all(is_near)
                && group.order.is_in_range())
            {
                return Err(Refusal::Snapshot("a group is out of range"));
            }
            world.state.groups.insert(id, group);
        }
        for (id, unit) in self.units {
            if !(has_profile(unit.class.profile) && unit.is_sound()) {
                return Err(Refusal::Snapshot("a unit is out of range"));
            }
            world.reserve(id, &unit);
            world.add_unit(id, unit)?;
        }
        let Self { tick, revision, ground_revision, in_the_way, .. } = self;
        world.state = State { tick, revision, ground_revision, in_the_way, ..world.state };
        Ok(world)
    }

    /// The same state in the terms of another base. Every unit plans again, and what no longer fits
    /// is described in `notes`.
    pub(super) fn fitted_to(mut self, world: &GridWorld, notes: &mut Vec<String>) -> Self {
        let (old, new) = (self.corner, world.frame().corner);
        let offset = [old.x.wrapping_sub(new.x), old.z.wrapping_sub(new.z)];
        let shift =
            |it: Square| Square::new(it.x.wrapping_add(offset[0]), it.y.wrapping_add(offset[1]));
        let terrains: Vec<_> =
            self.terrains.iter().map(|name| world.rules().terrain(name)).collect();
        let terrain = |old: u8| terrains.get(usize::from(old)).copied().flatten().map(|id| id.0);
        let before = self.edits.len();
        let edits = self.edits.into_iter();
        self.edits =
            edits.filter_map(|(at, count, old)| Some((shift(at), count, terrain(old)?))).collect();
        if self.edits.len() < before {
            notes.push(
                "cells that were edited to a terrain that is gone are as the map has them".into(),
            );
        }
        self.fit_structures(world, notes);

        let mut occupancy = Occupancy::new(world.frame());
        for (id, unit) in &mut self.units {
            let name =
                self.profiles.get(usize::from(unit.class.profile)).map_or("", String::as_str);
            let profile = world.mover(name).map_or_else(
                |_| {
                    notes.push(format!(
                        "unit {id} has the first profile, since `{name:.80}` is gone"
                    ));
                    0
                },
                |mover| mover.profile,
            );
            let class =
                Class { profile, medium: unit.class.medium.and_then(terrain), ..unit.class };
            let group =
                self.groups.iter().find(|(id, _)| unit.task == Task::InGroup && *id == unit.group);
            let (order, post) = match group {
                Some((_, group)) => (Some(group.order.clone()), None),
                None => (unit.order.clone(), unit.post.filter(|_| unit.order.is_some()).map(shift)),
            };
            let task = if order.is_some() { Task::Going } else { Task::Idle };
            let mut at = shift(unit.at);
            let rules = world.ground.base.profile(class);
            if rules.solid && is_near(at) && *id < u64::MAX {
                let size = rules.size.into();
                let mut places = (0..=MAX_SHIFT).flat_map(|ring| at.body(1).grown(ring).squares());
                let free =
                    places.find(|it| occupancy.others_in(it.body(size), *id).next().is_none());
                if free.is_some_and(|free| free != at) {
                    notes.push(format!("unit {id} was moved, since another is now in its way"));
                }
                at = free.unwrap_or(at);
                occupancy.set(at.body(size), Some(*id));
            }
            *unit = Unit {
                task,
                order,
                post,
                rank: unit.rank,
                watched: unit.watched,
                ..Unit::new(at, class)
            };
        }
        Self { groups: Vec::new(), in_the_way: Vec::new(), ..self }
    }

    /// Drops the buildings, portals and overlays' cells that are off the new map.
    fn fit_structures(&mut self, world: &GridWorld, notes: &mut Vec<String>) {
        let mut trial = Ground::new(world.ground.base.clone());
        let mut keep = |what: &str, id: u64, placed: Result<(), Refusal>| {
            placed.map_err(|why| notes.push(format!("{what} {id} is gone: {why}"))).is_ok()
        };
        self.buildings
            .retain(|(id, it)| keep("building", *id, trial.set_building(*id, it.clone())));
        self.portals.retain(|(id, it)| keep("portal", *id, trial.set_portal(*id, *it)));
        for (_, costs) in &mut self.overlays {
            costs.retain(|(cell, _)| world.terrain(*cell).is_some());
        }
        let rules = world.rules();
        let is_kept = rules.buildings.iter().all(|it| self.buildings.contains(it))
            && rules.portals.iter().all(|it| self.portals.contains(it));
        if !is_kept {
            notes.push(
                "the buildings and portals are the stored ones, which differ from the manifest's"
                    .into(),
            );
        }
    }
}

fn is_near(square: Square) -> bool {
    square.x.unsigned_abs().max(square.y.unsigned_abs()) <= MAX_COORDINATE
}

impl Unit {
    /// Whether it has the shape that the rest of the code relies on. A stored one may not.
    fn is_sound(&self) -> bool {
        let mut squares = [self.at, self.behind, self.next, self.aim].into_iter().chain(self.post);
        let has_sound_path = self.path.as_ref().map_or(!self.is_booked(), |path| {
            let least = usize::from(self.is_booked());
            path.is_sound(self.timing) && (least..=path.len()).contains(&(self.index as usize))
        });
        squares.all(is_near)
            && has_sound_path
            && self.order.as_ref().is_none_or(|order| order.is_in_range())
            && (0..=MAX_STEP_EFFORT).contains(&self.effort)
            && self.progress.unsigned_abs()
                <= if self.is_booked() { MAX_EFFORT } else { 4 * MAX_STEP_EFFORT as u64 }
    }
}
