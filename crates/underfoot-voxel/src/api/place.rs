//! Places as calls give them: a cell, or a position from an earlier answer.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, de};
use underfoot_core::api::read_place;

use crate::cell::Cell;
use crate::profile::{Class, Profile};
use crate::sim::orders::refusal::Refusal;
use crate::sim::physics::ground::locate;
use crate::terrain::Terrain;
use crate::world::VoxelWorld;

/// Three whole numbers are a cell. Any others are a position, such as the middle of an agent's feet.
#[derive(Clone, Copy)]
pub(crate) struct Place([f64; 3]);

impl Place {
    pub(crate) const FORM: &str =
        "a place is three numbers, [x, y, z] with y up, each within 32 bits";

    /// `None` if a number is out of range.
    pub(crate) fn new(place: [f64; 3]) -> Option<Self> {
        let is_in_range = |along: &f64| (i32::MIN.into()..=i32::MAX.into()).contains(along);
        place.iter().all(is_in_range).then_some(Self(place))
    }

    /// The cell that it names, if it is not a position.
    pub(super) fn as_cell(self) -> Option<Cell> {
        self.0.iter().all(|&along| along == f64::from(along as i32)).then(|| self.block())
    }

    /// The cell that holds it.
    pub(super) fn block(self) -> Cell {
        self.0.map(|along| along.floor() as i32).into()
    }

    /// The position, or the centre of the cell.
    pub(super) fn point(self) -> [f64; 3] {
        self.as_cell().map_or(self.0, Cell::middle)
    }

    /// The position, or the middle of the cell's bottom.
    pub(super) fn feet(self) -> [f64; 3] {
        let [x, _, z] = self.point();
        [x, self.0[1], z]
    }

    /// The cell that an agent's body would be in here.
    pub(super) fn cell_for_agent(self, world: &VoxelWorld, id: u64) -> Result<Cell, Refusal> {
        let profile = world.state.profile_table.profile(world.row(id)?.profile_index);
        Ok(self.cell_of(profile, world.terrain()))
    }

    /// The cell of a class's body that is centred on it. A wide body's cell is its lowest corner.
    pub(super) fn cell_of_class(self, class: Class) -> Cell {
        let ([x, y, z], corner) = (self.0, f64::from(class.width() - 1) / 2.0);
        self.as_cell().unwrap_or_else(|| Self([x - corner, y, z - corner]).block())
    }

    /// The cell that an agent there is in, or will fall into.
    pub(crate) fn cell_of(self, profile: &Profile, terrain: &Terrain) -> Cell {
        self.as_cell().unwrap_or_else(|| locate(terrain, profile, self.0))
    }
}

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::new(read_place(input, Self::FORM)?).ok_or_else(|| de::Error::custom(Self::FORM))
    }
}

impl JsonSchema for Place {
    fn schema_name() -> Cow<'static, str> {
        "Place".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <[f64; 3]>::json_schema(generator)
    }
}
