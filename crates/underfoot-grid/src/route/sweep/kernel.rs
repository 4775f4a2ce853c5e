//! Least costs across one block, worked out a whole row at a time.
//!
//! A pass carries costs down the rows and up them, by straight and diagonal steps. The block is then
//! transposed, so that the next pass does the same for the columns. A pass that changes nothing ends
//! it: it has tried the diagonals and its own straight steps, and a straight step of the pass before
//! can be undercut only by a diagonal and back, which is dearer than the step across.

#![allow(clippy::inline_always, reason = "vector code gets its instruction set by being inlined")]

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16, u32x16};

use super::layout::{BOTTOM, Block, LEFT, Line, RIGHT, SIDE, STRIDE, TOP};
use crate::board::{DIAGONAL_RATIO, WALL};
use crate::rules::Steps;

/// What the steps from each square of a row to the next row cost.
#[derive(Clone, Copy, Debug)]
struct RowSteps {
    straight: Line,
    /// From column `x` of this row to `x + 1` of the next.
    falling: Line,
    /// From column `x + 1` of this row to `x` of the next.
    rising: Line,
}

/// The kernels for one instruction set, with their working memory.
#[derive(Clone, Debug)]
pub(super) struct Kernel {
    level: Level,
    memory: Box<Memory>,
}

#[derive(Clone, Debug)]
struct Memory {
    /// For the rows, and for the columns.
    steps: [[RowSteps; STRIDE]; 2],
    columns: Block,
}

/// A lower bound on the cost from each square of one side to the end of a search.
pub(super) struct SideEstimate<'a> {
    /// How far the end is along the side from its first square, and how far from the side.
    pub(super) along: i32,
    pub(super) across: u32,
    /// The least cost of a straight step, and how much more a diagonal one has.
    pub(super) straight: u32,
    pub(super) diagonal_extra: u32,
    /// The least cost by way of any portal.
    pub(super) by_portal: u32,
    /// Each landmark's costs on this side.
    pub(super) landmarks: &'a [Line],
    /// For each landmark, the result of [`Kernel::bounds`].
    pub(super) bounds: &'a [[i32; 2]],
}

impl Kernel {
    pub(super) fn new(level: Level) -> Self {
        let row = RowSteps { straight: Line::FAR, falling: Line::FAR, rising: Line::FAR };
        let memory = Memory { steps: [[row; STRIDE]; 2], columns: [Line::FAR; SIDE] };
        Self { level, memory: Box::new(memory) }
    }

    /// Lowers `costs` to the least that they and `sides` allow, and `sides` to match. Gives a bit
    /// for each square of each side that fell. It saves a pass to say if the wave comes `sideways`.
    pub(super) fn relax(
        &mut self,
        weights: &Block,
        steps: Steps,
        costs: &mut Block,
        sides: &mut [Line; 4],
        sideways: bool,
    ) -> [u16; 4] {
        let memory = &mut *self.memory;
        dispatch!(self.level, simd => {
            memory.price(simd, weights, steps);
            memory.relax(simd, costs, sides, sideways)
        })
    }

    /// The least cost plus estimate among some squares of a side.
    pub(super) fn least(&self, costs: &Line, squares: u16, estimate: &SideEstimate<'_>) -> u32 {
        dispatch!(self.level, simd => least(simd, costs, squares, estimate))
    }

    /// Bounds a landmark's cost at a square, from its costs on the sides of that square's block and
    /// the costs from there to the square. Gives the most that it can be, and then the least.
    pub(super) fn bounds(&self, to_square: &[Line; 4], landmark: [&Line; 4]) -> [i32; 2] {
        dispatch!(self.level, simd => bounds(simd, to_square, landmark))
    }
}

impl Memory {
    #[inline(always)]
    fn price<S: Simd>(&mut self, simd: S, weights: &Block, steps: Steps) {
        transpose(simd, weights, &mut self.columns);
        for (weights, rows) in [weights, &self.columns].into_iter().zip(&mut self.steps) {
            price(simd, weights, steps, rows);
        }
    }

