//! Erosion: hydraulic (water cuts the flanks), then thermal (what is too steep slides).

use std::f32::consts::SQRT_2;

use underfoot_grid::Cell;

use super::heightfield::{Heightfield, Sample};

/// In the order that settles ties.
const NEIGHBOURS: [(isize, isize); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

impl Sample {
    fn is_loose(&self) -> bool {
        self.softness > 0.0 && !self.is_fixed
    }
}

impl Heightfield {
    pub(super) fn erode(&mut self) {
        let inland = Cell::new(1, 1).through(self.frame.last_cell().step(-1, -1));
        let indices = inland.map(|cell| self.frame.index(cell));
        let active: Vec<_> = indices.filter(|&index| self.samples[index].is_loose()).collect();
        let mut plane = vec![0.0; self.samples.len()];
        self.drain(&active, &mut plane);
        for _ in 0..3 {
            plane.fill(0.0);
            self.slide(&active, &mut plane);
        }
    }

    /// The step from a cell's index to each neighbour's, and its distance in cells.
    fn steps(&self) -> [(isize, f32); 8] {
        NEIGHBOURS.map(|(x, z)| {
            (z * self.frame.width() as isize + x, if x != 0 && z != 0 { SQRT_2 } else { 1.0 })
        })
    }

    fn drain(&mut self, active: &[usize], flow: &mut [f32]) {
        let height = |index: usize| self.samples[index].height;
        let mut downhill: Vec<_> = active.iter().map(|&index| (height(index), index)).collect();
        downhill.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        for &index in active {
            flow[index] = 1.0;
        }
        let steps = self.steps();
        for (_, index) in downhill {
            let neighbours = steps.iter().map(|&(step, _)| index.wrapping_add_signed(step));
            let lowest = neighbours
                .fold(index, |low, next| if height(next) < height(low) { next } else { low });
            if lowest != index {
                flow[lowest] += flow[index];
            }
        }
        for (sample, &flow) in self.samples.iter_mut().zip(&*flow) {
            if flow > 1.5 && sample.is_loose() {
                let cut = (0.025 * libm::log2f(flow)).min(0.22);
                sample.height = (sample.height - sample.softness * cut).max(0.0);
            }
        }
    }

    fn slide(&mut self, active: &[usize], change: &mut [f32]) {
        let steps = self.steps().map(|(step, distance)| (step, 0.62 * self.tile * distance));
        for &index in active {
            let (sample, mut steepest) = (self.samples[index], (0.0, index));
            for &(step, stable_drop) in &steps {
                let neighbour = index.wrapping_add_signed(step);
                let below = &self.samples[neighbour];
                let excess = sample.height - below.height - stable_drop;
                if excess > steepest.0 && below.is_loose() {
                    steepest = (excess, neighbour);
                }
            }
            let moved = 0.04 * steepest.0 * sample.softness;
            change[index] -= moved;
            change[steepest.1] += moved;
        }
        for (sample, change) in self.samples.iter_mut().zip(change) {
            sample.height = (sample.height + *change).max(0.0);
        }
    }
}
