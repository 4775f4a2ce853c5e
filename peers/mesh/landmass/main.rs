//! `landmass` on Recast's polygons.

#[path = "../job.rs"]
mod job;

use std::collections::HashMap;
use std::sync::Arc;

use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh,
    PermittedAnimationLinks, PointSampleDistance3d, Transform, Vec3, XYZ,
};

fn main() {
    let job = job::Job::read();
    let z_up = |[x, y, z]: [f32; 3]| Vec3::new(x, z, y);
    let mesh = NavigationMesh {
        vertices: job.vertices.iter().copied().map(z_up).collect(),
        polygons: job.polygons.clone(),
        polygon_type_indices: vec![0; job.polygons.len()],
        height_mesh: None,
    };
    let mut world = Archipelago::<XYZ>::new(ArchipelagoOptions::from_agent_radius(0.5));
    let mesh = Arc::new(mesh.validate().expect("the mesh is valid"));
    world.add_island(Island::new(Transform { translation: Vec3::ZERO, rotation: 0.0 }, mesh));
    world.update(0.05);
    // Its polygons are flat, and may lie well off a hill. No end has a second floor over or under it.
    let reach = PointSampleDistance3d {
        distance_above: 10.0,
        distance_below: 10.0,
        ..PointSampleDistance3d::from_agent_radius(0.5)
    };
    let costs = HashMap::new();
    job.answer(|from, to| {
        let [from, to] = [from, to].map(|end| world.sample_point(z_up(end), &reach).ok());
        world.find_path(&from?, &to?, &costs, PermittedAnimationLinks::All).ok()
    });
}
