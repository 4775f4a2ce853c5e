//! Which solid unit holds each square.

use crate::board::{Area, Frame, Layer, Square};

/// It follows from the units, and so is neither hashed nor stored.
#[derive(Clone, Debug)]
pub(super) struct Occupancy(Layer<u64>);

impl Occupancy {
    pub(super) fn new(frame: &Frame) -> Self {
        Self(Layer::new(frame))
    }

    #[inline]
    pub(super) fn holder(&self, square: Square) -> Option<u64> {
        self.0.get(square).checked_sub(1)
    }

    /// The units other than `own` in an area, once for each square that they hold.
    #[inline]
    pub(super) fn others_in(&self, area: Area, own: u64) -> impl Iterator<Item = u64> {
        area.squares().filter_map(|square| self.holder(square)).filter(move |&id| id != own)
    }

    #[inline]
    pub(super) fn set(&mut self, area: Area, holder: Option<u64>) {
        for square in area.squares() {
            self.0.set(square, holder.map_or(0, |id| id + 1));
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, square: Square) {
        self.0.prefetch(square);
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
