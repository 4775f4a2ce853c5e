//! Anvil region files: up to 32 × 32 chunks, each compressed apart.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use underfoot_core::{Files, LoadError};

use super::chunk::{self, Chunk};
use super::fault::Fault;
use super::{compression, nbt};

const SECTOR_BYTES: usize = 4096;
const HEADER_BYTES: usize = 2 * SECTOR_BYTES;
const SIDE: usize = 32;

/// The longest region file, in bytes.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// The most that any chunk unpacks to, in bytes.
const MAX_CHUNK_BYTES: usize = 64 << 20;

const GZIP: u8 = 1;
const ZLIB: u8 = 2;
const STORED: u8 = 3;
const LZ4: u8 = 4;
/// Added to a method when the chunk is too large for the region, and has a file of its own.
const EXTERNAL: u8 = 128;

/// Whether a file starts as a region does. The format has no magic number, and a few entries of its
/// table may be damaged.
pub(super) fn is_region(head: &[u8]) -> bool {
    let Some(table) = head.get(..HEADER_BYTES) else { return false };
    let entries = table[..SECTOR_BYTES].as_chunks::<4>().0.iter().filter(|entry| **entry != [0; 4]);
    let starts: Vec<_> = entries.map(|&entry| start_of(entry)).collect();
    let is_plausible = |&&start: &&usize| {
        (HEADER_BYTES..MAX_FILE_BYTES as usize).contains(&start)
            && head.get(start + 4).is_none_or(|method| matches!(method & !EXTERNAL, GZIP..=LZ4))
    };
    starts.iter().filter(is_plausible).count() * 4 > starts.len() * 3
}

fn start_of(entry: [u8; 4]) -> usize {
    ((u32::from_be_bytes(entry) >> 8) as usize).saturating_mul(SECTOR_BYTES)
}

/// The position in a name such as `r.-1.2.mca`.
pub(super) fn position_in_name(path: &Path) -> Option<[i32; 2]> {
    let mut parts = path.file_name()?.to_str()?.split('.').skip(1);
    let mut next = || parts.next()?.parse::<i32>().ok().filter(|it| it.unsigned_abs() < 1 << 20);
    Some([next()?, next()?])
}

/// The position in a name that is the game's own, unlike `r.0.0.old.mca` or `r.0.0 (1).mca`.
pub(super) fn position_in_exact_name(path: &Path) -> Option<[i32; 2]> {
    let (name, [x, z]) = (path.file_name()?, position_in_name(path)?);
    name.eq_ignore_ascii_case(format!("r.{x}.{z}.mca")).then_some([x, z])
}

pub(super) struct Region {
    /// Where the files of its oversized chunks are.
    files: Files,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Region {
    pub(super) fn read(files: &Files, path: &Path) -> Result<Self, LoadError> {
        let bytes = files.read_bytes(path, MAX_FILE_BYTES)?;
        // The game leaves empty files for regions that it never wrote to.
        if (1..HEADER_BYTES).contains(&bytes.len()) {
            return Err(LoadError::in_file(path, "the region is cut short, within its header"));
        }
        Ok(Self { files: files.clone(), path: path.to_owned(), bytes })
    }

    /// The slots that hold a chunk.
    pub(super) fn slots(&self) -> Vec<usize> {
        let entries = self.bytes.as_chunks::<4>().0.iter().take(SIDE * SIDE);
        entries.enumerate().filter(|(_, entry)| **entry != [0; 4]).map(|(slot, _)| slot).collect()
    }

    /// The position of a slot's chunk: in the world if the file's name gives it, else in the region.
    pub(super) fn position(&self, slot: usize) -> [i32; 2] {
        let [x, z] = position_in_name(&self.path).unwrap_or_default();
        [x * SIDE as i32 + (slot % SIDE) as i32, z * SIDE as i32 + (slot / SIDE) as i32]
    }

    /// The chunk in a slot, unless the game has not finished generating it.
    pub(super) fn chunk(&self, slot: usize) -> Result<Option<Chunk>, Fault> {
        let (method, packed) = self.packed(slot)?;
        // The limit grows with the packed size, or a region of small zip bombs would take minutes.
        let limit = packed.len().saturating_mul(64).clamp(2 << 20, MAX_CHUNK_BYTES);
        let bytes = match method {
            GZIP => compression::gunzip(&packed, limit)?,
            ZLIB => compression::inflate(&packed, limit)?,
            STORED if packed.len() > limit => return Err(compression::too_large(limit)),
            STORED => packed.into_owned(),
            LZ4 => compression::unpack_lz4(&packed, limit)?,
            other => return Err(format!("it has the unknown compression {other}").into()),
        };
        chunk::read(nbt::root(&bytes)?)
    }

    fn packed(&self, slot: usize) -> Result<(u8, Cow<'_, [u8]>), Fault> {
        let entries = self.bytes.as_chunks().0;
        let start = start_of(entries[slot]);
        if start < HEADER_BYTES {
            return Err("it is said to lie in the region's header".into());
        }
        // Otherwise a thousand slots could point at one costly record, and unpack it each time.
        if entries[..slot].iter().any(|&earlier| start_of(earlier) == start) {
            return Err("it is said to lie where another chunk does".into());
        }
        let record = self.bytes.get(start..).and_then(|record| {
            let (length, rest) = record.split_first_chunk()?;
            rest.get(..u32::from_be_bytes(*length) as usize)
        });
        let record = record.ok_or("the file ends before it does")?;
        let (&method, packed) = record.split_first().ok_or("it is empty")?;
        if method & EXTERNAL == 0 {
            return Ok((method, packed.into()));
        }
        let [x, z] = self.position(slot);
        let file = self.path.with_file_name(format!("c.{x}.{z}.mcc"));
        let packed =
            self.files.read_bytes(&file, MAX_CHUNK_BYTES as u64).map_err(|it| it.to_string())?;
        Ok((method & !EXTERNAL, packed.into()))
    }
}
