//! The places that a unit is to walk through.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;

use crate::board::Square;

/// Why a path has a timetable, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Timing {
    /// It has none: the unit steps when it can.
    Free,
    /// A caller has been told the tick in which it arrives.
    Promised,
    /// It has to cross others' bookings.
    Crossing,
    /// It leads out of the way of others' bookings, and not to the unit's goal.
    Evading,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Path {
    /// From the start to the end.
    places: Vec<[i16; 2]>,
    pub(super) timing: Timing,
    /// The tick in which the unit steps onto each place; empty if the timing is free.
    pub(super) ticks: Vec<u64>,
}

canonical!(enum Timing);
canonical!(Path { places, timing, ticks });

impl Path {
    /// For one place or more, all on the map.
    pub(super) fn new(places: impl IntoIterator<Item = Square>) -> Self {
        let places = places.into_iter().map(|place| [place.x as i16, place.y as i16]).collect();
        Self { places, timing: Timing::Free, ticks: Vec::new() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<Square> {
        self.places.get(index).map(|place| place.map(i32::from).into())
    }

    /// The place at an index, or the last one.
    #[inline]
    pub(super) fn at_most(&self, index: usize) -> Square {
        self.get(index.min(self.len() - 1)).unwrap_or_default()
    }

    pub(super) fn end(&self) -> Square {
        self.at_most(usize::MAX)
    }

    pub(super) fn places(&self) -> impl DoubleEndedIterator<Item = Square> {
        self.places.iter().map(|place| place.map(i32::from).into())
    }

    /// Whether it has the shape that the rest of the code relies on. A stored one may not.
    pub(super) fn is_sound(&self) -> bool {
        let timed = if self.timing == Timing::Free { 0 } else { self.len() };
        !self.places.is_empty() && self.ticks.len() == timed && self.ticks.is_sorted()
    }
}
