//! The places that a unit is to walk through.

use serde::{Deserialize, Serialize};
use underfoot_core::cache::prefetch;
use underfoot_core::canonical;

use crate::board::Square;

/// Why a path has a timetable, if it has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Timing {
    /// It has none: the unit steps when it can.
    #[default]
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

    /// The tick in which the unit steps onto each place; empty if it has no timetable.
    pub(super) ticks: Vec<u64>,
}

canonical!(enum Timing);
canonical!(Path { places, ticks });

impl Path {
    /// For one place or more, all on the map.
    pub(super) fn new(places: impl IntoIterator<Item = Square>) -> Self {
        let places = places.into_iter().map(|place| [place.x as i16, place.y as i16]).collect();
        Self { places, ticks: Vec::new() }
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

    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        self.places.get(index).inspect(|place| prefetch(*place));
    }

    pub(super) fn end(&self) -> Square {
        self.at_most(usize::MAX)
    }

    pub(super) fn places(&self) -> impl DoubleEndedIterator<Item = Square> {
        self.places.iter().map(|place| place.map(i32::from).into())
    }

    /// Whether it has the shape that the rest of the code relies on. A stored one may not.
    pub(super) fn is_sound(&self, timing: Timing) -> bool {
        let timed = if timing == Timing::Free { 0 } else { self.len() };
        !self.places.is_empty() && self.ticks.len() == timed && self.ticks.is_sorted()
    }
}
