//! Following, fleeing, patrols and wandering.

use underfoot_core::{Outcome, Simulation};
use underfoot_voxel::{
    AgentState, Cell, EventKind, Failure, Limit, NoRoute, Order, RouteOptions, TargetId, Task,
};

use crate::stage::{Stage, walker};

const HERO: TargetId = TargetId::Player(9);

#[test]
fn a_player_on_a_pillar_is_besieged_quietly_and_caught_when_it_comes_down() {
    let mut stage = Stage::plain(40, 30);
    stage.fill([25, 1, 15], [25, 4, 15], "stone");
    stage.put_player(9, [25.5, 5.0, 15.5]);
    stage.spawn(1, &walker(|_| {}), [5, 1, 15]);
    let Outcome::Partial(route) = stage.order(1, Order::pursue(HERO)) else { panic!() };
    assert_eq!((route.limit, route.reason), (Some(Limit::Closest), Some(NoRoute::CutOff)));
    for tick in 0..300 {
        // It jumps and fidgets.
        stage.put_player(
            9,
            [25.4 + f64::from(tick % 3) / 10.0, 5.0 + f64::from(tick % 7) / 5.0, 15.5],
        );
        stage.run(1);
    }
    assert!(stage.distance(1, [25.5, 0.0, 15.5]) < 1.2, "{:?}", stage.agent(1));
    let reasons: Vec<_> = stage.events.iter().map(|event| event.reason).collect();
    assert_eq!(reasons, [Some(Failure::CutOff)]);

    stage.put_player(9, [28.5, 1.0, 15.5]);
    stage.run(60);
    assert_eq!(stage.agent(1).state, AgentState::Arrived);
}

#[test]
fn a_follower_sets_off_again_when_a_wall_opens() {
    // The first is too large for a limited search to prove the target cut off.
    for depth in [60, 5] {
        let mut stage = Stage::plain(80, depth);
        stage.fill([40, 1, 0], [40, 3, depth as i32 - 1], "stone");
        stage.put_player(9, [48.5, 1.0, 2.5]);
        stage.spawn(1, &walker(|_| {}), [30, 1, 2]);
        assert!(stage.order(1, Order::follow(9)).found().is_none());
        stage.run(120);
        assert_eq!((stage.agent(1).state, stage.agent(1).position[0]), (AgentState::Failed, 39.5));

        stage.fill([2, 1, 2], [2, 1, 2], "stone");
        stage.run(20);
        assert_eq!(stage.events.len(), 1, "an edit that opens nothing raises no event");
        stage.fill([40, 1, 4], [40, 2, 4], "air");
        stage.run(120);
        assert_eq!(stage.agent(1).state, AgentState::Arrived);
        assert!(stage.distance(1, [48.5, 1.0, 2.5]) < 1.3);
    }
}

#[test]
fn a_follower_keeps_to_a_player_or_an_agent_whoever_else_takes_the_id() {
    let mut stage = Stage::plain(30, 9);
    stage.put_player(9, [25.5, 1.0, 1.5]);
    stage.spawn(1, &walker(|_| {}), [12, 1, 1]);
    assert!(stage.order(1, Order::follow(9)).found().is_some());
    stage.spawn(9, &walker(|_| {}), [0, 1, 7]);
    stage.spawn(2, &walker(|_| {}), [12, 1, 7]);
    assert!(stage.order(2, Order::follow(9)).found().is_some());
    stage.run(120);
    assert!(stage.distance(1, [25.5, 1.0, 1.5]) < 1.3 && stage.distance(2, [0.5, 1.0, 7.5]) < 1.3);

    stage.world.despawn(9).unwrap();
    stage.world = stage.world.restore(stage.world.save()).unwrap();
    stage.run(1);
    assert_eq!(stage.agent(2).reason, Some(Failure::TargetGone));
}

