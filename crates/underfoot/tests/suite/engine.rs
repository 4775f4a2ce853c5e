//! `Engine`: files in memory against files on disk, and flat arrays against calls.

#![cfg(all(feature = "hex", feature = "map", feature = "space", feature = "voxel"))]

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use underfoot::engine::{
    Engine, Files, OnChangedBase, OpenOptions, Positions, Status, TerrainArray, Threads, kinds,
};

fn template(kind: &str) -> Vec<(&'static str, Vec<u8>)> {
    kinds::named(kind, None).unwrap().template()
}

fn call(engine: &mut Engine, method: &str, params: &Value) -> Value {
    engine.call(method, params).unwrap().parse().unwrap()
}

/// Every number in some nested arrays.
fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        _ => value.as_f64().into_iter().collect(),
    }
}

#[test]
fn each_template_is_the_same_world_in_memory_and_on_disk() {
    for kind in kinds::ALL {
        let (files, folder) = (kind.template(), tempfile::tempdir().unwrap());
        for (name, bytes) in &files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let in_memory = OpenOptions::new().files(Files::from_iter(files)).open(".").unwrap();
        assert_eq!(in_memory.hash(), Engine::open(folder.path()).unwrap().hash());
        assert_eq!(in_memory.kind(), kind.name());
    }
}

#[test]
fn a_missing_file_and_a_misspelt_flag_are_named() {
    let manifest = [("w/world.toml", "kind = 'hex'\nmap = 'gone.png'")];
    let error = Engine::from_files(manifest, "w").unwrap_err();
    let place = error.diagnostics()[0].location.as_ref().unwrap().to_string();
    assert_eq!(PathBuf::from(place), Path::new("w/gone.png"));
    let error = OpenOptions::new().flag("mod", "x").open("demo:voxel").unwrap_err();
    assert!(error.to_string().ends_with("(did you mean `mods`?)"), "{error}");
}

#[test]
fn a_batch_of_routes_is_what_the_calls_answer_on_any_threads() {
    let cases = [
        ("hex", Some("reds"), json!([[0, 0], [9, 3], [-12, 7], [20, -15], [900, 0]])),
        (
            "voxel",
            Some("manifold:walker"),
            json!([[3, 3, 9], [31, 3, 10], [22.5, 3, 1.5], [0, 0, 0]]),
        ),
        ("map", None, json!([[30, 74], [104, 30], [50.5, 60], [-9, 0]])),
        ("space", None, json!([[0.5, 0.5], [3, -2], [-4.25, 1], [2, 2]])),
    ];
    for (kind, profile, places) in cases {
        let mut engine = Engine::from_files(template(kind), ".").unwrap();
        let places = places.as_array().unwrap();
        let pairs: Vec<_> =
            places.iter().flat_map(|a| places.iter().map(move |b| [a, b])).collect();
        let ends = numbers(&json!(pairs));
        let routes = engine.routes(&ends, profile).unwrap();
        assert!(routes.statuses.contains(&Status::Found), "{kind}");
        for (index, [from, to]) in pairs.iter().enumerate() {
            let query = json!({"from": from, "to": to, "profile": profile});
            let answer = call(&mut engine, "route", &query);
            assert_eq!(json!(routes.statuses[index]), answer["status"], "{query}");
            assert_eq!(routes.costs[index], answer["cost"].as_f64().unwrap_or(f64::INFINITY));
            assert_eq!(routes.path(index).unwrap(), numbers(&answer["path"]), "{query}");
        }
        engine.set_threads(Threads::pool(NonZeroUsize::new(3).unwrap()).unwrap());
        assert_eq!(engine.routes(&ends, profile).unwrap(), routes);
    }
}

#[test]
fn a_refused_batch_names_its_first_bad_route() {
    let engine = Engine::from_files([("world.toml", "kind = 'hex'")], ".").unwrap();
    assert_eq!(engine.routes(&[0.0; 3], None).unwrap_err().field(), Some("ends"));
    for bad in [0.5, f64::NAN, 1e9] {
        let mut ends = [0.0; 4 * 20];
        (ends[4 * 11 + 2], ends[4 * 19]) = (bad, bad);
        let error = engine.routes(&ends, None).unwrap_err();
        assert_eq!(json!(error.data), json!({"field": "to", "index": 11}));
    }
}

