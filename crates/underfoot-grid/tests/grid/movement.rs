//! A few units at a time.

use underfoot_grid::{Building, Cell, EventKind, Goal, Order, Portal, Simulation, UnitState};

use crate::run::Run;
use crate::sketch::Sketch;

fn start(picture: &str, profile: &str) -> (Sketch, Run) {
    let sketch = Sketch::new(picture).with_units(profile);
    let run = Run::new(sketch.world.clone());
    (sketch, run)
}

#[test]
fn dear_ground_is_slow_ground_and_an_overlay_is_not() {
    let (sketch, mut run) = start("1,,.G", "slow");
    run.world.set_overlay("fear", &[(Cell::new(3, 0), 50.0)]).unwrap();
    let journey = run.goto(1, Order::from(sketch.at('G')).overlay("fear"));
    assert_eq!((journey.route.cost(), journey.ticks), (58.0, 27));
    run.steps(5);
    let unit = run.unit(1);
    assert_eq!((unit.position, unit.next), (Cell::new(0, 0), Some(Cell::new(1, 0))));
    assert!((unit.progress - 0.75).abs() < 1e-6 && (unit.point[0] - 0.75).abs() < 1e-6);
    run.settle(50);
    assert_eq!(run.ticks_of(EventKind::Arrived)[&1], 27);
}

#[test]
fn an_order_that_is_given_anew_each_tick_does_not_hold_a_unit_still() {
    let (sketch, mut run) = start("1..G #### 2..H", "slow");
    for _ in 0..10 {
        run.goto(1, sketch.at('G'));
        run.world.goto_group(&[2], sketch.at('H'), &mut run.scratch).unwrap();
        run.step();
    }
    assert_eq!([run.at(1), run.at(2)], [sketch.at('G'), sketch.at('H')]);
}

#[test]
fn an_edit_makes_a_unit_plan_again() {
    let (sketch, mut run) = start("1...G .###. .....", "foot");
    run.goto(1, sketch.at('G'));
    run.step();
    run.world.set_tile(Cell::new(3, 0), "blocked").unwrap();
    run.world.set_building(1, Building::new(Cell::new(2, 2), 1, 1)).unwrap();
    run.steps(3);
    assert_eq!((run.unit(1).state, run.events.len()), (UnitState::Blocked, 1));
    run.world.remove_building(1).unwrap();
    run.settle(9);
    assert_eq!(run.at(1), sketch.at('G'));
}

#[test]
fn a_unit_steps_out_from_under_a_new_building() {
    let (sketch, mut run) = start("..1..G", "creep");
    run.goto(1, sketch.at('G'));
    run.world.set_building(1, Building::new(sketch.at('1'), 1, 1)).unwrap();
    assert_eq!(run.world.stranded(), [1]);
    run.settle(3);
}

#[test]
fn an_idle_friend_gives_way_and_goes_back() {
    for profile in ["foot", "slow", "fast"] {
        let (sketch, mut run) = start("..######.. 1...2....G ..######..", profile);
        let promised = run.goto(1, sketch.at('G')).ticks;
        run.settle(100);
        assert_eq!([run.at(1), run.at(2)], [sketch.at('G'), sketch.at('2')], "{profile}");
        assert!(
            run.events.len() == 1 && (profile == "fast" || run.events[0].tick <= promised + 4),
            "{:?}",
            run.events
        );
    }
}

#[test]
fn friends_get_past_each_other_wherever_they_can() {
    for picture in [
        "..#####.. A1.....2B ..#####..",
        // Only a side passage lets them pass.
        "###.##### .A1...2.B",
        // One has to come out of a dead end before the other can go in.
        "A..###### .1....2.B ...######",
        "A..###### .2....1.B ...######",
    ] {
        let (sketch, mut run) = start(picture, "foot");
        let (west, east) = if sketch.at('1').x < sketch.at('2').x { (1, 2) } else { (2, 1) };
        run.goto(west, sketch.at('B'));
        run.goto(east, sketch.at('A'));
        run.settle(100);
        assert_eq!([run.at(west), run.at(east)], [sketch.at('B'), sketch.at('A')], "{picture}");
    }
}

#[test]
fn idle_friends_come_out_of_a_dead_end() {
    let (sketch, mut run) = start("...##### .1...234 ...#####", "foot");
    run.goto(1, sketch.at('4'));
    run.settle(400);
    assert_eq!(run.at(1), sketch.at('4'));
}

#[test]
fn a_wide_unit_and_small_ones_give_way_to_each_other() {
    let (sketch, mut run) =
        start("........... ...12...... W..34....G. ...56...... ...........", "foot");
    run.world.spawn(9, sketch.at('W'), &sketch.mover("wide")).unwrap();
    run.goto(9, sketch.at('G'));
    run.settle(60);
    run.goto(1, sketch.at('G'));
    run.settle(60);
    assert_eq!((run.at(1), run.at(4)), (sketch.at('G'), sketch.at('4')));
}

