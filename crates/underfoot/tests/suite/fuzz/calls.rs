//! Each world's parameters, and its snapshots.

use underfoot::Engine;
use underfoot_core::sim::OnChangedBase;
use underfoot_fuzz as fuzz;

use crate::folder::{Folder, fixture};
use crate::script::{self, play};

pub(super) fn mesh_world() -> Folder {
    Folder::with(&[("world.toml", include_str!("../../stores/version-2/mesh/world/world.toml"))])
}

fn world(name: &str) -> Engine {
    if name == "mesh" {
        return Engine::open(mesh_world().path()).unwrap();
    }
    let template = (name == "grid").then(|| Folder::new(name));
    Engine::open(template.as_ref().map_or(fixture(name), |it| it.path().to_owned())).unwrap()
}

/// Whatever state the calls reach must survive being stored.
fn fuzz_calls(name: &str, sample: &str) {
    let mut engine = world(name);
    let start = engine.save().unwrap();
    fuzz::text(&[sample], 100, |script| {
        engine.restore(&start, OnChangedBase::Refuse).unwrap();
        let is_taken = play(&mut engine, script);
        let (hash, stored) = (engine.hash(), engine.save().unwrap());
        engine.restore(&stored, OnChangedBase::Refuse).unwrap();
        assert_eq!(engine.hash(), hash);
        is_taken
    });
}

/// The digest is made good after the damage, which it would otherwise catch.
fn fuzz_snapshots(name: &str, script: &str) {
    let mut engine = world(name);
    assert!(play(&mut engine, script));
    let stored = engine.save().unwrap();
    fuzz::bytes(&[&stored[..stored.len() - blake3::OUT_LEN]], 300, |content| {
        let sealed = [content, blake3::hash(content).as_bytes()].concat();
        let is_restored = engine.restore(&sealed, OnChangedBase::Refuse).is_ok();
        if is_restored {
            play(&mut engine, "step\nrewind [1]\ngetagents\nstep");
        }
        is_restored
    });
}

#[test]
fn fuzz_grid_calls() {
    fuzz_calls("grid", script::GRID);
}

#[test]
fn fuzz_grid_snapshots() {
    fuzz_snapshots("grid", script::GRID);
}

#[test]
fn fuzz_mesh_calls() {
    fuzz_calls("mesh", script::MESH);
}

#[test]
fn fuzz_mesh_snapshots() {
    fuzz_snapshots("mesh", script::MESH);
}

#[test]
fn fuzz_hex_calls() {
    fuzz_calls("hex", script::HEX);
}

#[test]
fn fuzz_taurion_calls() {
    fuzz_calls("taurion", script::TAURION);
}

#[test]
fn fuzz_voxel_calls() {
    fuzz_calls("voxel", script::VOXEL);
}

#[test]
fn fuzz_voxel_loads() {
    fuzz_calls("voxel", script::VOXEL_LOADS);
}

#[test]
fn fuzz_space_calls() {
    fuzz_calls("space", script::SPACE);
}

#[test]
fn fuzz_map_calls() {
    let mut engine = Engine::open(Folder::new("map").path()).unwrap();
    fuzz::text(&[script::MAP], 100, |script| play(&mut engine, script));
}

#[test]
fn fuzz_hex_snapshots() {
    fuzz_snapshots("hex", script::HEX);
}

#[test]
fn fuzz_taurion_snapshots() {
    fuzz_snapshots("taurion", script::TAURION);
}

#[test]
fn fuzz_voxel_snapshots() {
    fuzz_snapshots("voxel", script::VOXEL);
}

#[test]
fn fuzz_space_snapshots() {
    fuzz_snapshots("space", script::SPACE);
}
