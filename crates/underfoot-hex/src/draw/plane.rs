//! Where tiles lie in a picture. Neighbours are one unit apart. Rows run level or, with flat tops,
//! columns run upright.

use underfoot_core::draw::{Point, Rect};

use crate::coord::{Direction, Hex};
use crate::geometry::Layout;
use crate::map::Map;

/// The distance between rows: √3 / 2.
const ROW: f64 = 0.866_025_403_784_438_6;

/// The middle of an axial tile.
impl From<Hex> for Point {
    fn from(Hex { x, y }: Hex) -> Self {
        project(x.into(), y.into())
    }
}

pub(super) fn project(x: f64, y: f64) -> Point {
    Point::new(x + y / 2.0, y * ROW)
}

/// The axial tile at a point, and how far toward its edge the point lies, from 0 to 1.
fn tile_at(point: Point) -> (Hex, f64) {
    let (y, x) = (point.y / ROW, point.x - point.y / ROW / 2.0);
    let cube = [x, y, -x - y];
    // Adding a large number makes the cast round down, which is quicker than `round`.
    let mut whole = cube.map(|axis| f64::from((axis + 100_000.5) as i32) - 100_000.0);
    let error = |axis: usize| (whole[axis] - cube[axis]).abs();
    let worst = if error(0) > error(1).max(error(2)) {
        0
    } else if error(1) > error(2) {
        1
    } else {
        2
    };
    whole[worst] -= whole.iter().sum::<f64>();
    let offset = |axis: usize| cube[axis % 3] - whole[axis % 3];
    let outward = (0..3).map(|axis| (offset(axis) - offset(axis + 1)).abs()).fold(0.0, f64::max);
    (Hex::new(whole[0] as i16, whole[1] as i16), outward)
}

pub(crate) fn bounds(map: &Map, layout: Layout) -> Rect {
    let origin = Rect { min: Point::default(), max: Point::default() };
    let ends = Rect::around(map.row_ends().map(|tile| layout.middle(tile))).unwrap_or(origin);
    // With flat tops, a row's ends may not be its highest or lowest tiles.
    ends.grown(if layout.has_flat_tops() { 1.25 } else { 1.0 })
}

impl Layout {
    /// Where an axial position or offset lies. Flat tops are pointed ones, mirrored in the diagonal.
    pub(super) fn project(self, [x, y]: [f64; 2]) -> Point {
        if self.has_flat_tops() { mirrored(project(y, x)) } else { project(x, y) }
    }

    pub(super) fn middle(self, tile: Hex) -> Point {
        self.project(self.axial(tile).map(f64::from))
    }

    /// The tile at a point, and how far toward its edge the point lies, from 0 to 1.
    pub(super) fn tile_at(self, point: Point) -> (Hex, f64) {
        let is_flat = self.has_flat_tops();
        let (Hex { x, y }, outward) = tile_at(if is_flat { mirrored(point) } else { point });
        (self.tile(if is_flat { [y, x] } else { [x, y] }.map(i32::from)), outward)
    }

    /// The corners of a tile. The side toward `Direction::CLOCKWISE[n]` ends at corner `n`.
    pub(super) fn corners(self, tile: Hex) -> [Point; 6] {
        let [x, y] = self.axial(tile).map(f64::from);
        std::array::from_fn(|index| {
            let sum = Direction::CLOCKWISE[index].offset()
                + Direction::CLOCKWISE[(index + 1) % 6].offset();
            self.project([x + f64::from(sum.x) / 3.0, y + f64::from(sum.y) / 3.0])
        })
    }

    /// Each side of a tile, with its two ends.
    pub(super) fn sides(self, tile: Hex) -> impl Iterator<Item = (Direction, [Point; 2])> {
        let corners = self.corners(tile);
        (0..6).map(move |index| {
            (Direction::CLOCKWISE[index], [corners[(index + 5) % 6], corners[index]])
        })
    }

    /// Every tile that may show in an area, and some more.
    pub(super) fn tiles_in(self, Rect { min, max }: Rect) -> impl Iterator<Item = Hex> {
        let corners = [min, max, Point::new(min.x, max.y), Point::new(max.x, min.y)]
            .map(|it| self.tile_at(it).0);
        let span = |axis: fn(Hex) -> i16| {
            let [least, .., most] = {
                let mut all = corners.map(axis);
                all.sort_unstable();
                all
            };
            least.saturating_sub(1)..=most.saturating_add(1)
        };
        let columns = span(|tile| tile.x);
        span(|tile| tile.y).flat_map(move |y| columns.clone().map(move |x| Hex::new(x, y)))
    }
}

fn mirrored(Point { x, y }: Point) -> Point {
    Point::new(y, x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_belongs_to_the_tile_whose_middle_is_nearest() {
        for step in 0..2000 {
            let point =
                Point::new(f64::from(step % 50) * 0.131 - 3.0, f64::from(step / 50) * 0.173 - 3.0);
            let away = |tile: Hex| {
                let (dx, dy) = (Point::from(tile).x - point.x, Point::from(tile).y - point.y);
                dx * dx + dy * dy
            };
            let (tile, outward) = tile_at(point);
            assert!(tile.neighbours().into_iter().all(|other| away(tile) <= away(other) + 1e-9));
            assert!(outward <= 1.0 + 1e-9);
        }
    }

    #[test]
    fn a_tile_is_found_at_its_middle_in_every_layout() {
        for layout in [Layout::Axial, Layout::OddR, Layout::EvenR, Layout::OddQ, Layout::EvenQ] {
            for tile in Hex::default().disc(3) {
                assert_eq!(layout.tile_at(layout.middle(tile)).0, tile, "{layout}");
            }
        }
    }
}
