//! Hundreds of default walkers at once.

use crate::arena::{Arena, WALL, scatter};

/// A wall along x = `at`, open at some z.
fn walled(size: [u32; 2], at: i32, is_open: impl Fn(i32) -> bool + 'static) -> Arena {
    Arena::new(size, move |x, z| if x == at && !is_open(z) { WALL } else { 1 })
}

/// Sends 500 to one place, and checks that they settle round it in twice the time of one alone.
/// Returns how many a second passed x = 45.
fn gather(name: &str, mut arena: Arena, goal: [i32; 2]) -> f64 {
    let starts = scatter(500, [2, 10], [25, 40]);
    let spawn = underfoot_voxel::Spawn::new(arena.profile.clone(), arena.cell([14, 30]));
    let order = underfoot_voxel::Order::to(arena.cell(goal)).unlimited();
    let alone = arena.world.time_trip(&spawn, order, &mut arena.scratch).unwrap();
    for from in starts {
        arena.send(from, goal);
    }
    let mut passing = Vec::new();
    let figures = arena.run(name, 500, |tick, positions| {
        let passed = positions.iter().filter(|it| it[0] > 46.0).count();
        passing.extend((1..500).contains(&passed).then_some(tick));
    });
    let rate = 500.0 * 20.0 / passing.len() as f64;
    let distance = |it: &[f64; 3]| libm::hypot(it[0] - f64::from(goal[0]) - 0.5, it[2] - f64::from(goal[1]) - 0.5);
    let radius = arena.positions().iter().map(distance).fold(0.0, f64::max);
    println!("{name}: {alone} ticks alone, {rate:.1} a second, settled within {radius:.1} m");
    assert!(figures.ticks <= 2 * alone && figures.overlapping <= 0.02 && radius < 12.0);
    rate
}

#[test]
fn five_hundred_settle_round_one_place_in_the_open() {
    gather("open", Arena::new([104, 60], |_, _| 1), [86, 30]);
}

#[test]
fn five_hundred_pass_a_gate_of_four_blocks_and_settle() {
    assert!(gather("gate", walled([104, 60], 45, |z| (28..32).contains(&z)), [86, 30]) >= 8.0);
}

#[test]
fn a_gate_that_is_off_the_straight_line_is_used_in_its_whole_width() {
    assert!(gather("offset", walled([104, 60], 45, |z| (12..16).contains(&z)), [86, 40]) >= 8.0);
}

#[test]
fn a_crowd_climbs_a_terrace_along_its_whole_edge() {
    let mut arena = Arena::new([60, 40], |x, _| 1 + i32::from((25..35).contains(&x)));
    for from in scatter(200, [2, 10], [15, 20]) {
        arena.send(from, [50, 20]);
    }
    let figures = arena.run("terrace", 200, |_, _| {});
    assert!(figures.ticks < 800 && figures.overlapping <= 0.02);
}

#[test]
fn two_crowds_of_two_hundred_swap_through_a_gap_of_three_blocks() {
    for (name, has_one_goal) in [("swap", false), ("swap1", true)].into_iter().take(std::env::var("SWAPS").map_or(1, |it| it.parse().unwrap())) {
        let mut arena = walled([71, 41], 35, |z| (19..22).contains(&z));
        for [x, z] in scatter(200, [3, 8], [20, 25]) {
            let [to_x, to_z] = if has_one_goal { [10, 20] } else { [x, z] };
            arena.send([x, z], [70 - to_x, to_z]);
            arena.send([70 - x, z], [to_x, to_z]);
        }
        let figures = arena.run(name, 400, |_, _| {});
        assert!(figures.ticks <= 3000 && figures.overlapping <= 1.02);
    }
}

#[test]
fn two_streams_in_a_street_form_lanes() {
    let mut arena = Arena::new([120, 8], |_, _| 1);
    for [x, z] in scatter(150, [0, 0], [45, 8]) {
        arena.send([x, z], [x + 75, z]);
        arena.send([119 - x, z], [44 - x, z]);
    }
    let figures = arena.run("street", 300, |_, _| {});
    assert!(figures.ticks < 1000 && figures.overlapping <= 0.02);
}

#[test]
fn a_jammed_door_sends_some_to_another() {
    let mut arena = walled([60, 40], 30, |z| z == 20 || (33..36).contains(&z));
    for from in scatter(200, [5, 10], [15, 15]) {
        arena.send(from, [50, 18]);
    }
    let figures = arena.run("doors", 200, |_, _| {});
    assert!(figures.ticks < 1000 && figures.overlapping <= 0.02);
}
