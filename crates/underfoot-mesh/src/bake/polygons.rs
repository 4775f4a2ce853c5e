//! The last stage: triangles merge into convex polygons, after Hertel and Mehlhorn.

use super::body::Rate;
use super::triangulate::next;
use crate::lattice::{NONE, Point, is_convex};
use crate::nav::{TileEdge, TilePolygon, TileShape};

/// Triangles as half-edges, three for each.
pub(super) struct Triangles<'a> {
    /// Where each edge starts.
    pub starts: &'a [Point],
    pub twins: &'a [u32],
    /// The rate of each triangle. Those with 0 are left out.
    pub rates: &'a [Rate],
}

impl Triangles<'_> {
    /// Adds the polygons to a tile. Gives the tile's number for each edge that is left.
    pub(super) fn merge_into(
        &self,
        tile: &mut TileShape,
        layer_of: impl Fn(usize) -> u32,
    ) -> Vec<u32> {
        let count = self.starts.len() as u32;
        let (start, rate) =
            (|it: u32| self.starts[it as usize], |it: u32| self.rates[it as usize / 3]);
        let mut after: Vec<_> = (0..count).map(next).collect();
        let mut before: Vec<_> = (0..count).map(|edge| next(next(edge))).collect();
        let mut inner: Vec<_> = (0..count)
            .zip(self.twins.iter().copied())
            .filter(|&(edge, twin)| twin < edge && rate(edge) != 0 && rate(edge) == rate(twin))
            .map(|(edge, twin)| (start(edge) - start(twin), edge))
            .map(|(run, edge)| (-run.dot(run), edge))
            .collect();
        // The longest go first, which leaves the shortest edges to be crossed.
        inner.sort_unstable();
        for (_, edge) in inner {
            let twin = self.twins[edge as usize];
            let joints =
                [(edge, twin), (twin, edge)].map(|(a, b)| (before[a as usize], after[b as usize]));
            if joints.iter().all(|&(a, b)| is_convex(start(a), start(b), start(after[b as usize])))
            {
                for (a, b) in joints {
                    (after[a as usize], before[b as usize]) = (b, a);
                }
                (after[edge as usize], after[twin as usize]) = (NONE, NONE);
            }
        }

        let (mut numbers, first_new) = (vec![NONE; count as usize], tile.edges.len());
        for first in (0..count).filter(|&edge| rate(edge) != 0 && after[edge as usize] != NONE) {
            let (first_edge, mut edge) = (tile.edges.len() as u32, first);
            while numbers[edge as usize] == NONE {
                numbers[edge as usize] = tile.edges.len() as u32;
                tile.edges.push(TileEdge { from: start(edge), twin: self.twins[edge as usize] });
                edge = after[edge as usize];
            }
            let (edges, layer) =
                (first_edge..tile.edges.len() as u32, layer_of(first as usize / 3));
            if !edges.is_empty() {
                tile.polygons.push(TilePolygon { edges, layer, rate: rate(first) });
            }
        }
        for edge in &mut tile.edges[first_new..] {
            edge.twin = numbers.get(edge.twin as usize).copied().unwrap_or(NONE);
        }
        numbers
    }
}
