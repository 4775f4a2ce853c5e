//! Finds the corners that a point sees, a row of cells at a time.
//!
//! A sweep carries wedges of rays away from the point. Each run of open cells in the next row
//! narrows a wedge to the rays that pass through it. The work is by runs, not by cells.
//!
//! A wedge that narrows to one ray is dropped, and a level ray ends at its first corner. What such
//! a ray would see is seen from the corner that it grazes, so no route is lost.

use super::point::{Point, UNIT, touching};
use super::walls::{Extent, Walls};

/// A ray, by how far it goes to the right (`x`) for some way along the sweep (`y`).
type Ray = Point;

const LEFT: Ray = Point::new(-1, 0);
const AHEAD: Ray = Point::new(0, 1);
const RIGHT: Ray = Point::new(1, 0);

/// Rays that are about to cross a row.
#[derive(Clone, Copy, Debug)]
struct Wedge {
    row: i32,
    left: Ray,
    right: Ray,
    /// The columns by which they enter the row.
    first: i32,
    end: i32,
}

/// A sweep's working memory, and its results.
#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    wedges: Vec<Wedge>,
    /// The corners that the last sweep saw.
    pub(super) seen: Vec<[i32; 2]>,
}

impl Sweep {
    /// Looks all round a point.
    pub(super) fn all_round(&mut self, walls: &Walls, origin: Point) {
        self.seen.clear();
        let ([first, last], [above, below]) = (touching(origin.x), touching(origin.y));
        let mut read = Extent::EMPTY;
        for (row, way) in [(above, -1), (below, 1)] {
            let wedge = Wedge { row, left: LEFT, right: RIGHT, first, end: last + 1 };
            self.spread(walls, origin, way, wedge, &mut read);
        }
        if above != below {
            self.along_line(walls, first, below, -1, &mut read);
            self.along_line(walls, last, below, 1, &mut read);
        }
    }

    /// Looks into the quadrant of a vertex that two signs give, whose first cell is open. Only a
    /// change that [touches](Extent::touches) the returned cells can change what is seen.
    pub(super) fn quadrant(&mut self, walls: &Walls, vertex: [i32; 2], way: [i32; 2]) -> Extent {
        self.seen.clear();
        let [first, row] = [0, 1].map(|axis| vertex[axis] + way[axis].min(0));
        let (left, right) = if way[0] < 0 { (LEFT, AHEAD) } else { (AHEAD, RIGHT) };
        let (wedge, mut read) = (Wedge { row, left, right, first, end: first + 1 }, Extent::EMPTY);
        self.spread(walls, Point::vertex(vertex), way[1], wedge, &mut read);
        self.along_line(walls, first, vertex[1], way[0], &mut read);
        read
    }

    /// Follows the line between two rows, from the side of column `x`, to its first corner.
    fn along_line(&mut self, walls: &Walls, x: i32, line: i32, way: i32, read: &mut Extent) {
        // The next corner, or the end of the line, is where either row changes.
        let sides = |x| [line - 1, line].map(|y| walls.open.get(x, y));
        let at_start = sides(x);
        if at_start == [false; 2] {
            return;
        }
        let mut last = x;
        while sides(last + way) == at_start {
            last += way;
        }
        read.add(x.min(last), x.max(last), line);
        read.add(x, x, line - 1);
        let vertex = last + way.max(0);
        if walls.corners.get(vertex, line) {
            self.seen.push([vertex, line]);
        }
    }

    /// Carries a wedge up (-1) or down (1) until all its rays have met walls.
    fn spread(&mut self, walls: &Walls, origin: Point, way: i32, start: Wedge, read: &mut Extent) {
        self.wedges.push(start);
        while let Some(wedge) = self.wedges.pop() {
            let (row, line) = (wedge.row, wedge.row + way.max(0));
            let to_exit = (i64::from(line) * UNIT - origin.y).abs();
            let to_entry = to_exit - UNIT;
            read.add(wedge.first, wedge.end - 1, row);
            let mut column = wedge.first;
            while let Some(open) = walls.open.next_set(column, wedge.end, row) {
                column = walls.open.run_end(open, row);
                let ends = [walls.open.run_start(open, row), column];
                let [start, end] = ends.map(|x| i64::from(x) * UNIT - origin.x);
                // An end of the run hides the rays that pass its nearer or its further vertex.
                let left = Ray::new(start, if start > 0 { to_entry } else { to_exit });
                let right = Ray::new(end, if end < 0 { to_entry } else { to_exit });
                let left = if left.cross(wedge.left) > 0 { left } else { wedge.left };
                let right = if right.cross(wedge.right) < 0 { right } else { wedge.right };
                let width = right.cross(left);
                if width < 0 {
                    let wall = ends[usize::from(left.x > 0)];
                    read.add(wall, wall, row);
                    continue;
                }
                let (first, is_on_first) = column_at(origin, left, to_exit);
                let (last, is_on_last) = column_at(origin, right, to_exit);
                read.add(first, last, row);
                let mut vertex = first + i32::from(!is_on_first);
                while let Some(corner) = walls.corners.next_set(vertex, last + 1, line) {
                    self.seen.push([corner, line]);
                    vertex = corner + 1;
                }
                if width > 0 {
                    let end = last + i32::from(!is_on_last);
                    self.wedges.push(Wedge { row: row + way, left, right, first, end });
                }
            }
        }
    }
}

/// The column that a ray is in when it has gone `distance` along the sweep, and whether it is on
/// that column's left edge.
#[inline]
fn column_at(origin: Point, ray: Ray, distance: i64) -> (i32, bool) {
    // A ray that passed a run has not left the grid, so nothing here is negative.
    let (x, cell) = ((origin.x * ray.y + ray.x * distance) as u64, (ray.y * UNIT) as u64);
    ((x / cell) as i32, x % cell == 0)
}
