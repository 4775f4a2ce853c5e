//! The command on authored maps, as a Makefile or a designer uses it.

#![cfg(all(feature = "cli", feature = "map"))]
#![allow(clippy::unwrap_used, reason = "a failed step fails the test")]

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A plant that overlaps a statue, and is mended by a move from 21.0 to 21.24.
const SQUARE: &str = r#"{
  "grid": {"width": 40, "height": 40},
  "world_props": [
    {"type": "statue", "x": 20, "z": 20},
    {"type": "plant", "x": 21.0, "z": 20}
  ]
}
"#;

struct Project(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn feed(&self, line: &str, input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_underfoot"));
        command.args(line.split(' ')).current_dir(self.0.path());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn run(&self, line: &str, code: i32) -> Ran {
        let ran = self.feed(line, "");
        assert_eq!(ran.code, code, "{line}\n{}{}", ran.out, ran.err);
        ran
    }
}

#[test]
fn repair_takes_the_place_of_the_script() {
    let project =
        Project::with(&[("assets/maps/a.json", SQUARE), ("assets/maps/index.json", "[]")]);
    assert_eq!(
        project.run("repair --check --surface require --rim-margin 0.35", 1).out,
        "assets/maps/a.json: 1 defect(s)\n  plant (world_prop) x statue (world_prop) overlap 0.23\ntotal: 1 defect(s)\n"
    );
    let counts = "1 defect(s) -> 0 left, 1 object(s) nudged, 0 road(s) trimmed";
    assert_eq!(
        project.run("repair", 0).out,
        format!("assets/maps/a.json: {counts}\ntotal: {counts}\n")
    );
    assert_eq!(project.read("assets/maps/a.json"), SQUARE.replace("21.0", "21.24").as_bytes());
    assert_eq!(project.run("repair --check --quiet", 0).out, "total: 0 defect(s)\n");
    project.run("repair --check --clearance 1", 1);
    assert!(
        project.run("check --clearance nan", 2).err.contains("--clearance must be from 0 to 10")
    );
    assert!(
        project
            .run("repair --check -q --surface off", 0)
            .err
            .contains("slope and ramp are unchecked")
    );
}

#[test]
fn what_a_repair_leaves_is_explained_and_does_not_fail_it() {
    let out = Project::with(&[("a.json", SQUARE)]).run("repair a.json --max-travel 0.1", 0).out;
    assert!(
        out.contains("held by world_props[0]; the nearest legal place is 0.24 m away"),
        "{out}"
    );
}

#[test]
fn a_dry_run_prints_the_diff_and_writes_nothing() {
    let project = Project::with(&[("a.json", SQUARE)]);
    let diff = project.run("repair a.json --dry-run", 0).out;
    let changed: Vec<_> =
        diff.lines().filter(|line| line.starts_with("+ ") || line.starts_with("- ")).collect();
    assert_eq!(
        changed,
        [
            r#"-    {"type": "plant", "x": 21.0, "z": 20}"#,
            r#"+    {"type": "plant", "x": 21.24, "z": 20}"#
        ]
    );
    assert_eq!(project.read("a.json"), SQUARE.as_bytes());
}

#[test]
fn a_file_keeps_its_encoding() {
    let marked = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide =
        |text: &str| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let project = Project::with(&[("a.json", &marked(SQUARE))]);
    project.write("b.JSON", wide(SQUARE));
    project.run("repair a.json b.JSON", 0);
    let mended = SQUARE.replace("21.0", "21.24");
    assert_eq!(
        [project.read("a.json"), project.read("b.JSON")],
        [marked(&mended).into_bytes(), wide(&mended)]
    );
}

#[test]
fn a_broken_or_read_only_file_is_left_whole_and_stops_no_other() {
    let broken = SQUARE.replace("20},", "20}");
    let project = Project::with(&[("a.json", &broken), ("b.json", SQUARE), ("c.json", SQUARE)]);
    let locked = project.0.path().join("b.json");
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(locked, permissions).unwrap();
    let errors = project.run("repair a.json b.json c.json", 2).err;
    assert!(
        errors.contains("a.json:5:5: broken JSON") && errors.contains("it is read-only"),
        "{errors}"
    );
    assert_eq!(project.read("b.json"), SQUARE.as_bytes());
    project.run("check c.json", 0);
    assert_eq!(fs::read_dir(project.0.path()).unwrap().count(), 3);
}

#[test]
fn a_baseline_excuses_old_defects_wherever_they_move_in_the_file() {
    let project = Project::with(&[("a.json", SQUARE)]);
    project.write("known", project.run("check a.json --json", 1).out);
    let with_rock =
        |x: u32| SQUARE.replace('[', &format!(r#"[{{"type": "boulder", "x": {x}, "z": 20}},"#));
    project.write("a.json", with_rock(5));
    project.run("check ./a.json --baseline known", 0);
    project.run("check a.json --baseline known --clearance 0.5", 1);
    project.write("a.json", with_rock(19));
    let out = project.run("repair --check a.json --baseline known", 1).out;
    assert!(out.contains("boulder") && !out.contains("plant"), "{out}");
    project.run("check a.json --baseline a.json", 2);
}

#[test]
fn annotations_point_at_the_line_and_keep_names_harmless() {
    let project = Project::with(&[(
        "a,b.json",
        &SQUARE.replace(r#""plant","#, r#""plant", "id": "5%\n::x","#),
    )]);
    let out = project.run("check a,b.json --format github", 1).out;
    assert!(
        out.starts_with(
            "::error file=a%2Cb.json,line=5,col=5,title=overlap::5%25 ::x (world_prop) x"
        ),
        "{out}"
    );
}

#[cfg(unix)]
#[test]
fn a_probe_gives_the_ground_and_is_run_again_only_when_it_or_the_terrain_changes() {
    use std::os::unix::fs::PermissionsExt;

    let script = "#!/bin/sh\nprintf . >> runs; cp all-ramp \"$2\"\n";
    let project = Project::with(&[("a.json", SQUARE), ("probe", script)]);
    fs::set_permissions(project.0.path().join("probe"), fs::Permissions::from_mode(0o755)).unwrap();
    let header = json!({"width": 40, "height": 40, "tile_size": 1, "planes": ["f32:height", "u8:hill_entrance"]});
    project.write("all-ramp", [format!("{header}\n").as_bytes(), &[0; 6400], &[1; 1600]].concat());
    let runs = || {
        let out =
            project.run("repair --check a.json --terrain-probe probe --surface-cache kept", 1).out;
        assert!(out.contains("on a hill entrance, 100% of footprint"), "{out}");
        project.read("runs").len()
    };
    assert_eq!(runs(), 1);
    project.write("a.json", SQUARE.replace("21.0", "30"));
    assert_eq!(runs(), 1);
    project.write("a.json", SQUARE.replace("40},", r#"40}, "fords": [1],"#));
    assert_eq!(runs(), 2);
    project.write("probe", format!("{script}\n"));
    assert_eq!(runs(), 3);

    project.run("check a.json --surface require", 2);
    project.run("check a.json --surface require --surface-dump all-ramp", 1);
    project.run("check a.json --surface require --terrain-probe missing", 2);
    assert!(project.run("check a.json --terrain-probe missing", 1).out.contains("gave no surface"));
}

#[test]
fn a_new_world_is_sound_and_can_be_routed_and_drawn() {
    let project = Project::with(&[("empty.toml", "kind = 'map'")]);
    project.run("init map camp", 0);
    assert_eq!(project.run("check camp", 0).out, "camp: 0 defect(s), 0 warning(s)\n");
    assert!(
        project
            .run("route camp --from 30,74 --to 104,30 --png route.png", 0)
            .out
            .starts_with("found")
    );
    assert!(
        project
            .run("route camp --from 30,74 --to 27,64", 1)
            .out
            .contains("the goal cannot be walked on")
    );
    project.run("draw demo:map --repaired -o after.svg", 0);
    assert!(
        String::from_utf8(project.read("after.svg")).unwrap().contains("leaving 0 of 20 defect(s)")
    );
    project.run("demo map", 0);
    project.run("route empty.toml --from 0,0 --to 63,63", 0);
}

#[test]
fn a_grid_answers_its_scenarios() {
    let grid = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
    let project = Project::with(&[("a", grid), ("b", "version 1\n0\ta\t3\t2\t0\t0\t2\t0\t4\n")]);
    assert_eq!(project.run("route a --queries b", 0).out, "found: cost 4\n");
}

#[test]
fn the_protocol_places_each_defect_and_previews_the_repair() {
    let project = Project::with(&[("a.json", SQUARE)]);
    let call = |method: &str, params: Value| {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let answer = project.feed("serve a.json --stdio", &format!("{request}\n")).out;
        serde_json::from_str::<Value>(&answer).unwrap()["result"].take()
    };
    assert_eq!(call("check", json!({}))["defects"][0]["at"], json!([21.0, 20.0]));
    let step = call("getrepair", json!({}))["moves"][0].take();
    assert_eq!([&step["from"], &step["to"]], [&json!([21.0, 20.0]), &json!([21.24, 20.0])]);
    assert_eq!(call("inspect", json!({"at": [20, 20]}))["bodies"][0]["name"], "statue");
    let route = call("route", json!({"from": [1, 1], "to": [3, 1], "cells": true}));
    assert_eq!(route["path"], json!([[1, 1], [2, 1], [3, 1]]));
}

#[test]
fn an_open_grid_is_not_taken_for_a_voxel_scene() {
    let rows = format!("{}\n", ".".repeat(40)).repeat(40);
    let project =
        Project::with(&[("open.map", &format!("type octile\nheight 40\nwidth 40\nmap\n{rows}"))]);
    let ran = project.feed("route open.map --from 0,0 --to 9,0", "");
    assert!(ran.out.starts_with("found: cost 9"), "{}", ran.err);
}
