//! What a game can ask of an agent.

use underfoot_core::Simulation;
use underfoot_voxel::{
    AgentState, Amendment, Cell, Chunk, ChunkPlace, Class, EventKind, Failure, Malus, Order,
    PathType, Placement, Player, Profile, Scene, Section, SurfaceMalus,
};

use crate::stage::{Stage, walker};

fn track(stage: &mut Stage, id: u64) -> Vec<[f64; 3]> {
    let mut track = vec![stage.agent(id).position];
    while stage.agent(id).state == AgentState::Moving && track.len() < 5000 {
        stage.run(1);
        track.push(stage.agent(id).position);
    }
    assert_eq!(stage.agent(id).state, AgentState::Arrived);
    track
}

#[test]
fn open_ground_is_crossed_in_one_straight_line() {
    let mut stage = Stage::plain(32, 12);
    stage.send(1, &walker(|_| {}), [0, 1, 0], [30, 1, 10]);
    assert!(
        track(&mut stage, 1).iter().all(|[x, _, z]| ((x - 0.5) / 3.0 - (z - 0.5)).abs() < 1e-9)
    );
}

#[test]
fn smoothing_keeps_out_of_a_pond_and_on_a_road() {
    let mut stage = Stage::plain(12, 12);
    for index in 0..64 {
        stage.world.set_block(Cell::new(2 + index % 8, 1, 2 + index / 8), "water").unwrap();
    }
    stage.send(
        1,
        &walker(|it| it.malus = [(PathType::WaterShallow, Malus::Cost(40))].into()),
        [0, 1, 1],
        [11, 1, 10],
    );
    track(&mut stage, 1);
    assert_eq!(stage.agent(1).wet_ticks, 0);

    let mut stage = Stage::plain(12, 12);
    for along in 0..12 {
        stage.world.set_block(Cell::new(along, 0, 0), "gravel").unwrap();
        stage.world.set_block(Cell::new(11, 0, along), "gravel").unwrap();
    }
    let road = SurfaceMalus::new("minecraft:gravel", -9);
    stage.send(1, &walker(|it| it.surface_malus = vec![road]), [0, 1, 0], [11, 1, 11]);
    assert!(track(&mut stage, 1).iter().all(|&[x, _, z]| z <= 1.01 || x >= 10.99));
}

#[test]
fn a_jump_reaches_a_ledge_exactly_as_high_as_its_apex() {
    let mut stage = Stage::of(&Scene::new("##\n\n.|"));
    stage.send(1, &walker(|it| it.jump = 1.5), [0, 1, 0], [1, 2, 0]);
    assert_eq!(track(&mut stage, 1).iter().map(|it| it[1]).fold(0.0, f64::max), 2.5);
}

#[test]
fn a_trapdoor_is_shut_again_to_be_walked_over() {
    let scene =
        Scene::new("###\n\n#H#\n\n#H#\n\n#T#\n\n#H.").with_symbol('T', "oak_trapdoor[half=top]");
    let mut stage = Stage::of(&scene);
    let climber =
        walker(|it| (it.can_climb, it.speed.climb, it.can_open_doors) = (true, 2.0, true));
    stage.send(1, &climber, [1, 1, 0], [2, 4, 0]);
    track(&mut stage, 1);
    assert_eq!(stage.count(EventKind::Opened), 1);
}

#[test]
fn a_follower_keeps_up_with_a_player_and_says_when_it_has_lost_it() {
    let mut stage = Stage::plain(90, 5);
    let put = |stage: &mut Stage, x| {
        stage.world.set_players(&[Player::at([x, 1.0, 2.5]).with_id(9)]).unwrap();
    };
    put(&mut stage, 8.0);
    stage.spawn(1, &walker(|_| {}), [0, 1, 2]);
    assert!(stage.order(1, Order::follow(9)).found().is_some());
    for tick in 0..200 {
        put(&mut stage, 8.0 + f64::from(tick) / 10.0);
        stage.run(1);
    }
    stage.run(30);
    let agent = stage.agent(1);
    assert!(
        agent.state == AgentState::Arrived && (25.5..27.5).contains(&agent.position[0]),
        "{agent:?}"
    );

    stage.world.knock(1, [-30.0, 0.0, 0.0]).unwrap();
    stage.run(8);
    assert!(stage.agent(1).position[0] < 24.0);
    stage.run(60);
    assert!(stage.agent(1).position[0] > 25.5, "it comes back after a knock");

    put(&mut stage, 40.0);
    stage.run(5);
    put(&mut stage, 85.0);
    stage.run(5);
    assert_eq!(stage.agent(1).reason, Some(Failure::OutOfRange));
    put(&mut stage, 20.0);
    stage.run(100);
    assert_eq!(stage.agent(1).state, AgentState::Arrived);
    stage.world.set_players(&[]).unwrap();
    stage.run(1);
    assert_eq!(stage.events.last().unwrap().reason, Some(Failure::TargetGone));
}

