//! Calls to make on a world: a method and its parameters on each line.

use serde_json::value::RawValue;
use underfoot::Engine;
use underfoot_core::api::CallError;
use underfoot_core::sim::Limits;

pub(crate) const GRID: &str = include_str!("scripts/grid.txt");
pub(crate) const HEX: &str = include_str!("scripts/hex.txt");
pub(crate) const MAP: &str = include_str!("scripts/map.txt");
pub(crate) const MESH: &str = include_str!("scripts/mesh.txt");
pub(crate) const SPACE: &str = include_str!("scripts/space.txt");
pub(crate) const TAURION: &str = include_str!("scripts/taurion.txt");
pub(crate) const VOXEL: &str = include_str!("scripts/voxel.txt");
pub(crate) const VOXEL_LOADS: &str = include_str!("scripts/voxel-loads.txt");

/// Makes every call, and says whether all were taken. One that is refused must change nothing.
pub(crate) fn play(engine: &mut Engine, script: &str) -> bool {
    engine.set_limits(Limits::default(), 64);
    let mut is_taken = true;
    for line in script.lines() {
        let (method, params) = line.split_once(' ').unwrap_or((line, "{}"));
        let Ok(params) = serde_json::from_str::<&RawValue>(params) else { return false };
        let before = engine.hash();
        if let Err(refusal) = engine.call_json(method, params.get()) {
            // A forged snapshot may hold a past that does not replay.
            assert!(refusal.code != CallError::INTERNAL || method == "rewind", "{line}: {refusal}");
            assert_eq!(engine.hash(), before, "{line}");
            is_taken = false;
        }
    }
    is_taken
}