#[test]
fn a_wide_friend_that_is_cornered_gets_out_of_the_way() {
    for (picture, profile) in [
        // It is pushed to the edge of the map, and still covers the goal.
        ("........ ........ 1...WG.. ........ ........ ........", "wide"),
        // Its one step aside would cross the other's diagonal.
        ("..#.... .1W.#.. ....... ...G... ....... .......", "foot"),
    ] {
        let (sketch, mut run) = start(picture, profile);
        run.world.spawn(9, sketch.at('W'), &sketch.mover("wide")).unwrap();
        run.goto(1, sketch.at('G'));
        run.steps(40);
        assert!(run.ticks_of(EventKind::Arrived).contains_key(&1), "{:?}", run.unit(1));
    }
}

#[test]
fn an_enemy_blocks_and_is_gone_round() {
    let (sketch, mut run) = start("1..E..G .#####. ...F...", "foot");
    for (id, mark) in [(8, 'E'), (9, 'F')] {
        run.world.spawn(id, sketch.at(mark), &sketch.mover("foot").on_team(1)).unwrap();
    }
    run.goto(1, sketch.at('G'));
    run.steps(30);
    assert_eq!((run.at(1), run.at(8)), (Cell::new(2, 0), sketch.at('E')));
    assert_eq!(run.events.iter().map(|it| it.kind).collect::<Vec<_>>(), [EventKind::Blocked]);
    run.world.despawn(9).unwrap();
    run.settle(40);
    assert_eq!((run.at(1), run.at(8)), (sketch.at('G'), sketch.at('E')));
}

#[test]
fn a_unit_that_waits_for_an_enemy_does_not_miss_an_edit() {
    for ticks in 1..10 {
        let (sketch, mut run) = start("1E.G", "foot");
        run.world.spawn(9, sketch.at('E'), &sketch.mover("foot").on_team(1)).unwrap();
        run.goto(1, sketch.at('G'));
        run.steps(ticks);
        run.world.set_tile(sketch.at('E'), "blocked").unwrap();
        run.step();
        run.world.despawn(9).unwrap();
        run.steps(5);
        assert_eq!(run.at(1), sketch.at('1'), "an edit after {ticks} ticks");
    }
}

#[test]
fn a_small_group_gives_up_once_its_building_is_gone() {
    let (sketch, mut run) = start("1.......B 2........", "foot");
    run.world.set_building(1, Building::new(sketch.at('B'), 1, 1)).unwrap();
    run.world.goto_group(&[1, 2], Goal::Building(1), &mut run.scratch).unwrap();
    run.step();
    run.world.remove_building(1).unwrap();
    run.settle(1);
    assert_eq!((run.events.len(), run.ticks_of(EventKind::GaveUp).len()), (2, 2));
}

#[test]
fn units_that_are_not_solid_pass_through_each_other() {
    let (sketch, mut run) = start("1...2", "creep");
    run.goto(1, sketch.at('2'));
    run.goto(2, sketch.at('1'));
    run.settle(4);
}

#[test]
fn two_friends_take_a_portal_from_both_ends() {
    let (sketch, mut run) = start("1.A#B.2 ...#...", "foot");
    run.world.set_portal(1, Portal::new(sketch.at('A'), sketch.at('B'), 1.0)).unwrap();
    run.goto(1, sketch.at('2'));
    run.goto(2, sketch.at('1'));
    run.settle(20);
    assert_eq!([run.at(2), run.at(1)], [sketch.at('1'), sketch.at('2')]);
}

#[test]
fn a_unit_follows_or_flees_another_until_that_is_gone() {
    let (sketch, mut run) =
        start(&format!("1..2.3{0} ......{0} G.....{0}", ".".repeat(20)), "foot");
    run.goto(1, Goal::Follow(2));
    run.goto(3, Order::from(Goal::Flee(2)).within(5.0));
    run.goto(2, Cell::new(15, 2));
    run.steps(30);
    assert!((run.at(1).x - 15).abs() <= 1 && run.unit(1).state == UnitState::Watching);
    assert!((run.at(3).x - 15).abs() >= 5, "{:?}", run.unit(3));
    run.goto(2, sketch.at('G'));
    run.steps(30);
    assert!(run.at(1).x <= 1 && run.at(2) == sketch.at('G'));
    run.world.despawn(2).unwrap();
    run.settle(1);
    assert_eq!(run.ticks_of(EventKind::GaveUp).len(), 2);
}