#[test]
fn a_slow_follower_gets_up_a_ladder_however_often_its_target_moves() {
    let mut stage = Stage::of(&Scene::new("#####\n\nH####\n\nH####\n\nH####"));
    stage.spawn(1, &walker(|it| (it.can_climb, it.speed.climb) = (true, 0.5)), [0, 1, 0]);
    for tick in 0..200 {
        let position = [if tick % 2 == 0 { 3.1 } else { 4.6 }, 4.0, 0.5];
        stage.world.set_players(&[Player::at(position).with_id(9)]).unwrap();
        if tick == 0 {
            assert!(stage.order(1, Order::follow(9)).found().is_some());
        }
        stage.run(1);
    }
    assert_eq!(stage.agent(1).position[1], 4.0);
}

#[test]
fn an_agent_that_is_stopped_or_sent_back_in_a_leap_lands_first() {
    for goes_back in [false, true] {
        let mut stage = Stage::of(&Scene::new("#LLL#\n\n#...#\n\n#...#"));
        stage.send(1, &walker(|it| it.speed.walk = 7.0), [0, 3, 0], [4, 3, 0]);
        while stage.agent(1).position[0] < 2.0 {
            stage.run(1);
        }
        if goes_back {
            assert!(stage.order(1, Order::to(Cell::new(0, 3, 0))).found().is_some());
        } else {
            stage.world.stop(1).unwrap();
        }
        stage.run(80);
        let [x, y, _] = stage.agent(1).position;
        assert_eq!((x.floor(), y), (if goes_back { 0.0 } else { 4.0 }, 3.0));
    }
}

#[test]
fn a_block_put_into_a_body_moves_it_out() {
    let mut stage = Stage::plain(3, 3);
    stage.spawn(1, &walker(|_| {}), [1, 1, 1]);
    stage.world.set_block(Cell::new(1, 1, 1), "stone_slab").unwrap();
    stage.run(1);
    assert_eq!(stage.agent(1).position, [1.5, 1.5, 1.5]);
}

#[test]
fn an_agent_goes_on_after_a_teleport_and_a_change_of_profile() {
    let mut stage = Stage::plain(20, 3);
    stage.send(1, &walker(|_| {}), [0, 1, 1], [19, 1, 1]);
    let mut amendment = Amendment::default();
    amendment.turn_rate = Some(361.0);
    assert!(stage.world.amend(1, &amendment).is_err());
    (amendment.at, amendment.turn_rate) = (Some(Cell::new(15, 5, 0)), Some(90.0));
    amendment.profile = Some(Profile::new("test:bird", Class::Flyer).into());
    stage.world.amend(1, &amendment).unwrap();
    assert!(track(&mut stage, 1).len() < 90);
    assert_eq!(stage.agent(1).longest_fall, 0.0);
}

#[test]
fn a_chunk_that_is_unloaded_cuts_an_agent_off_until_it_is_back() {
    let mut stage = Stage::plain(48, 3);
    stage.send(1, &walker(|_| {}), [0, 1, 1], [47, 1, 1]);
    stage.world.unload_chunk(ChunkPlace::new(1, 0));
    stage.run(2);
    assert_eq!(stage.agent(1).reason, Some(Failure::CutOff));

    let (stone, air) = (stage.world.intern("stone").unwrap(), stage.world.intern("air").unwrap());
    let mut chunk = Chunk::new();
    chunk.set_section(
        0,
        Section::new(&std::array::from_fn(|index| if index < 256 { stone } else { air })),
    );
    stage.world.load_chunk(ChunkPlace::new(1, 0), chunk);
    assert!(stage.order(1, Order::to(Cell::new(47, 1, 1)).unlimited()).found().is_some());
    track(&mut stage, 1);
}

