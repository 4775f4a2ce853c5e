//! Agents among edits, on links, and under a game's own physics.

use underfoot_mesh::{
    AgentState, EventKind, Goal, Link, MeshWorld, Placement, Scratch, Shape, Simulation,
};

use crate::scene::{EAST, FLOOR, PERSON, WEST, distance, doorway, run, scene, ticks_of};

/// Sends agent 1 from west to east. Gives the tick of its arrival.
fn set_off(world: &mut MeshWorld) -> u64 {
    world.spawn(1, WEST, PERSON).unwrap();
    world.goto(1, EAST, &mut Scratch::default()).unwrap().found().unwrap().ticks
}

#[test]
fn an_agent_waits_at_a_shut_door_and_goes_on_when_it_opens() {
    let mut world = scene(&doorway(2.0, 1.0), "");
    set_off(&mut world);
    run(&mut world, 10);
    world.set_obstacle(1, Shape::cuboid([10.15, 0.0, 2.5], [0.1, 2.0, 1.0])).unwrap();
    assert_eq!(ticks_of(&run(&mut world, 200), EventKind::Blocked), [11]);
    world.remove_obstacle(1).unwrap();
    run(&mut world, 1);
    let arrival = world.agent(1).unwrap().arrival.unwrap();
    assert_eq!(ticks_of(&run(&mut world, 200), EventKind::Arrived), [arrival]);
}

#[test]
fn an_obstacle_off_the_route_changes_no_arrival_and_one_on_it_is_gone_round() {
    for (z, delays) in [(7.0, false), (5.0, true)] {
        let mut world = scene(&[FLOOR], "");
        let promised = set_off(&mut world);
        run(&mut world, 10);
        world.set_obstacle(1, Shape::cylinder([10.0, 0.0, z], 1.5, 2.0)).unwrap();
        assert_eq!(
            ticks_of(&run(&mut world, 200), EventKind::Arrived)[0].cmp(&promised),
            delays.cmp(&false)
        );
    }
}

#[test]
fn an_agent_is_pushed_out_of_a_new_obstacle() {
    let mut world = scene(&[FLOOR], "");
    world.spawn(1, [10.0, 0.0, 4.0], PERSON).unwrap();
    world.set_obstacle(1, Shape::cylinder([10.0, 0.0, 5.0], 3.5, 2.0)).unwrap();
    run(&mut world, 1);
    assert!(distance(world.agent(1).unwrap().position, [10.0, 0.0, 1.2]) < 0.5);
}

#[test]
fn an_agent_is_not_pushed_through_a_wall_or_a_shut_door() {
    let walled = scene(&[FLOOR, [10.0, 0.0, 0.0, 10.2, 3.0, 10.0]], "");
    let mut shut = scene(&[FLOOR], "");
    shut.set_obstacle(2, Shape::cuboid([10.1, 0.0, 5.0], [0.2, 3.0, 10.0])).unwrap();
    for mut world in [walled, shut] {
        world.spawn(1, [9.5, 0.0, 5.0], PERSON).unwrap();
        world.set_obstacle(1, Shape::cuboid([9.0, 0.0, 5.0], [2.0, 2.0, 3.0])).unwrap();
        run(&mut world, 1);
        let position = world.agent(1).unwrap().position;
        assert!(position[0] < 10.0, "{position:?}");
    }
}

#[test]
fn a_link_is_finished_whatever_happens_meanwhile() {
    let mut start = scene(&doorway(4.0, 0.1), "");
    start.set_link(1, Link::new("vault", [8.0, 0.0, 5.0], [13.0, 0.0, 5.0])).unwrap();
    set_off(&mut start);
    run(&mut start, 50);
    assert_eq!(start.agent(1).unwrap().link.as_deref(), Some("vault"));

    let mut stopped = start.clone();
    stopped.stop(1).unwrap();
    stopped.remove_link(1).unwrap();
    assert!(ticks_of(&run(&mut stopped, 100), EventKind::Arrived).is_empty());
    let agent = stopped.agent(1).unwrap();
    assert!(agent.state == AgentState::Idle && distance(agent.position, [13.0, 0.0, 5.0]) < 0.01);

    let back = start.goto(1, WEST, &mut Scratch::default()).unwrap().found().unwrap();
    assert_eq!(back.links.len(), 2);
    assert_eq!(ticks_of(&run(&mut start, 200), EventKind::Arrived), [50 + back.ticks]);
}

