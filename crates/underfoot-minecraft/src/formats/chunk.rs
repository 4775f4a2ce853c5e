//! One chunk's blocks, in each layout that the game's regions have had.

use std::ops::Range;

use underfoot_voxel as voxel;
use underfoot_voxel::{BlockError, BlockId};

use super::fault::Fault;
use super::nbt::Tag;
use super::palette::{self, Packing};
use super::upgrade::numbered;
use super::volume::{AIR, Volume};

/// A section is a cube of this side.
pub(super) const SIDE: usize = 16;
const CELLS: usize = SIDE * SIDE * SIDE;

/// The first data version, in 1.16, whose indices do not straddle two longs.
const FIRST_PADDED_VERSION: i32 = 2529;

/// The first data version, in 1.18, in which the palette alone gives the width of an index.
const FIRST_FIXED_WIDTH_VERSION: i32 = 2832;

/// The sections that a chunk has, written or not: until 1.17 and outside the overworld, and in it.
const CLASSIC_LEVELS: Range<i32> = 0..16;
const OVERWORLD_LEVELS: Range<i32> = -4..20;

/// The height of a chunk until 1.1, when it had no sections.
const FIRST_HEIGHT: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dimension {
    Overworld,
    NetherOrEnd,
    Unknown,
}

pub(super) struct Chunk {
    /// Where it says that it lies, along x and z, in chunks.
    pub position: Option<[i32; 2]>,
    /// A level with no section is air.
    levels: Range<i32>,
    sections: Vec<Section>,
    /// The blocks of a chunk from before 1.13, in place of sections. They are yet to be joined.
    pub numbered: Option<Volume>,
}

struct Section {
    level: i32,
    states: Vec<String>,
    /// Indices into `states`; x runs fastest, then z, then y. Empty if all are the first.
    cells: Vec<u16>,
}

impl Chunk {
    /// The chunk in a document, unless the game has not finished generating it.
    pub(super) fn read(root: Tag, dimension: Dimension) -> Result<Option<Self>, Fault> {
        let [level, version] = root.fields(["Level", "DataVersion"]);
        let keys = [
            "Status",
            "below_zero_retrogen",
            "xPos",
            "yPos",
            "zPos",
            "sections",
            "Sections",
            "Blocks",
            "Data",
        ];
        let [status, retrogen, x, floor, z, new, old, ids, data] =
            level.unwrap_or(root).fields(keys);
        if !is_finished(status, retrogen)? {
            return Ok(None);
        }
        let position = match (x, z, new.or(old)) {
            (Some(x), Some(z), _) => Some([x.integer()?, z.integer()?]),
            (.., Some(_)) => None,
            _ => return Err("it has neither a position nor sections".into()),
        };
        let floor = floor.and_then(|y| i8::try_from(y.integer().ok()?).ok()).map(i32::from);
        let levels = match (dimension, floor) {
            _ if level.is_some() && new.is_none() => CLASSIC_LEVELS,
            (Dimension::Overworld, _) | (Dimension::Unknown, None | Some(-4)) => OVERWORLD_LEVELS,
            (Dimension::NetherOrEnd, _) | (Dimension::Unknown, Some(0)) => CLASSIC_LEVELS,
            (Dimension::Unknown, Some(floor)) => floor..floor + 1,
        };
        let mut chunk = Self { position, levels, sections: Vec::new(), numbered: None };
        if let Some(list) = new.or(old) {
            let version = version.map(Tag::integer).transpose()?;
            list.items()?.try_for_each(|section| chunk.add_section(section, version))?;
        } else if let (Some(ids), Some(data)) = (ids, data) {
            read_columns(ids.bytes()?, data.bytes()?, chunk.codes()?)?;
        }
        chunk.numbered.as_mut().map(numbered::name_cells).transpose()?;
        Ok(Some(chunk))
    }

    /// A section with no blocks holds only light.
    fn add_section(&mut self, tag: Tag, version: Option<i32>) -> Result<(), Fault> {
        let keys = ["Y", "block_states", "Palette", "BlockStates", "Blocks"];
        let [y, blocks, states, data, ids] = tag.fields(keys);
        let level = i32::from(y.ok_or("a section has no `Y`")?.integer()? as i8);
        let [states, data] = blocks.map_or([states, data], |it| it.fields(["palette", "data"]));
        if let Some(states) = states {
            if self.sections.len() == 256 {
                return Err("it has more than 256 sections".into());
            }
            self.sections.push(Section::read(level, states, data, version)?);
            self.levels = self.levels.start.min(level)..self.levels.end.max(level + 1);
        } else if ids.is_some() && CLASSIC_LEVELS.contains(&level) {
            read_numbers(tag, &mut self.codes()?[level as usize * CELLS..][..CELLS])?;
        }
        Ok(())
    }

    /// Its numbered blocks as one column, since the halves of a door may lie in two sections.
    fn codes(&mut self) -> Result<&mut [u16], Fault> {
        let size = [SIDE, CLASSIC_LEVELS.len() * SIDE, SIDE].map(|side| side as i64);
        let volume = self.numbered.take().map_or_else(|| Volume::new(size), Ok)?;
        Ok(&mut self.numbered.insert(volume).cells)
    }

    /// The state of a cell, unless it is air that was never written. Only y counts from the world's 0.
    pub(super) fn state(&self, at @ [x, y, z]: [i64; 3]) -> Option<&str> {
        if let Some(volume) = &self.numbered {
            return Some(&volume.states[usize::from(volume.get(at)?)]);
        }
        let section = self.sections.iter().rfind(|it| i64::from(it.level) == y >> 4)?;
        let index = section.cells.get(((y & 15) << 8 | z << 4 | x) as usize);
        Some(&section.states[index.map_or(0, |&index| index.into())])
    }

