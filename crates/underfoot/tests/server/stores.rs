//! The stores of earlier releases, which every later one must open.
//!
//! `stores/KIND.jsonl` holds calls for the world that `init KIND` writes. This makes the fixtures:
//!
//! ```sh
//! cargo test -p underfoot --test server -- --ignored write_the_fixtures
//! ```

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::harness::{Server, keyed, printed, replayed_hash, request, text, underfoot};

/// The kinds in this build that have a script, each with the script and its fixture's folder.
fn fixtures() -> impl Iterator<Item = (&'static str, String, PathBuf)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stores");
    underfoot::KINDS.iter().map(|kind| kind.name()).filter_map(move |kind| {
        let script = fs::read_to_string(root.join(format!("{kind}.jsonl"))).ok()?;
        Some((kind, script, root.join("version-1").join(kind)))
    })
}

fn observed(server: &Server) -> Value {
    json!({"state": server.state(), "agents": server.call("getagents", json!({}))["agents"]})
}

fn last_step() -> Value {
    keyed("last", request("step", json!({"ticks": 2})))
}

#[test]
#[ignore = "rewrites the fixtures; those of a released version must never change"]
fn write_the_fixtures() {
    for (kind, script, fixture) in fixtures() {
        let _ = fs::remove_dir_all(&fixture);
        let (world, store) = (fixture.join("world"), fixture.join("store"));
        printed(underfoot().args(["init", kind, text(&world)]));
        let server = Server::start(text(&world), &["--data", text(&store)]);
        for line in script.lines() {
            let mut call: Value = line.parse().unwrap();
            server.call(call["method"].take().as_str().unwrap(), call["params"].take());
        }
        server.send(&last_step());
        fs::write(fixture.join("expected.json"), format!("{:#}\n", observed(&server))).unwrap();
        server.stop();
    }
}

#[test]
fn each_store_of_version_1_resumes_rewinds_and_replays() {
    assert!(fixtures().count() > 0);
    for (kind, _, fixture) in fixtures() {
        let (world, copy) = (fixture.join("world"), tempfile::tempdir().unwrap());
        for file in fixture.join("store").read_dir().unwrap().map(Result::unwrap) {
            fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
        }
        let expected: Value =
            fs::read_to_string(fixture.join("expected.json")).unwrap().parse().unwrap();
        let state = &expected["state"];
        assert_eq!(replayed_hash(text(&world), text(copy.path())), state["hash"], "{kind}");

        let server = Server::start(text(&world), &["--data", text(copy.path())]);
        assert_eq!(observed(&server), expected, "{kind}");
        assert_eq!(&server.send(&last_step())["state"], state, "{kind}");
        server.call("rewind", json!([state["tick"].as_u64().unwrap() - 1]));
        assert_eq!(server.call("step", json!({}))["hash"], state["hash"], "{kind}");
    }
}
