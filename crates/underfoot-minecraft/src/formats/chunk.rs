//! One chunk's blocks, in each layout since the game's version 1.2.

use std::ops::Range;

use super::fault::Fault;
use super::legacy;
use super::nbt::Tag;
use super::palette::{self, Packing};
use super::volume::AIR;

/// A section is a cube of this side.
const SIDE: usize = 16;
const CELLS: usize = SIDE * SIDE * SIDE;

/// The first data version, in 1.16, whose indices do not straddle two longs.
const FIRST_PADDED_VERSION: i32 = 2529;

/// The sections that every chunk had until 1.17, written or not.
const CLASSIC_LEVELS: Range<i32> = 0..16;

/// A column of sections, with none left out.
pub(super) struct Chunk {
    /// Along x and z, in chunks.
    pub position: [i32; 2],
    /// The level of the first section.
    pub bottom: i32,
    pub sections: Vec<Section>,
}

#[derive(Clone)]
pub(super) struct Section {
    pub states: Vec<String>,
    /// Indices into `states`; x runs fastest, then z, then y. Empty if all are the first.
    pub cells: Vec<u16>,
}

/// The chunk in a document, unless the game has not finished generating it.
pub(super) fn read(root: Tag) -> Result<Option<Chunk>, Fault> {
    let level = root.find("Level");
    let body = level.unwrap_or(root);
    let is_finished = match body.find("Status") {
        // The last two are the names that version 1.13 used.
        Some(status) => matches!(
            status.text()?.trim_start_matches("minecraft:"),
            "full" | "postprocessed" | "fullchunk"
        ),
        None => true,
    };
    if !is_finished {
        return Ok(None);
    }
    let position = [body.get("xPos")?.integer()?, body.get("zPos")?.integer()?];
    let version = root.find("DataVersion").map_or(Ok(0), Tag::integer)?;
    let packing = if version < FIRST_PADDED_VERSION { Packing::Tight } else { Packing::Padded };
    let written =
        sections(body.get(if level.is_some() { "Sections" } else { "sections" })?, packing)?;

    let classic = level.is_some().then_some(CLASSIC_LEVELS).into_iter().flatten();
    let floor = body.find("yPos").and_then(|y| i8::try_from(y.integer().ok()?).ok());
    let levels = written.iter().map(|(y, _)| *y).chain(classic).chain(floor.map(i32::from));
    let (bottom, top) = levels.clone().min().zip(levels.max()).ok_or("it has no sections")?;
    let air = Section { states: vec![AIR.to_owned()], cells: Vec::new() };
    let mut sections = vec![air; (top - bottom + 1) as usize];
    for (y, section) in written {
        sections[(y - bottom) as usize] = section;
    }
    Ok(Some(Chunk { position, bottom, sections }))
}

/// The sections that have blocks, each with its level. Others hold only light.
fn sections(list: Tag, packing: Packing) -> Result<Vec<(i32, Section)>, Fault> {
    let (mut named, mut numbered) = (Vec::new(), Vec::new());
    for tag in list.items()? {
        let y = i32::from(tag.get("Y")?.integer()? as i8);
        if let Some(blocks) = tag.find("block_states") {
            named.push((y, section(blocks.get("palette")?, blocks.find("data"), packing)?));
        } else if let Some(states) = tag.find("Palette") {
            named.push((y, section(states, tag.find("BlockStates"), packing)?));
        } else if tag.find("Blocks").is_some() && CLASSIC_LEVELS.contains(&y) {
            numbered.resize(CLASSIC_LEVELS.len() * CELLS, 0);
            read_numbers(tag, &mut numbered[y as usize * CELLS..][..CELLS])?;
        }
        if named.len() > 256 {
            return Err("it has more than 256 sections".into());
        }
    }
    if !numbered.is_empty() {
        // As one column, since the halves of a door may lie in two sections.
        let states = legacy::name_cells(&mut numbered, SIDE * SIDE);
        let section = |cells: &[u16]| match cells {
            [first, rest @ ..] if rest.iter().all(|cell| cell == first) => {
                Section { states: vec![states[usize::from(*first)].clone()], cells: Vec::new() }
            }
            _ => Section { states: states.clone(), cells: cells.to_vec() },
        };
        named.extend(CLASSIC_LEVELS.zip(numbered.chunks(CELLS).map(section)));
    }
    Ok(named)
}

fn section(states: Tag, data: Option<Tag>, packing: Packing) -> Result<Section, Fault> {
    let states = palette::read(states)?;
    let cells: Vec<_> = match (states.len(), data) {
        (0, _) => return Err("a section has an empty palette".into()),
        (1, _) => Vec::new(),
        (_, None) => return Err("a section has a palette but no blocks".into()),
        (length, Some(data)) => {
            palette::unpack(data.longs()?, palette::bits(length, 4), CELLS, packing)?.collect()
        }
    };
    match cells.iter().max().filter(|&&highest| usize::from(highest) >= states.len()) {
        Some(index) => Err(palette::beyond_palette(index)),
        None => Ok(Section { states, cells }),
    }
}

fn read_numbers(section: Tag, codes: &mut [u16]) -> Result<(), Fault> {
    let (ids, data) = (section.get("Blocks")?.bytes()?, section.get("Data")?.bytes()?);
    let high_bits = section.find("Add").map_or(Ok(&[][..]), Tag::bytes)?;
    if ids.len() != CELLS {
        return Err(format!("a section has {} blocks, not {CELLS}", ids.len()).into());
    }
    for (index, (code, &id)) in codes.iter_mut().zip(ids).enumerate() {
        *code = legacy::code(id, legacy::nibble(high_bits, index), legacy::nibble(data, index));
    }
    Ok(())
}