    /// How many of its sections take memory of their own, at most.
    pub(super) fn mixed_sections(&self) -> usize {
        let numbered = self.numbered.iter().flat_map(|volume| volume.cells.chunks(CELLS));
        let cells = self.sections.iter().map(|section| &*section.cells).chain(numbered);
        cells.filter(|cells| cells.iter().any(|&index| index != 0)).count()
    }

    /// The chunk for a terrain, which numbers the blocks with `intern`.
    pub(super) fn build(
        &self,
        mut intern: impl FnMut(&str) -> Result<BlockId, BlockError>,
    ) -> Result<voxel::Chunk, BlockError> {
        let mut chunk = voxel::Chunk::new();
        let mut put = |level, ids: &[BlockId], cells: &[u16]| {
            if voxel::Chunk::LEVELS.contains(&level) {
                let section = match cells.first_chunk::<CELLS>() {
                    Some(cells) => voxel::Section::new(&cells.map(|it| ids[usize::from(it)])),
                    None => voxel::Section::uniform(ids[0]),
                };
                chunk.set_section(level, section);
            }
        };
        let air = [intern(AIR)?];
        self.levels.clone().for_each(|level| put(level, &air, &[]));
        let mut ids_of = |states: &[String]| -> Result<Vec<_>, _> {
            states.iter().map(|state| intern(state)).collect()
        };
        for Section { level, states, cells } in &self.sections {
            put(*level, &ids_of(states)?, cells);
        }
        if let Some(Volume { states, cells, .. }) = &self.numbered {
            let ids = ids_of(states)?;
            CLASSIC_LEVELS.zip(cells.chunks(CELLS)).for_each(|(level, it)| put(level, &ids, it));
        }
        Ok(chunk)
    }
}

fn is_finished(status: Option<Tag>, retrogen: Option<Tag>) -> Result<bool, Fault> {
    let name = |tag| Ok::<_, Fault>(Tag::text(tag)?.trim_start_matches("minecraft:"));
    // All but the first are names that 1.13 used.
    let finished = ["full", "postprocessed", "fullchunk", "mobs_spawned", "finalized"];
    // A chunk that 1.18 has yet to deepen keeps how far it had come.
    let earlier = retrogen.and_then(|it| it.find("target_status")).map(name).transpose()?;
    Ok(status.map(name).transpose()?.is_none_or(|status| finished.contains(&status))
        || matches!(earlier, Some("heightmaps" | "spawn")))
}

impl Section {
    fn read(
        level: i32,
        states: Tag,
        data: Option<Tag>,
        version: Option<i32>,
    ) -> Result<Self, Fault> {
        let states = palette::read(states)?;
        let cells = match (states.len(), data) {
            (0, _) => return Err("a section has an empty palette".into()),
            (1, _) => Vec::new(),
            (_, None) => return Err("a section has a palette but no blocks".into()),
            (length, Some(data)) => {
                let longs = data.longs()?;
                let (bits, packing) = layout(palette::bits(length, 4), longs.len(), version);
                palette::unpack(longs, bits, CELLS, packing)?
            }
        };
        match usize::from(cells.iter().copied().fold(0, u16::max)) {
            highest if highest >= states.len() => Err(palette::beyond_palette(highest)),
            _ => Ok(Self { level, states, cells }),
        }
    }
}

/// The width and packing of a section's indices, whose palette needs so many `bits`.
fn layout(bits: usize, longs: usize, version: Option<i32>) -> (usize, Packing) {
    let is_padded = version.is_some_and(|version| version >= FIRST_PADDED_VERSION);
    let usual = (bits, if is_padded { Packing::Padded } else { Packing::Tight });
    if version.is_some_and(|version| version >= FIRST_FIXED_WIDTH_VERSION) {
        return usual;
    }
    let widths = (bits..=16).chain(1..bits);
    let others = widths.flat_map(|bits| [(bits, Packing::Padded), (bits, Packing::Tight)]);
    let mut layouts = [usual].into_iter().chain(others);
    layouts.find(|&(bits, packing)| packing.longs(bits, CELLS) == longs).unwrap_or(usual)
}

fn read_numbers(section: Tag, codes: &mut [u16]) -> Result<(), Fault> {
    let (ids, data) = (section.get("Blocks")?.bytes()?, section.get("Data")?.bytes()?);
    let high_bits = section.find("Add").map_or(Ok(&[][..]), Tag::bytes)?;
    if ids.len() != CELLS {
        return Err(format!("a section has {} blocks, not {CELLS}", ids.len()).into());
    }
    for (index, (code, &id)) in codes.iter_mut().zip(ids).enumerate() {
        let [high_bits, data] = [high_bits, data].map(|bytes| numbered::nibble(bytes, index));
        *code = numbered::code(id, high_bits, data);
    }
    Ok(())
}

/// The blocks of a `.mcr` file's chunk, in which y runs fastest, then z, then x.
fn read_columns(ids: &[u8], data: &[u8], codes: &mut [u16]) -> Result<(), Fault> {
    let cells = SIDE * SIDE * FIRST_HEIGHT;
    if ids.len() != cells {
        return Err(format!("it has {} blocks, not {cells}", ids.len()).into());
    }
    for (index, &id) in ids.iter().enumerate() {
        let (column, y) = (index / FIRST_HEIGHT, index % FIRST_HEIGHT);
        let (x, z) = (column / SIDE, column % SIDE);
        codes[(y * SIDE + z) * SIDE + x] = numbered::code(id, 0, numbered::nibble(data, index));
    }
    Ok(())
}
