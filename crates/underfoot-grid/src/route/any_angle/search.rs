//! A* over the corners, for the shortest route of a point.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use underfoot_core::Interrupt;

use super::graph::{FanId, Graph, heading};
use super::point::Point;

/// The parent of a corner that is reached straight from the start.
const START: u32 = u32::MAX;
/// Lengths that differ by less than this are equal, but for the order in which they were summed.
const ROUNDING: f64 = 1e-9;

/// About how many corners can be expanded in the time that it takes to build one's fan.
const WORK_OF_A_SWEEP: usize = 50;

/// What one search knows of a corner.
#[derive(Clone, Copy, Debug)]
struct Label {
    length: f64,
    parent: u32,
    /// The fan by which the shortest route so far goes on.
    fan: FanId,
    sees_goal: bool,
    is_queued: bool,
}

const UNREACHED: Label = Label {
    length: f64::INFINITY,
    parent: START,
    fan: FanId::FIRST,
    sees_goal: false,
    is_queued: false,
};

/// A queued corner: the estimate's bits, the row and the column, and then its index. Ties go by
/// position, since the index depends on the cache.
type Candidate = u128;

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    labels: Vec<Label>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<Candidate>>,
}

impl Search {
    /// The shortest route between two points that do not see each other, with both of them. `None`
    /// if there is no route, or the search is interrupted.
    pub(super) fn run(
        &mut self,
        graph: &mut Graph,
        [start, goal]: [Point; 2],
        interrupt: &Interrupt,
    ) -> Option<Vec<Point>> {
        self.queue.clear();
        self.touched.drain(..).for_each(|corner| self.labels[corner as usize] = UNREACHED);
        for (fan, _) in self.seen_from(graph, goal) {
            self.labels[fan.corner()].sees_goal = true;
            self.touched.push(fan.corner() as u32);
        }
        for (fan, heading) in self.seen_from(graph, start) {
            self.reach(graph, fan, heading, heading.length(), START, goal);
        }
        // With no route, a search would visit every corner. A flood of the cells shows that far
        // sooner, so one is made once the search has cost a few times as much.
        let mut until_flood = Some(4 * graph.walls.open.word_count());
        while let Some(Reverse(candidate)) = self.queue.pop() {
            let corner = candidate as u32 as usize;
            let label @ Label { fan, .. } = self.labels[corner];
            if !std::mem::take(&mut self.labels[corner].is_queued) {
                continue;
            }
            if label.sees_goal {
                return Some(self.trace(graph, corner as u32, [start, goal]));
            }
            if interrupt.is_raised() {
                break;
            }
            let work = if graph.is_built(fan) {
                1
            } else {
                graph.build(fan);
                self.make_room(graph);
                WORK_OF_A_SWEEP
            };
            if let Some(left) = until_flood {
                until_flood = left.checked_sub(work);
                if until_flood.is_none() && !graph.walls.joins(start, goal) {
                    break;
                }
            }
            let parent = graph.vertices.get(label.parent as usize).copied();
            let before =
                Point::vertex(graph.vertices[corner]) - parent.map_or(start, Point::vertex);
            for edge in graph.edges(fan) {
                let (after, length) = (heading(edge.step), label.length + edge.length);
                if !fan.is_taut(before, after) {
                    break;
                }
                if length + ROUNDING < self.labels[edge.to.corner()].length {
                    self.reach(graph, edge.to, after, length, corner as u32, goal);
                }
            }
        }
        None
    }

    /// The corners that a line from a point is tangent to, each with that line.
    fn seen_from(&mut self, graph: &mut Graph, point: Point) -> Vec<(FanId, Point)> {
        graph.sweep.all_round(&graph.walls, point);
        let seen = std::mem::take(&mut graph.sweep.seen);
        let tangent = |&corner: &[i32; 2]| {
            let heading = Point::vertex(corner) - point;
            Some((graph.arrive(corner, heading)?, heading))
        };
        let tangents = seen.iter().filter_map(tangent).collect();
        graph.sweep.seen = seen;
        self.make_room(graph);
        tangents
    }

    #[inline]
    fn make_room(&mut self, graph: &Graph) {
        if self.labels.len() < graph.vertices.len() {
            self.labels.resize(graph.vertices.len(), UNREACHED);
        }
    }

    #[inline]
    fn reach(
        &mut self,
        graph: &Graph,
        fan: FanId,
        heading: Point,
        length: f64,
        parent: u32,
        goal: Point,
    ) {
        let corner = fan.corner();
        let label = &mut self.labels[corner];
        (label.length, label.parent, label.fan) = (length, parent, fan);
        self.touched.push(corner as u32);
        // Most corners are dead ends. They keep their labels, so to leave them out changes nothing.
        label.is_queued = label.sees_goal || graph.may_go_on(fan, heading);
        if label.is_queued {
            let vertex = graph.vertices[corner];
            let estimate = length + (goal - Point::vertex(vertex)).length();
            let position = (vertex[1] as u64) << 48 | (vertex[0] as u64) << 32;
            let rest = position | corner as u64;
            self.queue.push(Reverse(u128::from(estimate.to_bits()) << 64 | u128::from(rest)));
        }
    }

    fn trace(&self, graph: &Graph, last: u32, [start, goal]: [Point; 2]) -> Vec<Point> {
        let parent =
            |&corner: &u32| Some(self.labels[corner as usize].parent).filter(|&it| it != START);
        let corners = std::iter::successors(Some(last), parent);
        let corners = corners.map(|corner| Point::vertex(graph.vertices[corner as usize]));
        let mut points: Vec<_> = [goal].into_iter().chain(corners).chain([start]).collect();
        points.reverse();
        points
    }
}
