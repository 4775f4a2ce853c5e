//! The rules of the ground, each on a small, level map.

use underfoot_core::World;
use underfoot_grid::{Cell, Mover, Scratch};

use crate::iron::{Edition, MapFile, Settings, SurfaceMode};
use crate::model::class::Class;
use crate::model::feature::StripKind;
use crate::model::surface::{Cover, Ground};
use crate::world::MapWorld;

const OLDER: Edition = Edition::Commit4c0caf7;
const RIVER: &str = r#""start": [30.2, 0], "end": [30.2, 60], "width": 8"#;

fn map_with(side: u32, fields: &str, settings: &Settings) -> MapWorld {
    let grid = format!(r#""grid": {{"width": {side}, "height": {side}}}"#);
    let biome = r#""biome": {"ground_irregularity_enabled": false, "height_noise": [0, 0]}"#;
    MapFile::parse("a", &format!("{{{grid}, {biome}, {fields}}}"), settings).unwrap().into_map()
}

fn map(fields: &str) -> MapWorld {
    map_with(61, fields, &Settings::default())
}

fn older(fields: &str) -> MapWorld {
    map_with(61, fields, &Settings { edition: OLDER, ..Settings::default() })
}

/// A hill 4 m high in the middle of the map.
fn hill(fields: &str) -> MapWorld {
    map(&format!(r#""terrain": [{{"type": "hill", "x": 30, "z": 30, "height": 4, {fields}}}]"#))
}

fn ground(map: &MapWorld, x: i32, z: i32) -> Ground {
    map.surface().ground(Cell::new(x, z)).unwrap()
}

fn count(map: &MapWorld, is_counted: impl Fn(&Ground) -> bool) -> usize {
    map.surface().cells.iter().filter(|ground| is_counted(ground)).count()
}

fn joins(map: &MapWorld, from: [f64; 2], to: [f64; 2]) -> bool {
    let [from, to] = [from, to].map(|place| map.frame().read(place));
    map.route(from, to, &Mover::default(), &mut Scratch::default()).found().is_some()
}

#[track_caller]
fn assert_heights(map: &MapWorld, expected: &[(i32, i32, f32)]) {
    for &(x, z, height) in expected {
        let found = ground(map, x, z).height;
        assert!((found - height).abs() < 0.01, "{x},{z} is at {found}, not {height}");
    }
}

#[test]
fn a_flat_that_raises_leaves_a_higher_terrace() {
    let terraces = |extra: &str| {
        map(&format!(
            r#""terrain": [{{"x": 30, "z": 30, "radius": 10, "height": 58, "taper": 1}},
                {{"x": 30, "z": 30, "radius": 25, "height": 4, {extra}}}]"#
        ))
    };
    assert_heights(&terraces(r#""raise": true"#), &[(30, 30, 58.0), (35, 30, 29.0), (45, 30, 4.0)]);
    assert_heights(&terraces(r#""raise": false"#), &[(30, 30, 4.0)]);
}

#[test]
fn a_forest_has_a_ragged_edge_and_keeps_off_fields() {
    let forest = r#""forests": [{"x": 30, "z": 30, "radius": 20}]"#;
    let strays = |map: &MapWorld| {
        let is_in_circle = |cell: Cell| (cell.x - 30).pow(2) + (cell.z - 30).pow(2) <= 400;
        let is_forest = |cell: Cell| ground(map, cell.x, cell.z).cover == Cover::Forest;
        map.frame().cells().filter(|&cell| is_in_circle(cell) != is_forest(cell)).count()
    };
    assert!(strays(&map(forest)) > 100 && strays(&older(forest)) == 0);
    let farm = map(&format!(
        r#"{forest}, "terrain": [{{"x": 30, "z": 30, "radius": 10, "fields": true}}]"#
    ));
    assert_eq!([37, 39].map(|x| ground(&farm, x, 30).cover), [Cover::Field, Cover::Forest]);
}

#[test]
fn each_spine_has_its_crown_along_it_and_nothing_in_its_hollow() {
    let shaped = |shape: &str| hill(&format!(r#""radius": 24, "thickness": 8, "shape": {shape}"#));
    let path = r#""path", "points": [{"x": 8, "z": 8}, {"x": 52, "z": 20}]"#;
    for (shape, [x, z], [east, south]) in [
        (r#""ridge""#, [45, 30], [45, 45]),
        (r#""arc""#, [44, 44], [10, 30]),
        (r#""arc", "arc": 90, "arc_start": 180"#, [11, 23], [50, 30]),
        (r#""L""#, [10, 45], [45, 45]),
        (r#""ring""#, [30, 50], [30, 30]),
        (path, [41, 17], [30, 45]),
    ] {
        assert_heights(&shaped(shape), &[(x, z, 4.0), (east, south, 0.0)]);
        assert!(joins(&shaped(shape), [59.0, 59.0], [x.into(), z.into()]), "{shape}");
    }
}

#[test]
fn a_taper_thins_an_open_spine_but_not_a_loop() {
    let area =
        |fields: &str| count(&hill(&format!(r#""radius": 24, {fields}"#)), |it| it.height > 0.0);
    assert!(area(r#""shape": "arc", "taper": 1"#) < area(r#""shape": "arc""#) - 50);
    assert_eq!(area(r#""shape": "ring", "taper": 1"#), area(r#""shape": "ring""#));
}

#[test]
fn a_shape_with_nothing_to_follow_is_a_plain_hill_that_is_never_widened() {
    let big = |shape: &str| {
        let hill = r#""type": "hill", "x": 64, "z": 64, "radius": 20"#;
        map_with(
            128,
            &format!(r#""terrain": [{{{hill}, "shape": {shape}}}]"#),
            &Settings::default(),
        )
    };
    let path = big(r#""path", "points": [{"x": 1, "z": 1}]"#);
    assert_eq!(path.surface(), big(r#""mask""#).surface());
    assert_ne!(path.surface(), big(r#""blob""#).surface());
    assert_eq!(big(r#""teapot""#).surface(), big(r#""""#).surface());
}

#[test]
fn a_mask_is_the_same_in_runs_either_way_round_or_in_cells() {
    let mask = |row: &dyn Fn(i32) -> String| {
        let rows: Vec<_> = (20..=40).map(row).collect();
        hill(&format!(
            r#""radius": 10, "rotation": 45, "shape": "mask", "cells": [{}]"#,
            rows.join(",")
        ))
    };
    let runs = mask(&|z| format!("[{z}, 25, 50]"));
    assert_heights(&runs, &[(45, 24, 4.0), (51, 30, 0.0), (45, 19, 0.0)]);
    assert!(joins(&runs, [59.0, 59.0], [45.0, 25.0]));
    assert_eq!(runs.surface(), mask(&|z| format!("[{z}, 50.4, 24.6]")).surface());
    let cells = |z| (25..=50).map(|x| format!("[{x}, {z}]")).collect::<Vec<_>>().join(",");
    assert_eq!(runs.surface(), mask(&cells).surface());
}

#[test]
fn a_crown_widens_the_top_and_an_exact_height_keeps_a_wide_hill_low() {
    let top = |crown: f32| {
        count(&hill(&format!(r#""radius": 20, "crown": {crown}"#)), |it| it.height >= 4.0)
    };
    assert!(top(0.85) > top(0.0) + 200 && top(0.9) == top(5.0));
    let summit = |is_exact: bool| {
        let hill = format!(
            r#""type": "hill", "x": 64, "z": 64, "width": 100, "depth": 90, "exact_height": {is_exact}"#
        );
        map_with(128, &format!(r#""terrain": [{{{hill}}}]"#), &Settings::default())
    };
    assert_heights(&summit(true), &[(72, 64, 5.6)]);
    assert_heights(&summit(false), &[(72, 64, 16.2)]);
}

#[test]
fn a_crown_is_walked_only_if_a_ramp_leads_to_it_and_a_later_flat_undoes_that() {
    assert!(ground(&hill(r#""radius": 12"#), 32, 30).walkable);
    assert!(!ground(&hill(r#""radius": 12, "entrances": [{"x": -9, "z": 30}]"#), 32, 30).walkable);
    let hill = r#""type": "hill", "x": 30, "z": 30, "radius": 12"#;
    let shut = format!(r#"{{{hill}, "height": 5, "entrances": [{{"x": -9, "z": 30}}]}}"#);
    let after = |between: &str| map(&format!(r#""terrain": [{{{hill}}}, {between} {shut}]"#));
    assert!(ground(&after(""), 32, 30).walkable);
    assert!(!ground(&after(r#"{"x": 30, "z": 30, "radius": 12},"#), 32, 30).walkable);
}

#[test]
fn a_ramp_no_longer_digs_into_the_ground_below_it() {
    let terrain = r#""terrain": [{"x": 30, "z": 30, "radius": 40, "height": 3},
        {"type": "hill", "x": 40, "z": 30, "radius": 9, "height": 6}]"#;
    assert_heights(&map(terrain), &[(20, 30, 3.0)]);
    assert!(ground(&older(terrain), 20, 30).height < 1.0);
}

#[test]
fn a_river_stops_at_its_end_but_ran_on_at_4c0caf7() {
    let river = r#""rivers": [{"start": [30, 0], "end": [30, 20], "width": 4}]"#;
    assert!(!ground(&map(river), 30, 23).water && ground(&older(river), 30, 45).water);
}

#[test]
fn a_bank_is_barred_in_both_editions() {
    let river = format!(r#""rivers": [{{{RIVER}}}]"#);
    let [today, then] = [map(&river), older(&river)];
    assert!(count(&today, |it| it.cover == Cover::Bank) > 60);
    assert_eq!(count(&today, |it| it.cover == Cover::Bank && it.walkable), 0);
    assert_eq!([23, 24, 37, 38].map(|x| ground(&then, x, 9).walkable), [true, false, false, true]);
}

#[test]
fn a_lake_takes_its_level_from_two_triangles() {
    // One corner of the square is 8 m up. It counts for a sixteenth only in a bilinear blend.
    let fields = r#""terrain": [{"x": 31, "z": 31, "width": 1, "depth": 1, "height": 8}],
        "lakes": [{"x": 30.25, "z": 30.25}]"#;
    assert_heights(&map(fields), &[(30, 30, -0.1)]);
    assert_heights(&older(fields), &[(30, 30, 0.4)]);
}

#[test]
fn a_lake_has_one_outline_for_its_cells_and_its_defects() {
    let lake = |shape: &str| {
        map(&format!(
            r#""lakes": [{{"x": 30, "z": 30, "radius": 20, "shape": "{shape}"}}], "spawns": [{{"x": 48, "z": 48}}]"#
        ))
    };
    let [round, basin] = [lake("round"), lake("Basin")];
    assert!((1245..=1257).contains(&count(&round, |it| it.water)) && round.defects().is_empty());
    assert!(ground(&basin, 48, 48).water && basin.defects()[0].class == Class::Water);
    assert_ne!(lake("natural").surface(), round.surface());
}

#[test]
fn a_river_with_a_ford_is_waded_anywhere_at_its_depth() {
    let river = |ford: &str| map(&format!(r#""rivers": [{{{RIVER}, "ford": {ford}}}]"#));
    for (ford, depth) in [("true", 0.45), ("{}", 0.45), (r#"{"depth": 9, "speed": 0.5}"#, 0.8)] {
        assert_heights(&river(ford), &[(30, 9, -depth)]);
        assert!(joins(&river(ford), [5.0, 5.0], [30.0, 55.0]));
    }
    for ford in ["false", r#"{"enabled": false}"#] {
        assert!(!joins(&river(ford), [5.0, 5.0], [55.0, 5.0]));
    }
}

#[test]
fn a_listed_ford_has_many_spellings_and_is_still_water() {
    let ford = |fields: &str| {
        map(&format!(
            r#""rivers": [{{{RIVER}}}], "fords": [{{{fields}}}], "spawns": [{{"x": 30, "z": 20}}]"#
        ))
    };
    let plain = ford(r#""x": 30, "z": 20"#);
    assert_eq!(
        [12, 13, 27, 28].map(|z| ground(&plain, 30, z).walkable),
        [false, true, true, false]
    );
    assert_eq!(plain.defects()[0].class, Class::Water);
    for fields in [
        r#""start": [20, 20], "end": [40, 20], "x": 1, "z": 1"#,
        r#""position": [30, 20], "width": 14"#,
        r#""position": [30, 7, 20], "length": 14, "width": 40"#,
        r#""position": {"x": 30, "z": 20}, "enabled": false, "depth": 0.8"#,
    ] {
        assert_eq!(ford(fields).surface(), plain.surface(), "{fields}");
    }
    for fields in [r#""x": 9, "z": 20"#, r#""length": 9"#] {
        assert_eq!(count(&ford(fields), |it| it.cover == Cover::Ford), 0);
        assert_eq!(ford(fields).check()[1].class, "skipped");
    }
}

#[test]
fn a_bridge_is_turned_square_to_its_river_and_stretched_to_the_banks() {
    let fields =
        |ends: &str| format!(r#""rivers": [{{{RIVER}}}], "bridges": [{{{ends}, "width": 2}}]"#);
    let (askew, beside) =
        (r#""start": [29, 19], "end": [31, 21]"#, r#""start": [40, 20], "end": [44, 20]"#);
    for map in [map(&fields(askew)), map(&fields(beside)), older(&fields(askew))] {
        let deck = map.strips(StripKind::Bridge).next().unwrap().deck.unwrap();
        assert!(deck.axis.x > 0.9999 && deck.half.x > 5.6 && deck.half.z == 4.0, "{deck:?}");
        assert!(joins(&map, [5.0, 5.0], [55.0, 5.0]));
        assert_eq!(
            [16, 17, 23, 24].map(|z| ground(&map, 30, z).walkable),
            [false, true, true, false]
        );
    }
    assert!(!joins(
        &map(&fields(r#""start": [56, 20], "end": [59, 20]"#)),
        [5.0, 5.0],
        [50.0, 5.0]
    ));
}

#[test]
fn level_ground_still_has_its_water_and_its_fords() {
    let fields = format!(
        r#""rivers": [{{{RIVER}}}], "fords": [{{"x": 30, "z": 20}}], "lakes": [{{"x": 9, "z": 40}}]"#
    );
    let map = map_with(61, &fields, &Settings { surface: SurfaceMode::Off, ..Settings::default() });
    assert_eq!(
        [(30, 20), (30, 40), (9, 40)].map(|(x, z)| ground(&map, x, z).walkable),
        [true, false, false]
    );
    assert_eq!(count(&map, |it| it.height != 0.0), 0);
}

#[test]
fn a_repair_leaves_a_crossing_open_though_there_is_another() {
    // A lane between two walls leads to the crossing. The cart's nearest free place fills it.
    let walls = r#"{"type": "wall_segment", "start": [8, 18], "end": [27, 18], "width": 1, "accept": ["water"]},
        {"type": "wall_segment", "start": [8, 22], "end": [27, 22], "width": 1, "accept": ["water"]},
        {"type": "wall_segment", "start": [26, 0], "end": [26, 18], "width": 1, "accept": ["water"]},
        {"type": "wall_segment", "start": [26, 22], "end": [26, 36], "width": 1, "accept": ["water"]}"#;
    let cart = r#"{"type": "supply_cart", "x": 16, "z": 18.4, "rotation": 1.5708, "scale": 1.1}"#;
    for (list, near, far) in [
        ("fords", r#""x": 30, "z": 20"#, r#""x": 30, "z": 50"#),
        (
            "bridges",
            r#""start": [29, 20], "end": [31, 20], "width": 1"#,
            r#""start": [29, 50], "end": [31, 50]"#,
        ),
    ] {
        let land = format!(
            r#""rivers": [{{{RIVER}}}], "{list}": [{{{near}}}, {{{far}}}], "structures": [{walls}]"#
        );
        let (mut careless, map) = (map(&land), map(&format!(r#"{land}, "world_props": [{cart}]"#)));
        let cart = map.bodies()[0].clone();
        careless.add_body(cart.clone().at(careless.nearest_place(&cart, 10.0).unwrap()));
        let warnings = |map: &MapWorld| {
            let cut_off = map.check().into_iter().filter(|found| found.class == "cut-off");
            cut_off.map(|found| found.message).collect::<Vec<_>>()
        };
        assert_eq!(warnings(&careless), [format!("{list}[0] is cut off by placed bodies")]);
        assert!(joins(&careless, [2.0, 20.0], [55.0, 20.0]), "the other crossing hides the loss");
        assert!(warnings(&map).is_empty() && !map.defects().is_empty());
        assert!(warnings(map.repaired()).is_empty() && map.repaired().defects().is_empty());
    }
}
