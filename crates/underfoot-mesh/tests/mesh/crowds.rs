//! Many agents at once.

use underfoot_core::parallel;
use underfoot_mesh::{EventKind, MeshWorld, Scratch, Simulation};

use crate::scene::{EAST, FLOOR, WEST, distance, doorway, run, scene, ticks_of};

/// Adds a block of agents from an id on, and sends it to a goal.
fn send(
    world: &mut MeshWorld,
    (first, count): (u64, u64),
    profile: &str,
    [x, y, z]: [f64; 3],
    goal: [f64; 3],
) {
    let mover = world.mover(profile).unwrap();
    let (ids, side) = ((first..first + count).collect::<Vec<_>>(), count.isqrt());
    for index in 0..count {
        let at = [x + (index % side) as f64 * 0.9, y, z + (index / side) as f64 * 0.9];
        world.spawn(first + index, at, &mover).unwrap();
    }
    world.goto_group(&ids, goal, &mut Scratch::default()).unwrap();
}

fn least_gap(world: &MeshWorld) -> f64 {
    let agents: Vec<_> = world.agents().collect();
    let pairs =
        agents.iter().flat_map(|a| agents.iter().filter(move |b| a.id < b.id).map(move |b| (a, b)));
    pairs
        .map(|(a, b)| distance(a.position, b.position) / a.width.midpoint(b.width))
        .fold(f64::MAX, f64::min)
}

#[test]
fn two_groups_of_two_sizes_pass_through_one_doorway_and_settle_apart() {
    let mut world = scene(
        &doorway(4.0, 2.0),
        "profiles = [{ name = 'person' }, { name = 'dog', radius = 0.2, height = 0.6 }]",
    );
    send(&mut world, (0, 25), "person", [1.0, 0.0, 3.0], EAST);
    send(&mut world, (100, 25), "dog", [15.0, 0.0, 3.0], WEST);
    let (mut arrivals, mut least) = (0, f64::MAX);
    while arrivals < 50 {
        arrivals += ticks_of(&run(&mut world, 1), EventKind::Arrived).len();
        least = least.min(least_gap(&world));
        assert!(world.tick() < 700, "only {arrivals} have arrived");
    }
    assert!(least > 0.6, "{least}");
    assert!(
        world.agents().all(|it| distance(it.position, if it.id < 100 { EAST } else { WEST }) < 5.0)
    );
}

#[test]
fn those_that_meet_in_a_corridor_get_past_each_other() {
    let mut world =
        scene(&[FLOOR, [7.0, 0.0, 0.0, 13.0, 3.0, 4.5], [7.0, 0.0, 5.4, 13.0, 3.0, 10.0]], "");
    send(&mut world, (0, 4), "", [3.0, 0.0, 4.0], EAST);
    send(&mut world, (10, 4), "", [16.0, 0.0, 4.0], WEST);
    assert_eq!(ticks_of(&run(&mut world, 600), EventKind::Arrived).len(), 8);
}

#[test]
fn a_crowd_takes_one_ladder_in_turn() {
    let keys = "links = [{ id = 1, kind = 'ladder', from = [11.4, 0, 5], to = [12.6, 3, 5], seconds = 1 }]";
    let mut world = scene(&[FLOOR, [12.0, 0.0, 0.0, 20.0, 3.0, 10.0]], keys);
    send(&mut world, (0, 16), "", [2.0, 0.0, 3.0], [17.0, 3.0, 5.0]);
    let events = run(&mut world, 600);
    assert_eq!(
        [EventKind::LinkLeft, EventKind::Arrived].map(|kind| ticks_of(&events, kind).len()),
        [16; 2]
    );
}

#[test]
fn threads_change_neither_the_bake_nor_a_tick() {
    let hash = || {
        let mut world =
            scene(&[[0.0, -1.0, 0.0, 50.0, 0.0, 26.0], [25.0, 0.0, 5.0, 26.0, 3.0, 20.0]], "");
        send(&mut world, (0, 576), "", [1.0, 0.0, 1.0], [45.0, 0.0, 13.0]);
        (0..20).for_each(|_| world.step(&mut Scratch::default(), &mut Vec::new()));
        (world.hash(), world.save_bake())
    };
    assert!(hash() == parallel::forbid(hash));
}