#[test]
fn an_archer_keeps_its_distance() {
    let mut stage = Stage::plain(60, 9);
    stage.put_player(9, [25.5, 1.0, 4.5]);
    stage.spawn(1, &walker(|_| {}), [0, 1, 4]);
    let task = Task::from(Order::pursue(HERO)).with_options(RouteOptions::default().within(10.0));
    assert!(stage.assign(1, &task).found().is_some());
    for x in [25.5, 40.5] {
        stage.put_player(9, [x, 1.0, 4.5]);
        stage.run(150);
        assert_eq!(stage.agent(1).state, AgentState::Arrived);
        assert!((9.0..=10.5).contains(&stage.distance(1, [x, 1.0, 4.5])));
    }
}

#[test]
fn prey_runs_whenever_the_threat_is_near_until_it_is_cornered() {
    let mut stage = Stage::plain(60, 5);
    stage.put_player(9, [10.5, 1.0, 2.5]);
    stage.spawn(1, &walker(|_| {}), [13, 1, 2]);
    let task = Task::from(Order::flee(HERO)).with_options(RouteOptions::default().within(8.0));
    assert!(stage.assign(1, &task).found().is_some());
    for tick in 0..300 {
        let hero = [10.5 + f64::from(tick) / 10.0, 1.0, 2.5];
        stage.put_player(9, hero);
        stage.run(1);
        assert!(tick < 100 || stage.distance(1, hero) > 6.5, "{tick}: {:?}", stage.agent(1));
    }
    stage.run(60);
    assert_eq!(stage.agent(1).state, AgentState::Arrived);

    let mut stage = Stage::plain(6, 3);
    stage.put_player(9, [0.5, 1.0, 0.5]);
    stage.spawn(1, &walker(|_| {}), [2, 1, 1]);
    assert!(stage.order(1, Order::flee(HERO)).found().is_none());
    stage.run(80);
    assert_eq!((stage.agent(1).position, stage.count(EventKind::Failed)), ([5.5, 1.0, 2.5], 1));
}

#[test]
fn a_patrol_visits_its_stops_in_turn_and_skips_one_that_it_cannot_reach() {
    let mut stage = Stage::plain(12, 12);
    stage.fill([5, 1, 5], [5, 4, 5], "stone");
    stage.spawn(1, &walker(|_| {}), [0, 1, 0]);
    let stops = [[9, 1, 0], [5, 2, 5], [9, 1, 9], [0, 1, 9]].map(Cell::from);
    assert!(stage.assign(1, &Task::patrol(stops).pausing(10)).found().is_some());
    let mut visited = Vec::new();
    while visited.len() < 7 && stage.world.tick() < 2000 {
        stage.run(1);
        if stage.count(EventKind::Arrived) > visited.len() {
            visited.push(stage.agent(1).position);
            stage.run(10);
            assert_eq!(visited.last(), Some(&stage.agent(1).position), "it pauses");
        }
    }
    let expected =
        [0, 2, 3, 0, 2, 3, 0].map(|stop| stops[stop].middle()).map(|[x, _, z]| [x, 1.0, z]);
    assert!(
        visited.iter().flatten().zip(expected.iter().flatten()).all(|(a, b)| (a - b).abs() < 0.01)
    );
    assert_eq!((visited.len(), stage.count(EventKind::Failed)), (7, 2));
}

#[test]
fn wanderers_stay_in_their_area_and_out_of_a_pit() {
    let mut stage = Stage::plain(40, 40);
    stage.fill([0, 1, 0], [39, 3, 39], "stone");
    stage.fill([21, 1, 21], [23, 3, 23], "air");
    let centre = Cell::new(20, 4, 20);
    for (id, at) in [(1, [20, 4, 20]), (2, [2, 4, 20])] {
        stage.spawn(id, &walker(|_| {}), at);
        assert!(stage.assign(id, &Task::wander(centre, 6.0).pausing(5)).found().is_some());
    }
    stage.run(150);
    let mut visited = std::collections::BTreeSet::new();
    for id in [1, 2].into_iter().cycle().take(3000) {
        stage.run(1);
        let position = stage.agent(id).position;
        assert!(stage.distance(id, centre.middle()) < 7.0 && position[1] == 4.0, "{position:?}");
        visited.insert(position.map(|along| along as i32));
    }
    assert!(visited.len() > 70 && stage.count(EventKind::Failed) == 0, "{}", visited.len());
}
