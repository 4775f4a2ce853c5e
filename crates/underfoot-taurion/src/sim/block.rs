//! One block: slows, moves, movement, entering, and the choice of targets.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use underfoot_core::Simulation;
use underfoot_core::sim::Canonical;
use underfoot_hex::{Event, EventKind, Modifier, VehicleId};

use super::moves::{Ignored, Move, Processor};
use super::random::BlockRandom;
use crate::world::{Refusal, TaurionWorld};

const MAX_QUEUED_MOVES: usize = 10_000;
const MAX_QUEUED_BYTES: usize = 16 << 20;

/// A block's hash or its seed. As text it is 64 hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockHash(pub [u8; 32]);

/// A block of the chain.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Block {
    /// Its hash.
    pub hash: BlockHash,
    /// The seed of its random numbers.
    pub rng_seed: BlockHash,
    /// If given, it has to be the tip's hash.
    pub parent: Option<BlockHash>,
    /// If given, it has to be one more than the tip's.
    pub height: Option<u64>,
    /// Its moves, in order.
    pub moves: Vec<Move>,
    /// Slows that were worked out elsewhere.
    pub effects: Vec<(VehicleId, Modifier)>,
    /// How many random bytes the rest of the game used before the moves.
    pub rng_skip: u64,
}

impl Block {
    /// The most random bytes that a block may skip.
    pub const MAX_RNG_SKIP: u64 = 1 << 26;

    /// A block with no moves.
    pub fn new(hash: BlockHash, rng_seed: BlockHash) -> Self {
        Self {
            hash,
            rng_seed,
            parent: None,
            height: None,
            moves: Vec::new(),
            effects: Vec::new(),
            rng_skip: 0,
        }
    }
}

impl TaurionWorld {
    /// The hash of the last block.
    pub fn tip(&self) -> BlockHash {
        self.ledger.tip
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
        Ok(self.run_block(block, events))
    }

    /// Queues a move for the next block, and says which parts of it would be ignored now.
    pub fn queue(&mut self, queued: Move) -> Result<Vec<Ignored>, Refusal> {
        if self.ledger.queue.len() >= MAX_QUEUED_MOVES
            || self.ledger.queued_bytes() + queued.bytes() > MAX_QUEUED_BYTES
        {
            return Err(Refusal::QueueFull);
        }
        let mut random = BlockRandom::new(self.tip(), 0);
        let characters = &self.ledger.characters;
        let preview = self.preview.get_or_insert_with(|| {
            let mut preview = self.hex.clone();
            Processor::run(
                &mut preview,
                characters,
                &mut random,
                self.ledger.queue.iter().map(|(_, earlier)| earlier),
            );
            preview
        });
        let ignored = Processor::run(preview, characters, &mut random, [&queued]);
        self.ledger.queue.insert(self.ledger.queue.len() as u64, queued);
        Ok(ignored)
    }

    /// The block that a plain step attaches.
    pub(super) fn next_block(&self) -> Block {
        Block::new(self.tip().derive("hash"), self.tip().derive("seed"))
    }

    pub(super) fn run_block(&mut self, block: &Block, events: &mut Vec<Event>) -> Vec<Ignored> {
        self.preview = None;
        let mut random = BlockRandom::new(block.rng_seed, block.rng_skip);
        let mut slows = self.deal_slows();
        slows.extend(&block.effects);

        let queue = std::mem::take(&mut self.ledger.queue);
        let moves = queue.iter().map(|(_, queued)| queued).chain(&block.moves);
        let ignored = Processor::run(&mut self.hex, &self.ledger.characters, &mut random, moves);

        let earlier = events.len();
        self.hex.step_with(&slows, events);
        for event in events[earlier..].iter().filter(|event| event.kind == EventKind::Entered) {
            self.aim(event.id, None);
        }
        self.choose_targets(&mut random);
        self.ledger.tip = block.hash;
        ignored
    }
}

impl BlockHash {
    /// SHA-256 of a label and these bytes.
    pub(super) fn derive(self, label: &str) -> Self {
        Self(Sha256::new().chain_update(label).chain_update(self.0).finalize().into())
    }
}

impl FromStr for BlockHash {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: Option<Vec<u32>> =
            text.chars().take(65).map(|digit| digit.to_digit(16)).collect();
        let digits = digits.filter(|digits| digits.len() == 64).ok_or("64 hex digits")?;
        Ok(Self(std::array::from_fn(|at| (digits[2 * at] << 4 | digits[2 * at + 1]) as u8)))
    }
}

impl fmt::Display for BlockHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl Canonical for BlockHash {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.0);
    }
}