#[test]
fn positions_are_those_of_the_agents_and_return_with_a_saved_state() {
    let cases = [
        ("hex", json!({"id": 7, "at": [9, 3], "profile": "reds"}), json!([0, 0])),
        (
            "voxel",
            json!({"id": 7, "at": [3, 3, 9], "profile": "manifold:walker"}),
            json!([5, 3, 9]),
        ),
        ("space", json!({"id": 7, "at": [0.5, 0.25]}), json!([3, 3])),
    ];
    for (kind, spawn, goal) in cases {
        let mut engine = Engine::from_files(template(kind), ".").unwrap();
        assert!(engine.call("spawn", &spawn).unwrap().is_write());
        let (saved, mut start) = (engine.save().unwrap(), Positions::default());
        engine.positions(&mut start);

        call(&mut engine, "goto", &json!({"id": 7, "to": goal}));
        let stepped = engine.call_json("step", r#"{"ticks": 2000}"#).unwrap();
        assert!(stepped.events().contains("arrived"), "{kind}: {}", stepped.json());
        let mut now = start.clone();
        engine.positions(&mut now);
        let agent = &call(&mut engine, "getagents", &json!({}))["agents"][0];
        assert_eq!((&now.ids, &now.coordinates), (&vec![7], &numbers(&agent["position"])));
        assert_ne!(now, start);

        engine.restore(&saved, OnChangedBase::Refuse).unwrap();
        engine.positions(&mut now);
        assert_eq!(now, start);
    }
}

#[test]
fn an_array_makes_the_world_that_a_file_makes() {
    let of_file = |name, text: &str| Engine::from_files([(name, text)], name).unwrap().hash();
    let of_array = |kind, size: &[u32], cells: &[u16], palette: &[&str]| {
        Engine::from_terrain(kind, &TerrainArray { size, cells, palette }).unwrap()
    };
    let of_map = |text| {
        let files = [("a.map", text), ("world.toml", "kind = 'map'\nmap = 'a.map'")];
        Engine::from_files(files, ".").unwrap().hash()
    };
    let (cells, palette) = ([0, 1, 0, 0, 0, 0], ["open", "blocked"]);

    let text = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
    assert_eq!(of_array("map", &[3, 2], &cells, &palette).hash(), of_map(text));
    let rows = of_file("world.toml", "kind = 'grid'\nmap = ['.#.', '...']");
    assert_eq!(of_array("grid", &[3, 2], &cells, &palette).hash(), rows);

    let open = of_file("world.toml", "kind = 'hex'\nsize = [3, 2]");
    assert_eq!(of_array("hex", &[3, 2], &[0; 6], &palette).hash(), open);
    assert_ne!(of_array("hex", &[3, 2], &cells, &palette).hash(), open);

    let cells = [1, 1, 1, 0, 1, 0, 1, 1, 1, 0, 0, 0];
    let voxels = of_array("voxel", &[3, 2, 2], &cells, &["air", "stone"]);
    assert_eq!(voxels.hash(), of_file("a.scene", "###\n###\n\n.#.\n..."));
}

#[test]
fn a_bad_array_is_refused_with_its_place() {
    let refusal = |kind, size: &[u32], cells: &[u16], palette: &[&str]| {
        Engine::from_terrain(kind, &TerrainArray { size, cells, palette }).unwrap_err().to_string()
    };
    for (error, start) in [
        (refusal("voxel", &[1, 1], &[0], &["air"]), "size: "),
        (refusal("voxel", &[u32::MAX; 3], &[0], &["air"]), "cells: "),
        (refusal("hex", &[0, 0], &[], &[]), "size: "),
        (refusal("hex", &[2, 1], &[0, 1], &["open"]), "cells[1]: "),
        (refusal("map", &[1, 1], &[0], &["open", "lava"]), "palette[1]: "),
        (refusal("space", &[1, 1], &[0], &["open"]), "a space world has no terrain"),
    ] {
        assert!(error.starts_with(start), "{error}");
    }
}

/// Linux lists a process's threads by name, and a new thread takes the name of the one that starts
/// it. No other test here uses rayon's global pool.
#[cfg(target_os = "linux")]
#[test]
fn no_thread_is_started_unless_threads_are_given() {
    const NAME: &str = "crowd-test";
    let count = || {
        let tasks = fs::read_dir("/proc/self/task").unwrap().flatten();
        let names = tasks.filter_map(|task| fs::read_to_string(task.path().join("comm")).ok());
        names.filter(|name| name.trim() == NAME).count()
    };
    let run_a_crowd = |threads| {
        let floor = TerrainArray { size: &[40, 1, 40], cells: &[0; 1600], palette: &["stone"] };
        let mut engine = Engine::from_terrain("voxel", &floor).unwrap();
        engine.set_threads(threads);
        for id in 0..400 {
            let at = [id % 20 * 2, 1, id / 20 * 2];
            call(&mut engine, "spawn", &json!({"id": id, "at": at, "profile": "manifold:walker"}));
            call(&mut engine, "goto", &json!({"id": id, "to": [at[0] + 1, 1, at[2] + 1]}));
        }
        call(&mut engine, "step", &json!({"ticks": 3}));
        engine.hash()
    };
    let test = move || {
        let alone = run_a_crowd(Threads::none());
        assert_eq!(count(), 1);
        assert_eq!(run_a_crowd(Threads::global()), alone);
        assert!(count() > 1);
    };
    std::thread::Builder::new().name(NAME.to_owned()).spawn(test).unwrap().join().unwrap();
}

#[test]
fn save_and_load_carry_a_game_to_another_process() {
    let cases = [
        ("hex", json!([7, [9, 3], "reds"]), json!([0, 0])),
        ("voxel", json!([7, [3, 3, 9], "manifold:walker"]), json!([31, 3, 10])),
        ("space", json!([7, [0.5, 0.25]]), json!([3, 3])),
    ];
    let mut foreign = None;
    for (kind, spawn, goal) in cases {
        let [mut first, mut second] =
            [(); 2].map(|()| Engine::from_files(template(kind), ".").unwrap());
        call(&mut first, "spawn", &spawn);
        call(&mut first, "goto", &json!([7, goal]));
        let stepped = call(&mut first, "step", &json!([3]));
        let saved = call(&mut first, "save", &json!([]));
        let text = saved["snapshot"].as_str().unwrap().to_owned();

        let cut = Some((text[..text.len() - 8].to_owned(), "damaged"));
        let bad = [cut, Some(("?".to_owned(), "base64")), foreign.take()];
        for (snapshot, word) in bad.into_iter().flatten() {
            let error = second.call("load", &json!([snapshot])).unwrap_err();
            assert_eq!(error.field(), Some("snapshot"));
            assert!(error.message.contains(word), "{kind}: {error}");
        }

        let loaded = call(&mut second, "load", &json!([format!("{text}\r\n")]));
        assert_eq!(loaded, json!({"tick": 3, "hash": stepped["hash"]}));
        assert_eq!(call(&mut second, "save", &json!([])), saved);
        assert_eq!(call(&mut second, "step", &json!([50])), call(&mut first, "step", &json!([50])));
        foreign = Some((text, kind));
    }
}
