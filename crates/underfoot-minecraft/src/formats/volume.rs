//! A box of blocks, as every format but the region holds one.

use std::collections::HashMap;

use underfoot_core::Diagnostic;

use super::fault::Fault;
use super::palette;

/// The most cells in one file's box: 512 × 512 × 512.
const MAX_CELLS: i64 = 1 << 27;

/// The longest side of that box.
const MAX_SIDE: i64 = 1 << 16;

pub(super) const AIR: &str = "minecraft:air";

/// Blocks from [0, 0, 0] up. A cell that was never set is air.
#[derive(Debug)]
pub(super) struct Volume {
    pub size: [usize; 3],
    /// The state that each index stands for. The first is air.
    pub states: Vec<String>,
    indices: HashMap<String, u16>,
    /// In the order of [`positions`].
    pub cells: Vec<u16>,
    /// Whether its blocks had other names in the file.
    pub is_upgraded: bool,
    /// What of the file was left out.
    pub warning: Option<Diagnostic>,
}

impl Volume {
    pub(super) fn new(size: [i64; 3]) -> Result<Self, Fault> {
        let size = checked_size(size)?;
        let (states, indices) = (vec![AIR.to_owned()], [(AIR.to_owned(), 0)].into());
        let cells = vec![0; size.iter().product()];
        Ok(Self { size, states, indices, cells, is_upgraded: false, warning: None })
    }

    /// The index of a state, which is added if it is new.
    pub(super) fn index_of(&mut self, state: &str) -> Result<u16, Fault> {
        if let Some(&index) = self.indices.get(state) {
            return Ok(index);
        }
        let index = u16::try_from(self.states.len()).map_err(|_| palette::too_many_states())?;
        self.states.push(state.to_owned());
        self.indices.insert(state.to_owned(), index);
        Ok(index)
    }

    pub(super) fn get(&self, at: [i64; 3]) -> Option<u16> {
        self.locate(at).map(|offset| self.cells[offset])
    }

    pub(super) fn set(&mut self, at: [i64; 3], index: u16) -> Result<(), Fault> {
        let outside = || format!("the block at {at:?} is outside the size {:?}", self.size);
        let offset = self.locate(at).ok_or_else(outside)?;
        self.cells[offset] = index;
        Ok(())
    }

    fn locate(&self, at: [i64; 3]) -> Option<usize> {
        let is_inside = (0..3).all(|axis| (0..self.size[axis] as i64).contains(&at[axis]));
        is_inside.then(|| self.offset(at.map(|coordinate| coordinate as usize)))
    }

    pub(super) fn offset(&self, [x, y, z]: [usize; 3]) -> usize {
        (y * self.size[2] + z) * self.size[0] + x
    }
}

/// A size that is within the limits.
pub(super) fn checked_size(size: [i64; 3]) -> Result<[usize; 3], Fault> {
    let sides_fit = size.iter().all(|side| (1..=MAX_SIDE).contains(side));
    if !sides_fit || size.iter().product::<i64>() > MAX_CELLS {
        let [x, y, z] = size;
        let limits =
            format!("each side is from 1 to {MAX_SIDE}, and the whole {MAX_CELLS} at most");
        return Err(format!("the size is {x} × {y} × {z} blocks, but {limits}").into());
    }
    Ok(size.map(|side| side as usize))
}

/// The cells of a box in the game's order: x runs fastest, then z, then y.
pub(super) fn positions([width, height, length]: [usize; 3]) -> impl Iterator<Item = [i64; 3]> {
    let row = move |y, z| (0..width as i64).map(move |x| [x, y, z]);
    (0..height as i64).flat_map(move |y| (0..length as i64).flat_map(move |z| row(y, z)))
}

/// The lowest corner and the size of the box around some cells.
pub(super) fn enclose(corners: impl Iterator<Item = [i64; 3]>) -> Option<([i64; 3], [i64; 3])> {
    let grow = |(low, high): ([i64; 3], [i64; 3]), (at, _): ([i64; 3], _)| {
        ([0, 1, 2].map(|i| low[i].min(at[i])), [0, 1, 2].map(|i| high[i].max(at[i])))
    };
    let (low, high) = corners.map(|at| (at, at)).reduce(grow)?;
    Some((low, [0, 1, 2].map(|axis| high[axis] - low[axis] + 1)))
}
