//! The command on authored maps, as a Makefile or a designer uses it.

#![cfg(all(feature = "cli", feature = "map"))]

use std::fs;

use crate::folder::Folder;
use serde_json::{Value, json};

/// A plant that overlaps a statue, and is mended by a move from 21.0 to 21.24.
const SQUARE: &str = r#"{
  "grid": {"width": 40, "height": 40},
  "world_props": [
    {"type": "statue", "x": 20, "z": 20},
    {"type": "plant", "x": 21.0, "z": 20}
  ]
}
"#;

#[test]
fn repair_takes_the_place_of_the_script() {
    let project = Folder::with(&[("assets/maps/a.json", SQUARE), ("assets/maps/index.json", "[]")]);
    assert_eq!(
        project.run("repair --check --surface require --rim-margin 0.35", 1),
        "assets/maps/a.json: 1 defect(s)\n  plant (world_prop) x statue (world_prop) overlap 0.23\ntotal: 1 defect(s)\n"
    );
    let counts = "1 defect(s) -> 0 left, 1 object(s) nudged, 0 road(s) trimmed";
    assert_eq!(
        project.run("repair", 0),
        format!("assets/maps/a.json: {counts}\ntotal: {counts}\n")
    );
    assert_eq!(project.read("assets/maps/a.json"), SQUARE.replace("21.0", "21.24").as_bytes());
    assert_eq!(project.run("repair --check --quiet", 0), "total: 0 defect(s)\n");
    project.run("repair --check --clearance 1", 1);
    assert!(project.run("check --clearance nan", 2).contains("--clearance must be from 0 to 10"));
    let ran = project.feed("repair --check -q --surface off", "");
    assert!(ran.code == Some(0) && ran.err.contains("slope and ramp are unchecked"), "{ran:?}");
}

#[test]
fn what_a_repair_leaves_is_explained_and_does_not_fail_it() {
    let out = Folder::with(&[("a.json", SQUARE)]).run("repair a.json --max-travel 0.1", 0);
    assert!(
        out.contains("held by world_props[0]; the nearest legal place is 0.24 m away"),
        "{out}"
    );
}

#[test]
fn a_dry_run_prints_the_diff_and_writes_nothing() {
    let project = Folder::with(&[("a.json", SQUARE)]);
    let diff = project.run("repair a.json --dry-run", 0);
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
    let project = Folder::with(&[("a.json", &marked(SQUARE))]);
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
    let project = Folder::with(&[("a.json", &broken), ("b.json", SQUARE), ("c.json", SQUARE)]);
    let locked = project.path().join("b.json");
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(locked, permissions).unwrap();
    let errors = project.run("repair a.json b.json c.json", 2);
    assert!(
        errors.contains("a.json:5:5: broken JSON") && errors.contains("it is read-only"),
        "{errors}"
    );
    assert_eq!(project.read("b.json"), SQUARE.as_bytes());
    project.run("check c.json", 0);
    assert_eq!(fs::read_dir(project.path()).unwrap().count(), 3);
}

