//! One tick: heed the edits, plan, let the agents take their turns, then do what they did.

use rayon::prelude::*;
use underfoot_core::cache::prefetch;
use underfoot_core::parallel;
use underfoot_crowd::Member;

use super::crowd::Crowd;
use super::event::{Event, EventKind};
use super::prefetch::{LEAD, ask_ahead};
use super::turn::{Deed, Turn};
use super::workspace::Workspace;
use crate::block::Traits;
use crate::cell::Cell;
use crate::sim::course::doors::other_half;
use crate::sim::course::{Chore, Task};
use crate::sim::physics::body::Drive;
use crate::sim::physics::volume::Volume;
use crate::sim::state::State;
use crate::sim::state::agent::{Agent, Goal};
use crate::sim::state::index::Filing;
use crate::sim::state::index::selection::Selection;
use crate::sim::state::target::Target;
use crate::world::{Scratch, VoxelWorld};

/// How many agents a thread takes at once. Fewer are not worth waking another for.
const BATCH: usize = 256;

/// A turn that left something to do or to tell.
struct Upshot {
    id: u64,
    deed: Option<Deed>,
    /// What was asked of a body that the game moves.
    drive: Option<Drive>,
    /// What the index has it under and should have it under, if those differ.
    filings: Option<Box<[Filing; 2]>>,
}

impl State {
    /// Arranges the crowd, of a selection or else of all, and shows `visit` each agent on the way.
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
            ask_ahead(|later| Some(rows.get(index + later)?.1));
            visit(id, agent);
            agent.as_member(id, self.roster.profile(agent.breed))
        });
        crowd.gather(members, self.index.widest(), self.index.players());
    }

    /// Tells the index what the turns have done.
    fn reindex(&mut self, crowd: &Crowd, upshots: &[Upshot]) {
        let Self { agents, roster, index, .. } = self;
        for Upshot { id, filings, .. } in upshots {
            if let Some((filings, agent)) = filings.as_deref().zip(agents.get(*id)) {
                index.refile(*id, *filings, roster.profile(agent.breed));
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
    /// Runs a tick. The bodies of the agents in `foreign`, which is sorted, are not moved: what is
    /// asked of them is returned.
    pub(crate) fn run_tick(
        &mut self,
        foreign: &[u64],
        scratch: &mut Scratch,
        events: &mut Vec<Event>,
    ) -> Vec<Drive> {
        self.state.tick += 1;
        self.heed_changes();
        let Workspace { crowd, queue, .. } = &mut scratch.work;
        queue.clear();
        let selection = Selection::of(&self.state);
        self.state.gather(selection.as_ref(), crowd, |id, agent| queue.extend(agent.ticket(id)));
        if !queue.is_empty() {
            self.plan_within_budget(scratch, events);
        }
        let upshots = self.take_turns(selection.as_ref(), &scratch.work.crowd, foreign);
        self.state.reindex(&scratch.work.crowd, &upshots);
        for Upshot { id, deed, .. } in &upshots {
            match *deed {
                Some(Deed::Arrived) => events.push(self.event(EventKind::Arrived, *id)),
                Some(Deed::Failed(why)) => {
                    events.push(Event { reason: Some(why), ..self.event(EventKind::Failed, *id) });
                }
                Some(Deed::Did(chore)) => events.extend(self.do_chore(*id, chore)),
                None => {}
            }
        }
        self.heed_changes();
        upshots.into_iter().filter_map(|upshot| upshot.drive).collect()
    }

    /// Turns are taken by place, so that each finds its blocks and neighbours in the CPU's cache.
    /// The upshots come in the order of their ids, on any number of threads.
    fn take_turns(
        &mut self,
        selection: Option<&Selection>,
        crowd: &Crowd,
        foreign: &[u64],
    ) -> Vec<Upshot> {
        let State { tick, agents, roster, players, .. } = &mut self.state;
        let terrain = &self.terrain;
        let find = |id| match crowd.index_of(id).map(|index| crowd.member(index)) {
            Some(member) => Some(Target { position: member.position, width: member.width }),
            None => Target::among(players, id),
        };
        let take = |index, agent: &mut Agent| {
            let Member { id, is_under_way, .. } = *crowd.member(index);
            let ground = &roster.ground(agent.breed, terrain);
            let closest = agent.record.closest.unwrap_or(f64::INFINITY);
            let neighbours = &crowd.neighbours(index, ground.profile, agent.detail, closest);
            let target = match agent.errand.as_ref().map(|errand| errand.order.goal) {
                Some(Goal::Follow(id)) => find(id),
                _ => None,
            };
            let is_foreign = foreign.binary_search(&id).is_ok();
            // One whose plan has failed in this tick is still under way to the crowd.
            let may_sleep = agent.is_passive() && !is_under_way && !is_foreign;
            let (before, filed) = (may_sleep.then_some(agent.body), Filing::of(agent));
            let mut turn =
                Turn { agent, ground, neighbours, target, tick: *tick, is_foreign, deed: None };
            let drive = Some(turn.take()).filter(|_| is_foreign);
            let deed = turn.deed;
            agent.is_asleep = before.is_some_and(|before| before.is_identical(&agent.body));
            let filings = [filed, Filing::of(agent)];
            let filings = (!filed.serves_for(&filings[1])).then(|| Box::new(filings));
            let is_news = is_foreign || deed.is_some() || filings.is_some();
            if is_news { Some(Upshot { id, deed, drive, filings }) } else { None }
        };
        let take_all = |batch: &mut [(usize, &mut Agent)]| -> Vec<Upshot> {
            let turns = (0..batch.len()).filter_map(|place| {
                ask_ahead(|later| Some(&*batch.get(place + later)?.1));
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
        // A selection acts as copies, so that a sleeper that stays as it is costs no hash or history.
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
        let mut upshots: Vec<_> = if by_place.len() > BATCH && parallel::is_allowed() {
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
        upshots.sort_unstable_by_key(|upshot| upshot.id);
        upshots
    }

    /// Does nothing if another agent got there first.
    fn do_chore(&mut self, id: u64, Chore { task, at, .. }: Chore) -> Option<Event> {
        let kind = match task {
            Task::Dig => {
                let is_dug = self.terrain.shape(at).is(Traits::SOLID)
                    && self.edit(at, "air", Some(id)).is_ok();
                is_dug.then_some(EventKind::Dug)
            }
            Task::Open | Task::OpenHalf => {
                if let Some(half) = other_half(&self.terrain, at).filter(|_| task == Task::Open) {
                    self.swing(half, true, id);
                }
                self.swing(at, true, id).then_some(EventKind::Opened)
            }
            Task::Shut => self.swing(at, false, id).then_some(EventKind::Shut),
        };
        Some(Event { at: Some(at), ..self.event(kind?, id) })
    }

    fn swing(&mut self, at: Cell, open: bool, id: u64) -> bool {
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
