use std::io::Write;

use underfoot_core::World;
use underfoot_fuzz as fuzz;
use underfoot_grid::{Cell, Mover, Scratch};

use super::dump;
use crate::iron::{Edition, MapFile, Settings, SurfaceMode};
use crate::model::coordinates::Frame;
use crate::testing::{at, sentences};
use crate::world::MapWorld;

fn text(fields: &str) -> String {
    format!(r#"{{"grid": {{"width": 41, "height": 41}}, {fields}}}"#)
}

fn read_with(fields: &str, settings: &Settings) -> Result<MapFile, String> {
    MapFile::parse("a.json", &text(fields), settings).map_err(|error| error.to_string())
}

fn read(fields: &str) -> MapWorld {
    read_with(fields, &Settings::default()).unwrap().into_map()
}

fn error(fields: &str) -> String {
    read_with(fields, &Settings::default()).unwrap_err()
}

/// Holds that a repair which may drop turns one text into another, which has no defect.
#[track_caller]
fn check_repair(before: &str, after: &str) {
    let mut settings = Settings::default();
    settings.rules.drop_unplaceable = true;
    assert_eq!(read_with(before, &settings).unwrap().repaired_text().unwrap(), text(after));
    assert_eq!(read(after).defects(), []);
}

#[test]
fn a_yard_follows_its_barracks_round_and_minds_props_but_not_buildings() {
    let barracks = r#"{"type": "barracks", "x": 20, "z": 20, "rotation": 90}"#;
    let with_fire =
        read(&format!(r#""structures": [{barracks}], "firecamps": [{{"x": 20, "z": 13}}]"#));
    assert_eq!(
        sentences(&with_fire),
        ["firecamp (firecamp) x barracks stockpile (structure) overlap 0.70"]
    );
    assert_eq!(
        read(&format!(r#""structures": [{barracks}, {{"type": "home", "x": 20, "z": 13}}]"#))
            .defects(),
        []
    );
}

#[test]
fn a_repair_keeps_spelling_spacing_and_unknown_fields() {
    let props = |x: &str| {
        format!(
            "\"world_props\":[\r\n\t{{\"z\" : 2.0e1,\"é\":[1.50],\"x\":{x},\"type\":\"plant\"}}, {{\"type\":\"Statue\",\"x\":20.000,\"z\":20}} ]"
        )
    };
    check_repair(&props("21.00"), &props("21.24"));
}

#[test]
fn a_position_that_was_left_out_is_added() {
    check_repair(
        r#""coord_system": "World", "spawns": [{ "z": 0 }, {}], "firecamps": [{"x": -1, "z": 0}]"#,
        r#""coord_system": "World", "spawns": [{ "z": 0, "x": 0.56 }, {"x": 0.56}], "firecamps": [{"x": -1, "z": 0}]"#,
    );
}

#[test]
fn a_dropped_body_takes_one_comma_with_it() {
    let lake = r#""lakes": [{"x": 20, "z": 20, "radius": 16}]"#;
    let (wet, dry) = (r#"{"x": 20, "z": 20}"#, r#"{"x": 2, "z": 2}"#);
    let fires = |list: &[&str]| format!("{lake}, \"firecamps\": [\n  {}\n]", list.join(",\n  "));
    check_repair(&fires(&[wet, wet, dry, wet, wet]), &fires(&[dry]));
    check_repair(&fires(&[wet]), &format!("{lake}, \"firecamps\": []"));
}

#[test]
fn a_trim_moves_the_end_of_a_road_and_the_waypoint_that_repeats_it() {
    let road = |course: &str| {
        format!(r#""structures": [{{"type": "temple", "x": 4, "z": 20}}], "roads": [{{{course}}}]"#)
    };
    check_repair(
        &road(r#""start": [4, 20], "waypoints": [[4, 20], [5, 20], [13, 20.0]], "end": [30, 20]"#),
        &road(r#""start": [7.38, 20], "waypoints": [[7.38, 20], [13, 20.0]], "end": [30, 20]"#),
    );
    check_repair(
        &road(r#""start": [13, 20], "waypoints": [[5, 20]], "end": [4, 20]"#),
        &road(r#""start": [13, 20], "waypoints": [], "end": [7.38, 20]"#),
    );
}

#[test]
fn a_file_can_pin_a_body_or_accept_a_defect() {
    let pair = |extra: &str| {
        read(&format!(r#""firecamps": [{{"x": 9, "z": 9}}, {{"x": 10, "z": 9, {extra}}}]"#))
    };
    assert_eq!(pair(r#""pinned": true"#).repair().moves[0].body, 0);
    assert_eq!(pair(r#""accept": ["overlap"]"#).defects(), []);
}

#[test]
fn bad_input_is_named_with_its_place() {
    assert_eq!(error("\n \"a\": [1 2]"), "a.json:2:10: broken JSON: expected `,` or `]`");
    assert!(
        error("\n\"spawns\": [{\"x\": \"3\"}]")
            .starts_with("a.json:2:18: `spawns[0].x` must be a number")
    );
    assert!(
        error(r#""structures": [{"type": "home"}]"#)
            .contains("`structures[0]` must be given a position")
    );
    assert!(
        error(r#""grid": {"width": 1e9, "height": 9}"#)
            .contains("1000000000 by 9 cells is out of range")
    );
    assert!(
        error(&format!(r#""spawns": [{}{{}}]"#, "{},".repeat(1500)))
            .contains("bodies stand in one place")
    );
    let typo = read(r#""world_props": [{"type": "tnet", "x": 9, "z": 9}]"#).check();
    assert_eq!(
        (typo[0].class, typo[0].remedy.as_deref()),
        ("unknown-type", Some("did you mean `tent`?"))
    );
}

#[test]
fn a_ring_river_is_water_and_shuts_its_island_in() {
    let moat = r#""rivers": [{"shape": "ring", "x": 20, "z": 20, "radius": 10, "radius_z": 5, "width": 3}], "spawns": [{"x": 20, "z": 25}]"#;
    let map = read(moat);
    assert_eq!(map.check().iter().map(|found| found.class).collect::<Vec<_>>(), ["water"]);
    let route = map.route(at(0.0, 0.0), at(15.0, 0.0), &Mover::default(), &mut Scratch::default());
    assert!(route.found().is_none());
    assert_eq!(read(&moat.replace(r#"_z": 5"#, r#"_z": 0"#)).check()[0].class, "skipped");
}

#[test]
fn the_older_edition_refuses_what_only_the_later_game_builds() {
    let older = Settings { edition: Edition::Commit4c0caf7, ..Settings::default() };
    for (fields, key) in [
        (r#""terrain": [{"type": "hill", "shape": "arc"}]"#, "terrain[0].shape"),
        (r#""terrain": [{}, {"raise": true}]"#, "terrain[1].raise"),
        (r#""rivers": [{"start": [1, 1], "end": [9, 9], "ford": {}}]"#, "rivers[0].ford"),
        (r#""lakes": [{"shape": "round"}]"#, "lakes[0].shape"),
        (r#""fords": [{"x": 1, "z": 1}]"#, "fords"),
    ] {
        let error = read_with(fields, &older).unwrap_err();
        assert!(error.contains(&format!("the game at 4c0caf7 cannot build `{key}`")), "{error}");
    }
    assert!(read_with(r#""fords": [], "terrain": [{"raise": false}]"#, &older).is_ok());
}

#[test]
fn a_vein_has_the_size_of_its_edition_unless_it_is_given_one() {
    let pair = r#""world_props": [{"type": "cursed_gold_vein", "x": 9, "z": 9}, {"type": "boulder", "x": 11, "z": 9}]"#;
    let mut older = Settings { edition: Edition::Commit4c0caf7, ..Settings::default() };
    let defects = |settings: &Settings| read_with(pair, settings).unwrap().map().defects().len();
    assert_eq!([defects(&Settings::default()), defects(&older)], [1, 0]);
    older.footprints.amend_with("f", "[props.cursed_gold_vein]\nhalf_width = 2").unwrap();
    assert_eq!(defects(&older), 1);
}

#[test]
fn what_is_not_known_about_the_ground_is_warned_of_once() {
    for (fields, class, remedy) in [
        (r#""terrain": [{"tapper": 1}, {"tapper": 1}]"#, "unknown-key", "did you mean `taper`?"),
        (
            r#""terrain": [{"type": "hill", "entrances": [{"gate": 1}]}]"#,
            "unknown-key",
            "if the game",
        ),
        (
            r#""rivers": [{"start": [1, 1], "end": [9, 9], "fords": [1]}]"#,
            "unknown-key",
            "did you mean `ford`?",
        ),
        (r#""lakes": [{"island": 1, "_todo": 1, "id": 2}]"#, "unknown-key", "if the game"),
        (r#""terain": [], "weather": 1"#, "unknown-key", "did you mean `terrain`?"),
        (r#""biome": {"heigt_noise": [1, 1], "sway_speed": 1}"#, "unknown-key", "did you mean"),
        (r#""terrain": [{"type": "ford"}]"#, "unknown-type", "the known ones are `flat`, `hill`"),
        (
            r#""terrain": [{"type": "hill", "shape": "cresent"}]"#,
            "unknown-type",
            "did you mean `crescent`?",
        ),
        (r#""lakes": [{"shape": "kidney"}]"#, "unknown-type", "the known ones"),
        (r#""biome": {"ground_type": "lava"}"#, "unknown-type", "the known ones"),
    ] {
        let [warning] = &read(fields).check()[..] else { panic!("{fields}") };
        assert_eq!(warning.class, class, "{fields}");
        assert!(warning.remedy.as_ref().unwrap().starts_with(remedy), "{warning:?}");
        let strict = Settings { surface: SurfaceMode::Require, ..Settings::default() };
        assert_eq!(read_with(fields, &strict).is_err(), class == "unknown-key", "{fields}");
    }
}

#[test]
fn terrain_that_would_take_too_long_is_refused_at_once() {
    for hill in [
        r#""shape": "mask", "cells": [[-900000, -900000], [900000, 900000]]"#,
        r#""shape": "mask", "radius": 900000, "crown": 0.1, "height": 9000, "cells": [[1, 1]]"#,
        r#""radius": 1000000, "width": 1, "shape": "ring""#,
    ] {
        let text = format!(
            r#"{{"grid": {{"width": 9, "height": 9, "tile_size": 0.05}}, "terrain": [{{"type": "hill", {hill}}}]}}"#
        );
        let error = MapFile::parse("a", &text, &Settings::default()).unwrap_err().to_string();
        assert!(error.contains("the terrain is too intricate"), "{error}");
    }
}

#[test]
fn a_river_is_crossed_only_by_its_bridge() {
    let crosses = |bridges: &str| {
        let map = read(&format!(
            r#""rivers": [{{"start": [20, 0], "end": [20, 40]}}], "bridges": [{bridges}]"#
        ));
        map.route(at(-9.0, 0.0), at(9.0, 0.0), &Mover::default(), &mut Scratch::default())
            .found()
            .is_some()
    };
    assert!(crosses(r#"{"start": [17, 9], "end": [23, 9]}"#) && !crosses(""));
}

#[test]
fn footprints_can_be_overridden_and_a_bad_one_changes_nothing() {
    let pair =
        r#""world_props": [{"type": "well", "x": 9, "z": 9}, {"type": "statue", "x": 11, "z": 9}]"#;
    let mut settings = Settings::default();
    let refused = settings.footprints.amend_with("f", "[props.a]\n[props.well]\nrole = 'wall'");
    assert!(refused.unwrap_err().to_string().starts_with("f:2:1: the role of a prop"));
    assert_eq!(settings, Settings::default());
    settings.footprints.amend_with("f", "[props.well]\nhalf_width = 2\npriority = 99").unwrap();
    assert_eq!(read(pair).defects(), []);
    assert_eq!(read_with(pair, &settings).unwrap().map().repair().moves[0].body, 1);
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn small_dump() -> Vec<u8> {
    let header = r#"{"width":2,"height":1,"tile_size":1,"planes":["f32:height","u16:new","u8:hill_entrance"]}"#;
    [header.as_bytes(), b"\n", &1.5_f32.to_le_bytes(), &2.5_f32.to_le_bytes(), &[9; 4], &[0, 1]]
        .concat()
}

#[test]
fn a_dump_is_read_plain_or_gzipped_and_must_fit_its_map() {
    let (frame, plain) = (Frame::new(2, 1, 1.0).unwrap(), small_dump());
    for bytes in [&plain, &gzip(&plain)] {
        let ground = dump::parse(&bytes[..], &frame).unwrap().ground(Cell::new(1, 0)).unwrap();
        assert_eq!((ground.height, ground.ramp), (2.5, true));
    }
    let cut_short = dump::parse(&plain[..plain.len() - 1], &frame);
    assert_eq!(cut_short.unwrap_err(), "the dump ends within its plane `u8:hill_entrance`");
    let too_small = dump::parse(&plain[..], &Frame::new(3, 1, 1.0).unwrap());
    assert!(too_small.unwrap_err().contains("but the map is of 3 by 1 cells"));
}

#[test]
fn fuzz_maps_and_their_repair() {
    let sound = text(
        r#""terrain": [{"type": "hill", "x": 30, "z": 9, "radius": 7, "entrances": [{"x": 24, "z": 9, "radius": 2}]},
            {"type": "mountain", "x": 9, "z": 35, "height": 4}], "biome": {"seed": 4, "height_noise": [0.1, 0.2]},
        "lakes": [{"x": 33, "z": 33, "width": 8}], "rivers": [{"start": [20, 40], "end": [33, 33], "width": 2}],
        "roads": [{"start": [9, 9], "waypoints": [[9, 10], [9, 20]], "end": [30, 20], "width": 3}],
        "structures": [{"type": "barracks", "x": 9, "z": 9}, {"start": [1, 1], "end": [9, 1], "width": 1}],
        "world_props": [{"type": "pine_tree", "x": 9, "z": 13, "scale": 1, "rotation": 2}], "spawns": [{"x": 31, "z": 33}]"#,
    );
    let parse = |text: &str| MapFile::parse("a", text, &Settings::default());
    let in_metres = r#"{"coord_system": "world", "grid": {"width": 30, "height": 20, "tile_size": 2},
        "rivers": [{"shape": "ring", "x": 0, "z": 0, "radius": 9, "width": 2}],
        "bridges": [{"start": [-12, 0], "end": [-6, 0], "width": 3}],
        "firecamps": [{"x": 1, "z": 1, "radius": 2}], "spawns": [{"type": "archer", "x": 1, "z": 1.5}],
        "world_props": [{"type": "ruins", "id": "\u00e9", "x": 2, "z": -1, "pinned": true, "accept": ["slope"]}]}"#;
    fuzz::text(&[sound.as_str(), in_metres], 1000, |text| {
        let Ok(file) = parse(text) else { return false };
        let repaired = parse(&file.repaired_text().unwrap()).unwrap();
        assert_eq!(repaired.map().defects().len(), file.map().repair().left.len(), "{text}");
        assert!(file.map().check().len() >= repaired.map().defects().len(), "{text}");
        true
    });
}

#[test]
fn fuzz_shaped_hills_and_crossings() {
    let hills = text(
        r#""terrain": [{"type": "hill", "x": 9, "z": 9, "shape": "arc", "radius": 8, "arc": 200, "arc_start": 10, "taper": 0.5},
            {"type": "hill", "x": 30, "z": 9, "shape": "elbow", "width": 14, "depth": 12, "thickness": 5, "crown": 0.6},
            {"type": "hill", "x": 9, "z": 30, "shape": "path", "points": [{"x": 3, "z": 28}, {"x": 15, "z": 33}]},
            {"type": "hill", "x": 30, "z": 30, "shape": "mask", "exact_height": true, "cells": [[29, 26, 34], [30, 30]]},
            {"x": 20, "z": 20, "height": 2, "taper": 0.4, "raise": true, "fields": true}], "forests": [{"x": 20, "z": 22, "radius": 6}]"#,
    );
    let water = text(
        r#""rivers": [{"start": [12, 0], "waypoints": [[14, 20]], "end": [11, 40], "width": 4},
            {"start": [30, 0], "end": [30, 30], "width": 3, "ford": {"enabled": true, "depth": 0.3}}],
        "fords": [{"position": [13, 0, 9], "length": 6}, {"start": [9, 22], "end": [18, 22]}],
        "bridges": [{"start": [10, 33], "end": [14, 34], "width": 9}], "lakes": [{"x": 30, "z": 33, "shape": "basin"}],
        "world_props": [{"type": "tent", "x": 16, "z": 9}]"#,
    );
    fuzz::text(&[hills.as_str(), water.as_str()], 500, |text| {
        let Ok(file) = MapFile::parse("a", text, &Settings::default()) else { return false };
        assert!(file.map().surface().cells.iter().all(|it| it.height.is_finite()), "{text}");
        assert!(file.map().check().len() >= file.map().repair().left.len(), "{text}");
        true
    });
}

#[test]
fn fuzz_dumps() {
    let frame = Frame::new(2, 1, 1.0).unwrap();
    let samples = [small_dump(), gzip(&small_dump())];
    fuzz::bytes(&samples, 1000, |bytes| dump::parse(bytes, &frame).is_ok());
}

#[test]
fn fuzz_footprints() {
    let heap = r#""world_props": [{"type": "tent", "x": 9, "z": 9}, {"type": "pine_tree", "x": 9, "z": 10}],
        "structures": [{"type": "barracks", "x": 12, "z": 9}, {"type": "home", "x": 13, "z": 11}]"#;
    fuzz::text(&[include_str!("footprints.toml")], 200, |table| {
        let mut settings = Settings::default();
        let is_read = settings.footprints.amend_with("f", table).is_ok();
        is_read && read_with(heap, &settings).is_ok_and(|file| file.repaired_text().is_ok())
    });
}

#[test]
fn what_would_swamp_the_index_is_refused_before_it_is_built() {
    let refusal = |list: &str, items: Vec<String>| {
        let grid = r#""grid": {"width": 64, "height": 64, "tile_size": 100}"#;
        let text = format!(r#"{{{grid}, "{list}": [{}]}}"#, items.join(","));
        MapFile::parse("a.json", &text, &Settings::default()).unwrap_err().to_string()
    };
    let lakes = vec![r#"{"x": 32, "z": 32, "radius": 5000}"#.to_owned(); 200];
    let points = ["[0, 0], [63, 63]"; 500].join(",");
    let road = vec![format!(r#"{{"width": 500, "waypoints": [{points}]}}"#)];
    let wall = |row: u32| {
        let z = f64::from(row) / 80.0;
        format!(r#"{{"type": "wall_segment", "start": [0, {z}], "end": [63, {z}], "width": 0.1}}"#)
    };
    let walls = (0..5000).map(wall).collect();
    for (list, items) in [("lakes", lakes), ("roads", road), ("structures", walls)] {
        let error = refusal(list, items);
        assert!(error.contains("cover more than 2000000 squares of 12 m"), "{error}");
    }
    let ponds = vec![r#"{"x": 1, "z": 1}"#.to_owned(); 50_001];
    assert!(refusal("lakes", ponds).contains("more than 50000 points"));
}