#[test]
fn an_agent_goes_on_from_a_link_whose_end_an_obstacle_has_covered() {
    let mut world = scene(&[FLOOR, [10.0, 0.0, 0.0, 10.2, 3.0, 10.0]], "");
    world.set_link(1, Link::new("vault", [8.0, 0.0, 5.0], [13.0, 0.0, 5.0])).unwrap();
    set_off(&mut world);
    run(&mut world, 50);
    world.set_obstacle(1, Shape::cuboid([13.0, 0.0, 5.0], [4.5, 2.0, 5.0])).unwrap();
    assert_eq!(ticks_of(&run(&mut world, 200), EventKind::Arrived).len(), 1);
}

#[test]
fn a_follower_keeps_near_and_gives_up_when_its_target_goes() {
    let mut world = scene(&doorway(8.0, 1.2), "");
    set_off(&mut world);
    world.spawn(2, [1.0, 0.0, 1.0], PERSON).unwrap();
    world.goto(2, Goal::Follow(1), &mut Scratch::default()).unwrap().found().unwrap();
    run(&mut world, 250);
    assert!(distance(world.agent(2).unwrap().position, EAST) < 2.0);
    world.despawn(1).unwrap();
    assert_eq!(ticks_of(&run(&mut world, 5), EventKind::GaveUp), [251]);
}

#[test]
fn one_that_flees_gets_out_of_range() {
    let mut world = scene(&[FLOOR], "");
    world.spawn(1, [3.0, 0.0, 5.0], PERSON).unwrap();
    world.spawn(2, WEST, PERSON).unwrap();
    world.goto(2, Goal::Flee(1), &mut Scratch::default()).unwrap().found().unwrap();
    run(&mut world, 200);
    let [threat, fled] = [1, 2].map(|id| world.agent(id).unwrap().position);
    assert!(distance(threat, fled) >= 10.0, "{threat:?} {fled:?}");
}

#[test]
fn a_body_with_sluggish_physics_is_steered_through_a_doorway_and_down_a_drop() {
    let [floor, left, right] = doorway(8.0, 1.2);
    let mut world = scene(
        &[floor, left, right, [0.0, 0.0, 0.0, 4.0, 2.0, 10.0]],
        "profiles = [{ max_drop = 3 }]",
    );
    let (mut position, mut velocity, mut scratch, mut events) =
        ([2.0, 2.0, 5.0], [0.0; 3], Scratch::default(), Vec::new());
    world.spawn(1, position, PERSON).unwrap();
    let promised = world.goto(1, EAST, &mut scratch).unwrap().found().unwrap().ticks;
    while world.agent(1).unwrap().state == AgentState::Moving {
        let asked = world
            .steer(&[Placement::new(1, position)], &mut scratch, &mut events)
            .unwrap()
            .remove(0);
        let grip = if asked.carried.is_some() { 1.0 } else { 0.5 };
        for axis in 0..3 {
            velocity[axis] +=
                (asked.velocity[axis] - velocity[axis]) * if axis == 1 { 1.0 } else { grip };
            position[axis] += velocity[axis] / 20.0;
        }
        assert!(world.tick() < promised + 20, "{position:?}");
    }
    assert!(
        distance(position, EAST) < 0.2 && ticks_of(&events, EventKind::LinkLeft).len() == 1,
        "{position:?}"
    );
}

#[test]
fn a_body_that_is_thrown_into_the_air_goes_on_when_it_lands() {
    let (mut world, mut scratch) = (scene(&[FLOOR], ""), Scratch::default());
    set_off(&mut world);
    let states = [0.0, 2.5, 0.0].map(|y| {
        let body = Placement::new(1, [2.0, y, 5.0]);
        world.steer(&[body], &mut scratch, &mut Vec::new()).unwrap().remove(0).state
    });
    assert_eq!(states, [AgentState::Moving, AgentState::Blocked, AgentState::Moving]);
}
