//! Edits of the terrain, and how agents come to heed them.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;

use super::agent::Agent;
use super::ground::Ground;
use super::vector::{Vector, Volume};
use crate::{BlockError, BlockId, Cell, Chunk, ChunkPlace, Refusal, VoxelWorld};

/// Heeding takes a pass over the agents, so changes wait for the next tick, up to this many.
const MOST_WAITING: usize = 256;

/// Blocks that have changed since the agents last looked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Change {
    volume: Volume,
    /// The agent that made it, whose course allows for it.
    author: Option<u64>,
}
canonical!(Change { volume, author });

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
    /// state: no snapshot holds them.
    pub fn load_chunk(&mut self, place: ChunkPlace, chunk: Chunk) {
        self.terrain.load_chunk(place, chunk);
        self.note_chunk(place);
    }

    /// As [`Terrain::unload_chunk`](crate::Terrain::unload_chunk). An agent in it fails, as one in a
    /// wall would.
    pub fn unload_chunk(&mut self, place: ChunkPlace) {
        if self.terrain.chunk(place).is_some() {
            self.terrain.unload_chunk(place);
            self.note_chunk(place);
        }
    }

    fn note_chunk(&mut self, place: ChunkPlace) {
        let lowest = Volume::of_cell(place.corner(*Chunk::LEVELS.start()));
        let highest = Volume::of_cell(place.corner(*Chunk::LEVELS.end()).offset(15, 15, 15));
        self.note(Change { volume: lowest.union(highest), author: None });
    }

    pub(super) fn edit(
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

    fn note(&mut self, change: Change) {
        if self.state.agents.is_empty() {
            return;
        }
        self.state.changes.push(change);
        if self.state.changes.len() >= MOST_WAITING {
            self.heed_changes();
        }
    }

    pub(super) fn heed_changes(&mut self) {
        let (state, terrain) = (&mut self.state, &self.terrain);
        let changes = std::mem::take(&mut state.changes);
        let Some(hull) = changes.iter().map(|change| change.volume).reduce(Volume::union) else {
            return;
        };
        let mut upsets = Vec::new();
        for (id, agent) in state.agents.iter() {
            let ground = state.roster.ground(agent.breed, terrain);
            let touches = |volume: &Volume| {
                let by_others = changes.iter().filter(|change| change.author != Some(id));
                hull.overlaps(volume)
                    && by_others.into_iter().any(|change| change.volume.overlaps(volume))
            };
            let (feet, collider) = (agent.body.position, ground.collider);
            let is_buried = touches(&collider.volume(feet)) && !collider.fits(feet);
            let broken_leg = first_leg_where(agent, &ground, touches);
            if is_buried || broken_leg.is_some() {
                upsets.push((id, is_buried, broken_leg));
            }
        }
        for (id, is_buried, broken_leg) in upsets {
            let Some(agent) = state.agents.get_mut(id) else { continue };
            if let (Some(progress), Some(leg)) = (&mut agent.progress, broken_leg) {
                progress.sound_legs = leg;
                agent.want_route(state.tick);
            }
            if is_buried {
                let collider = state.roster.ground(agent.breed, terrain).collider;
                let body = &mut agent.body;
                body.position = collider.way_out(body.position).unwrap_or(body.position);
                agent.lose_way(state.tick);
            }
        }
    }
}

/// The first leg, of those that are left and sound, whose surroundings pass a test.
fn first_leg_where(agent: &Agent, ground: &Ground, test: impl Fn(&Volume) -> bool) -> Option<u32> {
    let progress = agent.progress.as_ref()?;
    let mut legs = (progress.leg..progress.sound_legs).zip(progress.legs_left());
    legs.find(|(_, leg)| test(&leg.surroundings(ground))).map(|(index, _)| index)
}
