//! Block edits and chunk loads, and their effect on agents.

use underfoot_core::sim::Table;
use underfoot_core::vector::Vector;

use super::refusal::Refusal;
use crate::block::{BlockError, BlockId};
use crate::cell::Cell;
use crate::sim::physics::ground::Ground;
use crate::sim::physics::volume::Volume;
use crate::sim::state::agent::Agent;
use crate::sim::state::{Change, State};
use crate::terrain::{Chunk, ChunkPlace};
use crate::world::VoxelWorld;

/// Applying changes takes a pass over the awake agents, so up to this many wait for the next tick.
const MOST_WAITING: usize = 256;

/// After a change that is near it, and after any other, an agent that has found no way looks again in
/// so many standard ticks. The wait gathers a run of edits into one search.
const NEAR_RETRY: u32 = 5;
const FAR_RETRY: u32 = 100;

/// What changes have done to an agent.
#[derive(Clone, Copy)]
struct ChangeEffect {
    id: u64,
    is_buried: bool,
    broken_leg: Option<u32>,
    /// In how many ticks it looks for a way that may have opened.
    retry: Option<u32>,
}

impl VoxelWorld {
    /// Puts a block in a loaded cell. Agents whose way it touches plan again, and one whose body it
    /// overlaps is moved out, at the start of the next tick.
    pub fn set_block(&mut self, at: Cell, block: &str) -> Result<(), Refusal> {
        Ok(self.edit(at, block, None)?)
    }

    /// As [`Terrain::intern`](crate::Terrain::intern), for building a chunk to load.
    pub fn intern(&mut self, block: &str) -> Result<BlockId, BlockError> {
        self.terrain.intern(block)
    }

    /// As [`Terrain::load_chunk`](crate::Terrain::load_chunk). Chunks are the world's base, not its
    /// state: the hash and the fingerprint cover them, but no snapshot holds them. For chunks
    /// that one does hold, see [`supply_chunks`](Self::supply_chunks).
    pub fn load_chunk(&mut self, place: ChunkPlace, chunk: Chunk) {
        self.terrain.uncover(place);
        self.terrain.load_chunk(place, chunk);
        self.forget_fingerprint();
        self.note_chunk(place);
    }

    /// As [`Terrain::unload_chunk`](crate::Terrain::unload_chunk). An agent in it stays where it
    /// is. One that is under way fails, and goes on when the chunk is loaded again.
    pub fn unload_chunk(&mut self, place: ChunkPlace) {
        if self.terrain.chunk(place).is_some() {
            self.terrain.uncover(place);
            self.terrain.unload_chunk(place);
            self.forget_fingerprint();
            self.note_chunk(place);
        }
    }

    pub(super) fn note_chunk(&mut self, place: ChunkPlace) {
        let lowest = Volume::of_cell(place.corner(*Chunk::LEVELS.start()));
        let highest = Volume::of_cell(place.corner(*Chunk::LEVELS.end()).offset(15, 15, 15));
        self.note(Change { volume: lowest.union(highest), author: None });
    }

    pub(crate) fn edit(
        &mut self,
        at: Cell,
        block: &str,
        author: Option<u64>,
    ) -> Result<(), BlockError> {
        let before = self.terrain.id(at);
        self.terrain.set_block(at, block)?;
        if self.terrain.id(at) != before {
            // A fence rises into the cell above.
            let volume = Volume::of_cell(at).grown(Vector::ZERO, Vector::ZERO.with_y(0.5));
            self.note(Change { volume, author });
        }
        Ok(())
    }

    pub(super) fn note(&mut self, change: Change) {
        if self.state.agents.is_empty() {
            return;
        }
        self.state.index.disturb_by_blocks(change.volume);
        self.state.changes.push(change);
        if self.state.changes.len() >= MOST_WAITING {
            self.apply_changes();
        }
    }

