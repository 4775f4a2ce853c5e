//! A snapshot's header: the world and the release that wrote it, and whether this one can continue
//! it.

use serde::{Deserialize, Serialize};

use super::encoding::{SnapshotError, decode, encode};
use crate::sim::canonical::StateHash;
use crate::sim::simulation::Simulation;
use crate::world::Fingerprint;

const MAGIC: &[u8] = b"underfoot snapshot\n";
const FORMAT: u32 = 1;

/// What to do with a snapshot that was taken on another map, or under other settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnChangedBase {
    /// Give [`SnapshotError::BaseChanged`].
    Refuse,
    /// Put the state on the new base.
    Adopt,
}

/// How closely a restored world follows on from the saved one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Continuity {
    /// It has the same hash and the same recent past.
    Exact,
    /// It has the same state and the same recent past, which this release hashes differently.
    RevisedHash,
    /// It has the same state under revised rules, so history begins anew.
    RevisedRules,
    /// These parts of its base have changed, so history begins anew.
    Adopted(Vec<String>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    format: u32,
    hash_version: u32,
    rules: u32,
    kind: String,
    base: Vec<Part>,
    /// As [`Simulation::reloaded`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    reloaded: Vec<Part>,
    hash: [u8; 32],
}

type Part = (String, [u8; 32]);

fn parts_of(fingerprint: &Fingerprint) -> Vec<Part> {
    fingerprint.parts().iter().map(|(name, digest)| ((*name).to_owned(), *digest)).collect()
}

impl Header {
    pub(crate) fn new(kind: &str, fingerprint: &Fingerprint, rules: u32, hash: StateHash) -> Self {
        Self {
            format: FORMAT,
            hash_version: StateHash::VERSION,
            rules,
            kind: kind.to_owned(),
            base: parts_of(fingerprint),
            reloaded: Vec::new(),
            hash: *hash.as_bytes(),
        }
    }

    pub(super) fn of<S: Simulation>(world: &S) -> Self {
        let header = Self::new(S::KIND, &world.fingerprint(), S::RULES, world.hash());
        Self { reloaded: parts_of(&world.reloaded()), ..header }
    }

    pub(super) fn rules(&self) -> u32 {
        self.rules
    }

    pub(super) fn hash(&self) -> StateHash {
        self.hash.into()
    }

    /// Whether an earlier release wrote it, for a world of this kind.
    pub(crate) fn is_of_earlier(&self, kind: &str) -> bool {
        self.kind == kind && self.hash_version < StateHash::VERSION
    }

    /// A whole snapshot, with what `write_body` appends between the header and the digest.
    pub(crate) fn seal(
        &self,
        write_body: impl FnOnce(&mut Vec<u8>) -> Result<(), SnapshotError>,
    ) -> Result<Vec<u8>, SnapshotError> {
        let mut bytes = MAGIC.to_vec();
        encode(self, &mut bytes)?;
        write_body(&mut bytes)?;
        let digest = blake3::hash(&bytes);
        bytes.extend_from_slice(digest.as_bytes());
        Ok(bytes)
    }

    /// A snapshot's header and body, if its digest holds.
    pub(crate) fn unseal(bytes: &[u8]) -> Result<(Self, &[u8]), SnapshotError> {
        let mut body = bytes
            .split_last_chunk()
            .filter(|(content, digest)| blake3::hash(content) == **digest)
            .and_then(|(content, _)| content.strip_prefix(MAGIC))
            .ok_or_else(|| SnapshotError::Damaged("its digest does not match".to_owned()))?;
        Ok((decode(&mut body)?, body))
    }

    /// How a world with the header `now` can go on from this one.
    pub(crate) fn continuity(
        &self,
        now: &Self,
        on_change: OnChangedBase,
    ) -> Result<Continuity, SnapshotError> {
        if self.kind != now.kind {
            return Err(SnapshotError::OtherKind {
                stored: self.kind.clone(),
                expected: now.kind.clone(),
            });
        }
        let versions = [
            ("format", self.format, now.format),
            ("hash", self.hash_version, now.hash_version),
            ("revision of the rules", self.rules, now.rules),
        ];
        if let Some((what, ..)) = versions.iter().find(|(_, stored, known)| stored > known) {
            return Err(SnapshotError::Newer(what));
        }
        let is_known = |part| self.base.contains(part) || self.reloaded.contains(part);
        let is_gone = |(name, _): &&Part| now.base.iter().all(|(other, _)| other != name);
        let changed: Vec<_> = (self.base.iter().filter(is_gone))
            .chain(now.base.iter().filter(|part| !is_known(part)))
            .map(|(name, _)| name.clone())
            .collect();
        match on_change {
            OnChangedBase::Refuse if !changed.is_empty() => {
                Err(SnapshotError::BaseChanged(changed))
            }
            OnChangedBase::Adopt if !changed.is_empty() => Ok(Continuity::Adopted(changed)),
            _ if self.rules != now.rules => Ok(Continuity::RevisedRules),
            _ if self.hash_version != now.hash_version => Ok(Continuity::RevisedHash),
            _ => Ok(Continuity::Exact),
        }
    }
}
