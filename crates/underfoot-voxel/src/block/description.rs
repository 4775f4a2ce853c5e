//! What a table says of one state of a block, from its rows and its game's catalogue together.

use super::catalogue::Entry;
use super::cuboid::Cuboid;
use super::shape::Shape;
use super::state::BlockState;
use super::table::{BlockRow, BlockTable, Hazard};

/// Up to this, the hardness of a game's block is its row's, so that costs of digging stay as they are.
const HARDEST_BY_ROW: f64 = 5.0;

pub(super) struct Description {
    pub(super) row: BlockRow,
    pub(super) shape: Shape,
    pub(super) boxes: Vec<Cuboid>,
    /// Whether a row or the catalogue knows the block.
    pub(super) is_known: bool,
}

impl Description {
    pub(super) fn new(table: &BlockTable, state: &BlockState) -> Self {
        let entry = table.entry_for(state.name());
        let state = &state.with_defaults(entry.iter().flat_map(Entry::defaults));
        let found = table.row_for(state);
        let mut row = found.map_or_else(|| BlockRow::new(""), |(row, _)| row.clone());
        let is_known = found.is_some() || entry.is_some();
        // A user's row says all that there is to say of a block.
        if let Some(entry) = entry.filter(|_| found.is_none_or(|(_, is_built_in)| is_built_in)) {
            complete(&mut row, &entry, state);
        }
        let shape = Shape::new(&row, state);
        let boxes = row.boxes.take().unwrap_or_else(|| Cuboid::of_shape(shape));
        Self { shape: shape.made_of(&boxes), row, boxes, is_known }
    }

    /// The boxes of a door, gate or trapdoor once it is swung, unless it is locked.
    pub(super) fn swung_boxes(
        &self,
        table: &BlockTable,
        state: &BlockState,
    ) -> Option<Vec<Cuboid>> {
        self.row.door.filter(|_| !self.row.locked)?;
        let open = if state.property("open") == Some("true") { "false" } else { "true" };
        Some(Self::new(table, &state.with_property("open", open)).boxes)
    }
}

/// Adds what the catalogue knows to a built-in row.
fn complete(row: &mut BlockRow, entry: &Entry, state: &BlockState) {
    let boxes = entry.boxes(state);
    if row.span == Some([0, 16]) && !row.stairs && row.door.is_none() {
        row.span = Cuboid::span_of(&boxes);
    }
    if !(0.0..=HARDEST_BY_ROW).contains(&entry.hardness) {
        row.hardness = entry.hardness;
    }
    row.boxes = Some(boxes);
    row.falls = entry.has_flag("falls");
    row.platform = entry.has_flag("platform");
    row.hazard = row.hazard.or(entry.has_flag("harms").then_some(Hazard::Other));
}
