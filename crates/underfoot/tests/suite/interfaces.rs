//! The methods and the flags are those recorded in `api/`. With `UPDATE_API=1` they are recorded anew.

#![cfg(all(
    feature = "nats",
    feature = "hex",
    feature = "map",
    feature = "space",
    feature = "voxel"
))]
#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

#[test]
fn each_kind_of_world_has_its_recorded_methods() {
    let folder = tempfile::tempdir().unwrap();
    let mut worlds = vec![("taurion", in_checkout("crates/underfoot-taurion/tests/fixtures"))];
    for kind in underfoot::engine::kinds::ALL.iter().map(|kind| kind.name()) {
        let world = folder.path().join(kind);
        underfoot(&["init", kind, world.to_str().unwrap()], "");
        worlds.push((kind, world));
    }

    for (name, world) in worlds {
        let call = r#"{"jsonrpc": "2.0", "id": 1, "method": "rpc.discover"}"#;
        let answer = underfoot(&["serve", world.to_str().unwrap(), "--stdio"], call);
        let mut document = answer.parse::<Value>().unwrap()["result"].take();
        document["info"]["version"] = "any".into();
        compare(&format!("openrpc/{name}.json"), &format!("{document:#}"));
    }
}

#[test]
fn each_subcommand_has_its_recorded_flags() {
    let help = underfoot(&["-h"], "");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.take_while(|line| !line.is_empty()).filter_map(entry);
    let mut lines = Vec::new();
    for name in names.filter(|name| *name != "help") {
        let help = underfoot(&[name, "-h"], "");
        let entries = help.lines().filter_map(entry);
        let arguments = entries.filter(|entry| entry.starts_with(['-', '<', '[']));
        lines.extend(arguments.map(|argument| format!("{name} {argument}")));
    }
    compare("command.txt", &lines.join("\n"));
}

/// The first column of a line of help, unless the line only carries on the second.
fn entry(line: &str) -> Option<&str> {
    let text = line.trim_start();
    text.split("  ").next().filter(|_| matches!(line.len() - text.len(), 2 | 6))
}

fn compare(name: &str, present: &str) {
    let path = in_checkout("api").join(name);
    if std::env::var_os("UPDATE_API").is_some_and(|value| value == "1") {
        return std::fs::write(path, format!("{present}\n")).unwrap();
    }
    let recorded = std::fs::read_to_string(path).unwrap_or_default();
    let [recorded, present] = [&recorded, present].map(|text| text.lines().collect::<Vec<_>>());
    let same = recorded.iter().zip(&present).take_while(|(old, new)| old == new).count();
    assert!(
        recorded == present,
        "api/{name}:{} has {:?}, which is now {:?}. To see all that changed, and to accept \
         additions, run `UPDATE_API=1 cargo test --workspace --test suite interfaces` and `git diff api`.",
        same + 1,
        recorded.get(same).map_or("", |line| line.trim()),
        present.get(same).map_or("", |line| line.trim()),
    );
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn underfoot(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_underfoot"));
    command.args(arguments).env("NO_COLOR", "1").env("COLUMNS", "1000");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "underfoot {arguments:?} failed");
    String::from_utf8(output.stdout).unwrap()
}
