//! One straight leg: the cells that it crosses, whether it is clear, and what it costs.

use super::point::{Point, UNIT, touching};

/// The part of a leg that is in one cell, or on the edge between two.
#[derive(Clone, Copy)]
struct Piece {
    /// The same cell twice, unless the piece is on an edge.
    cells: [[i32; 2]; 2],
    /// The share of the leg that is behind at its end, as a numerator and a denominator.
    end: (i64, i64),
}

fn pieces(from: Point, to: Point) -> impl Iterator<Item = Piece> {
    let (from, step) = ([from.x, from.y], [to.x - from.x, to.y - from.y]);
    let length = step.map(i64::abs);
    let mut cells = [0, 1].map(|side| {
        [0, 1].map(|axis| {
            touching(from[axis])[if step[axis] == 0 { side } else { usize::from(step[axis] > 0) }]
        })
    });
    // How far along each axis the leg next leaves a cell.
    let mut next = [0, 1].map(|axis| match step[axis].signum() {
        0 => UNIT,
        sign => (i64::from(cells[0][axis]) * UNIT + sign.max(0) * UNIT - from[axis]).abs(),
    });
    let mut is_over = false;
    std::iter::from_fn(move || {
        if is_over {
            return None;
        }
        let mut piece = Piece { cells, end: (1, 1) };
        is_over = next[0] >= length[0] && next[1] >= length[1];
        let order = next[0] * length[1] - next[1] * length[0];
        for (axis, is_crossed) in [(0, order <= 0), (1, order >= 0)] {
            if is_crossed && !is_over {
                piece.end = (next[axis], length[axis]);
                next[axis] += UNIT;
                for cell in &mut cells {
                    cell[axis] += step[axis].signum() as i32;
                }
            }
        }
        Some(piece)
    })
}

/// Whether a point can go from one place to another. It may run along a wall, but not between two
/// blocked cells that touch at a corner.
pub(super) fn is_clear(from: Point, to: Point, is_open: impl Fn([i32; 2]) -> bool) -> bool {
    let mut before: Option<Piece> = None;
    pieces(from, to).all(|piece| {
        let previous = before.replace(piece).unwrap_or(piece);
        let is_joined = |([x, y], here): ([i32; 2], [i32; 2])| {
            is_open(here) && is_open([x, y]) && (is_open([x, here[1]]) || is_open([here[0], y]))
        };
        previous.cells.into_iter().zip(piece.cells).any(is_joined)
    })
}

/// Whether a body can slide from one place to another. Between the middles of some cells, it is
/// over all that it would cover at any of them.
pub(super) fn is_clear_for_body(from: Point, to: Point, fits: impl Fn([i32; 2]) -> bool) -> bool {
    let half = Point::new(UNIT / 2, UNIT / 2);
    pieces(from - half, to - half).all(|Piece { cells: [low, high], .. }| {
        (high[1]..=low[1] + 1).all(|y| (high[0]..=low[0] + 1).all(|x| fits([x, y])))
    })
}

/// The mean of the cells' costs along a leg. On an edge, the cheaper cell counts.
///
/// From the middle of a cell to that of its neighbour, this times the length is the step's cost.
pub(super) fn mean_cost(from: Point, to: Point, cost_of: impl Fn([i32; 2]) -> f64) -> f64 {
    // A stretch of one cost is summed as one, so ground of one cost gives exactly that.
    let (mut sum, mut rate, mut start, mut end) = (0.0, 0.0, 0.0, 0.0);
    for Piece { cells: [one, other], end: (behind, whole) } in pieces(from, to) {
        let here = if one == other { cost_of(one) } else { cost_of(one).min(cost_of(other)) };
        if here != rate {
            (sum, rate, start) = (sum + rate * (end - start), here, end);
        }
        end = behind as f64 / whole as f64;
    }
    sum + rate * (end - start)
}
