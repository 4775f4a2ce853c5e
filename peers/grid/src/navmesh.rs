//! The open cells as the mesh that `polyanya` is quickest on: a constrained Delaunay triangulation
//! of the walls' outlines, merged into convex polygons.

use std::collections::BTreeMap;

use bevy_math::Vec2;
use polyanya::{Mesh, Trimesh};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::Outcome;

pub(crate) fn build(
    [width, height]: [i32; 2],
    is_open: impl Fn(i32, i32) -> bool,
) -> Outcome<Mesh> {
    let mut walls = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let point = |x: i32, y: i32| Point2::new(x.into(), y.into());
    for (line, [from, to]) in outlines([width, height], &is_open) {
        walls.add_constraint_edge(point(from, line), point(to, line))?;
    }
    for (line, [from, to]) in outlines([height, width], |y, x| is_open(x, y)) {
        walls.add_constraint_edge(point(line, from), point(line, to))?;
    }
    let (mut indices, mut vertices, mut triangles) = (BTreeMap::new(), Vec::new(), Vec::new());
    for face in walls.inner_faces() {
        let middle = face.center();
        if !is_open(middle.x as i32, middle.y as i32) {
            continue;
        }
        triangles.push(face.positions().map(|corner| {
            // Where blocked cells touch at a corner, each side gets a vertex of its own.
            let (x, y) = (corner.x as i32, corner.y as i32);
            let around =
                [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)].map(|(x, y)| is_open(x, y));
            let is_pinch =
                around == [true, false, true, false] || around == [false, true, false, true];
            *indices.entry((x, y, is_pinch && middle.x > corner.x)).or_insert_with(|| {
                vertices.push(Vec2::new(x as f32, y as f32));
                vertices.len() - 1
            })
        }));
    }
    let mut mesh = Mesh::try_from(Trimesh { vertices, triangles })?;
    while mesh.merge_polygons() {}
    mesh.bake();
    Ok(mesh)
}

/// The longest straight pieces of wall between rows, each as its line and the columns of its ends.
fn outlines([width, height]: [i32; 2], is_open: impl Fn(i32, i32) -> bool) -> Vec<(i32, [i32; 2])> {
    let mut pieces = Vec::new();
    for line in 0..=height {
        let sides: Vec<_> = (0..width).map(|x| [is_open(x, line - 1), is_open(x, line)]).collect();
        let mut from = 0;
        for run in sides.chunk_by(PartialEq::eq) {
            let to = from + run.len() as i32;
            if run[0][0] != run[0][1] {
                pieces.push((line, [from, to]));
            }
            from = to;
        }
    }
    pieces
}
