//! The boxes that a block is made of.

use serde::{Deserialize, Serialize};

use super::shape::Shape;
use super::table::BlockRow;
use crate::cell::{Side, UNITS};

const WHOLE: u8 = UNITS as u8;

/// How thick the panel of an open door is, if its row gives no boxes.
const PANEL: u8 = 6;

/// One box of a block, within its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cuboid {
    /// Its corners, in 32nds of a block.
    pub(crate) low: [u8; 3],
    pub(crate) high: [u8; 3],
}

impl Cuboid {
    /// The box with these corners: x, y and z of the lowest and then of the highest, in sixteenths.
    /// `None` unless each is a multiple of a half, from 0 up to 16, or to 24 for y.
    pub fn new(corners: [f64; 6]) -> Option<Self> {
        let (mut low, mut high) = ([0; 3], [0; 3]);
        for (axis, limit) in [16, BlockRow::MAX_TOP, 16].into_iter().enumerate() {
            let [from, to] = [corners[axis], corners[axis + 3]].map(|it| 2.0 * it);
            let is_inside = 0.0 <= from && from < to && to <= f64::from(2 * limit);
            if !is_inside || from.fract() != 0.0 || to.fract() != 0.0 {
                return None;
            }
            (low[axis], high[axis]) = (from as u8, to as u8);
        }
        Some(Self { low, high })
    }

    /// Its corners, as [`new`](Self::new) takes them.
    pub fn corners(self) -> [f64; 6] {
        let both = [self.low, self.high];
        std::array::from_fn(|index| f64::from(both[index / 3][index % 3]) / 2.0)
    }

    /// The box of a span, which covers its cell's whole footprint.
    pub(crate) const fn of_span([low, high]: [u8; 2]) -> Self {
        Self { low: [0, 2 * low, 0], high: [WHOLE, 2 * high, WHOLE] }
    }

    /// The least span that holds some boxes.
    pub(crate) fn span_of(boxes: &[Self]) -> Option<[u8; 2]> {
        let low = boxes.iter().map(|it| it.low[1]).min()?;
        Some([low / 2, boxes.iter().map(|it| it.high[1]).max()?.div_ceil(2)])
    }

    /// The boxes of a block that has only a span, stairs or a panel.
    pub(super) fn of_shape(shape: Shape) -> Vec<Self> {
        let whole = Self::of_span([shape.low, shape.high]);
        match (shape.stairs, shape.panel()) {
            (Some(facing), _) => {
                let tread = Self { high: [WHOLE, shape.low + shape.high, WHOLE], ..whole };
                vec![tread, whole.against(facing, WHOLE / 2)]
            }
            (_, Some(side)) => vec![Self::of_span([0, 16]).against(side, PANEL)],
            _ => (shape.high > 0).then_some(whole).into_iter().collect(),
        }
    }

    /// The slice of a whole footprint that lies against one side.
    fn against(mut self, side: Side, thickness: u8) -> Self {
        match side {
            Side::North => self.high[2] = thickness,
            Side::East => self.low[0] = WHOLE - thickness,
            Side::South => self.low[2] = WHOLE - thickness,
            Side::West => self.high[0] = thickness,
        }
        self
    }
}
