//! Blocks by number, as the game stored them up to 1.12.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::State;
use crate::formats::fault::Fault;
use crate::formats::volume::Volume;

#[derive(Default)]
pub(super) struct Table {
    /// Each block's number, by its name until 1.12.
    pub numbers: BTreeMap<&'static str, u16>,
    /// The state in 1.13, by [code].
    pub states: BTreeMap<u16, &'static str>,
}

/// A line is a number and a name, or else a space, that block's data and a state.
pub(super) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut block) = (Table::default(), 0);
    for line in super::lines(include_str!("../../../data/numbered-blocks.txt")) {
        let Some((number, text)) = line.trim_start().split_once(' ') else { continue };
        let number = number.parse().unwrap_or_default();
        if line.starts_with(' ') {
            table.states.insert(block << 4 | number, text);
        } else {
            block = number;
            table.numbers.insert(text, number);
        }
    }
    table
});

/// A block's number and data as one value.
pub(in crate::formats) fn code(id: u8, high_bits: u8, data: u8) -> u16 {
    u16::from(high_bits) << 12 | u16::from(id) << 4 | u16::from(data & 15)
}

/// One of the four-bit values that are packed two to a byte, or 0 past their end.
pub(in crate::formats) fn nibble(bytes: &[u8], index: usize) -> u8 {
    bytes.get(index / 2).map_or(0, |byte| byte >> (index % 2 * 4) & 15)
}

/// Turns the [codes](code) in a volume's cells into indices of its states.
pub(in crate::formats) fn name_cells(volume: &mut Volume) -> Result<(), Fault> {
    let mut indices = vec![None; 1 << 16];
    for offset in 0..volume.cells.len() {
        let code = volume.cells[offset];
        volume.cells[offset] = match &mut indices[usize::from(code)] {
            Some(index) => *index,
            unknown => *unknown.insert(volume.index_of(&state(code).to_string())?),
        };
    }
    Ok(())
}

/// Data that means nothing for its block counts as 0.
pub(super) fn state(code: u16) -> State {
    match [code, code & !15].iter().find_map(|code| TABLE.states.get(code)) {
        Some(text) => State::parse(text),
        None => State::parse(&format!("numbered:{}", code >> 4)),
    }
}
