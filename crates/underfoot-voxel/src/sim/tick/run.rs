//! One tick: apply the edits, plan routes, run the agents' turns, then apply their results.

use rayon::prelude::*;
use underfoot_core::cache::prefetch;
use underfoot_core::parallel;
use underfoot_core::sim::Shared;
use underfoot_crowd::Member;

use super::crowd::Crowd;
use super::event::{Event, EventKind};
use super::prefetch::{LEAD, prefetch_agents, prefetch_tasks};
use super::turn::{Turn, TurnEvent};
use super::workspace::Workspace;
use crate::block::Traits;
use crate::cell::Cell;
use crate::route::options::Terms;
use crate::sim::course::{BlockAction, BlockTask};
use crate::sim::physics::body::Drive;
use crate::sim::physics::volume::Volume;
use crate::sim::state::State;
use crate::sim::state::agent::Agent;
use crate::sim::state::index::IndexKey;
use crate::sim::state::index::selection::Selection;
use crate::sim::state::target::{Target, TargetId};
use crate::sim::state::task::Task;
use crate::terrain::doors::other_half;
use crate::world::{Scratch, VoxelWorld};

/// How many agents a thread takes at once. Fewer are not worth waking another for.
const BATCH: usize = 256;

/// The result of a turn that needs further work.
struct TurnResult {
    id: u64,
    event: Option<TurnEvent>,
    /// What was asked of a body that the game moves.
    drive: Option<Drive>,
    /// Its old and new keys in the index, if they differ.
    keys: Option<Box<[IndexKey; 2]>>,
}

impl State {
    /// Rebuilds the crowd from the selected agents, or else from all, and calls `visit` with each.
    pub(crate) fn gather(
        &self,
        selection: Option<&Selection>,
        crowd: &mut Crowd,
        mut visit: impl FnMut(u64, &Agent),
    ) {
        let rows: Vec<_> = match selection {
            Some(some) => {
                some.seen.iter().filter_map(|&id| Some((id, self.agents.get(id)?))).collect()
            }
            None => self.agents.iter().collect(),
        };
        let members = rows.iter().enumerate().map(|(index, &(id, agent))| {
            prefetch_agents(|later| Some(rows.get(index + later)?.1));
            visit(id, agent);
            agent.as_member(id, self.profile_table.profile(agent.profile_index))
        });
        crowd.gather(members, self.index.widest(), self.index.players());
    }

    /// Tells the index what the turns have done.
    fn reindex(&mut self, crowd: &Crowd, results: &[TurnResult]) {
        let Self { agents, profile_table, index, .. } = self;
        for TurnResult { id, keys, .. } in results {
            if let Some((keys, agent)) = keys.as_deref().zip(agents.get(*id)) {
                index.update_key(*id, *keys, profile_table.profile(agent.profile_index));
            }
        }
        index.end_turns(|| {
            agents.active().filter_map(|(id, agent)| {
                let from = crowd.member(crowd.index_of(id)?).position;
                Some(Volume::of_point(from).union(Volume::of_point(agent.body.position)))
            })
        });
    }
}

impl VoxelWorld {
    /// Runs a tick. The bodies of the agents in `external`, which is sorted, are not moved: what is
    /// asked of them is returned.
    pub(crate) fn run_tick(
        &mut self,
        external: &[u64],
        scratch: &mut Scratch,
        events: &mut Vec<Event>,
    ) -> Vec<Drive> {
        self.state.tick += 1;
        self.apply_changes();
        let Workspace { crowd, queue, jam, .. } = &mut scratch.work;
        queue.clear();
        jam.clear();
        crowd.set_physics(self.terrain.physics);
        let selection = Selection::of(&self.state);
        self.state.gather(selection.as_ref(), crowd, |id, agent| {
            queue.extend(agent.route_request(id));
            jam.extend(agent.jammed(id));
        });
        if !queue.is_empty() {
            self.plan_within_budget(scratch, events);
        }
        self.plan_detours(&scratch.work.jam, &mut scratch.navigator);
        let results = self.take_turns(selection.as_ref(), &scratch.work.crowd, external);
        self.state.reindex(&scratch.work.crowd, &results);
        for TurnResult { id, event, .. } in &results {
            match *event {
                Some(TurnEvent::Arrived) => events.push(self.event(EventKind::Arrived, *id)),
                Some(TurnEvent::Failed(why)) => {
                    events.push(Event { reason: Some(why), ..self.event(EventKind::Failed, *id) });
                }
                Some(TurnEvent::Edited(block_action)) => {
                    events.extend(self.apply_block_action(*id, block_action));
                }
                None => {}
            }
        }
        self.apply_changes();
        results.into_iter().filter_map(|result| result.drive).collect()
    }

