//! What the command says to a new user's mistakes.

#![cfg(all(
    feature = "cli",
    feature = "hex",
    feature = "map",
    feature = "space",
    feature = "voxel"
))]

use crate::folder::Folder;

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
        ("space", "--from 0.5,0.5 --to 3e9,2.5", "--to: there is no sector"),
        ("space", "--from 3,3,9 --to 3,2", "--from: a position is two numbers"),
        ("voxel", "--from 3,9 --to 4,3,9", "--from: a place is three numbers"),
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
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(text.contains("hex voxel grid mesh map space"), "{line}");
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
    assert_eq!(numbers, (1..=19).collect::<Vec<_>>());
}

#[test]
fn an_unknown_format_is_told_the_known_ones() {
    let error = Folder::with(&[("a.doc", "\0\u{1}")]).run("check a.doc --quiet", 2);
    for format in ["world.toml", "PNG", "obstacledata", ".schem", "Moving AI", "MBMGEMSG.MSG"] {
        assert!(error.contains(format), "{error}");
    }
}

#[test]
fn a_spreadsheets_error_is_not_a_comment() {
    let realm = Folder::new("hex");
    realm.write("sound", "# trips\n#0,0 3,0\n#TODO\n####\n#and/or\n0,0 3,0");
    assert_eq!(realm.run("route . --as reds --queries sound", 0).lines().count(), 1);
    for cell in ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#NV", "#¡VALOR!", "#N/A,#N/A"] {
        realm.write("trips", format!("0,0 3,0\n{cell}\t3,0\n"));
        let error = realm.run("route . --as reds --queries trips", 2);
        assert!(error.contains("trips:2:1") && error.contains("a spreadsheet's error"), "{error}");
    }
}

#[test]
fn queries_may_be_saved_by_a_spreadsheet() {
    let realm = Folder::new("hex");
    let rows =
        ["0,0 3,0 reds", r#""0,0","3,0",reds"#, "0,0;3,0;reds;", "\"0, 0\"\t[3, 0]\t\"reds\""];
    realm.write("trips", rows.join("\r\n"));
    assert_eq!(realm.run("route . --queries trips", 0), "found: cost 1800\n".repeat(rows.len()));
}

#[test]
fn scenarios_for_another_map_are_refused_and_those_of_a_renamed_one_are_not() {
    let folder = Folder::with(&[
        ("wall.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"),
        ("world.toml", "kind = 'map'\nmap = 'wall.map'"),
    ]);
    for (row, code, said) in [
        ("maps/wall.map 3 2 0 0 2 0 0", 0, "found: cost 4"),
        ("old name.map 3 2 0 0 2 0 4", 0, "found: cost 4"),
        ("wall.map 2 3 0 0 0 1 1", 2, "that is 2 by 3, and this 3 by 2"),
        ("open.map 3 2 0 0 2 0 2", 2, "for another map, `open.map`: its route is 2 long"),
        ("open.map 3 2 0 0 1 0 1", 2, "it has no route here"),
    ] {
        folder.write("a.scen", format!("version 1\n0 {row}\n"));
        for world in ["wall.map", "."] {
            let printed = folder.run(&format!("route {world} --queries a.scen"), code);
            assert!(printed.contains(said), "{row}: {printed}");
        }
    }
}

#[test]
fn a_map_refuses_to_time_a_route() {
    let camp = Folder::new("map");
    camp.write("trips", r#"{"from": [30, 74], "to": [104, 30], "timed": true}"#);
    let answer = camp.feed("route . --queries trips --json", "").out;
    assert_eq!(answer.parse::<serde_json::Value>().unwrap()["error"]["data"]["field"], "timed");
}

#[test]
fn no_name_can_command_the_terminal() {
    const NAME: &str = r"a\nforged\u001b[2J\u009b\u202e";
    let realm = format!(
        "kind = 'hex'\nsize = [20, 20]\nfactions = [{{name = 'b'}}, {{name = \"{NAME}\"}}]\n\
         zones = [{{centre = [5, 0], radius = 1, faction = \"{NAME}\"}}]"
    );
    let map = format!(
        r#"{{"grid": {{"width": 9, "height": 9}}, "world_props": [
            {{"type": "{NAME}", "x": 4, "z": 4, "pinned": true}},
            {{"type": "{NAME}", "x": 4, "z": 4, "pinned": true}}]}}"#
    );
    let script = format!(r#"{{"method": "{NAME}"}}"#);
    let folder = Folder::with(&[
        ("world.toml", &realm),
        ("a.json", &map),
        ("trips", "0,0 5,0 b"),
        ("script", &script),
    ]);
    for line in [
        "route . --from 0,0 --to 5,0 --as b",
        "route . --from 0,0 --to 5,0 --as b --json",
        "route . --from 0,0 --to 5,0",
        "route . --queries trips",
        "run . --script script",
        "check a.json",
        "check a.json --format brief",
        "check a.json --format github",
        "repair a.json",
    ] {
        let ran = folder.feed(line, "");
        let printed = ran.out + &ran.err;
        assert!(printed.contains("forged") && printed.contains(r"\u202e"), "{line}: {printed}");
        let is_obeyed = printed.contains(['\u{1b}', '\u{9b}', '\u{202e}']);
        assert!(!is_obeyed && !printed.contains("\nforged"), "{line}: {printed}");
    }
}