    pub(crate) fn apply_changes(&mut self) {
        let changes = std::mem::take(&mut self.state.changes);
        let Some(hull) = hull_of(&changes) else { return };
        let changes_applied = std::mem::take(&mut self.state.changes_applied);
        let State { agents, index, .. } = &self.state;
        let mut ids = Vec::new();
        for change in &changes {
            index.sleepers_at(&change.volume, |id| ids.push(id));
        }
        ids.sort_unstable();
        ids.dedup();
        let sleepers = ids.into_iter().filter_map(|id| Some((id, agents.get(id)?)));
        let effects = agents.active().chain(sleepers).filter_map(|(id, agent)| {
            self.effect(id, agent, unapplied(&changes, &changes_applied, id), &hull)
        });
        for effect in effects.collect::<Vec<_>>() {
            self.apply_effect(effect);
        }
    }

    /// Applies the pending changes to one agent now, ahead of the others.
    pub(crate) fn apply_changes_to(&mut self, id: u64) {
        let State { agents, changes, changes_applied, .. } = &self.state;
        let (count, changes) = (changes.len() as u32, unapplied(changes, changes_applied, id));
        let Some((agent, hull)) = agents.get(id).zip(hull_of(changes)) else { return };
        if let Some(effect) = self.effect(id, agent, changes, &hull) {
            self.apply_effect(effect);
        }
        self.state.changes_applied.insert(id, count);
    }

    /// What some changes, all within `hull`, have done to an agent.
    fn effect(
        &self,
        id: u64,
        agent: &Agent,
        changes: &[Change],
        hull: &Volume,
    ) -> Option<ChangeEffect> {
        let ground = self.state.profile_table.ground(agent.profile_index, &self.terrain);
        let touches = |volume: &Volume| {
            let mut by_others = changes.iter().filter(|change| change.author != Some(id));
            hull.overlaps(volume) && by_others.any(|change| change.volume.overlaps(volume))
        };
        let (feet, collider) = (agent.body.position, ground.collider);
        // One whose chunk has gone stays where it is, for when that is back.
        let is_buried = touches(&collider.volume(feet))
            && !collider.fits(feet)
            && self.terrain.chunk(ChunkPlace::of(Cell::containing(feet))).is_some();
        let broken_leg = first_leg_where(agent, &ground, touches);
        let retry = agent.hopes_for_a_way().then(|| {
            let range = Vector::new(2.0, 2.0, 2.0) * f64::from(ground.profile.search.follow_range);
            let is_near = touches(&Volume::of_point(feet).grown(range, range));
            ground.physics().ticks(if is_near { NEAR_RETRY } else { FAR_RETRY })
        });
        let effect = ChangeEffect { id, is_buried, broken_leg, retry };
        (is_buried || broken_leg.is_some() || retry.is_some()).then_some(effect)
    }

    fn apply_effect(&mut self, ChangeEffect { id, is_buried, broken_leg, retry }: ChangeEffect) {
        let tick = self.state.tick;
        self.state.update_agent(id, |agent, profile_table| {
            if let (Some(progress), Some(leg)) = (&mut agent.progress, broken_leg) {
                progress.valid_legs = leg;
                agent.want_route(tick);
            }
            if let Some((state, ticks)) = agent.task_state_mut().zip(retry) {
                state.wait = Some(state.wait.map_or(ticks, |wait| wait.min(ticks)));
            }
            if is_buried {
                let collider = profile_table.ground(agent.profile_index, &self.terrain).collider;
                let body = &mut agent.body;
                body.position = collider.way_out(body.position).unwrap_or(body.position);
                agent.drop_course(tick);
            }
        });
    }
}

fn hull_of(changes: &[Change]) -> Option<Volume> {
    changes.iter().map(|change| change.volume).reduce(Volume::union)
}

fn unapplied<'a>(
    changes: &'a [Change],
    changes_applied: &Table<u64, u32>,
    id: u64,
) -> &'a [Change] {
    changes.get(changes_applied.get(id).map_or(0, |&count| count as usize)..).unwrap_or_default()
}

/// The first remaining valid leg whose surroundings pass a test.
fn first_leg_where(agent: &Agent, ground: &Ground, test: impl Fn(&Volume) -> bool) -> Option<u32> {
    let progress = agent.progress.as_ref()?;
    let mut legs = (progress.leg..progress.valid_legs).zip(progress.legs_left());
    legs.find(|(_, leg)| test(&leg.surroundings(ground))).map(|(index, _)| index)
}
