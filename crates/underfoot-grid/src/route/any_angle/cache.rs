//! The visibility graphs that a scratch keeps, and how they follow the world's edits.

use underfoot_core::Interrupt;

use super::graph::Graph;
use super::leg;
use super::point::Point;
use super::search::Search;
use super::walls::{Extent, Walls};
use crate::board::{Area, Board, Square};

/// For how many classes of mover a graph is kept.
const MAX_GRAPHS: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    /// Each with the board that it was last used on. The most recent is last.
    graphs: Vec<(Board, Graph)>,
    search: Search,
}

impl Cache {
    /// The start, each bend and the goal of the shortest route of a point, if there is one.
    pub(super) fn shortest(
        &mut self,
        board: &Board,
        ends @ [start, goal]: [Point; 2],
        interrupt: &Interrupt,
    ) -> Option<Vec<Point>> {
        self.bring_up_to_date(board);
        let (_, graph) = self.graphs.last_mut()?;
        if start == goal || leg::is_clear(start, goal, |[x, y]| graph.walls.open.get(x, y)) {
            return Some(ends.into());
        }
        self.search.run(graph, ends, interrupt)
    }

    /// Makes the last graph that of `board`.
    fn bring_up_to_date(&mut self, board: &Board) {
        let Some(index) = self.graphs.iter().position(|(known, _)| known.is_like(board)) else {
            let frame = board.frame();
            let mut walls = Walls::new(frame.width as usize, frame.height as usize);
            copy(board, frame.squares(), &mut walls);
            self.graphs.drain(..self.graphs.len().saturating_sub(MAX_GRAPHS - 1));
            self.graphs.push((board.clone(), Graph::new(walls)));
            return;
        };
        let ((known, graph), mut changed) = (&mut self.graphs[index], Vec::new());
        board.differences(known, &mut |area| changed.push(copy(board, area, &mut graph.walls)));
        changed.retain(|&extent| extent != Extent::EMPTY);
        graph.forget(&changed);
        known.clone_from(board);
        self.graphs[index..].rotate_left(1);
    }
}

/// Copies which squares of an area are open, and gives the extent of those that change.
fn copy(board: &Board, area: Area, walls: &mut Walls) -> Extent {
    let (Area { min, max }, mut changed) = (area.clipped(board.frame().squares()), Extent::EMPTY);
    for y in min.y..=max.y {
        for word in (min.x & !63..=max.x).step_by(64) {
            let (mut mask, mut open) = (0, 0);
            for x in word.max(min.x)..=max.x.min(word + 63) {
                mask |= 1 << (x - word);
                open |= u64::from(board.is_open(Square::new(x, y))) << (x - word);
            }
            walls.set(word, y, mask, open, &mut changed);
        }
    }
    changed
}
