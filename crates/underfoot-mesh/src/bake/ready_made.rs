//! A navmesh that came ready-made, as one tile.

use rustc_hash::{FxHashMap, FxHashSet};
use underfoot_core::collections::UnionFind;

use super::body::PLAIN;
use super::polygons::Triangles;
use super::triangulate::next;
use crate::lattice::{Frame, NONE, Point, turn};
use crate::level::{Level, Triangle};
use crate::nav::{Layer, TileShape};

/// `fences` are the edges that cannot be crossed, each with its lesser vertex first.
pub(super) fn tile(level: &Level, fences: &[[u32; 2]], frame: &Frame) -> TileShape {
    let point = |vertex: u32| frame.point(level.vertices[vertex as usize]);
    let mut vertices = Vec::new();
    for &Triangle { corners: [a, b, c], .. } in &level.triangles {
        match turn(point(a), point(b), point(c)) {
            1.. => vertices.extend([a, b, c]),
            ..0 => vertices.extend([a, c, b]),
            0 => {}
        }
    }
    let fences: FxHashSet<_> = fences.iter().collect();
    let (mut twins, mut unpaired) = (vec![NONE; vertices.len()], FxHashMap::default());
    let mut pieces = UnionFind::new(vertices.len() / 3);
    for edge in 0..vertices.len() as u32 {
        let [from, to] = [edge, next(edge)].map(|it| vertices[it as usize]);
        if let Some(twin) = unpaired.remove(&[to, from]) {
            (twins[edge as usize], twins[twin as usize]) = (twin, edge);
            pieces.join(edge / 3, twin / 3);
        } else if !fences.contains(&[from.min(to), from.max(to)]) {
            unpaired.insert([from, to], edge);
        }
    }
    let (mut tile, mut layers) = (TileShape::default(), pieces.into_roots());
    for triangle in 0..layers.len() {
        layers[triangle] = if layers[triangle] as usize == triangle {
            tile.layers.push(Layer::level(0));
            tile.layers.len() as u32 - 1
        } else {
            layers[layers[triangle] as usize]
        };
    }
    let starts: Vec<Point> = vertices.into_iter().map(point).collect();
    let triangles = Triangles { starts: &starts, twins: &twins, rates: &vec![PLAIN; layers.len()] };
    triangles.merge_into(&mut tile, |triangle| layers[triangle]);
    tile
}
