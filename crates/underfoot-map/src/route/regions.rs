//! Which open cells are joined to which. No corner is cut, so four neighbours decide it.

use super::Tiles;
use crate::Cell;

/// The connected regions of a grid, stored by runs of open cells.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    /// Where each row's runs start in `runs`, and then where the last row's end.
    row_starts: Vec<usize>,
    runs: Vec<Run>,
    list: Vec<Region>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    start: i32,
    end: i32,
    /// While runs are being joined, an earlier run of the same region. Then the region.
    link: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub(crate) first_cell: Cell,
    pub(crate) size: usize,
}

impl Regions {
    pub(crate) fn new(tiles: &Tiles) -> Self {
        let mut all = Self { row_starts: vec![0], runs: Vec::new(), list: Vec::new() };
        for row in 0..tiles.height {
            all.add_row(tiles, row);
        }
        for row in 0..tiles.height {
            for index in all.row_starts[row]..all.row_starts[row + 1] {
                all.label(index, row);
            }
        }
        all
    }

    pub(crate) fn all(&self) -> &[Region] {
        &self.list
    }

    /// The region of a cell, unless it is blocked or off the map.
    pub(crate) fn of(&self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(cell.z).ok()?;
        let runs = &self.runs[*self.row_starts.get(row)?..*self.row_starts.get(row + 1)?];
        let run = runs.get(runs.partition_point(|run| run.end <= cell.x))?;
        (run.start <= cell.x).then_some(run.link as usize)
    }

    fn add_row(&mut self, tiles: &Tiles, row: usize) {
        let (mut above, first) = (self.row_starts[row.saturating_sub(1)], self.runs.len());
        let mut start = 0;
        while start < tiles.width as i32 {
            let end = start + tiles.run(Cell::new(start - 1, row as i32), 1);
            if end > start {
                let index = self.runs.len();
                self.runs.push(Run { start, end, link: index as u32 });
                above += self.runs[above..first].iter().take_while(|run| run.end <= start).count();
                let touching =
                    self.runs[above..first].iter().take_while(|run| run.start < end).count();
                (above..above + touching).for_each(|other| self.join(other, index));
            }
            start = end + 1;
        }
        self.row_starts.push(self.runs.len());
    }

    fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        self.runs[first.max(second)].link = first.min(second) as u32;
    }

    fn root(&mut self, mut index: usize) -> usize {
        while self.runs[index].link as usize != index {
            self.runs[index].link = self.runs[self.runs[index].link as usize].link;
            index = self.runs[index].link as usize;
        }
        index
    }

    /// Links point backwards, so the run that one points to has its region already.
    fn label(&mut self, index: usize, row: usize) {
        let Run { start, end, link } = self.runs[index];
        let region = if link as usize == index {
            self.list.push(Region { first_cell: Cell::new(start, row as i32), size: 0 });
            self.list.len() as u32 - 1
        } else {
            self.runs[link as usize].link
        };
        self.runs[index].link = region;
        self.list[region as usize].size += (end - start) as usize;
    }
}
