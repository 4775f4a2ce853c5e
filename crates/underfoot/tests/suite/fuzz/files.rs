//! The text files that worlds are made of. A world that opens is checked, and then put to work.

use std::fs;

use underfoot::Engine;
use underfoot_fuzz as fuzz;

use crate::folder::{Folder, fixture};
use crate::script::{self, play};

/// Damages one file of a world, as it is in `folder` and as each of `others` has it.
/// Before it is damaged, each must make a world that takes every call of `script`.
fn fuzz_file(folder: &Folder, name: &str, others: &[&str], script: &str) {
    let as_it_is = folder.read(name);
    let samples: Vec<_> = others.iter().map(|it| it.as_bytes()).chain([&as_it_is[..]]).collect();
    let has_manifest = folder.path().join("world.toml").exists();
    let world = folder.path().join(if has_manifest { "world.toml" } else { name });
    fuzz::bytes(&samples, 100, |bytes| {
        folder.write(name, bytes);
        let Ok(mut engine) = Engine::open(&world) else { return false };
        engine.check();
        play(&mut engine, script)
    });
}

#[test]
fn fuzz_mesh_manifests() {
    fuzz_file(&super::calls::mesh_world(), "world.toml", &[], script::MESH);
}

#[test]
fn fuzz_hex_manifests() {
    fuzz_file(&Folder::new("hex"), "world.toml", &[], script::HEX);
}

#[test]
fn fuzz_hex_manifests_with_no_map() {
    let plain = "kind = 'hex'\nversion = 1\nsize = [90, 40]\nblocked_retries = 2";
    let script = r#"spawn {"id": 1, "at": [-8, -8]}
goto {"id": 1, "to": [9, 4], "timed": true}
step {"ticks": 5}
getagents"#;
    fuzz_file(&Folder::with(&[("world.toml", plain)]), "world.toml", &[], script);
}

#[test]
fn fuzz_taurion_configurations() {
    let names = ["world.toml", "config/game.pb.text"];
    let folder = Folder::with(&[]);
    for name in names {
        folder.write(name, fs::read(fixture("taurion").join(name)).unwrap());
    }
    fuzz_file(&folder, names[1], &[], script::TAURION);
}

#[test]
fn fuzz_space_manifests() {
    let classic = "kind = 'space'\nunivmax = 13\nwrap = true\nrules = 'classic'\nplanet_odds = 1";
    fuzz_file(&Folder::new("space"), "world.toml", &[classic], script::SPACE);
}

#[test]
fn fuzz_option_files() {
    let options = "UNIVMAX {From 10 up: 45 } N 10 32000\r\nUNIVWRAP {Wrap?\r\n YES} B\r\n\
        See PLODDS {1}\r\nPLODDS {3}\r\nWORMODDS {6}\r\nMAXPLSE{7}";
    fuzz_file(&Folder::with(&[("MBMGEMSG.MSG", options)]), "MBMGEMSG.MSG", &[], script::SPACE);
}

#[test]
fn fuzz_map_manifests() {
    let map = r#"{"grid": {"width": 40, "height": 40}, "roads": [{"start": [0, 9], "end": [39, 9]}],
        "world_props": [{"type": "well", "x": 9, "z": 9}, {"type": "pine_tree", "x": 9, "z": 10}]}"#;
    let manifest = "kind = 'map'\nmap = 'map.json'\nsurface = 'auto'\n[rules]\nclearance = 0.15\n\
        road_margin = 0.2\nmax_travel = 10\ncanopy_overhang = 0.35\n\
        [footprints.props.well]\nhalf_width = 1.2\nhalf_depth = 1.2\npriority = 60";
    let folder = Folder::with(&[("world.toml", manifest), ("map.json", map)]);
    fuzz_file(&folder, "world.toml", &[], script::MAP);
}

const YARD: &str = "######\n######\n###~L#\n\n.._.|.\n.c#H.F\n....?.\n\n......\n..#H..\n......";

const ERRAND: &str = r#"spawn {"id": 1, "profile": "m:a", "at": [0, 1, 0]}
spawn {"id": 2, "profile": "m:a", "at": [0, 1, 2]}
spawn {"id": 3, "archetype": "m:beast", "at": [1, 1, 2]}
goto {"id": 1, "to": [5, 1, 0], "timed": true}
goto {"id": 2, "follow": 1}
route {"profile": "m:a", "from": [0, 1, 0], "to": [2, 3, 1], "explain": true}
step [20]
knock {"id": 1, "velocity": [2, 3, 0]}
step [20]"#;

const PROFILE: &str = r#"LocomotionProfile(id: "m:a", class: "manifold:walker", body: (width: 0.6, height: 1.8),
speed: (walk: 3, sprint: 6, swim: 1, climb: 2), step: 0.6, jump: 2, max_drop: 5, gap_jump: Blocks(3),
turn_rate_deg_per_s: 90, arrive_radius: 2, strafe: true, can_climb: true, malus: {Water: 1, DamageFire: 9},
dig: Some((hardness_limit: 2, seconds_per_hardness: 0.5)), drop_malus: (free_blocks: 1, per_block: 7),
surface_malus: [(mask: "minecraft:stone", cost: -3)], search: (follow_range: 9, max_nodes: 20),
avoidance: Flock, flock: (radius: 6, cohesion: 0.3), knockback: (lock_ticks: 2))"#;

const BLOCKS: &str = r#"block = [
  { names = "stone mod:*_kerb", span = [0, 16], hardness = 1.5, slow = true },
  { names = "oak_fence", door = "gate", span = [0, 24], locked = false },
  { names = "*_slab", when = "type=bottom", stairs = true, hazard = "fire" },
  { names = "ladder", span = [], climbable = true, fluid = "water" },
]"#;

fn yard() -> Folder {
    let manifest = "kind = 'voxel'\nterrain = 'yard.scene'\nblocks = 'blocks.toml'\n\
        mods = ['m']\narea = [0, 0, 9, 9]";
    let beast = r#"(id: "m:beast", components: {"manifold-nav:locomotion": (profile: "m:a")})"#;
    Folder::with(&[
        ("world.toml", manifest),
        ("yard.scene", YARD),
        ("blocks.toml", "block = []"),
        ("m/data/locomotion/a.ron", PROFILE),
        ("m/data/locomotion/a.update.ron", r#"(id: "m:a", malus: {Slow: Impassable})"#),
        ("m/data/archetypes/beast.ron", beast),
    ])
}

#[test]
fn fuzz_voxel_manifests() {
    fuzz_file(&yard(), "world.toml", &[], ERRAND);
}

#[test]
fn fuzz_scenes() {
    fuzz_file(&yard(), "yard.scene", &[], ERRAND);
}

#[test]
fn fuzz_block_tables() {
    fuzz_file(&yard(), "blocks.toml", &[BLOCKS], ERRAND);
}

#[test]
fn fuzz_profiles() {
    let flyer = r#"(id: "m:a", class: "manifold:flyer", body: (width: 0.7, height: 0.7),
        speed: (walk: 6.0), can_fly: true, avoidance: Orca, search: (follow_range: 64))"#;
    fuzz_file(&yard(), "m/data/locomotion/a.ron", &[flyer], ERRAND);
}

#[test]
fn fuzz_archetypes() {
    fuzz_file(&yard(), "m/data/archetypes/beast.ron", &[], ERRAND);
}
