use underfoot_core::sim::Random;

use super::*;

const SAMPLE: &str = include_str!("../../tests/fixtures/config/game.pb.text");

fn parse(text: &str) -> Result<Config, String> {
    Config::parse(&[TextFile::new("a.pb.text", text)]).map_err(|error| error.to_string())
}

#[test]
fn every_spelling_of_the_format_is_read() {
    let text = "# note\r\nparams { blocked_step_retries: 1 } params < blocked_step_retries: 0x1f; [an.ext]: 1.5e-3f >
        building_types: [{ key: 'r' \"\\x20\\162t\", value { shape_tiles: [{x: -010}, {y: 2}] kind: SOME list: [] } }]";
    let rules = parse(text).unwrap().rules;
    assert_eq!(rules.blocked_retries, 31);
    assert_eq!(rules.building_type("r rt").unwrap().shape, [Hex::new(-8, 0), Hex::new(0, 2)]);
}

#[test]
fn a_fault_is_named_and_placed() {
    for (text, expected) in [
        ("params {\n  a: 1", "a.pb.text:1:8: this has no closing `}`"),
        ("a: \"b\nc", "a.pb.text:1:4: this string is not closed on its line"),
        ("a 1", "a.pb.text:1:3: expected `:` or `{`, but found `1`"),
        ("safe_zones { centre { x: 40000 } }", "a.pb.text:1:23: `x` is out of range at 40000"),
        ("safe_zones { radius: 3 }", "a.pb.text:1:1: `safe_zones` has no `centre`"),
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
    assert!(Config::read(folder.path()).unwrap_err().to_string().ends_with("it has no vehicle"));
    std::fs::write(folder.path().join("game.PB.TEXT"), SAMPLE).unwrap();
    std::fs::write(folder.path().join("test_params.pb.text"), "params { blocked_step_retries: 9 }")
        .unwrap();
    assert_eq!(Config::read(folder.path()).unwrap().rules.blocked_retries, 3);
}

#[test]
fn a_mangled_file_is_read_or_refused_with_a_place() {
    let mut random = Random::new(2);
    let alphabet: Vec<char> = "{}<>[]:,;\"'\\#-0x9é\n ".chars().collect();
    for _ in 0..3000 {
        let mut text: Vec<char> = SAMPLE.chars().collect();
        for _ in 0..=random.below(4) {
            let at = random.below(text.len() as u64) as usize;
            text[at] = alphabet[random.below(alphabet.len() as u64) as usize];
        }
        if let Err(error) = parse(&String::from_iter(text)) {
            assert!(error.starts_with("a.pb.text:"), "{error}");
        }
    }
}
