//! Runs one block: slows, moves, movement, entering, and the choice of targets.

use underfoot_core::Simulation;
use underfoot_hex::{Event, EventKind, Modifier, VehicleId};

use super::block::{Block, BlockHash, Move};
use super::moves::{Ignored, MoveProcessor};
use super::random::BlockRandom;
use crate::refusal::Refusal;
use crate::world::TaurionWorld;

const MAX_QUEUED_MOVES: usize = 10_000;

const MAX_QUEUED_BYTES: usize = 16 << 20;

impl TaurionWorld {
    /// The hash of the last block.
    pub fn tip(&self) -> BlockHash {
        self.game.tip
    }

    /// Runs a block, with the queued moves before its own, and says which parts of them it ignored.
    /// [`Timeline::undo_tick`](underfoot_core::Timeline::undo_tick) detaches it again.
    pub fn attach_block(
        &mut self,
        block: &Block,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Ignored>, Refusal> {
        let (tip, height) = (self.tip(), self.tick());
        if block.parent.is_some_and(|parent| parent != tip)
            || block.height.is_some_and(|next| next != height + 1)
        {
            return Err(Refusal::NotNext { tip, height });
        }
        if block.rng_skip > Block::MAX_RNG_SKIP {
            return Err(Refusal::RngSkip(block.rng_skip));
        }
        if self.superblock_seconds.is_some() && block.timestamp.is_none() {
            return Err(Refusal::NoTimestamp);
        }
        Ok(self.run_block(block, events))
    }

    /// Queues a move for the next block, and says which parts of it would be ignored now.
    pub fn queue(&mut self, queued: Move) -> Result<Vec<Ignored>, Refusal> {
        if self.game.queue.len() >= MAX_QUEUED_MOVES
            || self.game.queued_bytes() + queued.bytes() > MAX_QUEUED_BYTES
        {
            return Err(Refusal::QueueFull);
        }
        let mut random = BlockRandom::new(self.tip(), 0);
        let characters = &self.game.characters;
        let preview = self.preview.get_or_insert_with(|| {
            let mut preview = self.hex.clone();
            MoveProcessor::run(
                &mut preview,
                characters,
                &mut random,
                self.game.queue.iter().map(|(_, earlier)| earlier),
            );
            preview
        });
        let ignored = MoveProcessor::run(preview, characters, &mut random, [&queued]);
        self.game.queue.insert(self.game.queue.len() as u64, queued);
        Ok(ignored)
    }

    /// The block that a plain step attaches. Where there are superblocks, it is one.
    pub(super) fn next_block(&self) -> Block {
        let block = Block::new(self.tip().derive("hash"), self.tip().derive("seed"));
        Block { timestamp: self.next_superblock_time(), ..block }
    }

    pub(super) fn run_block(&mut self, block: &Block, events: &mut Vec<Event>) -> Vec<Ignored> {
        self.preview = None;
        self.game.tip = block.hash;
        if self.superblock_seconds.is_none() {
            let mut random = BlockRandom::new(block.rng_seed, block.rng_skip);
            let slows = self.slows_in(block);
            let ignored = self.apply_moves(block, &mut random);
            self.pass_time(&slows, &mut random, events);
            return ignored;
        }
        let mut random = BlockRandom::new(block.rng_seed, 0);
        let ignored = self.apply_moves(block, &mut random);
        if let Some(superblock) = self.superblock_of(block) {
            self.game.superblock = Some(superblock);
            random.skip(block.rng_skip);
            self.pass_time(&self.slows_in(block), &mut random, events);
        } else {
            self.hex.skip_tick();
        }
        ignored
    }

    fn slows_in(&self, block: &Block) -> Vec<(VehicleId, Modifier)> {
        let mut slows = self.compute_slows();
        slows.extend(&block.effects);
        slows
    }

    fn apply_moves(&mut self, block: &Block, random: &mut BlockRandom) -> Vec<Ignored> {
        let queue = std::mem::take(&mut self.game.queue);
        let moves = queue.iter().map(|(_, queued)| queued).chain(&block.moves);
        MoveProcessor::run(&mut self.hex, &self.game.characters, random, moves)
    }

    /// Characters move, enter buildings and choose their targets.
    fn pass_time(
        &mut self,
        slows: &[(VehicleId, Modifier)],
        random: &mut BlockRandom,
        events: &mut Vec<Event>,
    ) {
        let earlier = events.len();
        self.hex.step_with(slows, events);
        for event in events[earlier..].iter().filter(|event| event.kind == EventKind::Entered) {
            self.set_target(event.id, None);
        }
        self.choose_targets(random);
    }
}
