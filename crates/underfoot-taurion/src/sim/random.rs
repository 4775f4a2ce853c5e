//! A block's random numbers: a chain of SHA-256 digests, used front to back.

use sha2::{Digest, Sha256};

use super::block::BlockHash;

pub(super) struct BlockRandom {
    bytes: [u8; 32],
    /// How many bytes are spent, counted from the start of `bytes`. Digests are made only when due.
    used: u64,
}

impl BlockRandom {
    pub(super) fn new(seed: BlockHash, skip: u64) -> Self {
        Self { bytes: seed.derive("blocktn").0, used: skip }
    }

    pub(super) fn skip(&mut self, bytes: u64) {
        self.used += bytes;
    }

    /// One of `0..bound`, which is not empty.
    pub(super) fn below(&mut self, bound: u64) -> u64 {
        loop {
            let drawn = u64::from_be_bytes(std::array::from_fn(|_| self.byte()));
            if drawn < u64::MAX / bound * bound {
                return drawn % bound;
            }
        }
    }

    fn byte(&mut self) -> u8 {
        while self.used >= 32 {
            (self.bytes, self.used) = (Sha256::digest(self.bytes).into(), self.used - 32);
        }
        self.used += 1;
        self.bytes[self.used as usize - 1]
    }
}
