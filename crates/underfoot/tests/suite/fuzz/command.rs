//! The files that only the command reads.

use underfoot_fuzz as fuzz;

use crate::folder::Folder;

/// The line reads the file `input`, and must end with one of the command's own exit codes.
fn fuzz_command(folder: &Folder, line: &str, samples: &[impl AsRef<[u8]>]) {
    fuzz::bytes(samples, 40, |bytes| {
        folder.write("input", bytes);
        let ran = folder.feed(line, "");
        assert!(matches!(ran.code, Some(0..=2)) && !ran.err.contains("panicked"), "{}", ran.err);
        ran.code != Some(2)
    });
}

/// It has no `step`, whose damaged count the command would rightly obey.
const SCRIPT: &str = r#"{"method": "spawn", "params": {"id": 7, "at": [0.5, 0.5]}}
{"method": "goto", "params": [7, [12, -7]], "hash": null}

{"method": "stop", "params": {"id": 8}, "error": {"code": -32602}}
"#;

#[test]
fn fuzz_queries() {
    let queries =
        "# é\n0,0 3,0\n0,0 32,12 greens\r\n{\"from\": [1, 1], \"to\": [-9, 4], \"timed\": true}";
    fuzz_command(&Folder::new("hex"), "route . --as reds --queries input", &[queries]);
}

#[test]
fn fuzz_scripts() {
    fuzz_command(&Folder::new("space"), "run . --ticks 9 --script input", &[SCRIPT]);
}

#[test]
fn fuzz_traces() {
    let folder = Folder::new("space");
    folder.write("script", SCRIPT);
    folder.run("run . --ticks 2 --script script --trace trace", 0);
    folder.write("script", SCRIPT.replace("0.5]", "0.6]"));
    fuzz_command(
        &folder,
        "run . --ticks 2 --script script --compare input",
        &[folder.read("trace")],
    );
}

#[test]
fn fuzz_baselines() {
    let map = r#"{"grid": {"width": 9, "height": 9},
        "world_props": [{"type": "tent", "x": 4, "z": 4}, {"type": "tent", "x": 5, "z": 4}]}"#;
    let folder = Folder::with(&[("a.json", map)]);
    fuzz_command(&folder, "check a.json --baseline input", &[folder.run("check a.json --json", 1)]);
}
