//! The cells under one hill and its ramps: their earlier heights, and which of them troops can climb.

use underfoot_grid::Cell;

use super::heightfield::{Heightfield, Kind, Window};

const BESIDE: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Further out than this, where 1 is the edge of the crown, a cell is on its rim.
const RIM: f32 = 0.85;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// A flank, the ground round the hill, or a cell that the climb has already reached.
    Closed,
    Crown,
    Rim,
    Ramp,
}

pub(super) struct HillSite {
    window: Window,
    earlier_heights: Vec<f32>,
    parts: Vec<Part>,
}

impl HillSite {
    pub(super) fn new(land: &Heightfield, window: Window) -> Self {
        let mut earlier_heights = Vec::with_capacity(window.area());
        let height = |cell| land.samples[land.frame.index(cell)].height;
        window.cells().for_each(|cell| earlier_heights.push(height(cell)));
        Self { window, earlier_heights, parts: vec![Part::Closed; window.area()] }
    }

    /// A cell's height before the hill was raised.
    pub(super) fn earlier_height(&self, cell: Cell) -> f32 {
        self.earlier_heights[self.window.index(cell)]
    }

    pub(super) fn mark_crown(&mut self, cell: Cell, distance: f32) {
        self.parts[self.window.index(cell)] = if distance > RIM { Part::Rim } else { Part::Crown };
    }

    pub(super) fn mark_ramp(&mut self, cell: Cell) {
        self.parts[self.window.index(cell)] = Part::Ramp;
    }

    /// Makes climbable all that is joined to a gate by ramps and by the inner cells of the crown.
    pub(super) fn climb(mut self, land: &mut Heightfield, gates: impl Iterator<Item = Cell>) {
        let mut reached: Vec<_> = gates.filter(|&gate| self.enter(land, gate)).collect();
        while let Some(cell) = reached.pop() {
            land.sample(cell).is_climbable = true;
            for (x, z) in BESIDE {
                if self.enter(land, cell.step(x, z)) {
                    reached.push(cell.step(x, z));
                }
            }
        }
    }

    /// Whether a cell is open. It says so only once.
    #[inline]
    fn enter(&mut self, land: &Heightfield, cell: Cell) -> bool {
        let is_hill = |&(x, z): &(i32, i32)| {
            let next = cell.step(x, z);
            land.frame.contains(next) && land.samples[land.frame.index(next)].kind == Kind::Hill
        };
        self.window.contains(cell)
            && match std::mem::replace(&mut self.parts[self.window.index(cell)], Part::Closed) {
                Part::Closed => false,
                Part::Crown => BESIDE.iter().all(is_hill),
                Part::Rim => BESIDE.iter().chain(&DIAGONAL).all(is_hill),
                Part::Ramp => true,
            }
    }
}
