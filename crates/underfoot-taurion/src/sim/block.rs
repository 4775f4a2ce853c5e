//! A block of the chain, its hash, and the players' moves in it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use underfoot_core::canonical;
use underfoot_core::sim::Canonical;
use underfoot_hex::{Modifier, VehicleId};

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
    /// Its time in seconds, which a configuration with `superblock_seconds` needs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timestamp: Option<i64>,
    /// Its moves, in order.
    pub moves: Vec<Move>,
    /// Slows that were worked out elsewhere.
    pub effects: Vec<(VehicleId, Modifier)>,
    /// How many random bytes the rest of the game used: before the moves or, in a superblock,
    /// after them.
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
            timestamp: None,
            moves: Vec::new(),
            effects: Vec::new(),
            rng_skip: 0,
        }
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

/// What one player sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub(super) name: String,
    pub(super) json: String,
}

canonical!(Move { name, json });

impl Move {
    /// The move of the player `name`, from the JSON text that stood inside `g.tn`.
    pub fn new(name: impl Into<String>, json: impl Into<String>) -> Self {
        Self { name: name.into(), json: json.into() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.name.len() + self.json.len()
    }
}