    #[inline(always)]
    fn relax<S: Simd>(
        &mut self,
        simd: S,
        rows: &mut Block,
        sides: &mut [Line; 4],
        sideways: bool,
    ) -> [u16; 4] {
        let (mut here, mut there) = (&mut *rows, &mut self.columns);
        for turn in 0_usize.. {
            let mut changed = turn == 0 || (turn == 1 && sideways);
            if let Some([first, last]) = sides.as_chunks().0.get(turn) {
                changed |=
                    lower(simd, &mut here[0], first) | lower(simd, &mut here[STRIDE], last) != 0;
            }
            if turn > 0 || !sideways {
                changed |= pass(simd, here, &self.steps[turn % 2]);
            }
            if !changed {
                break;
            }
            transpose(simd, here, there);
            (here, there) = (there, here);
        }
        [
            lower(simd, &mut sides[TOP], &rows[0]),
            lower(simd, &mut sides[BOTTOM], &rows[STRIDE]),
            lower(simd, &mut sides[LEFT], &self.columns[0]),
            lower(simd, &mut sides[RIGHT], &self.columns[STRIDE]),
        ]
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &Line) -> u32x16<S> {
    u32x16::load_array_ref(simd, &line.0)
}

/// Gives a bit for each square that fell.
#[inline(always)]
fn lower<S: Simd>(simd: S, line: &mut Line, other: &Line) -> u16 {
    let (old, other) = (load(simd, line), load(simd, other));
    old.min(other).store_array(&mut line.0);
    other.simd_lt(old).to_bitmask() as u16
}

/// The vector twin of [`crate::board::diagonal`], which also keeps a wall a wall.
#[inline(always)]
fn diagonal<S: Simd>(weights: u32x16<S>) -> u32x16<S> {
    let exact: f32x16<S> = weights.bitcast::<i32x16<S>>().to_float();
    let rounded: i32x16<S> = (exact * DIAGONAL_RATIO + 0.5).to_int();
    weights.simd_eq(WALL).select(weights, rounded.bitcast())
}

/// The vector twin of [`crate::board::Board::step`]. A step that is not allowed costs [`WALL`].
#[inline(always)]
fn price<S: Simd>(simd: S, weights: &Block, steps: Steps, rows: &mut [RowSteps; STRIDE]) {
    let wall = u32x16::splat(simd, WALL);
    let mut upper = diagonal(load(simd, &weights[0]));
    let mut upper_next = upper.slide::<1>(wall);
    for (index, row) in rows.iter_mut().enumerate() {
        let below = load(simd, &weights[index + 1]);
        (load(simd, &weights[index]) + below).min(wall).store_array(&mut row.straight.0);
        let lower = diagonal(below);
        let lower_next = lower.slide::<1>(wall);
        let (beside_falling, beside_rising) = match steps {
            Steps::Eight => (upper_next.max(lower), upper.max(lower_next)),
            Steps::CutCorners => (upper_next.min(lower), upper.min(lower_next)),
            Steps::Four => (wall, wall),
        };
        let (falling, rising) = ((upper + lower_next).min(wall), (upper_next + lower).min(wall));
        beside_falling.simd_eq(wall).select(wall, falling).store_array(&mut row.falling.0);
        beside_rising.simd_eq(wall).select(wall, rising).store_array(&mut row.rising.0);
        (upper, upper_next) = (lower, lower_next);
    }
}

/// Goes down and up at once, since each row has to wait for the one before. Says if any cost fell.
#[inline(always)]
fn pass<S: Simd>(simd: S, costs: &mut Block, steps: &[RowSteps; STRIDE]) -> bool {
    let (mut down, mut up) = (load(simd, &costs[0]), load(simd, &costs[STRIDE]));
    let mut changes = u32x16::splat(simd, 0);
    for index in 0..STRIDE {
        let RowSteps { straight, falling, rising } = &steps[index];
        down = carry(down, [straight, falling, rising], &mut costs[index + 1], &mut changes);
        let index = STRIDE - 1 - index;
        let RowSteps { straight, falling, rising } = &steps[index];
        up = carry(up, [straight, rising, falling], &mut costs[index], &mut changes);
    }
    changes.simd_eq(0).any_false()
}

/// Lowers a row from the one beside it. The last column's diagonals are walls, so nothing wraps round.
#[inline(always)]
fn carry<S: Simd>(
    from: u32x16<S>,
    [straight, rightward, leftward]: [&Line; 3],
    row: &mut Line,
    changes: &mut u32x16<S>,
) -> u32x16<S> {
    let (simd, old) = (from.simd, load(from.simd, row));
    let right = (from + load(simd, rightward)).rotate_elements_right::<1>();
    let left = from.rotate_elements_left::<1>() + load(simd, leftward);
    let new = old.min(from + load(simd, straight)).min(right.min(left));
    *changes |= old ^ new;
    new.store_array(&mut row.0);
    new
}

/// Four perfect shuffles of the rows. They are spelt out so that the rows stay in registers.
#[inline(always)]
fn transpose<S: Simd>(simd: S, from: &Block, to: &mut Block) {
    macro_rules! with_rows {
        ($($index:literal)*; $($upper:literal)*) => {
            let mut rows = [$(load(simd, &from[$index])),*];
            for _ in 0..4 {
                let pairs = [$(rows[$upper].interleave(rows[$upper + 8])),*];
                rows = [$(pairs[$upper].0, pairs[$upper].1),*];
            }
            $(rows[$index].store_array(&mut to[$index].0);)*
        };
    }
    with_rows!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; 0 1 2 3 4 5 6 7);
}

#[inline(always)]
fn least<S: Simd>(simd: S, costs: &Line, squares: u16, estimate: &SideEstimate<'_>) -> u32 {
    const INDICES: [i32; SIDE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let along: u32x16<S> = (i32x16::load_array(simd, INDICES) - estimate.along).abs().bitcast();
    let (long, short) = (along.max(estimate.across), along.min(estimate.across));
    let direct = long * estimate.straight + short * estimate.diagonal_extra;
    let mut bound: i32x16<S> = direct.min(estimate.by_portal).bitcast();
    for (line, &[most, least]) in estimate.landmarks.iter().zip(estimate.bounds) {
        let here: i32x16<S> = load(simd, line).bitcast();
        bound = bound.max((i32x16::splat(simd, most) - here).max(here - least));
    }
    let wanted = <u32x16<S> as SimdBase<S>>::Mask::from_bitmask(simd, squares.into());
    let total = load(simd, costs) + bound.bitcast::<u32x16<S>>();
    wanted.select(total, u32x16::splat(simd, u32::MAX)).reduce_min()
}

#[inline(always)]
fn bounds<S: Simd>(simd: S, to_square: &[Line; 4], landmark: [&Line; 4]) -> [i32; 2] {
    let (mut most, mut least) = (u32x16::splat(simd, WALL), i32x16::splat(simd, 0));
    for (rest, known) in to_square.iter().zip(landmark) {
        let (rest, known) = (load(simd, rest), load(simd, known));
        most = most.min(known + rest);
        least = least.max((known - rest).bitcast::<i32x16<S>>());
    }
    [most.reduce_min() as i32, least.reduce_max()]
}
