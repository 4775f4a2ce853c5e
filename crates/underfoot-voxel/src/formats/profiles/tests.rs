use super::*;
use crate::{Avoidance, GapJump, Malus, PathType};

/// A sound profile `m:a`, on one line, with further fields.
fn plain(fields: &str) -> String {
    let required = r#"class: "manifold:walker", body: (width: 0.6, height: 1.8), speed: (walk: 3)"#;
    format!(r#"(id: "m:a", {required}, {fields})"#)
}

fn load(files: &[(&str, &str)]) -> (Option<Profiles>, Vec<Diagnostic>) {
    let add = |owner: Mod, &(name, text): &(&str, &str)| owner.with_file(name, text);
    let only_stone = |name: &str| if name == "game:stone" { Ok(()) } else { Err(None) };
    Profiles::load(&[files.iter().fold(Mod::new("m"), add)], &[], &only_stone)
}

/// Each diagnostic as its code, its file and the text that it underlines.
fn report(files: &[(&str, &str)]) -> Vec<String> {
    let describe = |diagnostic: Diagnostic| {
        let location = diagnostic.location.unwrap();
        let (line, span) = location.excerpt.unwrap();
        format!("{} {} {}", diagnostic.class, location.file, &line[span])
    };
    load(files).1.into_iter().map(describe).collect()
}

#[test]
fn every_field_reaches_the_profile() {
    let text = plain(
        r#"step: 0.6, jump: 2, max_drop: 5, gap_jump: Blocks(3), turn_rate_deg_per_s: 90,
        arrive_radius: 2, strafe: true, can_open_doors: true, malus: {Water: 1, DamageFire: 9},
        dig: Some(DigProfile(hardness_limit: 2, seconds_per_hardness: 0.5)),
        drop_malus: (free_blocks: 1, per_block: 7), surface_malus: [(mask: "game:stone", cost: -3)],
        search: (follow_range: 9, max_nodes: 20), avoidance: Flock, flock: (radius: 6),
        knockback: (lock_ticks: 2),"#,
    );
    let it = load(&[("a.ron", &text)]).0.unwrap().get("m:a").unwrap();
    assert_eq!([it.step, it.jump, it.turn_rate_deg_per_s, it.arrive_radius], [0.6, 2.0, 90.0, 2.0]);
    assert_eq!((it.max_drop, it.gap_jump, it.avoidance), (5, GapJump::Blocks(3), Avoidance::Flock));
    assert!(it.strafe && it.can_open_doors);
    assert_eq!(it.malus_of(PathType::DamageFire), Malus::Cost(9));
    assert_eq!(it.dig.unwrap().ticks(1.5), Some(15));
    assert_eq!((it.drop_malus.per_block, it.surface_malus[0].cost, it.max_nodes()), (7, -3, 20));
    assert_eq!((it.flock.radius, it.flock.cohesion, it.knockback.lock_ticks), (6.0, 0.2, 2));
}

#[test]
fn each_fault_has_its_code_and_underlines_its_cause() {
    let faults = [
        ("step: 1 jump: 1", "DATA001 a.ron jump"),
        ("max_dorp: 2", "DATA002 a.ron max_dorp"),
        ("malus: {Water: 1, Water: 2}", "DATA002 a.ron Water"),
        ("gap_jump: Block(2)", "DATA002 a.ron Block"),
        ("search: ()", "DATA003 a.ron ()"),
        ("jump: 1e39", "DATA004 a.ron 1e39"),
        ("max_drop: 256", "DATA004 a.ron 256"),
        (r#"surface_malus: [(mask: "game:ice", cost: 1)]"#, r#"DATA010 a.ron "game:ice""#),
        ("flock: (radius: -1)", "NAV003 a.ron -1"),
        ("can_fly: true", "NAV005 a.ron true"),
        ("can_climb: true", "NAV006 a.ron true"),
        ("search: (follow_range: 8, max_nodes: Some(9))", "NAV007 a.ron 9"),
        ("can_swim: false", r#"NAV100 a.ron "manifold:walker""#),
        ("malus: {Blocked: 5}", "NAV101 a.ron 5"),
    ];
    for (fields, expected) in faults {
        assert_eq!(report(&[("a.ron", &plain(fields))]), [expected]);
    }
}

#[test]
fn all_the_faults_of_a_file_are_reported_with_suggestions() {
    let (profiles, found) = load(&[("a.ron", &plain("avoidance: Flok, jmup: 1, step: []"))]);
    let remedies: Vec<_> = found.iter().map(|fault| fault.remedy.as_deref().unwrap()).collect();
    assert_eq!(remedies, ["did you mean `Flock`?", "did you mean `jump`?", "write a number"]);
    assert!(profiles.is_none());
}

#[test]
fn final_files_come_last_and_only_the_malus_merges() {
    let base = plain("malus: {Water: 1, Slow: 2}, search: (follow_range: 8, max_nodes: 20)");
    let last = r#"(id: "m:a", malus: {Slow: 4})"#;
    let update = r#"(id: "m:a", malus: {Slow: 3}, search: (follow_range: 10))"#;
    let files = [("a.final.ron", last), ("b.UPDATE.ron", update), ("c.ron", &base)];
    let it = load(&files).0.unwrap().get("m:a").unwrap();
    let expected = [(PathType::Water, Malus::Cost(1)), (PathType::Slow, Malus::Cost(4))];
    assert_eq!((&it.malus, it.max_nodes()), (&expected.into(), 160));
}

#[test]
fn the_layer_that_last_wrote_a_value_is_blamed() {
    let patch = r#"(id: "m:a", body: (width: 1.2, height: 1))"#;
    let files = [("a.ron", &*plain("")), ("b.update.ron", patch)];
    assert_eq!(report(&files), ["NAV002 b.update.ron 1.2"]);
}

#[test]
fn an_id_is_defined_once_and_before_it_is_patched() {
    let base = plain("");
    let files = [("b.ron", &*base), ("a.ron", &base), ("c.final.ron", r#"(id: "m:b")"#)];
    assert_eq!(report(&files), [r#"DATA006 b.ron "m:a""#, r#"DATA007 c.final.ron "m:b""#]);
}

#[test]
fn a_file_that_is_not_ron_causes_no_faults_elsewhere() {
    let files = [("a.ron", &*plain("?")), ("a.update.ron", r#"(id: "m:a")"#)];
    assert_eq!(report(&files), ["DATA001 a.ron ?"]);
}

#[test]
fn an_archetype_names_a_profile_that_must_exist() {
    let archetype = |profile: &str| {
        let ours = format!(r#""{COMPONENT}": (profile: "{profile}")"#);
        format!(r#"(id: "m:boar", components: {{"game:health": (max: 9), {ours}}})"#)
    };
    let (base, sound, unsound) = (plain(""), archetype("m:a"), archetype("m:b"));
    let profiles = load(&[("a.ron", &base), ("archetypes/boar.ron", &sound)]).0.unwrap();
    assert_eq!(profiles.of_archetype("m:boar").unwrap().id, "m:a");
    let files = [("a.ron", &*base), ("archetypes/boar.ron", &unsound)];
    assert_eq!(report(&files), [r#"DATA011 archetypes/boar.ron "m:b""#]);
}
