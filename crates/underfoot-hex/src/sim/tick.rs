//! One tick: vehicles move, by id, and then enter buildings, by id.

use std::collections::VecDeque;

use underfoot_core::sim::Row;

use super::drive::StopReason;
use super::event::{Event, EventKind};
use super::modifier::Modifier;
use super::prefetch::{LOOKAHEAD, PrefetchHint};
use super::state::State;
use super::vehicle::Place;
use crate::board::{MoverView, StepPricer};
use crate::coord::Hex;
use crate::rules::VehicleId;
use crate::world::HexWorld;

impl HexWorld {
    /// Runs one tick, in which some vehicles' speeds are modified, and appends its events.
    /// Modifiers of one vehicle are summed, and those of no vehicle are skipped.
    pub fn step_with(&mut self, modifiers: &[(VehicleId, Modifier)], events: &mut Vec<Event>) {
        self.state.tick += 1;
        let mut modifiers = modifiers.to_vec();
        modifiers.sort_by_key(|(id, _)| *id);
        let Moved { stopped, entering } = self.move_vehicles(&modifiers, events);
        for id in stopped {
            self.state.drop_waypoints(id);
        }
        for (id, at) in entering {
            self.obstacles.remove_vehicle(at);
            self.state.drop_waypoints(id);
            if let Some(vehicle) = self.state.vehicles.get_mut(id)
                && let Some(building) = vehicle.entering.take()
            {
                (vehicle.place, vehicle.progress) = (Place::Inside(building), None);
            }
            events.push(Event { kind: EventKind::Entered, id, tick: self.state.tick, at });
        }
    }

    /// `modifiers` is sorted by id.
    fn move_vehicles(
        &mut self,
        mut modifiers: &[(VehicleId, Modifier)],
        events: &mut Vec<Event>,
    ) -> Moved {
        let Self { base, ground, obstacles, state, .. } = self;
        let State { tick, vehicles, waypoints, buildings, .. } = state;
        let mut moved = Moved::default();
        let leaves = vehicles.active_chunks_mut();
        let mut due =
            leaves.flat_map(|(ids, rows)| ids.iter().zip(rows)).filter(|(_, row)| row.is_active());
        let mut queue = VecDeque::with_capacity(2 * LOOKAHEAD);
        loop {
            while queue.len() < 2 * LOOKAHEAD
                && let Some((&id, vehicle)) = due.next()
            {
                let hint =
                    PrefetchHint::new(id, vehicle, waypoints, ground.min_cost().outside_home);
                hint.prefetch_first(ground, obstacles);
                queue.push_back((id, vehicle, hint));
            }
            if let Some((.., hint)) = queue.get(LOOKAHEAD) {
                hint.prefetch_second(ground);
            }
            let Some((id, vehicle, _)) = queue.pop_front() else { return moved };
            let Place::Tile(tile) = &mut vehicle.place else { continue };
            let speed = modified(vehicle.speed, id, &mut modifiers);
            if let Some(progress) = &mut vehicle.progress
                && let pace @ 1.. = progress.pace(speed)
            {
                let (start, board) =
                    (*tile, MoverView::new(&base.cost_table, ground, obstacles, vehicle.faction));
                let waypoint = |index| waypoints.get(id)?.get(index as usize).copied();
                let stop =
                    progress.drive(tile, pace, &mut StepPricer::new(&board, start), waypoint);
                obstacles.move_vehicle(start, *tile);
                if let Some(kind) = stop.event(progress.blocked, base.rules.blocked_retries) {
                    events.push(Event { kind, id, tick: *tick, at: *tile });
                    if kind != EventKind::Blocked {
                        vehicle.progress = None;
                        moved.stopped.push(id);
                    }
                }
            }
            if let Some(building) = vehicle.entering.filter(|_| !vehicle.busy) {
                match buildings.get(building) {
                    Some(placed) if placed.entrance.contains(*tile) => {
                        moved.entering.push((id, *tile));
                    }
                    Some(_) => {}
                    None => vehicle.entering = None,
                }
            }
        }
    }
}

/// What is left to do once every vehicle has moved.
#[derive(Default)]
struct Moved {
    stopped: Vec<VehicleId>,
    entering: Vec<(VehicleId, Hex)>,
}

/// A vehicle's speed in this tick. Takes its modifiers, and those of lower ids, off the list.
#[inline]
fn modified(speed: u32, id: VehicleId, modifiers: &mut &[(VehicleId, Modifier)]) -> u32 {
    if modifiers.first().is_none_or(|(first, _)| *first > id) {
        return speed;
    }
    let (due, later) = modifiers.split_at(modifiers.partition_point(|(other, _)| *other <= id));
    *modifiers = later;
    let own = due.iter().filter(|(other, _)| *other == id);
    own.map(|(_, modifier)| *modifier).sum::<Modifier>().apply(speed)
}

impl StopReason {
    #[inline]
    fn event(self, blocked: u32, retries: u32) -> Option<EventKind> {
        match self {
            Self::OutOfPoints => None,
            Self::Blocked if blocked > retries => Some(EventKind::GaveUp),
            Self::Blocked => (blocked == 1).then_some(EventKind::Blocked),
            Self::Arrived => Some(EventKind::Arrived),
            Self::Astray => Some(EventKind::Astray),
        }
    }
}
