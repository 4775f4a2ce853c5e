//! Region files: up to 32 × 32 chunks, each compressed apart.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use twox_hash::XxHash32;

use super::files::{self, Failure, WatchedFiles};
use crate::formats::chunk::{Chunk, Dimension};
use crate::formats::{compression, nbt};

const SECTOR_BYTES: u64 = 4096;
pub(super) const HEADER_BYTES: u64 = 2 * SECTOR_BYTES;
const SIDE: i32 = 32;
const SLOTS: usize = (SIDE * SIDE) as usize;

/// A file whose chunks are said to lie past this is not taken for a region by its content.
const USUAL_FILE_BYTES: u64 = 512 << 20;

/// The most that any chunk takes, packed or unpacked, in bytes.
const MAX_CHUNK_BYTES: usize = 64 << 20;

/// What a chunk may unpack to however small it is, and what one may that several slots point at.
const ALLOWED_BYTES: usize = 8 << 20;
const SHARED_BYTES: usize = 2 << 20;

const GZIP: u8 = 1;
const ZLIB: u8 = 2;
const STORED: u8 = 3;
const LZ4: u8 = 4;
/// Added to a method when the chunk is too large for the region, and has a file of its own.
const EXTERNAL: u8 = 128;

/// Whether a file starts as a region does. The format has no magic number, and a few entries of its
/// table may be damaged.
pub(in crate::formats) fn is_region(head: &[u8]) -> bool {
    let Some(header) = head.get(..HEADER_BYTES as usize) else { return false };
    let starts: Vec<_> = entries(header).filter(|&entry| entry != 0).map(start_of).collect();
    let is_plausible = |&&start: &&u64| {
        (HEADER_BYTES..USUAL_FILE_BYTES).contains(&start)
            && head.get(start as usize + 4).is_none_or(|it| matches!(it & !EXTERNAL, GZIP..=LZ4))
    };
    starts.iter().filter(is_plausible).count() * 4 > starts.len() * 3
}

fn entries(header: &[u8]) -> impl Iterator<Item = u32> {
    header.as_chunks().0.iter().take(SLOTS).map(|&entry| u32::from_be_bytes(entry))
}

fn start_of(entry: u32) -> u64 {
    u64::from(entry >> 8) * SECTOR_BYTES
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
    let is_named = |extension| name.eq_ignore_ascii_case(format!("r.{x}.{z}.{extension}"));
    (is_named("mca") || is_named("mcr")).then_some([x, z])
}

#[derive(Debug)]
pub(super) struct Region {
    pub path: PathBuf,
    /// Read when it is first needed. An empty file has none.
    slots: OnceLock<Box<[Slot]>>,
}

#[derive(Debug)]
struct Slot {
    /// The first sector of its chunk and how many it takes, or 0.
    entry: u32,
    /// Of its chunk as first read, or 0. A file may be rewritten and keep its length and time.
    checksum: AtomicU32,
}

impl Region {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, slots: OnceLock::new() }
    }

    fn slots(&self, files: &WatchedFiles) -> Result<&[Slot], Failure> {
        if let Some(slots) = self.slots.get() {
            return Ok(slots);
        }
        let table = files.read(&self.path, 0, SECTOR_BYTES)?;
        let slots = entries(&table).map(|entry| Slot { entry, checksum: AtomicU32::new(0) });
        Ok(self.slots.get_or_init(|| slots.collect()))
    }

    /// The places of its chunks, if it lies at a position.
    pub(super) fn places(
        &self,
        files: &WatchedFiles,
        [x, z]: [i32; 2],
    ) -> Result<impl Iterator<Item = [i32; 2]>, Failure> {
        let used = (0..).zip(self.slots(files)?).filter(|(_, slot)| slot.entry != 0);
        Ok(used.map(move |(index, _)| [x * SIDE + index % SIDE, z * SIDE + index / SIDE]))
    }

    /// The chunk in the slot for a place, unless the game has not finished generating it.
    pub(super) fn chunk(
        &self,
        files: &WatchedFiles,
        [x, z]: [i32; 2],
        dimension: Dimension,
    ) -> Result<Option<Chunk>, Failure> {
        let slots = self.slots(files)?;
        let slot = slots.get((z.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize);
        let Some(slot) = slot.filter(|slot| slot.entry != 0) else { return Ok(None) };
        let (mut method, mut packed) = self.record(files, slot.entry)?;
        if method & EXTERNAL != 0 {
            let path = self.path.with_file_name(format!("c.{x}.{z}.mcc"));
            (method, packed) = (method & !EXTERNAL, files.read(&path, 0, MAX_CHUNK_BYTES as u64)?);
        }
        let checksum = XxHash32::oneshot(method.into(), &packed).max(1);
        if ![0, checksum].contains(&slot.checksum.swap(checksum, Ordering::Relaxed)) {
            return Err(files::changed(&self.path));
        }

        // The limit grows with the packed size, or a region of small zip bombs would take minutes.
        let is_twin = |other: &&Slot| start_of(other.entry) == start_of(slot.entry);
        let limit = match slots.iter().filter(is_twin).count() {
            1 => packed.len().saturating_mul(256).clamp(ALLOWED_BYTES, MAX_CHUNK_BYTES),
            _ => SHARED_BYTES,
        };
        let bytes = match method {
            _ if packed.len() > limit => return Err(compression::too_large(limit).into()),
            GZIP => compression::gunzip(&packed, limit)?,
            ZLIB => compression::inflate(&packed, limit)?,
            STORED => packed,
            LZ4 => compression::unpack_lz4(&packed, limit)?,
            other => return Err(format!("it has the unknown compression {other}").into()),
        };
        Ok(Chunk::read(nbt::root(&bytes)?, dimension)?)
    }

    /// A chunk's method of compression, and its packed bytes as far as the file has them.
    fn record(&self, files: &WatchedFiles, entry: u32) -> Result<(u8, Vec<u8>), Failure> {
        const PREFIX: usize = 5;

        let start = start_of(entry);
        if start < HEADER_BYTES {
            return Err("it is said to lie in the region's header".into());
        }
        let sectors = u64::from(entry & 255).clamp(1, 8);
        let mut record = files.read(&self.path, start, sectors * SECTOR_BYTES)?;
        let &[length @ .., method] =
            record.first_chunk::<PREFIX>().ok_or("the file ends before it")?;
        let length = (u32::from_be_bytes(length) as usize).checked_sub(1).ok_or("it is empty")?;
        if length > MAX_CHUNK_BYTES {
            return Err(compression::too_large(MAX_CHUNK_BYTES).into());
        }
        record.drain(..PREFIX);
        if record.len() < length {
            record = files.read(&self.path, start + PREFIX as u64, length as u64)?;
        }
        record.truncate(length);
        Ok((method, record))
    }
}
