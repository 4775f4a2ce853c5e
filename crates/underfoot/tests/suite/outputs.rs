//! An output replaces only an earlier one of its sort, and is written whole or not at all.

#![cfg(all(
    feature = "cli",
    feature = "hex",
    feature = "map",
    feature = "space",
    feature = "voxel"
))]

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crate::folder::Folder;

const SCRIPT: &str = r#"{"method": "spawn", "params": {"id": 1, "profile": "reds"}}"#;

/// The files at the top of the folder, hidden ones too.
fn files(folder: &Folder) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

#[test]
fn no_output_replaces_a_file_of_another_sort() {
    let realm = Folder::new("hex");
    realm.write("calls", SCRIPT);
    realm.write("logo.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#);
    realm.run("draw . --size 64 -o drawn", 0);
    realm.run("run . --trace traced", 0);
    let before = files(&realm);
    let pictures = ["draw demo:map -o", "route . --from 0,0 --to 3,0 --as reds --png"];
    for (lines, other_sort) in
        [(&pictures[..], "traced"), (&["run . --script calls --trace"], "drawn")]
    {
        for line in lines {
            for name in ["map.png", "logo.svg", "calls", other_sort] {
                let error = realm.run(&format!("{line} {name}"), 2);
                assert!(error.contains("so it was not replaced"), "{line} {name}: {error}");
            }
        }
    }
    assert!(realm.run("demo map --out .", 2).contains("so it was not replaced"));
    assert!(realm.run("init hex .", 2).contains("the file exists"));
    assert!(files(&realm) == before);
}

#[test]
fn an_output_replaces_an_earlier_one_or_an_empty_file() {
    let realm = Folder::new("hex");
    for (name, line) in [
        ("a.png", "draw . -o a.png --size"),
        ("a.SVG", "draw . -o a.SVG --size"),
        ("a", "run . --trace a --ticks"),
    ] {
        realm.write(name, "");
        let [first, second] = [64, 99].map(|number| {
            realm.run(&format!("{line} {number}"), 0);
            realm.read(name)
        });
        assert!(!first.is_empty() && first != second, "{line}");
    }
}

#[test]
fn a_picture_is_in_the_format_that_its_name_says() {
    let realm = Folder::new("hex");
    assert!(realm.run("draw . -o a.jpg", 2).contains("the formats are .png and .svg"));
    assert!(!realm.path().join("a.jpg").exists());
    for (name, start) in [("a.png", &b"\x89PNG"[..]), ("a.svg", b"<svg")] {
        realm.run(&format!("draw . --size 64 -o {name}"), 0);
        assert!(realm.read(name).starts_with(start));
    }
}

#[test]
fn a_run_that_fails_or_is_killed_leaves_the_earlier_trace_and_nothing_else() {
    let realm = Folder::new("hex");
    realm.write("twice", format!("{SCRIPT}\n{{\"method\": \"step\"}}\n{SCRIPT}"));
    realm.run("run . --ticks 3 --trace trace", 0);
    let before = files(&realm);
    realm.run("run . --script twice --trace trace", 2);
    realm.run("run . --script twice --trace new", 2);

    let (reader, mut writer) = std::io::pipe().unwrap();
    let mut run = realm.command("run . --script - --trace trace").stdin(reader).spawn().unwrap();
    // This is more than a pipe holds, so the run is well under way once it is written.
    let steps = "{\"method\": \"step\"}\n".repeat(10_000);
    std::io::Write::write_all(&mut writer, steps.as_bytes()).unwrap();
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(files(&realm) == before);
}

#[cfg(unix)]
#[test]
fn standard_output_takes_an_output_as_a_pipe_or_as_a_file() {
    let realm = Folder::new("hex");
    assert!(realm.run("run . --trace /dev/stdout", 0).starts_with("{\"trace\":1}\n"));
    realm.run("draw . --size 64 -o /dev/null", 0);
    realm.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(realm.path().join("log")).unwrap();
    assert!(realm.command("run . --trace /dev/stdout").stdout(log).status().unwrap().success());
    let log = String::from_utf8(realm.read("log")).unwrap();
    assert!(log.starts_with("earlier\n{\"trace\":1}\n") && log.contains("\ntick 0, hash"), "{log}");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let realm = Folder::new("hex");
    let path = |name: &str| realm.path().join(name);
    let mode = |name| path(name).metadata().unwrap().permissions().mode() & 0o777;
    realm.write("kept/usual", "");
    symlink("kept/trace", path("link")).unwrap();
    realm.run("run . --trace link", 0);
    assert_eq!(mode("kept/trace"), mode("kept/usual"));
    fs::set_permissions(path("kept/trace"), fs::Permissions::from_mode(0o640)).unwrap();
    realm.run("run . --ticks 2 --trace link", 0);
    assert!(path("link").is_symlink() && mode("kept/trace") == 0o640);

    symlink("map.png", path("map-link.png")).unwrap();
    assert!(realm.run("draw . -o map-link.png", 2).contains("so it was not replaced"));
}
