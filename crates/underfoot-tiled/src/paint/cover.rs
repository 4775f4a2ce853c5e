//! The cells that a shape covers.

use underfoot_core::vector::Vector2;

use super::outline::Outline;
use crate::geometry::{Bounds, Lattice};

/// How far a shape may reach into a cell without covering it, in cells. Shapes that are drawn by
/// hand overshoot by a pixel or so.
const MARGIN: f64 = 1.0 / 15.0;
/// A shape that is thinner than this could hide in the margins of two cells, so it has none.
const THIN: f64 = 0.25;
/// The margin of a thin shape, which only leaves out cells that it touches.
const TOUCHING: f64 = 1e-3;
/// How many points of an outline are tried in the length of a cell.
const SAMPLES_PER_CELL: f64 = 8.0;
/// The most points and cells that all the shapes of a map may have.
const MAX_WORK: f64 = 200e6;

/// The shapes of a map are too many or too large.
pub(super) struct TooMuchWork;

pub(super) struct Coverer {
    lattice: Lattice,
    bounds: Bounds,
    work: f64,
}

impl Coverer {
    pub(super) fn new(lattice: Lattice, bounds: Bounds) -> Self {
        Self { lattice, bounds, work: 0.0 }
    }

    /// Gives `cover` each cell that an outline holds or passes through, at least once.
    pub(super) fn cover(
        &mut self,
        outline: &Outline,
        mut cover: impl FnMut([i32; 2]),
    ) -> Result<(), TooMuchWork> {
        let points: Vec<_> = outline.points.iter().map(|&it| self.lattice.point(it)).collect();
        let mut edges: Vec<_> = points.windows(2).map(|ends| [ends[0], ends[1]]).collect();
        if outline.is_closed {
            edges.extend(points.last().zip(points.first()).map(|(&last, &first)| [last, first]));
        }
        let length: f64 = edges.iter().map(|&[from, to]| (to - from).length()).sum();
        self.spend((points.len() + 1) as f64)?;
        if !length.is_normal() {
            return if length.is_finite() { Ok(()) } else { Err(TooMuchWork) };
        }
        let twice_area: f64 = edges.iter().map(|[from, to]| from.x * to.z - to.x * from.z).sum();
        let margin = match twice_area.abs() / length {
            _ if !outline.is_closed => 0.0,
            thickness if thickness < TOUCHING => 0.0,
            thickness if thickness < THIN => TOUCHING,
            _ => MARGIN,
        };
        for &edge in &edges {
            if let Some(edge) = self.near_map(edge) {
                self.trace(edge, margin, &mut cover)?;
            }
        }
        if outline.is_closed { self.fill(&edges, &mut cover) } else { Ok(()) }
    }

    fn spend(&mut self, work: f64) -> Result<(), TooMuchWork> {
        self.work += work;
        if self.work <= MAX_WORK { Ok(()) } else { Err(TooMuchWork) }
    }

    /// The part of an edge that is on the map or within two cells of it.
    fn near_map(&self, [from, to]: [Vector2; 2]) -> Option<[Vector2; 2]> {
        let [columns, rows] = self.lattice.transposed([0, 1].map(|axis| self.bounds.span(axis)));
        let (step, mut enters, mut leaves) = (to - from, 0.0_f64, 1.0_f64);
        for (span, start, step) in [(columns, from.x, step.x), (rows, from.z, step.z)] {
            // An edge that is parallel to these sides meets them at infinite shares.
            let [one, other] =
                [span.start - 2, span.end + 2].map(|at| (f64::from(at) - start) / step);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        }
        (enters < leaves).then(|| [from + step * enters, from + step * leaves])
    }

    /// Covers the cells that an edge goes more than `margin` into.
    fn trace(
        &mut self,
        [from, to]: [Vector2; 2],
        margin: f64,
        cover: &mut impl FnMut([i32; 2]),
    ) -> Result<(), TooMuchWork> {
        let samples = ((to - from).length() * SAMPLES_PER_CELL).ceil();
        self.spend(samples)?;
        let ways = [[margin, 0.0], [-margin, 0.0], [0.0, margin], [0.0, -margin]];
        for sample in 0..samples as u32 {
            let point = from + (to - from) * ((f64::from(sample) + 0.5) / samples);
            let cell = self.lattice.cell_at(point);
            if ways.iter().all(|&[x, y]| self.lattice.cell_at(point + Vector2::new(x, y)) == cell) {
                cover(cell);
            }
        }
        Ok(())
    }

    /// Covers the cells whose centres are inside a polygon.
    fn fill(
        &mut self,
        edges: &[[Vector2; 2]],
        cover: &mut impl FnMut([i32; 2]),
    ) -> Result<(), TooMuchWork> {
        let lattice = self.lattice;
        let [columns, rows] = lattice.transposed([0, 1].map(|axis| self.bounds.span(axis)));
        // The first row whose centres are at or below a point.
        let row_from = |point: Vector2| {
            ((point.z - lattice.row_centre(0).z).ceil() as i32).clamp(rows.start, rows.end)
        };
        // For each row and each edge that crosses it, the first column to the right of the edge.
        let mut crossings = Vec::new();
        for &[from, to] in edges {
            let (top, bottom) = if from.z < to.z { (from, to) } else { (to, from) };
            self.spend(SAMPLES_PER_CELL * f64::from(row_from(bottom) - row_from(top)))?;
            for row in row_from(top)..row_from(bottom) {
                let centre = lattice.row_centre(row);
                let x = top.x + (bottom.x - top.x) * (centre.z - top.z) / (bottom.z - top.z);
                let column = (x - centre.x).ceil() as i32;
                crossings.push((row, column.clamp(columns.start, columns.end)));
            }
        }
        crossings.sort_unstable();
        for &[(row, first), (_, end)] in crossings.as_chunks().0 {
            self.spend(f64::from(end - first))?;
            (first..end).for_each(|column| cover(lattice.transposed([column, row])));
        }
        Ok(())
    }
}
