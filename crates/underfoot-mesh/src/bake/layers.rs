//! The third stage: a tile's walkable floors are split into layers, each of which is a plain bitmap.
//!
//! In a layer no floor lies above another, floors that are side by side are joined, and none touch
//! only at a corner. So its outlines never cross or touch. Layers are made of whole runs along x,
//! so the seams between them are straight.

use super::floors::{EAST, Floors, NORTH, WEST};
use crate::lattice::{NONE, Point, extent};
use crate::nav::TILE;

/// One layer's floors, in a rectangle that has an empty border.
#[derive(Debug)]
pub(super) struct Bitmap {
    /// The cell at its top left, in the tile.
    pub corner: Point,
    pub width: i32,
    pub depth: i32,
    /// The floor in each cell, or 0.
    pub floors: Vec<u32>,
}

/// Joined floors in a row.
#[derive(Debug)]
struct Run {
    z: i32,
    start: i32,
    end: i32,
    first_floor: u32,
    /// Its entries in [`Runs::contacts`].
    contacts: std::ops::Range<usize>,
    /// The run that stands for its layer, and the next run of that layer, in a ring.
    layer: u32,
    next: u32,
    /// How many runs its layer has, if it stands for one.
    size: u32,
}

#[derive(Debug, Default)]
pub(super) struct Runs {
    all: Vec<Run>,
    row_starts: Vec<usize>,
    /// A run of the row before, and how many cells are joined to it.
    contacts: Vec<(u32, i32)>,
    run_of_floor: Vec<u32>,
}

impl Runs {
    pub(super) fn layers(&mut self, floors: &Floors) -> Vec<Bitmap> {
        self.find(floors);
        for run in 0..self.all.len() {
            for contact in self.all[run].contacts.clone() {
                self.try_merge(run as u32, self.contacts[contact].0);
            }
        }
        let layers = (0..).zip(&self.all).filter(|(index, run)| run.layer == *index);
        layers.map(|(layer, _)| self.bitmap(layer, floors)).collect()
    }

    fn find(&mut self, floors: &Floors) {
        self.all.clear();
        self.row_starts.clear();
        self.contacts.clear();
        self.run_of_floor.clear();
        self.run_of_floor.resize(floors.all.len(), NONE);
        let (side, border) = (floors.window.side, (floors.window.side - TILE) / 2);
        for z in 0..TILE {
            self.row_starts.push(self.all.len());
            for x in 0..TILE {
                for floor in floors.column(((z + border) * side + x + border) as usize) {
                    let west = || floors.neighbours[floor as usize][WEST];
                    if floors.is_walkable(floor) && (x == 0 || !floors.is_walkable(west())) {
                        self.add_run(Point::new(x, z), floor, floors);
                    }
                }
            }
        }
        self.row_starts.push(self.all.len());
    }

    fn add_run(&mut self, start: Point, first_floor: u32, floors: &Floors) {
        let (index, first_contact) = (self.all.len() as u32, self.contacts.len());
        let (mut floor, mut end) = (first_floor, start.x);
        while end < TILE && floors.is_walkable(floor) {
            self.run_of_floor[floor as usize] = index;
            let neighbours = &floors.neighbours[floor as usize];
            let above = self.run_of_floor[neighbours[NORTH] as usize];
            match self.contacts[first_contact..].last_mut() {
                Some((run, count)) if *run == above => *count += 1,
                _ if above != NONE => self.contacts.push((above, 1)),
                _ => {}
            }
            (floor, end) = (neighbours[EAST], end + 1);
        }
        let (Point { x: start, z }, contacts) = (start, first_contact..self.contacts.len());
        self.all.push(Run {
            z,
            start,
            end,
            first_floor,
            contacts,
            layer: index,
            next: index,
            size: 1,
        });
    }

    fn ring(&self, first: u32) -> impl Iterator<Item = u32> {
        let next = move |&run: &u32| Some(self.all[run as usize].next).filter(|&it| it != first);
        std::iter::successors(Some(first), next)
    }

    fn try_merge(&mut self, a: u32, b: u32) {
        let mut layers = [a, b].map(|run| self.all[run as usize].layer);
        layers.sort_by_key(|&layer| self.all[layer as usize].size);
        let [small, large] = layers;
        if small == large || !self.ring(small).all(|run| self.fits(run, large)) {
            return;
        }
        let mut run = small;
        while self.all[run as usize].layer == small {
            self.all[run as usize].layer = large;
            run = self.all[run as usize].next;
        }
        let Run { next, size, .. } = self.all[small as usize];
        self.all[small as usize].next = std::mem::replace(&mut self.all[large as usize].next, next);
        self.all[large as usize].size += size;
    }

    /// Whether a run is joined, all along, to each run of a layer that it touches in plan.
    fn fits(&self, index: u32, layer: u32) -> bool {
        let run = &self.all[index as usize];
        let rows = [(run.z - 1).max(0), (run.z + 2).min(TILE)].map(|z| self.row_starts[z as usize]);
        (rows[0]..rows[1]).all(|other_index| {
            let other = &self.all[other_index];
            let shared = run.end.min(other.end) - run.start.max(other.start);
            let (lower, upper) =
                if other.z < run.z { (run, other_index as u32) } else { (other, index) };
            other.layer != layer
                || shared < 0
                || self.contacts[lower.contacts.clone()].contains(&(upper, shared))
        })
    }

    fn bitmap(&self, layer: u32, floors: &Floors) -> Bitmap {
        let runs = || self.ring(layer).map(|run| &self.all[run as usize]);
        let ends =
            |run: &Run| [Point::new(run.start - 1, run.z - 1), Point::new(run.end, run.z + 1)];
        let [corner, last] = extent(runs().flat_map(ends));
        let (width, depth) = (last.x - corner.x + 1, last.z - corner.z + 1);
        let mut cells = vec![0; (width * depth) as usize];
        for run in runs() {
            let first = ((run.z - corner.z) * width + run.start - corner.x) as usize;
            let mut floor = run.first_floor;
            for cell in &mut cells[first..][..(run.end - run.start) as usize] {
                *cell = floor;
                floor = floors.neighbours[floor as usize][EAST];
            }
        }
        Bitmap { corner, width, depth, floors: cells }
    }
}
