//! Pulls a route by cells straight, wherever that is clear and no dearer.

use super::point::Point;

/// The share by which two sums of the same costs may differ.
pub(super) const ROUNDING: f64 = 1e-12;

/// Some of the points, with the first and the last. Each leg of `points` is allowed as it is.
pub(super) fn smooth(
    mut points: Vec<Point>,
    is_clear: impl Fn(Point, Point) -> bool,
    cost: impl Fn(Point, Point) -> f64,
) -> Vec<Point> {
    // A leg that goes as far as it can may keep a point that a pass from the other end can drop.
    for _ in 0..2 {
        points = pull(&points, &is_clear, &cost);
        points.reverse();
    }
    points
}

fn pull(
    points: &[Point],
    is_clear: impl Fn(Point, Point) -> bool,
    cost: impl Fn(Point, Point) -> f64,
) -> Vec<Point> {
    let mut costs_so_far = vec![0.0];
    for (index, leg) in points.windows(2).enumerate() {
        costs_so_far.push(costs_so_far[index] + cost(leg[0], leg[1]));
    }
    let is_short_cut = |from: usize, to: usize| {
        to < points.len()
            && is_clear(points[from], points[to])
            && costs_so_far[from] + cost(points[from], points[to])
                <= costs_so_far[to] * (1.0 + ROUNDING)
    };
    let (mut kept, mut from) = (vec![points[0]], 0);
    while from + 1 < points.len() {
        // Strides that double and then halve find a far point in few tries.
        let (mut to, mut stride) = (from + 1, 1);
        while is_short_cut(from, to + stride) {
            (to, stride) = (to + stride, stride * 2);
        }
        while stride > 1 {
            stride /= 2;
            to += if is_short_cut(from, to + stride) { stride } else { 0 };
        }
        kept.push(points[to]);
        from = to;
    }
    kept
}
