//! Which open cells are joined to which. No corner is cut, so four neighbours decide it.

use underfoot_core::collections::UnionFind;

use crate::cell::Cell;
use crate::tiles::Tiles;

/// The connected regions of a grid, stored by runs of open cells.
#[derive(Clone, Debug)]
pub struct Regions {
    /// Where each row's runs start in `runs`, and then where the last row's end.
    row_starts: Vec<usize>,
    runs: Vec<Run>,
    list: Vec<Region>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    start: i32,
    end: i32,
    region: u32,
}

/// Open cells that are all joined.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// The westmost cell of its top row.
    pub first_cell: Cell,
    /// How many cells it has.
    pub size: usize,
}

impl Regions {
    /// Finds the regions.
    pub fn new(tiles: &Tiles) -> Self {
        let mut all = Self { row_starts: vec![0], runs: Vec::new(), list: Vec::new() };
        let mut sets = UnionFind::default();
        for row in 0..tiles.height {
            all.add_row(tiles, row, &mut sets);
        }
        let roots = sets.into_roots();
        for row in 0..tiles.height {
            let runs = all.row_starts[row]..all.row_starts[row + 1];
            for (index, &root) in runs.clone().zip(&roots[runs]) {
                all.label(index, root as usize, row);
            }
        }
        all
    }

    /// Every region, in the order of their first cells.
    #[inline]
    pub fn all(&self) -> &[Region] {
        &self.list
    }

    /// The region of a cell, unless it is blocked or off the map.
    #[inline]
    pub fn of(&self, cell: Cell) -> Option<usize> {
        let row = usize::try_from(cell.z).ok()?;
        let runs = &self.runs[*self.row_starts.get(row)?..*self.row_starts.get(row + 1)?];
        let run = runs.get(runs.partition_point(|run| run.end <= cell.x))?;
        (run.start <= cell.x).then_some(run.region as usize)
    }

    fn add_row(&mut self, tiles: &Tiles, row: usize, sets: &mut UnionFind) {
        let (mut above, first) = (self.row_starts[row.saturating_sub(1)], self.runs.len());
        let mut start = 0;
        while start < tiles.width as i32 {
            let end = start + tiles.run(Cell::new(start - 1, row as i32), 1);
            if end > start {
                let index = sets.push();
                self.runs.push(Run { start, end, region: 0 });
                above += self.runs[above..first].iter().take_while(|run| run.end <= start).count();
                let touching =
                    self.runs[above..first].iter().take_while(|run| run.start < end).count();
                (above..above + touching).for_each(|other| sets.join(other as u32, index));
            }
            start = end + 1;
        }
        self.row_starts.push(self.runs.len());
    }

    /// `root` is the first run of the same region, so it is this run or has its region already.
    fn label(&mut self, index: usize, root: usize, row: usize) {
        let Run { start, end, .. } = self.runs[index];
        let region = if root == index {
            self.list.push(Region { first_cell: Cell::new(start, row as i32), size: 0 });
            self.list.len() as u32 - 1
        } else {
            self.runs[root].region
        };
        self.runs[index].region = region;
        self.list[region as usize].size += (end - start) as usize;
    }
}
