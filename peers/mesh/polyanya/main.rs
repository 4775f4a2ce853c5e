//! `polyanya` on Recast's polygons, merged as far as it merges them.

#[path = "../job.rs"]
mod job;

use polyanya::{Mesh, Trimesh};

fn main() {
    let job = job::Job::read();
    let vertices = job.vertices.iter().map(|&[x, _, z]| [x, z].into()).collect();
    let fan = |it: &Vec<usize>| {
        it[1..].windows(2).map(|pair| [it[0], pair[0], pair[1]]).collect::<Vec<_>>()
    };
    let triangles = job.polygons.iter().flat_map(fan).collect();
    let mut mesh = Mesh::try_from(Trimesh { vertices, triangles }).expect("the mesh is valid");
    while mesh.merge_polygons() {}
    mesh.bake();
    let flat = |[x, _, z]: [f32; 3]| glam::Vec2::new(x, z);
    job.answer(|from, to| mesh.path(flat(from), flat(to)));
}
