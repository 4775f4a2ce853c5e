//! The command, on a galaxy.

#![cfg(all(feature = "cli", feature = "space"))]

use crate::folder::Folder;
use serde_json::json;

const VOYAGE: &str = r#"{"method": "spawn", "params": {"id": 7, "at": [0.5, 0.5]}}
{"method": "goto", "params": {"id": 7, "to": [12, -7]}}
"#;

#[test]
fn a_run_arrives_in_the_tick_that_the_route_gave() {
    let folder = Folder::new("space");
    let route = folder.json("route . --from 0.5,0.5 --to 12,-7", 0);
    folder.write("voyage.jsonl", VOYAGE);
    let run = folder.json("run . --script voyage.jsonl --ticks 500", 0);
    let last = run["events"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["type"], &last["tick"]), (&json!("arrived"), &route["ticks"]));
    let text = folder.run("run . --script voyage.jsonl --ticks 500", 0);
    assert!(text.ends_with(&format!("tick 500, hash {}\n", run["hash"].as_str().unwrap())));
}

#[test]
fn two_runs_part_at_a_named_tick_agent_and_field() {
    let folder = Folder::new("space");
    let script = format!("{VOYAGE}{}\n", r#"{"method": "step", "params": {"ticks": 9}}"#);
    folder.write("one.jsonl", &script);
    folder.write("other.jsonl", &(script + r#"{"method": "stop", "params": {"id": 7}}"#));
    folder.run("run . --script one.jsonl --ticks 20 --trace one.trace", 0);
    folder.run("run . --script one.jsonl --ticks 20 --compare one.trace", 0);
    let found =
        &folder.json("run . --script other.jsonl --ticks 20 --compare one.trace", 1)["difference"];
    assert_eq!(
        [&found["tick"], &found["id"], &found["field"]],
        [&json!(10), &json!(7), &json!("position")]
    );
}

#[test]
fn a_script_stops_at_the_line_that_is_refused_or_gives_another_hash() {
    let folder = Folder::new("space");
    for (line, cause) in [
        (json!({"method": "helm", "params": {"id": 7, "speed": -1}}), "0 to 255000"),
        (json!({"method": "rewind", "params": {"tick": 4}}), "from tick 0 to tick 0"),
        (json!({"method": "step", "hash": "0".repeat(64)}), "another hash here, in tick 1"),
        (json!({"method": "step", "parms": {"ticks": 50}}), "did you mean `params`?"),
    ] {
        folder.write("bad.jsonl", format!("{VOYAGE}{line}"));
        let error = folder.run("run . --script bad.jsonl", 2);
        assert!(error.contains(cause) && error.contains("bad.jsonl:3"), "{error}");
    }
}

#[test]
fn a_script_may_hold_whole_requests_and_rewind_as_far_as_its_server_could() {
    let step = json!({"jsonrpc": "2.0", "id": 1, "method": "step", "params": [3000], "key": "k"});
    let rewind = json!({"method": "rewind", "params": {"tick": 5}, "note": "", "result": {}});
    let folder = Folder::new("space");
    folder.write("deep.jsonl", format!("{VOYAGE}{step}\n{rewind}"));
    assert_eq!(folder.json("run . --script deep.jsonl --history-ticks 3000", 0)["tick"], 5);
}

#[test]
fn a_closed_pipe_ends_a_run_unless_it_has_a_verdict_to_reach() {
    let folder = Folder::new("space");
    folder.write(
        "ship.jsonl",
        r#"{"method": "spawn", "params": {"id": 1, "speed": 200000, "npc": true}}"#,
    );
    folder.run("run . --ticks 5 --trace empty.trace", 0);
    for (flags, code) in [("--ticks 5 --compare empty.trace", 1), ("--ticks 1000000000000", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("run . --script ship.jsonl {flags}"));
        assert_eq!(command.stdout(writer).status().unwrap().code(), Some(code), "{flags}");
    }
}

#[test]
fn the_classic_perimeter_is_reported_and_its_last_sector_has_no_route() {
    let folder = Folder::new("space");
    folder.run("check .", 0);
    folder.write("world.toml", "kind = \"space\"\nunivmax = 5\nrules = \"classic\"\n");
    assert!(folder.run("check .", 1).contains("unreachable"));
    let answer = folder.json("route . --from 0.5,0.5 --to 5,0", 1);
    assert_eq!([&answer["reason"], &answer["cause"]], ["beyond_perimeter", "goal"]);
}

#[test]
fn bad_settings_and_places_are_refused_with_what_is_valid() {
    let folder = Folder::new("space");
    assert!(folder.run("route . --from 0.5,0.5 --to 1,1 --speed inf", 2).contains("1 to 255000"));
    assert!(folder.run("route . --from 99,0 --to 1,1", 2).contains("-20"));
    for (setting, cause) in [("univmax = 0", "1 to 32000"), ("univmx = 3", "`univmax`")] {
        folder.write("world.toml", format!("kind = \"space\"\n{setting}\n"));
        let error = folder.run("run .", 2);
        assert!(error.contains(cause) && error.contains("world.toml:2"), "{error}");
    }
}

#[test]
fn the_demo_shows_both_rules_and_the_galaxy_is_drawn() {
    let folder = Folder::new("space");
    let demo = folder.run("demo space --out pictures", 0);
    assert!(demo.contains("classic") && demo.contains("next"), "{demo}");
    folder.run("draw . -o galaxy.png", 0);
    assert!(folder.read("galaxy.png").starts_with(b"\x89PNG"));
}
