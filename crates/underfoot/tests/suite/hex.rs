//! The command, on a hex world.

#![cfg(all(feature = "cli", feature = "hex"))]

use crate::folder::Folder;
use serde_json::json;

const ERRAND: &str = r#"{"method": "spawn", "params": {"id": 7, "at": [22, 10], "profile": "reds/wagon"}}
{"method": "goto", "params": {"id": 7, "to": [-38, -8]}}
"#;

#[test]
fn a_run_arrives_in_the_tick_that_the_route_gave() {
    let folder = Folder::new("hex");
    assert!(folder.run("check .", 0).contains("the layout is odd-r"));
    let route = folder.json("route . --from 22,10 --to -38,-8 --as reds/wagon --png route.png", 0);
    assert!(folder.read("route.png").starts_with(b"\x89PNG"));
    folder.write("errand.jsonl", ERRAND);
    let run = folder.json("run . --script errand.jsonl --ticks 99", 0);
    assert_eq!(
        run["events"],
        json!([{"type": "arrived", "id": 7, "tick": route["ticks"], "at": [-38, -8]}])
    );
}

#[test]
fn a_file_of_queries_is_answered_in_order_with_reasons() {
    let folder = Folder::new("hex");
    folder.write("queries", "0,0 3,0\n0,0 30,12\n0,0 32,12 greens\n0,0 0,500\n");
    assert_eq!(
        folder.run("route . --queries queries --as reds", 1),
        "found: cost 1800\n\
         unreachable: the goal is in the zone of faction `greens`\n\
         unreachable: the goal is inside building 2\n\
         unreachable: the goal is off the map, which is 112 by 72 tiles\n"
    );
}

#[test]
fn a_query_may_be_spaced_and_its_whole_numbers_spelled_in_any_way() {
    let folder = Folder::new("hex");
    folder.write("queries", "0, 0  3 , 0\n0.0,0\t3E+00,-0.0\n");
    assert_eq!(
        folder.run("route . --queries queries --as reds", 0),
        "found: cost 1800\n".repeat(2)
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = Folder::new("hex");
    folder.write("cut.toml", "kind = 'hex'\nmap = 'queries'");
    folder.write("queries", "0,0 3,0");
    folder.write("small.toml", "kind = 'hex'\nsise = [9, 9]");
    for (line, cause) in [
        ("route . --from 0,0 --to 40000,0 --as reds", "each from -32768 to 32767"),
        ("route . --from 0,0 --to 3,0", "give one of: reds, greens"),
        ("route map.png --from 0,0 --to 3,0", "the colour of no terrain"),
        ("route cut.toml --from 0,0 --to 3,0", "the map is cut short"),
        ("route small.toml --from 0,0 --to 3,0", "did you mean `size`?"),
    ] {
        let error = folder.run(line, 2);
        assert!(error.contains(cause), "{line}: {error}");
    }
}
