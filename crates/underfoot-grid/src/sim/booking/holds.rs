//! Who has booked each square, and for which ticks.

use underfoot_core::sim::{Shared, Table};

use crate::board::{Area, Square};
use crate::sim::path::Path;
use crate::sim::unit::Unit;
use crate::world::GridWorld;

/// A unit's claim on a square, from one tick to another, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sim) struct Hold {
    pub(super) from: u64,
    /// The maximum at the end of a path.
    pub(super) to: u64,
    pub(super) id: u64,
}

/// The holds that have not ended. They follow from the units, and so are neither hashed nor stored.
#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Bookings(Table<u32, Shared<Vec<Hold>>>);

fn key(square: Square) -> u32 {
    u32::from(square.y as u16) << 16 | u32::from(square.x as u16)
}

impl Bookings {
    #[inline]
    pub(in crate::sim) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::sim) fn bytes(&self) -> usize {
        self.0.bytes() + self.0.len() * 4 * size_of::<Hold>()
    }

    /// The holds on a square, by time.
    pub(super) fn on(&self, square: Square) -> &[Hold] {
        self.0.get(key(square)).map_or(&[], |holds| holds.as_slice())
    }

    pub(super) fn holds_in(&self, area: Area) -> impl Iterator<Item = Hold> {
        area.squares().flat_map(|square| self.on(square)).copied()
    }

    #[inline]
    pub(in crate::sim) fn any_in(&self, area: Area) -> bool {
        !self.is_empty() && area.squares().any(|square| self.0.contains(key(square)))
    }

    fn add(&mut self, id: u64, path: &Path, index: usize, size: i32) {
        let hold = hold(id, path, index);
        for square in path.at_most(index).body(size).squares() {
            let mut holds = self.on(square).to_vec();
            holds.insert(holds.partition_point(|other| *other < hold), hold);
            self.0.insert(key(square), Shared::new(holds));
        }
    }

    /// Ends the hold on one place of a path.
    pub(in crate::sim) fn remove(&mut self, id: u64, path: &Path, index: usize, size: i32) {
        let hold = hold(id, path, index);
        for square in path.at_most(index).body(size).squares() {
            match (self.on(square).binary_search(&hold), self.on(square).len()) {
                (Err(_), _) => {}
                (Ok(_), 1) => _ = self.0.remove(key(square)),
                (Ok(at), _) => _ = self.0.get_mut(key(square)).map(|it| it.make_mut().remove(at)),
            }
        }
    }
}

fn hold(id: u64, path: &Path, index: usize) -> Hold {
    Hold { from: path.ticks[index], to: path.ticks.get(index + 1).copied().unwrap_or(u64::MAX), id }
}

impl GridWorld {
    /// Adds the holds of what is left of a unit's timetable.
    pub(in crate::sim) fn reserve(&mut self, id: u64, unit: &Unit) {
        self.for_each_hold(id, unit, Bookings::add);
    }

    /// Undoes [`Self::reserve`].
    pub(in crate::sim) fn release(&mut self, id: u64, unit: &Unit) {
        self.for_each_hold(id, unit, Bookings::remove);
    }

    fn for_each_hold(
        &mut self,
        id: u64,
        unit: &Unit,
        change: fn(&mut Bookings, u64, &Path, usize, i32),
    ) {
        let Some(path) = unit.path.as_ref().filter(|_| unit.is_booked() && self.is_solid(unit))
        else {
            return;
        };
        let size = self.size_of(unit);
        for index in unit.index as usize - 1..path.ticks.len() {
            change(&mut self.state.bookings, id, path, index, size);
        }
    }
}