#[test]
fn a_search_too_long_for_one_tick_is_finished_over_several() {
    let mut stage = Stage::plain(160, 160);
    stage.send(1, &walker(|it| it.speed.walk = 30.0), [78, 1, 0], [82, 1, 0]);
    for z in 0..159 {
        stage.world.set_block(Cell::new(80, 1, z), "oak_fence").unwrap();
    }
    stage.run(2);
    assert_eq!(stage.world.waiting_for_routes(), 1);
    track(&mut stage, 1);
}

/// A game's own physics: a point with inertia, on a ground of the given heights.
fn steer_over(stage: &mut Stage, heights: &[f64], grip: f64) {
    let (mut position, mut velocity) = (stage.agent(1).position, [0.0; 3]);
    let ground =
        |x: f64| [x - 0.3, x + 0.3].map(|it| heights[it as usize]).into_iter().fold(0.0, f64::max);
    for _ in 0..600 {
        let asked = stage
            .world
            .steer(&[Placement::new(1, position)], &mut stage.scratch, &mut stage.events)
            .unwrap()[0];
        assert_eq!(stage.agent(1).position, position, "only the game moves the body");
        velocity[0] += (asked.velocity[0] - velocity[0]) * grip;
        velocity[1] = asked.jump.unwrap_or(velocity[1]);
        position[1] += velocity[1] / 20.0 - 0.04;
        velocity[1] -= 1.6;
        if position[1] <= ground(position[0]) {
            (position[1], velocity[1]) = (ground(position[0]), 0.0);
        }
        if ground(position[0] + velocity[0] / 20.0) <= position[1] {
            position[0] += velocity[0] / 20.0;
        }
    }
}

#[test]
fn a_game_with_its_own_physics_is_told_where_to_go_and_when_to_jump() {
    let scene = Scene::new("##########\n\n...###.#..\n\n....##.#..");
    let heights = [1.0, 1.0, 1.0, 2.0, 3.0, 3.0, 1.0, 3.0, 1.0, 1.0, 9.0];
    for (grip, expected) in [(1.0, None), (0.5, None), (0.0, Some(Failure::Stuck))] {
        let mut stage = Stage::of(&scene);
        stage.send(1, &walker(|_| {}), [0, 1, 0], [9, 1, 0]);
        steer_over(&mut stage, &heights, grip);
        let agent = stage.agent(1);
        assert_eq!(
            (agent.state == AgentState::Moving, agent.reason),
            (false, expected),
            "{agent:?}"
        );
        assert_eq!(stage.world.tick(), 600);
    }
}

#[test]
fn a_long_trip_over_open_ground_has_no_kink() {
    let mut stage = Stage::plain(161, 61);
    stage.send(1, &walker(|_| {}), [0, 1, 0], [160, 1, 60]);
    let aside = |[x, _, z]: [f64; 3]| ((x - 0.5) * 60.0 / 160.0 - (z - 0.5)).abs();
    assert_eq!(track(&mut stage, 1).into_iter().find(|&it| aside(it) > 1e-6), None);
}

#[test]
fn a_follower_whose_target_goes_while_it_waits_for_a_route_fails_once() {
    let mut stage = Stage::plain(12, 3);
    stage.spawn(1, &walker(|_| {}), [0, 1, 1]);
    stage.spawn(2, &walker(|_| {}), [11, 1, 1]);
    assert!(stage.order(1, Order::follow(2)).found().is_some());
    let mut teleport = Amendment::default();
    teleport.at = Some(Cell::new(2, 1, 1));
    stage.world.amend(1, &teleport).unwrap();
    stage.world.despawn(2).unwrap();
    stage.run(3);
    let reasons: Vec<_> = stage.events.iter().map(|event| event.reason).collect();
    assert_eq!(reasons, [Some(Failure::TargetGone)]);
}

#[test]
fn a_negative_zero_from_a_games_physics_hashes_as_zero() {
    let hashes = [0.0, -0.0].map(|zero| {
        let mut stage = Stage::plain(3, 3);
        stage.spawn(1, &walker(|_| {}), [0, 1, 0]);
        let mut body = Placement::new(1, [zero, 1.0, 0.5]);
        body.velocity = Some([zero; 3]);
        stage.world.steer(&[body], &mut stage.scratch, &mut stage.events).unwrap();
        stage.world.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
