//! Many units at a time.

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_grid::{
    Building, Cell, EventKind, Goal, GridWorld, Map, Mover, Order, Profile, Rules, Status, Steps,
    TerrainId,
};

use crate::random_world::{self, PROFILES, cell};
use crate::run::Run;

/// Two rooms of 40 by 40, joined by a corridor 30 long, with `count` units in a block in each.
fn rooms(width: i32, steps: Steps, speed: f64, count: usize) -> (Run, [Vec<(u64, Cell)>; 2]) {
    let is_wall = |Cell { x, z }| (40..70).contains(&x) && !(19..19 + width).contains(&z);
    let map =
        Map::from_fn(110, 40, |it| if is_wall(it) { TerrainId::BLOCKED } else { TerrainId::OPEN });
    let mut rules = Rules::default();
    (rules.steps, rules.profiles) = (steps, vec![Profile::new("foot").speed(speed)]);
    let mut world = GridWorld::new(map.unwrap(), rules).unwrap();
    let sides = [(0, 5), (1000, 85)].map(|(first, left)| {
        (first..)
            .zip(Cell::new(left, 8).through(Cell::new(left + 19, 32)))
            .take(count)
            .collect::<Vec<_>>()
    });
    for &(id, at) in sides.iter().flatten() {
        world.spawn(id, at, &Mover::default()).unwrap();
    }
    (Run::new(world), sides)
}

fn send_as_groups(run: &mut Run, sides: &[Vec<(u64, Cell)>; 2]) {
    for (side, goal) in sides.iter().zip([Cell::new(92, 20), Cell::new(17, 20)]) {
        let ids: Vec<_> = side.iter().map(|(id, _)| *id).collect();
        let members = run.world.goto_group(&ids, goal, &mut run.scratch).unwrap();
        assert!(members.iter().all(|member| member.status == Status::Found));
    }
}

#[test]
fn a_thousand_units_cross_a_corridor_three_wide_from_both_ends_as_groups() {
    let (mut run, sides) = rooms(3, Steps::Eight, 1.0, 500);
    send_as_groups(&mut run, &sides);
    run.settle(1500);
    assert_eq!((run.events.len(), run.ticks_of(EventKind::Arrived).len()), (1000, 1000));
    for (id, Cell { x, z }) in run.world.positions() {
        let middle = if id < 1000 { 92 } else { 17 };
        assert!((x - middle).pow(2) + (z - 20).pow(2) <= 15 * 15, "unit {id} is at {x},{z}");
    }
}

#[test]
fn a_thousand_units_cross_a_corridor_three_wide_each_to_a_cell_of_its_own() {
    let (mut run, [west, east]) = rooms(3, Steps::Eight, 1.0, 500);
    let goals: Vec<_> = west
        .iter()
        .zip(&east)
        .flat_map(|(one, other)| [(one.0, other.1), (other.0, one.1)])
        .collect();
    for &(id, goal) in &goals {
        run.goto(id, goal);
    }
    run.settle(2500);
    assert_eq!((run.events.len(), run.ticks_of(EventKind::Arrived).len()), (1000, 1000));
    let astray = goals.iter().filter(|&&(id, goal)| run.at(id) != goal).count();
    assert_eq!(astray, 0);
}

#[test]
fn crowds_drain_through_any_corridor_at_any_speed() {
    for (width, steps, speed) in [
        (1, Steps::Eight, 1.0),
        (2, Steps::Four, 1.0),
        (3, Steps::Eight, 0.35),
        (2, Steps::CutCorners, 2.5),
        (1, Steps::Four, 0.7),
    ] {
        let (mut run, sides) = rooms(width, steps, speed, 60);
        send_as_groups(&mut run, &sides);
        run.settle(6000);
        assert_eq!(run.ticks_of(EventKind::Arrived).len(), 120, "{width} {steps:?} {speed}");
    }
}

#[test]
fn units_that_are_each_sent_to_one_cell_all_reach_it() {
    let (mut run, [west, _]) = rooms(3, Steps::Eight, 1.0, 100);
    for (id, _) in west {
        run.goto(id, Cell::new(30, 30));
    }
    run.settle(1000);
    assert!(
        run.events.len() == 100 && run.events.iter().all(|event| event.at == Cell::new(30, 30))
    );
}

#[test]
fn a_group_waits_at_an_edit_and_goes_round_a_building_or_as_near_as_it_can() {
    let (mut run, [west, _]) = rooms(3, Steps::Eight, 1.0, 12);
    let ids: Vec<_> = west.iter().map(|(id, _)| *id).collect();
    run.world.set_building(1, Building::new(Cell::new(80, 30), 4, 4)).unwrap();
    run.world.goto_group(&ids, Goal::Building(1), &mut run.scratch).unwrap();
    run.world.set_building(2, Building::new(Cell::new(50, 19), 1, 3)).unwrap();
    run.steps(5);
    assert_eq!((run.events.len(), run.ticks_of(EventKind::Blocked).len()), (12, 12));

    let mut nearer = Run::new(run.world.clone());
    let members =
        nearer.world.goto_group(&ids, Order::from(Goal::Building(1)).closest(), &mut run.scratch);
    assert!(members.unwrap().iter().all(|member| member.status == Status::Partial));
    nearer.settle(200);
    assert!(ids.iter().all(|&id| (45..50).contains(&nearer.at(id).x)));

    run.world.remove_building(2).unwrap();
    run.settle(200);
    assert!(
        ids.iter().all(|&id| (78..86).contains(&run.at(id).x) && (28..36).contains(&run.at(id).z))
    );
}

#[test]
fn friends_of_every_speed_arrive_on_random_maps() {
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let mut run = Run::new(random_world::world(&mut random, 36, None));
        let mut sent = 0;
        for id in 0..40 {
            let mover = run.world.mover(pick(&mut random, &PROFILES[..3])).unwrap();
            let [at, goal] = [(); 2].map(|()| cell(&run.world, &mut random));
            if run.world.spawn(id, at, &mover).is_ok() && id % 4 != 0 {
                sent += usize::from(
                    run.world.goto(id, goal, &mut run.scratch).unwrap().found().is_some(),
                );
            }
        }
        println!("seed {seed}");
        run.settle(3000);
        assert_eq!(run.ticks_of(EventKind::Arrived).len(), sent, "seed {seed}");
    }
}
