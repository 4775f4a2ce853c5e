//! Bedrock Edition's structures.

use super::fault::Fault;
use super::nbt::Tag;
use super::palette;
use super::schematic::triple;
use super::upgrade::{State, bedrock};
use super::volume::{self, Volume};

pub(super) fn read(root: Tag) -> Result<Volume, Fault> {
    let mut volume = Volume::new(triple(root.get("size")?.items()?)?)?;
    let structure = root.get("structure")?;
    // A structure that was saved without its blocks has no palette.
    let Some(palette) = structure.get("palette")?.find("default") else { return Ok(volume) };
    let entries = palette.get("block_palette")?.items()?.take(palette::MAX_STATES + 1);
    let states = entries.map(state).collect::<Result<Vec<_>, _>>()?;
    if states.len() > palette::MAX_STATES {
        return Err(palette::too_many_states());
    }

    // The second layer holds the water of a waterlogged block.
    let mut layers = structure.get("block_indices")?.items()?;
    let mut blocks = layers.next().ok_or("there is no layer of blocks")?.items()?;
    let mut fluids = layers.next().map(Tag::items).transpose()?.into_iter().flatten();
    let mut indices = vec![[None; 2]; states.len()];
    let [width, height, length] = volume.size;
    for [z, x, y] in volume::positions([length, width, height]) {
        let block = blocks.next().ok_or("there are fewer blocks than the size needs")?.integer()?;
        let fluid = fluids.next().map_or(Ok(-1), Tag::integer)?;
        let is_wet = states.get(fluid as usize).is_some_and(|fluid| fluid.name == "water");
        // −1 is no block.
        let Some(known) = indices.get_mut(block as usize) else { continue };
        let index = match &mut known[usize::from(is_wet)] {
            Some(index) => *index,
            unknown => *unknown.insert(volume.index_of(&spell(&states[block as usize], is_wet))?),
        };
        volume.set([x, y, z], index)?;
    }
    volume.is_upgraded = true;
    Ok(volume)
}

fn state(entry: Tag) -> Result<State, Fault> {
    let mut state = State::parse(entry.get("name")?.text()?);
    for property in entry.find("states").into_iter().flat_map(Tag::children) {
        match property.text() {
            Ok(text) => state.set(property.name(), text),
            Err(_) => state.set(property.name(), property.integer()?),
        }
    }
    Ok(bedrock::to_java(&state))
}

fn spell(state: &State, is_wet: bool) -> String {
    let mut state = state.clone();
    if is_wet {
        state.set("waterlogged", true);
    }
    state.to_string()
}