    /// Turns run in spatial order, so that each finds its blocks and neighbours in the CPU's cache.
    /// The results are sorted by id, on any number of threads.
    fn take_turns(
        &mut self,
        selection: Option<&Selection>,
        crowd: &Crowd,
        external: &[u64],
    ) -> Vec<TurnResult> {
        let State { tick, agents, profile_table, players, .. } = &mut self.state;
        let terrain = &self.terrain;
        let find = |target| match target {
            TargetId::Agent(id) => {
                let member = crowd.member(crowd.index_of(id)?);
                Some(Target { position: member.position, width: member.width })
            }
            TargetId::Player(id) => Target::among(players, id),
        };
        let take = |index, agent: &mut Agent| {
            let Member { id, is_under_way, .. } = *crowd.member(index);
            // Sidesteps ignore costs, so a turn needs no overlay, and most need no options at all.
            let matters =
                |task: &&Shared<Task>| task.options.within > 0.0 || !task.options.avoid.is_empty();
            let task = agent.task_state().map(|state| &state.task).filter(matters).cloned();
            let mut ground = profile_table.ground(agent.profile_index, terrain);
            if let Some(task) = &task {
                ground.terms = Terms { jams: None, options: &task.options, overlay: None };
            }
            let ground = &ground;
            let closest = agent.record.closest.unwrap_or(f64::INFINITY);
            let neighbours = &mut crowd.neighbours(index, ground.profile, agent.detail, closest);
            if let Some(depth) = agent.drop_ahead() {
                neighbours.look_down(depth);
            }
            let target = agent.active_order.as_ref().and_then(|it| find(it.order.goal.target()?));
            let is_external = external.binary_search(&id).is_ok();
            // One whose plan has failed in this tick is still under way to the crowd.
            let may_sleep = agent.is_passive() && !is_under_way && !is_external;
            let (before, old_key) =
                (may_sleep.then_some((agent.body, agent.crowd)), IndexKey::of(agent));
            let mut turn =
                Turn { agent, ground, neighbours, target, tick: *tick, is_external, event: None };
            let drive = Some(turn.take()).filter(|_| is_external);
            let event = turn.event;
            agent.is_asleep = before.is_some_and(|(body, crowd)| {
                body.is_identical(&agent.body) && crowd == agent.crowd
            });
            let keys = [old_key, IndexKey::of(agent)];
            let keys = (!old_key.is_valid_for(&keys[1])).then(|| Box::new(keys));
            let has_result = is_external || event.is_some() || keys.is_some();
            if has_result { Some(TurnResult { id, event, drive, keys }) } else { None }
        };
        let take_all = |batch: &mut [(usize, &mut Agent)]| -> Vec<TurnResult> {
            let turns = (0..batch.len()).filter_map(|place| {
                let later = |agents: usize| Some(&*batch.get(place + agents)?.1);
                prefetch_agents(later);
                prefetch_tasks(later);
                if let Some(&(index, _)) = batch.get(place + LEAD) {
                    terrain.prefetch_around(Cell::containing(crowd.member(index).position));
                }
                if let Some(&(index, _)) = batch.get(place + 2 * LEAD) {
                    prefetch(crowd.member(index));
                }
                let (index, agent) = &mut batch[place];
                take(*index, agent)
            });
            turns.collect()
        };
        // Selected agents run on copies, so that an unchanged sleeper costs no rehash or history.
        let mut copies = Vec::new();
        let mut by_id = Vec::with_capacity(crowd.len());
        match selection {
            Some(Selection { acting, seen }) => {
                let copy =
                    |id| acting.binary_search(id).ok().and_then(|_| agents.get(*id).cloned());
                copies.extend(seen.iter().map(copy));
                by_id.extend(copies.iter_mut().map(Option::as_mut));
            }
            None => by_id.extend(agents.chunks_mut().flat_map(|(_, rows)| rows).map(Some)),
        }
        let mut by_place = Vec::with_capacity(by_id.len());
        by_place.extend(crowd.by_place().filter_map(|index| Some((index, by_id[index].take()?))));
        let mut results: Vec<_> = if by_place.len() > BATCH && parallel::is_allowed() {
            by_place.par_chunks_mut(BATCH).flat_map_iter(take_all).collect()
        } else {
            take_all(&mut by_place)
        };
        for (index, copy) in copies.into_iter().enumerate() {
            let id = crowd.member(index).id;
            if let Some(agent) = copy.filter(|it| !it.is_asleep || agents.get(id) != Some(it)) {
                agents.insert(id, agent);
            }
        }
        results.sort_unstable_by_key(|result| result.id);
        results
    }

    /// Does nothing if another agent got there first.
    fn apply_block_action(
        &mut self,
        id: u64,
        BlockAction { task, at, .. }: BlockAction,
    ) -> Option<Event> {
        let kind = match task {
            BlockTask::Dig => {
                let is_dug = self.terrain.shape(at).is(Traits::SOLID)
                    && self.edit(at, "air", Some(id)).is_ok();
                is_dug.then_some(EventKind::Dug)
            }
            BlockTask::Open | BlockTask::OpenHalf => {
                if let Some(half) =
                    other_half(&self.terrain, at).filter(|_| task == BlockTask::Open)
                {
                    self.set_door_open(half, true, id);
                }
                self.set_door_open(at, true, id).then_some(EventKind::Opened)
            }
            BlockTask::Shut => self.set_door_open(at, false, id).then_some(EventKind::Shut),
        };
        Some(Event { at: Some(at), ..self.event(kind?, id) })
    }

    fn set_door_open(&mut self, at: Cell, open: bool, id: u64) -> bool {
        let (was, value) =
            if open { (Traits::CLOSED_DOOR, "true") } else { (Traits::OPEN_DOOR, "false") };
        let door = self.terrain.block(at).filter(|_| self.terrain.shape(at).is(was));
        let swung = door.map(|door| door.with_property("open", value));
        swung.is_some_and(|block| self.edit(at, &block, Some(id)).is_ok())
    }

    pub(crate) fn event(&self, kind: EventKind, id: u64) -> Event {
        Event { kind, id, tick: self.state.tick, at: None, reason: None }
    }
}
