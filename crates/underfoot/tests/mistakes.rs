//! What the command says to a new user's mistakes.

#![cfg(all(
    feature = "cli",
    feature = "hex",
    feature = "map",
    feature = "space",
    feature = "voxel"
))]
#![allow(clippy::unwrap_used, reason = "a helper of tests may panic as they do")]

mod folder;

use folder::Folder;

#[test]
fn no_picture_replaces_a_file_of_a_world() {
    let realm = Folder::new("hex");
    let files = || ["map.png", "world.toml"].map(|name| realm.read(name));
    let before = files();
    for line in [
        "draw . -o map.png",
        "draw world.toml -o ./world.toml",
        "draw map.png -o map.png",
        "draw demo:map -o map.png",
        "demo map --out .",
        "route . --from 0,0 --to 3,0 --as reds --png map.png",
    ] {
        assert!(realm.run(line, 2).contains("a world's own file"), "{line}");
    }
    assert!(files() == before);
    for _ in 0..2 {
        realm.run("draw . -o picture.png --size 64", 0);
    }
}

#[test]
fn with_no_world_named_the_usual_maps_come_before_the_manifest() {
    let folder = Folder::new("space");
    assert_eq!(folder.json("check", 0)["files"][0]["path"], "world.toml");
    assert_eq!(folder.json("repair", 0)["files"][0]["path"], "world.toml");
    folder.write("assets/maps/a.json", r#"{"grid": {"width": 9, "height": 9}}"#);
    assert!(folder.json("check", 0)["files"][0]["path"].as_str().unwrap().ends_with("a.json"));
    assert!(Folder::with(&[]).run("check", 2).contains("no world.toml here"));
}

#[test]
fn a_bad_profile_or_place_is_told_the_right_form() {
    for (kind, flags, cause) in [
        ("hex", "--from 0,0 --to 3,0", "--as: no faction was named; give one of: reds, greens"),
        ("hex", "--from 0.5,0 --to 3,0", "--from: a tile is two whole numbers"),
        ("space", "--from 0,0 --to 3,0 --as foo", "--as: a space world has no profiles"),
        ("space", "--from 0.5,0.5 --to 3.5,2.5", "--to: a sector is two whole numbers"),
        ("space", "--from 3,3,9 --to 3,2", "--from: a position is two numbers"),
        ("voxel", "--from 3,9 --to 4,3,9", "--from: a cell is three whole numbers"),
        ("map", "--from 3,3,9 --to 4,3", "--from: a place is two numbers"),
    ] {
        let error = Folder::new(kind).run(&format!("route . {flags}"), 2);
        assert!(error.contains(cause), "{kind} {flags}: {error}");
    }
}

#[test]
fn a_flag_that_no_named_world_takes_is_warned_of() {
    let realm = Folder::new("hex");
    let warnings = |line| realm.feed(line, "").err;
    assert_eq!(
        warnings("route . --from 0,0 --to 3,0 --as reds --speed 5"),
        "warning: --speed is ignored: it is for space worlds\n"
    );
    assert!(warnings("check . --clearance 1").contains("--clearance is ignored"));
    assert!(!warnings("check . demo:map --clearance 1").contains("is ignored"));
}

#[test]
fn a_partial_route_names_the_flag_that_completes_it() {
    let (meadow, line) =
        (Folder::new("voxel"), "route . --as meadow:sheep --from 1,3,1 --to 40,3,14");
    let ran = meadow.feed(line, "");
    assert!(ran.code == Some(1) && ran.err.contains("--unlimited"), "{ran:?}");
    meadow.run(&format!("{line} --unlimited"), 0);
}

#[test]
fn help_and_completion_list_the_kinds() {
    for line in ["init --help", "demo --help", "completions bash"] {
        let text = Folder::with(&[]).run(line, 0).replace(',', "");
        assert!(text.contains("hex voxel map space"), "{line}");
    }
}

#[test]
fn a_refusal_prints_no_result() {
    let folder = Folder::new("map");
    for (line, cause) in [
        ("run . --ticks 10", "does not run"),
        ("repair demo:map", "cannot be written"),
        ("repair --check absent.json", "absent.json"),
        ("init map .", "error[exists]"),
    ] {
        let ran = folder.feed(line, "");
        assert!(ran.code == Some(2) && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn every_defect_of_the_demo_has_its_number_in_the_picture() {
    let folder = Folder::with(&[]);
    folder.run("draw demo:map -o defects.svg", 0);
    let svg = String::from_utf8(folder.read("defects.svg")).unwrap();
    let texts = svg.split("</text>").filter_map(|part| part.rsplit('>').next());
    let numbers = texts.flat_map(|text| text.split(',')).filter_map(|it| it.parse().ok());
    let mut numbers: Vec<u32> = numbers.collect();
    numbers.sort_unstable();
    assert_eq!(numbers, (1..=20).collect::<Vec<_>>());
}
