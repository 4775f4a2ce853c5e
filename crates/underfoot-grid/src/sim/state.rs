//! All that changes in a world, but its ground.

use underfoot_core::sim::{Canonical, Table};

use super::booking::Bookings;
use super::groups::Group;
use super::occupancy::Occupancy;
use super::unit::Unit;
use crate::board::{Area, Class, Frame, Square};
use crate::world::GridWorld;

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub(super) tick: u64,
    /// How many edits there have been.
    pub(super) revision: u64,
    /// The revision of the last edit that was not to an overlay.
    pub(super) ground_revision: u64,
    pub(super) units: Table<u64, Unit>,
    pub(super) groups: Table<u64, Group>,
    /// Units that have come to stand where others have booked, and must be dealt with before a tick.
    pub(super) in_the_way: Vec<u64>,

    // The rest follows from the units.
    pub(super) occupancy: Occupancy,
    pub(super) bookings: Bookings,
}

impl State {
    pub(crate) fn new(frame: &Frame) -> Self {
        let (units, groups, in_the_way, bookings) = Default::default();
        let occupancy = Occupancy::new(frame);
        Self {
            tick: 0,
            revision: 0,
            ground_revision: 0,
            units,
            groups,
            in_the_way,
            occupancy,
            bookings,
        }
    }

    /// Whether an edit that concerns a unit has been made since its way was worked out.
    #[inline]
    pub(super) fn is_stale(&self, unit: &Unit) -> bool {
        let has_overlay = || unit.order.as_ref().is_some_and(|order| order.overlay.is_some());
        unit.planned < self.revision && (unit.planned < self.ground_revision || has_overlay())
    }
}

impl Canonical for State {
    fn write(&self, bytes: &mut Vec<u8>) {
        (self.tick, self.revision, self.ground_revision).write(bytes);
        (&self.units, &self.groups, &self.in_the_way).write(bytes);
    }
}

impl GridWorld {
    pub(super) fn size_of(&self, unit: &Unit) -> i32 {
        self.ground.base.profile(unit.class).size.into()
    }

    pub(super) fn is_solid(&self, unit: &Unit) -> bool {
        self.ground.base.profile(unit.class).solid
    }

    /// The squares that a unit covers.
    pub(crate) fn body_of(&self, id: u64) -> Option<Area> {
        self.state.units.get(id).map(|unit| unit.at.body(self.size_of(unit)))
    }

    /// Each unit's place, by id.
    pub(crate) fn places_of_units(&self) -> impl Iterator<Item = (u64, Square, Class)> {
        self.state.units.iter().map(|(id, unit)| (id, unit.at, unit.class))
    }

    pub(crate) fn place_of_unit(&self, id: u64) -> Option<(Square, Class)> {
        self.state.units.get(id).map(|unit| (unit.at, unit.class))
    }
}
