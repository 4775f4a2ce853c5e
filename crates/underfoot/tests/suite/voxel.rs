//! The command on voxel worlds, as a user runs it.

#![cfg(all(feature = "cli", feature = "voxel"))]

use crate::folder::Folder;
use serde_json::json;

#[test]
fn a_new_world_is_sound_and_its_boar_arrives_when_route_says() {
    let meadow = Folder::new("voxel");
    meadow.run("check .", 0);
    let route =
        meadow.json("route . --as meadow:boar --from 3,3,9 --to 31,3,10 --png route.png", 0);
    assert!(meadow.path().join("route.png").is_file());

    let spawn = json!({"method": "spawn", "params": {"id": 1, "archetype": "meadow:wild_boar", "at": [3, 3, 9]}});
    let goto = json!({"method": "goto", "params": {"id": 1, "to": [31, 3, 10]}});
    meadow.write("script.jsonl", format!("{spawn}\n{goto}\n"));
    let printed = meadow.run("run . --script script.jsonl --ticks 400 --json", 0);
    assert!(
        printed.contains(&format!(r#""type":"arrived","id":1,"tick":{}"#, route["ticks"])),
        "{route} {printed}"
    );
}

#[test]
fn an_agent_that_a_block_was_just_put_into_is_routed_as_goto_sends_it() {
    let trip = json!({"id": 1, "to": [31, 3, 10], "timed": true});
    let calls = [
        ("spawn", json!({"id": 1, "profile": "meadow:ranger", "at": [3, 3, 9]})),
        ("setblock", json!({"at": [3, 3, 9], "block": "stone"})),
        ("route", trip.clone()),
        ("goto", trip),
    ];
    let lines = calls.map(|(method, params)| {
        json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string() + "\n"
    });
    let printed = Folder::new("voxel").feed("serve . --stdio", &lines.concat()).out;
    let answers: Vec<_> = printed.lines().collect();
    assert!(answers[2].contains("found") && answers[2] == answers[3], "{printed}");
}

#[test]
fn the_demo_goes_as_planned() {
    let printed = Folder::new("voxel").run("demo voxel --out pictures", 0);
    assert!(
        ["boar", "climb", "swim", "fly", "sheep"].iter().all(|word| printed.contains(word)),
        "{printed}"
    );
}

#[test]
fn a_goal_out_of_reach_is_told_with_what_would_open_it() {
    let printed = Folder::new("voxel").run("route . --from 22,3,1 --to 37,7,4", 1);
    assert!(printed.contains("can_climb"), "{printed}");
}

#[test]
fn check_reports_every_fault_of_a_mod_in_one_run() {
    let meadow = Folder::new("voxel");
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
        let printed = meadow.run(&format!("check {world}"), 1);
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
    meadow.run("route . --from 3,3,9 --to 4,3,9", 2);
}

#[test]
fn a_scene_a_profile_and_a_blocks_file_need_no_manifest() {
    let meadow = Folder::new("voxel");
    meadow.write("wall.scene", "###\n\n.|.");
    let profile = r#"(id: "a:b", class: "manifold:walker", body: (width: 1, height: 2), speed: (walk: 2), jump: 1.5)"#;
    meadow.write("hare.ron", profile);
    meadow.write("low.toml", r#"block = [{ names = "oak_fence", span = [0, 4] }]"#);
    let first_move = |flags| {
        meadow.json(&format!("route wall.scene --from 0,1,0 --to 2,1,0 {flags}"), 0)["moves"]
            [0]["move"]
            .clone()
    };
    assert_eq!(first_move("--as hare.ron"), "jump");
    assert_eq!(first_move("--blocks low.toml"), "step");
    meadow.run("route wall.scene --from 0,1,0 --to 2,1,0 --mods meadow --as meadow:boar", 1);
    assert!(
        meadow
            .run("route wall.scene --from 0,1,0 --to 2,1,0 --mods medow", 2)
            .contains("no such folder")
    );
}
