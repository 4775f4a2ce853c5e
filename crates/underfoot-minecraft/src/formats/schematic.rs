//! Buildings saved as NBT: Sponge and legacy schematics, litematics and structures.

use super::fault::Fault;
use super::nbt::Tag;
use super::palette::{self, Packing};
use super::upgrade::{numbered, old_names};
use super::volume::{self, Volume};

/// Reads whichever of the formats a document is in.
pub(super) fn read(root: Tag) -> Result<Volume, Fault> {
    let root = root.find("Schematic").unwrap_or(root);
    if let Some(regions) = root.find("Regions") {
        litematic(regions, root.find("MinecraftDataVersion"))
    } else if root.find("size").is_some() {
        structure(root)
    } else if let Some(blocks) = root.find("Blocks").and_then(|blocks| blocks.bytes().ok()) {
        numbered(root, blocks)
    } else if root.find("Width").is_some() {
        sponge(root)
    } else if root.find("Data").is_some_and(|data| data.find("LevelName").is_some()) {
        Err("this file holds a saved game's settings; name the folder that it is in".into())
    } else {
        Err("this NBT file is not a schematic, a litematic or a structure".into())
    }
}

fn sized_volume(root: Tag) -> Result<Volume, Fault> {
    // The sides are unsigned shorts, which NBT cannot say.
    let side = |name| Ok::<_, Fault>(i64::from(root.get(name)?.integer()? as u16));
    Volume::new([side("Width")?, side("Height")?, side("Length")?])
}

fn sponge(root: Tag) -> Result<Volume, Fault> {
    let (holder, data) = match root.find("Version").map_or(Ok(1), Tag::integer)? {
        1 | 2 => (root, "BlockData"),
        3 => match root.find("Blocks") {
            Some(blocks) => (blocks, "Data"),
            None => return sized_volume(root),
        },
        other => {
            return Err(format!("schematics of version {other} are not read; 1 to 3 are").into());
        }
    };
    let mut volume = sized_volume(root)?;
    let mut indices = vec![None; palette::MAX_STATES];
    let entries = holder.get("Palette")?.children().take(palette::MAX_STATES + 1);
    let (entries, states): (Vec<_>, Vec<_>) = entries.map(|it| (it, it.name().to_owned())).unzip();
    let known = add_palette(&mut volume, &states, root.find("DataVersion"))?;
    for (entry, index) in entries.into_iter().zip(known) {
        let slot = indices.get_mut(entry.integer()? as usize);
        *slot.ok_or_else(palette::too_many_states)? = Some(index);
    }
    let mut bytes = holder.get(data)?.bytes()?.iter();
    for cell in &mut volume.cells {
        let index = varint(&mut bytes).ok_or("there are fewer blocks than the size needs")?;
        let known = indices.get(index as usize).copied().flatten();
        *cell = known.ok_or_else(|| palette::beyond_palette(index))?;
    }
    Ok(volume)
}

/// The volume's index for each state of a palette, which is upgraded if it is from before 1.13.
fn add_palette(
    volume: &mut Volume,
    states: &[String],
    version: Option<Tag>,
) -> Result<Vec<u16>, Fault> {
    // Some tools write 0 for no version.
    let version = version.and_then(|it| it.integer().ok()).filter(|&it| it > 0);
    if !old_names::are_old(version, states) {
        return states.iter().map(|state| volume.index_of(state)).collect();
    }
    volume.is_upgraded = true;
    states.iter().map(|state| volume.index_of(&old_names::upgrade(state))).collect()
}

/// Seven bits to a byte, lowest first, while the top bit is set.
fn varint(bytes: &mut std::slice::Iter<u8>) -> Option<u32> {
    let mut number = 0;
    for (shift, byte) in (0..32).step_by(7).zip(bytes) {
        number |= u32::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return Some(number);
        }
    }
    None
}

/// The first format, from when blocks had numbers.
fn numbered(root: Tag, ids: &[u8]) -> Result<Volume, Fault> {
    let mut volume = sized_volume(root)?;
    let data = root.get("Data")?.bytes()?;
    let high_bits = root.find("AddBlocks").map_or(Ok(&[][..]), Tag::bytes)?;
    if ids.len().min(data.len()) < volume.cells.len() {
        return Err("there are fewer blocks than the size needs".into());
    }
    for (index, cell) in volume.cells.iter_mut().enumerate() {
        *cell = numbered::code(ids[index], numbered::nibble(high_bits, index), data[index]);
    }
    numbered::name_cells(&mut volume)?;
    volume.is_upgraded = true;
    Ok(volume)
}

fn litematic(regions: Tag, version: Option<Tag>) -> Result<Volume, Fault> {
    let mut boxes = Vec::new();
    for region in regions.children() {
        boxes.push((region, region_corners(region)?));
    }
    let corners = boxes.iter().flat_map(|(_, corners)| *corners);
    let (origin, size) = volume::enclose(corners).ok_or("the litematic has no regions")?;
    let mut volume = Volume::new(size)?;
    for (region, corners) in boxes {
        let (low, size) = volume::enclose(corners.into_iter()).unwrap_or_default();
        let size = volume::checked_size(size)?;
        let states = palette::read(region.get("BlockStatePalette")?)?;
        let indices = add_palette(&mut volume, &states, version)?;
        let (longs, bits) = (region.get("BlockStates")?.longs()?, palette::bits(indices.len(), 2));
        let cells = palette::unpack(longs, bits, size.iter().product(), Packing::Tight)?;
        for (at, cell) in volume::positions(size).zip(cells) {
            let index = *indices.get(cell as usize).ok_or_else(|| palette::beyond_palette(cell))?;
            // Regions may overlap, and one's air must not erase another's blocks.
            if index != 0 {
                volume.set([0, 1, 2].map(|axis| at[axis] + low[axis] - origin[axis]), index)?;
            }
        }
    }
    Ok(volume)
}

/// Two opposite cells of a region. A negative size runs backward from the position.
fn region_corners(region: Tag) -> Result<[[i64; 3]; 2], Fault> {
    let vector = |name| {
        let vector = region.get(name)?;
        triple(["x", "y", "z"].into_iter().filter_map(|axis| vector.find(axis)))
    };
    let (position, size) = (vector("Position")?, vector("Size")?);
    Ok([position, [0, 1, 2].map(|axis| position[axis] + size[axis] - size[axis].signum())])
}

fn structure(root: Tag) -> Result<Volume, Fault> {
    let mut volume = Volume::new(triple(root.get("size")?.items()?)?)?;
    // The game picks one of several palettes at random. They differ in material, not in shape.
    let states = match root.find("palettes") {
        Some(palettes) => palettes.items()?.next().ok_or("the list of palettes is empty")?,
        None => root.get("palette")?,
    };
    let indices = add_palette(&mut volume, &palette::read(states)?, root.find("DataVersion"))?;
    for block in root.get("blocks")?.items()? {
        let state = block.get("state")?.integer()?;
        // The game takes a state beyond the palette for air.
        let index = indices.get(state as usize).copied().unwrap_or(0);
        volume.set(triple(block.get("pos")?.items()?)?, index)?;
    }
    Ok(volume)
}

pub(super) fn triple<'a>(mut numbers: impl Iterator<Item = Tag<'a>>) -> Result<[i64; 3], Fault> {
    let mut next = || numbers.next().ok_or("a position lacks a coordinate")?.integer();
    Ok([next()?, next()?, next()?].map(i64::from))
}
