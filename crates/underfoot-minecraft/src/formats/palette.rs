//! Lists of block states, and the packed indices into them.

use super::fault::Fault;
use super::nbt::Tag;

/// The most states in one palette. The game has fewer than half as many.
pub(super) const MAX_STATES: usize = 1 << 16;

/// The longest state, in bytes.
const MAX_STATE_BYTES: usize = 1024;

/// Reads a list of compounds, each with a `Name` and perhaps `Properties`, as `name[key=value]`.
pub(super) fn read(list: Tag) -> Result<Vec<String>, Fault> {
    let states = list.items()?.take(MAX_STATES + 1).map(state).collect::<Result<Vec<_>, _>>()?;
    if states.len() > MAX_STATES { Err(too_many_states()) } else { Ok(states) }
}

pub(super) fn too_many_states() -> Fault {
    format!("there are more than {MAX_STATES} kinds of block").into()
}

fn state(entry: Tag) -> Result<String, Fault> {
    let mut state = entry.get("Name")?.text()?.to_owned();
    let mut separator = "[";
    for property in entry.find("Properties").into_iter().flat_map(Tag::children) {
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

/// `count` indices of `bits` each, where `bits` is at most 16.
pub(super) fn unpack(
    longs: &[[u8; 8]],
    bits: usize,
    count: usize,
    packing: Packing,
) -> Result<impl Iterator<Item = u16>, Fault> {
    let used = match packing {
        Packing::Tight => 64,
        Packing::Padded => 64 - 64 % bits,
    };
    let needed = (count * bits).div_ceil(used);
    if longs.len() < needed {
        return Err(format!("the blocks need {needed} longs, but have {}", longs.len()).into());
    }
    let mut longs = longs.iter().map(move |&long| u64::from_be_bytes(long) << (64 - used));
    let (mut buffer, mut buffered) = (0_u128, 0);
    Ok((0..count).map(move |_| {
        if buffered < bits {
            buffer |= u128::from(longs.next().unwrap_or(0) >> (64 - used)) << buffered;
            buffered += used;
        }
        let index = buffer & ((1 << bits) - 1);
        (buffer, buffered) = (buffer >> bits, buffered - bits);
        index as u16
    }))
}

/// How many bits index a palette of this length.
pub(super) fn bits(states: usize, at_least: usize) -> usize {
    (states.next_power_of_two().ilog2() as usize).max(at_least)
}

pub(super) fn beyond_palette(index: impl std::fmt::Display) -> Fault {
    format!("a block has the index {index}, which is not in the palette").into()
}