#[test]
fn a_baseline_excuses_old_defects_wherever_they_move_in_the_file() {
    let project = Folder::with(&[("a.json", SQUARE)]);
    project.write("known", project.run("check a.json --json", 1));
    let with_rock =
        |x: u32| SQUARE.replace('[', &format!(r#"[{{"type": "boulder", "x": {x}, "z": 20}},"#));
    project.write("a.json", with_rock(5));
    project.run("check ./a.json --baseline known", 0);
    project.run("check a.json --baseline known --clearance 0.5", 1);
    project.write("a.json", with_rock(19));
    let out = project.run("repair --check a.json --baseline known", 1);
    assert!(out.contains("boulder") && !out.contains("plant"), "{out}");
    project.run("check a.json --baseline a.json", 2);
}

#[test]
fn annotations_point_at_the_line_and_keep_names_harmless() {
    let project = Folder::with(&[(
        "a,b.json",
        &SQUARE.replace(r#""plant","#, r#""plant", "id": "5%\n::x","#),
    )]);
    let out = project.run("check a,b.json --format github", 1);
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
    let project = Folder::with(&[("a.json", SQUARE), ("probe", script)]);
    fs::set_permissions(project.path().join("probe"), fs::Permissions::from_mode(0o755)).unwrap();
    let header = json!({"width": 40, "height": 40, "tile_size": 1, "planes": ["f32:height", "u8:hill_entrance"]});
    project.write("all-ramp", [format!("{header}\n").as_bytes(), &[0; 6400], &[1; 1600]].concat());
    let runs = || {
        let out =
            project.run("repair --check a.json --terrain-probe probe --surface-cache kept", 1);
        assert!(out.contains("on a hill entrance, 100% of footprint"), "{out}");
        project.read("runs").len()
    };
    assert_eq!(runs(), 1);
    project.write("a.json", SQUARE.replace("21.0", "30"));
    assert_eq!(runs(), 1);
    project.write("a.json", SQUARE.replace("40},", r#"40}, "terrain": [{"caves": 1}],"#));
    assert_eq!(runs(), 2);
    project.write("probe", format!("{script}\n"));
    assert_eq!(runs(), 3);

    project.run("check a.json --surface require", 2);
    project.run("check a.json --surface require --surface-dump all-ramp", 1);
    project.run("check a.json --surface require --terrain-probe missing", 2);
    assert!(project.run("check a.json --terrain-probe missing", 1).contains("gave no surface"));
}

#[test]
fn the_older_edition_refuses_a_later_map_unless_its_ground_is_brought() {
    let ford = r#"40}, "rivers": [{"start": [9, 0], "end": [9, 39], "ford": true}],"#;
    let manifest = "kind = 'map'\nmap = 'a.json'\nedition = '4c0caf7'";
    let project =
        Folder::with(&[("a.json", &SQUARE.replace("40},", ford)), ("old.toml", manifest)]);
    project.run("route a.json --from 1,1 --to 30,1", 0);
    for line in ["check a.json --edition 4c0caf7", "repair old.toml", "draw old.toml -o a.png"] {
        let ran = project.feed(line, "");
        assert_eq!(ran.code, Some(2), "{line}");
        assert!((ran.out + &ran.err).contains("cannot build `rivers[0].ford`"), "{line}");
    }
    project.run("check old.toml --edition current", 1);
    let header = json!({"width": 40, "height": 40, "tile_size": 1, "planes": ["f32:height", "u8:hill_entrance"]});
    project.write("level", [format!("{header}\n").as_bytes(), &[0; 8000]].concat());
    project.run("route old.toml --surface-dump level --from 1,1 --to 30,1", 0);
    let ran = project.feed("check a.json --edition new", "");
    assert!(ran.code == Some(2) && (ran.out + &ran.err).contains("`current` or `4c0caf7`"));
}

#[test]
fn every_command_warns_of_an_unknown_terrain_key() {
    let project =
        Folder::with(&[("a.json", &SQUARE.replace("40},", r#"40}, "terrain": [{"caves": 1}],"#))]);
    for line in [
        "check a.json",
        "route a.json --from 1,1 --to 2,1",
        "draw a.json -o a.png",
        "repair a.json",
    ] {
        let ran = project.feed(line, "");
        assert!(
            [ran.out, ran.err].concat().contains("`terrain[0].caves` is not a known key"),
            "{line}"
        );
    }
}

#[test]
fn a_new_world_is_sound_and_can_be_routed_and_drawn() {
    let project = Folder::with(&[("empty.toml", "kind = 'map'")]);
    project.run("init map camp", 0);
    assert_eq!(project.run("check camp", 0), "camp: 0 defect(s), 0 warning(s)\n");
    assert!(
        project.run("route camp --from 30,74 --to 104,30 --png route.png", 0).starts_with("found")
    );
    assert!(
        project
            .run("route camp --from 30,74 --to 27,64", 1)
            .contains("the goal cannot be walked on")
    );
    project.run("draw demo:map --repaired -o after.svg", 0);
    assert!(
        String::from_utf8(project.read("after.svg")).unwrap().contains("leaving 0 of 19 defect(s)")
    );
    project.run("demo map", 0);
    project.run("route empty.toml --from 0,0 --to 63,63", 0);
}

#[test]
fn a_grid_answers_its_scenarios() {
    let grid = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
    let project = Folder::with(&[("a", grid), ("b", "version 1\n0\ta\t3\t2\t0\t0\t2\t0\t4\n")]);
    assert_eq!(project.run("route a --queries b", 0), "found: cost 4\n");
}

#[test]
fn the_protocol_places_each_defect_and_previews_the_repair() {
    let project = Folder::with(&[("a.json", SQUARE)]);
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
        Folder::with(&[("open.map", &format!("type octile\nheight 40\nwidth 40\nmap\n{rows}"))]);
    let ran = project.feed("route open.map --from 0,0 --to 9,0", "");
    assert!(ran.out.starts_with("found: cost 9"), "{}", ran.err);
}

#[test]
fn a_closed_pipe_does_not_change_the_verdict() {
    let project = Folder::with(&[("a.json", SQUARE), ("bad.json", "{"), ("far.txt", "1,1 99,99")]);
    for (line, code) in [
        ("check a.json", 1),
        ("check a.json --json", 1),
        ("check a.json bad.json --format brief", 2),
        ("repair a.json --check", 1),
        ("repair a.json bad.json --dry-run", 2),
        ("route a.json --from 1,1 --to 99,99", 1),
        ("route a.json --queries far.txt", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status =
            project.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(status.unwrap().code(), Some(code), "{line}");
    }
}

#[test]
fn a_file_of_queries_is_answered_whole_or_its_first_faults_are_reported() {
    let (good, bad) = ("1,1 2,1\n# next\n".repeat(5000), "oops\n".repeat(5000));
    let project = Folder::with(&[("a.json", SQUARE), ("good.txt", &good), ("bad.txt", &bad)]);
    assert_eq!(project.run("route a.json --queries good.txt", 0).lines().count(), 5000);
    let error = project.run("route a.json --queries bad.txt", 2);
    assert_eq!(error.matches("a query is").count(), 100);
    assert!(
        error.contains("more than 100 lines are bad") && error.contains("bad.txt:101"),
        "{error}"
    );
}
