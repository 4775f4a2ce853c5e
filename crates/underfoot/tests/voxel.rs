//! The command on voxel worlds, as a user runs it.

#![expect(clippy::unwrap_used, reason = "panicking is how a test fails")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder in which `init voxel` has been run.
struct Meadow(TempDir);

impl Meadow {
    fn new() -> Self {
        let meadow = Self(TempDir::new().unwrap());
        meadow.expect(0, "init voxel .");
        meadow
    }

    /// Runs the command, and returns all that it printed.
    fn expect(&self, code: i32, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_underfoot"));
        let output =
            command.args(arguments.split(' ')).current_dir(self.0.path()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {text}");
        text
    }

    fn json(&self, code: i32, arguments: &str) -> Value {
        serde_json::from_str(self.expect(code, arguments).lines().next().unwrap()).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

#[test]
fn a_new_world_is_sound_and_its_boar_arrives_when_route_says() {
    let meadow = Meadow::new();
    meadow.expect(0, "check .");
    let route =
        meadow.json(0, "route . --as meadow:boar --from 3,3,9 --to 31,3,10 --png route.png --json");
    assert!(meadow.0.path().join("route.png").is_file());

    let spawn = json!({"method": "spawn", "params": {"id": 1, "archetype": "meadow:wild_boar", "at": [3, 3, 9]}});
    let goto = json!({"method": "goto", "params": {"id": 1, "to": [31, 3, 10]}});
    meadow.write("script.jsonl", &format!("{spawn}\n{goto}\n"));
    let printed = meadow.expect(0, "run . --script script.jsonl --ticks 400 --json");
    assert!(
        printed.contains(&format!(r#""type":"arrived","id":1,"tick":{}"#, route["ticks"])),
        "{route} {printed}"
    );
}

#[test]
fn the_demo_goes_as_planned() {
    let printed = Meadow::new().expect(0, "demo voxel --out pictures");
    assert!(
        ["boar", "climb", "swim", "fly", "sheep"].iter().all(|word| printed.contains(word)),
        "{printed}"
    );
}

#[test]
fn a_goal_out_of_reach_is_told_with_what_would_open_it() {
    let printed = Meadow::new().expect(1, "route . --from 22,3,1 --to 37,7,4");
    assert!(printed.contains("can_climb"), "{printed}");
}

#[test]
fn check_reports_every_fault_of_a_mod_in_one_run() {
    let meadow = Meadow::new();
    meadow.write(
        "meadow/data/locomotion/boar.update.ron",
        r#"(id: "meadow:boar", body: (width: 1.5, height: 0.9))"#,
    );
    meadow.write("meadow/data/locomotion/owl.update.ron", r#"(id: "meadow:owl", strafes: true)"#);
    meadow
        .write("meadow/data/locomotion/ranger.final.ron", r#"(id: "meadow:ranger", max_drop: 1)"#);
    meadow.write(
        "meadow/data/locomotion/sheep.final.ron",
        r#"(id: "meadow:sheep", surface_malus: [(mask: "minecraft:gravl", cost: 1)])"#,
    );
    for world in [".", "meadow"] {
        let printed = meadow.expect(1, &format!("check {world}"));
        let parts = [
            "NAV002",
            "DATA002",
            "NAV100",
            "DATA010",
            "boar.update.ron:1:",
            "`strafe`",
            "minecraft:gravel",
        ];
        assert!(parts.iter().all(|part| printed.contains(part)), "{printed}");
    }
    meadow.expect(2, "route . --from 3,3,9 --to 4,3,9");
}

#[test]
fn a_scene_a_profile_and_a_blocks_file_need_no_manifest() {
    let meadow = Meadow::new();
    meadow.write("wall.scene", "###\n\n.|.");
    let profile = r#"(id: "a:b", class: "manifold:walker", body: (width: 1, height: 2), speed: (walk: 2), jump: 1.5)"#;
    meadow.write("hare.ron", profile);
    meadow.write("low.toml", r#"block = [{ names = "oak_fence", span = [0, 4] }]"#);
    let first_move = |flags| {
        meadow.json(0, &format!("route wall.scene --from 0,1,0 --to 2,1,0 --json {flags}"))["moves"]
            [0]["move"]
            .clone()
    };
    assert_eq!(first_move("--as hare.ron"), "jump");
    assert_eq!(first_move("--blocks low.toml"), "step");
    meadow.expect(1, "route wall.scene --from 0,1,0 --to 2,1,0 --mods meadow --as meadow:boar");
    assert!(
        meadow
            .expect(2, "route wall.scene --from 0,1,0 --to 2,1,0 --mods medow")
            .contains("no such folder")
    );
}
