//! Gravity, the tick rate and speed factors.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_core::{Simulation, World};
use underfoot_voxel::{
    AgentState, Amendment, Cell, EventKind, Order, Physics, Scene, Spawn, Terrain,
};

use crate::random::{self, CLASSES};
use crate::stage::{Stage, walker};

fn under(mut stage: Stage, gravity: f64, tick_rate: f64) -> Stage {
    stage.world = stage.world.with_physics(Physics::new(gravity, tick_rate).unwrap());
    stage
}

fn hasten(stage: &mut Stage, factor: f64) {
    let mut amendment = Amendment::default();
    amendment.speed_factor = Some(factor);
    stage.world.amend(1, &amendment).unwrap();
}

fn speed(stage: &Stage) -> f64 {
    (stage.agent(1).velocity[0] * 1000.0).round() / 1000.0
}

#[test]
fn a_route_is_walked_in_its_ticks_under_any_settings() {
    let blocks = "block = [{ names = 'dirt', speed_factor = 4 }, { names = 'soul_sand', span = [0, 14], speed_factor = 0.1 }]";
    let (mut walked, seeds) =
        (0, std::env::var("UNDERFOOT_SEEDS").map_or(300, |it| it.parse().unwrap()));
    for seed in 0..seeds {
        let mut random = Random::new(seed);
        let table = underfoot_minecraft::blocks().with_file("blocks.toml", blocks).unwrap();
        let terrain = random::clutter(Terrain::new(table), &mut random);
        let (gravity, rate) = (
            pick(&mut random, &[1.0, 9.8, 32.0, 200.0]),
            pick(&mut random, &[5.0, 30.0, 60.0, 240.0]),
        );
        let mut stage = under(Stage::on(terrain), gravity, rate);
        let class = pick(&mut random, &CLASSES);
        let mut profile = random::profile(&mut random, class);
        profile.dig = None;
        let mut node =
            || random::node(stage.world.terrain(), &profile, || random::cell(&mut random));
        let [Some(from), Some(to)] = [node(), node()] else { continue };
        stage.world.spawn(1, &Spawn::new(profile, from)).unwrap();
        hasten(&mut stage, pick(&mut random, &[0.3, 1.0, 10.0]));
        if stage.order(1, Order::to(to).unlimited()).found().is_none() {
            continue;
        }
        let ticks = stage.world.ticks_to_arrive(1);
        stage.run(ticks.unwrap_or(20_000));
        let arrival =
            stage.events.iter().find(|it| it.kind == EventKind::Arrived).map(|it| it.tick);
        assert!(
            ticks.is_some() && arrival == ticks,
            "seed {seed}, g {gravity}, {rate} Hz: {:?}",
            stage.agent(1)
        );
        walked += 1;
    }
    assert!(walked > seeds / 2, "{walked}");
}

#[test]
fn a_trip_takes_the_same_seconds_at_any_tick_rate_and_a_fall_follows_gravity() {
    let seconds = [20.0, 60.0].map(|rate| {
        let mut stage = under(Stage::plain(32, 1), 32.0, rate);
        stage.send(1, &walker(|_| {}), [0, 1, 0], [30, 1, 0]);
        stage.world.ticks_to_arrive(1).unwrap() as f64 / rate
    });
    assert!((seconds[0] - seconds[1]).abs() < 0.2, "{seconds:?}");

    let mut stage = under(Stage::plain(3, 3), 2.0, 50.0);
    stage.spawn(1, &walker(|_| {}), [1, 6, 1]);
    stage.run(100);
    assert!((stage.agent(1).position[1] - 2.0).abs() < 1e-9);
    assert_ne!(stage.world.fingerprint(), Stage::plain(3, 3).world.fingerprint());
    assert!(Physics::new(f64::NAN, 20.0).is_err() && Physics::new(9.8, 0.0).is_err());
}

#[test]
fn a_creature_leaps_farther_in_low_gravity() {
    for (gravity, leaps) in [(32.0, false), (4.0, true)] {
        let mut stage = under(Stage::of(&Scene::new("#LLL#\n\n#...#\n\n#...#")), gravity, 20.0);
        stage.spawn(1, &walker(|_| {}), [0, 3, 0]);
        assert_eq!(stage.order(1, Order::to(Cell::new(4, 3, 0))).found().is_some(), leaps);
        stage.run(100);
        assert_eq!(stage.agent(1).state == AgentState::Arrived, leaps);
    }
}

#[test]
fn the_speed_factors_of_an_agent_and_of_a_block_multiply() {
    let blocks = "block = [{ names = 'road', speed_factor = 1.5, colour = '#102030' }]";
    let mut stage = Stage::plain(1, 1);
    let scene = Scene::new("#".repeat(12) + &"r".repeat(40)).with_symbol('r', "road");
    stage.world.load_scene(&scene, Some(blocks)).unwrap();
    assert_eq!(
        stage.world.terrain().block(Cell::new(20, 0, 0)).unwrap().colour(),
        Some([16, 32, 48])
    );
    stage.send(1, &walker(|_| {}), [0, 1, 0], [51, 1, 0]);
    stage.run(20);
    assert_eq!(speed(&stage), 3.0);
    hasten(&mut stage, 2.0);
    let ticks = stage.world.tick() + stage.world.ticks_to_arrive(1).unwrap();
    stage.run(1);
    assert_eq!(speed(&stage), 6.0);
    stage.run(50);
    assert_eq!(speed(&stage), 9.0);
    stage.run(200);
    assert_eq!(stage.events[0].tick, ticks);
}
