use underfoot_fuzz as fuzz;

use super::*;

const SAMPLE: &str = r#"params { blocked_step_retries: 3 spawn_areas { key: "r" value { building_id: 1 } } }
safe_zones { centre { x: -20 y: -20 } radius: 6 faction: "r" }
building_types { key: "hut" value { enter_radius: 3 shape_tiles { x: 0 y: 0 } } }
initial_buildings { type: "hut" centre { x: 20 y: 20 } shape_trafo { rotation_steps: 2 } }
fungible_items { key: "rv st" value { vehicle { speed: 2000 } } }
fungible_items { key: "tar" value { fitment { attack { area: 2 effects { speed { percent: -50 } } } } } }"#;

const SPELLINGS: &str = "# note\r\nparams { blocked_step_retries: 1 } params < blocked_step_retries: 0x1f; [an.ext]: 1.5e-3f >
        building_types: [{ key: 'r' \"\\x20\\162t\", value { shape_tiles: [{x: -010}, {y: 2}] kind: SOME list: [] } }]";

fn parse(text: &str) -> Result<Config, String> {
    Config::parse(&[TextFile::new("a.pb.text", text)]).map_err(|error| error.to_string())
}

#[test]
fn every_spelling_of_the_format_is_read() {
    let rules = parse(SPELLINGS).unwrap().rules;
    assert_eq!(rules.blocked_retries, 31);
    assert_eq!(rules.building_type("r rt").unwrap().shape, [Hex::new(-8, 0), Hex::new(0, 2)]);
}

#[test]
fn every_escape_is_read_and_a_sign_may_stand_apart() {
    let key = r#"\U0001F600\ud83d\ude00\u00e9\a\b\f\v\?\X41\'\"\\"#;
    let tile = "x: - 3 y: -# why\n 0x10";
    let text = format!("building_types {{ key: '{key}' value {{ shape_tiles {{ {tile} }} }} }}");
    let rules = parse(&text).unwrap().rules;
    let kind = rules.building_type("😀😀é\x07\x08\x0c\x0b?A'\"\\").unwrap();
    assert_eq!(kind.shape, [Hex::new(-3, -16)]);
}

#[test]
fn a_fault_is_named_and_placed() {
    for (text, expected) in [
        ("params {\n  a: 1", "a.pb.text:1:8: this has no closing `}`"),
        ("a: \"b\nc", "a.pb.text:1:4: this string is not closed on its line"),
        ("a 1", "a.pb.text:1:3: expected `:` or `{`, but found `1`"),
        ("safe_zones { centre { x: 40000 } }", "a.pb.text:1:23: `x` is out of range at 40000"),
        ("safe_zones { radius: 3 }", "a.pb.text:1:1: `safe_zones` has no `centre`"),
        (
            "safe_zones { centre { x: 1 yy: 2 } }",
            "a.pb.text:1:28: `yy` is unknown here; write `x` or `y`",
        ),
        (
            "safe_zones { raduis: 3 }",
            "a.pb.text:1:14: `raduis` is unknown here; did you mean `radius`?",
        ),
        ("safe_zones { centre { x: - -3 } }", "a.pb.text:1:23: `x` must be a whole number"),
        (r"a: 'b\U0011ffff'", "a.pb.text:1:6: this escape is unknown or malformed"),
        (r"a: 'b\ud83d'", "a.pb.text:1:6: this escape is unknown or malformed"),
        (r"a: 'b\q'", "a.pb.text:1:6: this escape is unknown or malformed"),
        ("params: 3", "a.pb.text:1:1: `params` must be a message, in braces"),
        (&"a{".repeat(100_000), "a.pb.text:1:130: messages are nested more than 64 deep"),
    ] {
        assert_eq!(parse(text).unwrap_err(), expected);
    }
}

#[test]
fn a_folder_needs_vehicles_and_its_files_for_test_nets_are_skipped() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.PB.TEXT"), "").unwrap();
    assert!(
        Config::read(&Files::disk(), folder.path())
            .unwrap_err()
            .to_string()
            .ends_with("it has no vehicle")
    );
    std::fs::write(folder.path().join("game.PB.TEXT"), SAMPLE).unwrap();
    std::fs::write(folder.path().join("test_params.pb.text"), "params { blocked_step_retries: 9 }")
        .unwrap();
    assert_eq!(Config::read(&Files::disk(), folder.path()).unwrap().rules.blocked_retries, 3);
}

#[test]
fn fuzz_protobuf_text() {
    fuzz::text(&[SAMPLE, SPELLINGS], 3000, |text| {
        parse(text).inspect_err(|error| assert!(error.starts_with("a.pb.text:"), "{error}")).is_ok()
    });
}
