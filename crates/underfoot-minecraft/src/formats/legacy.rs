//! Blocks by number, as the game stored them up to 1.12.
//!
//! Only the properties that change a block's shape are restored.

use std::collections::BTreeMap;
use std::sync::LazyLock;

const COLOURS: &str = "white orange magenta light_blue yellow lime pink gray light_gray cyan \
                       purple blue brown green red black";
const WOODS: &str = "oak spruce birch jungle acacia dark_oak";

/// The bit of data that marks the upper half of a door or a tall plant.
const UPPER: u16 = 8;

struct Row {
    family: &'static str,
    names: Vec<String>,
}

static ROWS: LazyLock<BTreeMap<u16, Row>> = LazyLock::new(|| {
    include_str!("../../data/numbered-blocks.txt").lines().filter_map(rows).flatten().collect()
});

/// The rows of one line. The family `each` gives every name a number of its own.
fn rows(line: &'static str) -> Option<Vec<(u16, Row)>> {
    let mut words = line.split(' ');
    let (id, family, first) = (words.next()?.parse().ok()?, words.next()?, words.next()?);
    let sets = [("COLOUR", COLOURS), ("WOOD", WOODS)];
    let names: Vec<_> = match sets.into_iter().find(|(set, _)| first.contains(set)) {
        Some((set, members)) => members.split(' ').map(|it| first.replace(set, it)).collect(),
        None => [first].into_iter().chain(words).map(|name| name.replace('-', first)).collect(),
    };
    Some(match family {
        "each" => (id..).zip(names.into_iter().map(|it| Row { family, names: vec![it] })).collect(),
        _ => vec![(id, Row { family, names })],
    })
}

/// A block's number and data as one value.
pub(super) fn code(id: u8, high_bits: u8, data: u8) -> u16 {
    u16::from(high_bits) << 12 | u16::from(id) << 4 | u16::from(data & 15)
}

/// One of the four-bit values that are packed two to a byte, or 0 past their end.
pub(super) fn nibble(bytes: &[u8], index: usize) -> u8 {
    bytes.get(index / 2).map_or(0, |byte| byte >> (index % 2 * 4) & 15)
}

/// Turns [codes](code) into indices, and gives the states that they stand for. The cell above a
/// cell comes `layer` places after it.
pub(super) fn name_cells(cells: &mut [u16], layer: usize) -> Vec<String> {
    let is_tall = |id| ROWS.get(&id).is_some_and(|row| matches!(row.family, "door" | "tall"));
    let tall_ids: Vec<_> = (0..1 << 12).map(is_tall).collect();
    let (mut states, mut indices) = (Vec::new(), BTreeMap::new());
    let mut plain_indices = vec![None; 1 << 16];
    let mut add = |code, other_half| {
        *indices.entry((code, other_half)).or_insert_with(|| {
            states.push(state(code, other_half));
            (states.len() - 1) as u16
        })
    };
    // The codes of the layer below, which by now holds indices.
    let mut below = vec![0; layer];
    for index in 0..cells.len() {
        let code = cells[index];
        let under = std::mem::replace(&mut below[index % layer], code);
        cells[index] = if tall_ids[usize::from(code >> 4)] {
            let over = cells.get(index + layer).copied().unwrap_or(0);
            let other = if code & UPPER == 0 { over } else { under };
            add(code, if other >> 4 == code >> 4 { other & 15 } else { 0 })
        } else {
            *plain_indices[usize::from(code)].get_or_insert_with(|| add(code, 0))
        };
    }
    states
}

/// A door keeps its facing in its lower half and its hinge in its upper, so both are needed.
fn state(code: u16, other_half: u16) -> String {
    let (id, data) = (code >> 4, code & 15);
    let Some(Row { family, names }) = ROWS.get(&id) else { return format!("numbered:{id}") };
    let (lower, upper) = if data & UPPER == 0 { (data, other_half) } else { (other_half, data) };
    let variant = usize::from(if *family == "tall" { lower } else { data });
    let name = names.get(variant % names.len().next_power_of_two()).unwrap_or(&names[0]);
    let pick = |words: [&'static str; 2], bit: u16| words[usize::from(bit != 0)];
    let facing = |words: [&'static str; 4], data: u16| words[usize::from(data & 3)];
    let properties = match *family {
        "log" if data >= 12 => return format!("minecraft:{}", name.replace("_log", "_wood")),
        "double" if name.ends_with("_slab") => "type=double".to_owned(),
        "slab" => format!("type={}", pick(["bottom", "top"], data & 8)),
        "snow" => format!("layers={}", (data & 7) + 1),
        "stairs" => {
            let facing = facing(["east", "west", "south", "north"], data);
            format!("facing={facing},half={}", pick(["bottom", "top"], data & 4))
        }
        "gate" => {
            let facing = facing(["south", "west", "north", "east"], data);
            format!("facing={facing},open={}", data & 4 != 0)
        }
        "trapdoor" => {
            let facing = facing(["north", "south", "west", "east"], data);
            let half = pick(["bottom", "top"], data & 8);
            format!("facing={facing},half={half},open={}", data & 4 != 0)
        }
        "door" => {
            let facing = facing(["east", "south", "west", "north"], lower);
            let half = pick(["lower", "upper"], data & UPPER);
            let hinge = pick(["left", "right"], upper & 1);
            format!("facing={facing},half={half},hinge={hinge},open={}", lower & 4 != 0)
        }
        _ => return format!("minecraft:{name}"),
    };
    format!("minecraft:{name}[{properties}]")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(blocks: &[(u8, u8)]) -> Vec<String> {
        let mut cells: Vec<_> = blocks.iter().map(|&(id, data)| code(id, 0, data)).collect();
        let states = name_cells(&mut cells, 1);
        cells.iter().map(|&cell| states[usize::from(cell)].replace("minecraft:", "")).collect()
    }

    #[test]
    fn data_chooses_the_name_and_the_shape() {
        let expected = [
            "red_wool",
            "birch_slab[type=top]",
            "oak_stairs[facing=south,half=top]",
            "spruce_log",
            "orange_shulker_box",
            "numbered:253",
        ];
        assert_eq!(column(&[(35, 14), (126, 10), (53, 6), (17, 5), (220, 3), (253, 0)]), expected);
    }

    #[test]
    fn the_halves_of_a_door_agree() {
        let half = |half| format!("oak_door[facing=west,half={half},hinge=right,open=true]");
        assert_eq!(column(&[(64, 6), (64, 9)]), [half("lower"), half("upper")]);
    }
}
