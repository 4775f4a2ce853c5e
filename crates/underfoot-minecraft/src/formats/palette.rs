//! Lists of block states, and the packed indices into them.

use super::fault::Fault;
use super::nbt::Tag;

/// The most states in one palette. The game has fewer than half as many.
pub(super) const MAX_STATES: usize = 1 << 16;

/// The longest state, in bytes.
const MAX_STATE_BYTES: usize = 1024;

/// Reads a list of states, as `name[key=value]`.
pub(super) fn read(list: Tag) -> Result<Vec<String>, Fault> {
    let states = list.items()?.take(MAX_STATES + 1).map(state).collect::<Result<Vec<_>, _>>()?;
    if states.len() > MAX_STATES { Err(too_many_states()) } else { Ok(states) }
}

pub(super) fn too_many_states() -> Fault {
    format!("there are more than {MAX_STATES} kinds of block").into()
}

/// Until 26.3 an entry has a `Name` and perhaps `Properties`. Since then it is a name, a name under
/// an empty key, or an `id` with `properties`.
fn state(entry: Tag) -> Result<String, Fault> {
    let [name, id, bare, old, new] = entry.fields(["Name", "id", "", "Properties", "properties"]);
    let name = name.or(id).or(bare).or(entry.is_text().then_some(entry));
    let mut state = name.ok_or("an entry of a palette has no name")?.text()?.to_owned();
    let mut separator = "[";
    for property in old.or(new).into_iter().flat_map(Tag::children) {
        state.extend([separator, property.name(), "=", property.text()?]);
        separator = ",";
    }
    if separator == "," {
        state.push(']');
    }
    if state.len() > MAX_STATE_BYTES {
        return Err(format!("a block's state is longer than {MAX_STATE_BYTES} bytes").into());
    }
    Ok(state)
}

/// How indices are laid in longs, lowest bits first.
#[derive(Clone, Copy)]
pub(super) enum Packing {
    /// An index may start in one long and end in the next.
    Tight,
    /// Each long holds as many whole indices as fit.
    Padded,
}

impl Packing {
    /// How many longs hold `count` indices of `bits` each.
    pub(super) fn longs(self, bits: usize, count: usize) -> usize {
        match self {
            Self::Tight => (count * bits).div_ceil(64),
            Self::Padded => count.div_ceil(64 / bits),
        }
    }
}

/// `count` indices of `bits` each, where `bits` is from 1 to 16.
pub(super) fn unpack(
    longs: &[[u8; 8]],
    bits: usize,
    count: usize,
    packing: Packing,
) -> Result<Vec<u16>, Fault> {
    let needed = packing.longs(bits, count);
    if longs.len() < needed {
        return Err(format!("the blocks need {needed} longs, but have {}", longs.len()).into());
    }
    let long = |at: usize| longs.get(at).map_or(0, |&long| u64::from_be_bytes(long));
    let (mut indices, mask) = (vec![0; count], u16::MAX >> (16 - bits));
    match packing {
        Packing::Tight => {
            for (first_bit, index) in (0..).step_by(bits).zip(&mut indices) {
                let pair =
                    u128::from(long(first_bit / 64 + 1)) << 64 | u128::from(long(first_bit / 64));
                *index = (pair >> (first_bit % 64)) as u16 & mask;
            }
        }
        Packing::Padded => {
            for (at, group) in indices.chunks_mut(64 / bits).enumerate() {
                let mut rest = long(at);
                for index in group {
                    (*index, rest) = (rest as u16 & mask, rest >> bits);
                }
            }
        }
    }
    Ok(indices)
}

/// How many bits index a palette of this length.
pub(super) fn bits(states: usize, at_least: usize) -> usize {
    (states.next_power_of_two().ilog2() as usize).max(at_least)
}

pub(super) fn beyond_palette(index: impl std::fmt::Display) -> Fault {
    format!("a block has the index {index}, which is not in the palette").into()
}
