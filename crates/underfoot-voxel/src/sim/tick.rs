//! One tick: heed the edits, plan, let every agent take its turn, then do what they did.

use rayon::prelude::*;

use super::agent::Agent;
use super::body::Drive;
use super::course::{Chore, Task, other_half};
use super::crowd::Crowd;
use super::planning::Ticket;
use super::turn::{Deed, Target, Turn};
use super::{Event, EventKind, Goal, Scratch, State};
use crate::block::Traits;
use crate::{Cell, Navigator, VoxelWorld};

/// Fewer agents than this are not worth waking other threads for.
const PARALLEL_FROM: usize = 256;

/// What a tick works in. None of it outlasts the tick but as a cache.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    crowd: Crowd,
    pub(super) queue: Vec<Ticket>,
    /// One for each thread beyond the first.
    pub(super) helpers: Vec<Navigator>,
    pub(super) patient_navigator: Navigator,
}

/// A turn that left something to do or to tell.
struct Upshot {
    id: u64,
    deed: Option<Deed>,
    /// What was asked of a body that the game moves.
    drive: Option<Drive>,
}

impl State {
    /// Arranges the crowd, and shows `visit` each agent on the way.
    pub(super) fn gather(&self, crowd: &mut Crowd, mut visit: impl FnMut(u64, &Agent)) {
        let members = self.agents.iter().map(|(id, agent)| {
            visit(id, agent);
            agent.as_member(id, self.roster.profile(agent.breed))
        });
        crowd.gather(members, &self.players);
    }
}

impl VoxelWorld {
    /// Runs a tick. The bodies of the agents in `foreign`, which is sorted, are not moved: what is
    /// asked of them is returned.
    pub(super) fn run_tick(
        &mut self,
        foreign: &[u64],
        scratch: &mut Scratch,
        events: &mut Vec<Event>,
    ) -> Vec<Drive> {
        self.state.tick += 1;
        self.heed_changes();
        let Workspace { crowd, queue, .. } = &mut scratch.work;
        queue.clear();
        self.state.gather(crowd, |id, agent| queue.extend(agent.ticket(id)));
        if !queue.is_empty() {
            self.plan_within_budget(scratch, events);
        }
        let upshots = self.take_turns(&scratch.work.crowd, foreign);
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

    /// The upshots come in the order of their ids, on any number of threads.
    fn take_turns(&mut self, crowd: &Crowd, foreign: &[u64]) -> Vec<Upshot> {
        let State { tick, agents, roster, players, .. } = &mut self.state;
        let (terrain, is_large) = (&self.terrain, agents.len() >= PARALLEL_FROM);
        let find = |id| match crowd.index_of(id).map(|index| crowd.member(index)) {
            Some(member) => Some(Target { position: member.position, width: member.width }),
            None => Target::among(players, id),
        };
        let take = |index, id, agent: &mut Agent| {
            let ground = &roster.ground(agent.breed, terrain);
            let company = &crowd.company(index, ground.profile, agent.detail);
            let target = match agent.errand.as_ref().map(|errand| errand.order.goal) {
                Some(Goal::Follow(id)) => find(id),
                _ => None,
            };
            let is_foreign = foreign.binary_search(&id).is_ok();
            let mut turn =
                Turn { agent, ground, company, target, tick: *tick, is_foreign, deed: None };
            let drive = Some(turn.take()).filter(|_| is_foreign);
            (is_foreign || turn.deed.is_some()).then_some(Upshot { id, deed: turn.deed, drive })
        };
        let take_all = |(first, ids, rows): (usize, &[u64], &mut [Agent])| -> Vec<Upshot> {
            let turns = (first..).zip(ids).zip(rows);
            turns.filter_map(|((index, &id), agent)| take(index, id, agent)).collect()
        };
        let leaves = agents.chunks_mut().scan(0, |next, (ids, rows)| {
            Some((std::mem::replace(next, *next + ids.len()), ids, rows))
        });
        if is_large {
            leaves.collect::<Vec<_>>().into_par_iter().flat_map_iter(take_all).collect()
        } else {
            leaves.flat_map(take_all).collect()
        }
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

    pub(super) fn event(&self, kind: EventKind, id: u64) -> Event {
        Event { kind, id, tick: self.state.tick, at: None, reason: None }
    }
}
