//! Booked routes keep their ticks among other units.

use std::collections::BTreeMap;

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;
use underfoot_grid::{
    Building, Cell, EventKind, Goal, GridWorld, Mover, NoRoute, Obstacle, Order, Simulation,
    UnitState,
};

use crate::random_world::{self, PROFILES, cell};
use crate::run::Run;
use crate::sketch::Sketch;

fn book(run: &mut Run, id: u64, goal: Cell) -> u64 {
    run.goto(id, Order::from(goal).book()).ticks + run.world.tick()
}

#[test]
fn a_later_route_is_planned_round_a_booked_one() {
    let sketch = Sketch::new("A.#####.B 1.......2 ..#####..").with_units("foot");
    let mut run = Run::new(sketch.world.clone());
    let first = book(&mut run, 1, sketch.at('B'));
    let second = run.goto(2, sketch.at('A'));
    assert!(first == 9 && second.booked && second.ticks > 14, "{first} {second:?}");
    assert_eq!(run.unit(1).arrival, Some(9));
    run.settle(30);
    assert_eq!(run.ticks_of(EventKind::Arrived), BTreeMap::from([(1, first), (2, second.ticks)]));
}

#[test]
fn idle_friends_are_booked_out_of_the_way_and_enemies_are_not() {
    let sketch = Sketch::new("..#####... 1..2.3...G ..#####...").with_units("foot");
    let mut run = Run::new(sketch.world.clone());
    let promised = book(&mut run, 1, sketch.at('G'));
    assert_eq!(run.unit(2).state, UnitState::Yielding);
    run.settle(40);
    assert_eq!(run.ticks_of(EventKind::Arrived), BTreeMap::from([(1, promised)]));

    run.world.spawn(9, sketch.at('2'), &sketch.mover("foot").on_team(1)).unwrap();
    let before = run.world.hash();
    let plan = run.world.goto(1, Order::from(sketch.at('1')).book(), &mut run.scratch).unwrap();
    assert_eq!(
        (plan.reason().map(|why| why.reason), run.world.hash()),
        (Some(NoRoute::NoBooking), before)
    );
    let plan = run.world.goto(1, Order::from(sketch.at('2')).book(), &mut run.scratch).unwrap();
    assert_eq!(plan.reason().unwrap().blocker, Some((sketch.at('2'), Obstacle::Unit(9))));
}

#[test]
fn only_an_edit_that_breaks_a_booking_raises_an_event() {
    let sketch = Sketch::new("1......G ........ ........").with_units("slow");
    let mut run = Run::new(sketch.world.clone());
    book(&mut run, 1, sketch.at('G'));
    run.steps(4);
    run.world.fill(Cell::new(0, 2), Cell::new(7, 2), "blocked").unwrap();
    run.steps(4);
    assert_eq!(run.events, []);
    run.world.set_tile(Cell::new(5, 0), "forest").unwrap();
    run.settle(40);
    let [broken, arrived] = run.events[..] else { panic!("{:?}", run.events) };
    assert_eq!(
        (broken.kind, broken.tick, broken.arrival),
        (EventKind::BookingBroken, 9, Some(arrived.tick))
    );
}

#[test]
fn a_booking_breaks_when_its_building_is_moved() {
    let sketch = Sketch::new("B....1.....C").with_units("foot");
    let mut run = Run::new(sketch.world.clone());
    run.world.set_building(1, Building::new(sketch.at('B'), 1, 1)).unwrap();
    run.goto(1, Order::from(Goal::Building(1)).book());
    run.step();
    run.world.set_building(1, Building::new(sketch.at('C'), 1, 1)).unwrap();
    run.settle(20);
    let [broken, arrived] = run.events[..] else { panic!("{:?}", run.events) };
    assert_eq!((broken.kind, broken.arrival), (EventKind::BookingBroken, Some(arrived.tick)));
    assert_eq!(run.at(1), Cell::new(10, 0));
}

#[test]
fn a_unit_that_is_put_in_the_way_of_a_booking_gets_out_of_it() {
    let sketch = Sketch::new("1....X.G ........").with_units("foot");
    let mut run = Run::new(sketch.world.clone());
    let promised = book(&mut run, 1, sketch.at('G'));
    run.world.spawn(2, sketch.at('X'), &sketch.mover("foot")).unwrap();
    run.settle(20);
    assert_eq!((run.events.len(), run.events[0].tick), (1, promised));
}

/// Books 200 units between random cells, and walks them all.
fn two_hundred_arrive_in_their_ticks(world: GridWorld) {
    let (mut run, mut random, mut promises) = (Run::new(world), Random::new(1), BTreeMap::new());
    let ids = 1000..1200;
    for id in ids.clone() {
        while run.world.spawn(id, cell(&run.world, &mut random), &Mover::default()).is_err() {}
    }
    for id in ids {
        let journey = (0..100).find_map(|_| {
            let order = Order::from(cell(&run.world, &mut random)).book();
            run.world.goto(id, order, &mut run.scratch).unwrap().found()
        });
        promises.insert(id, journey.unwrap().ticks);
    }
    run.settle(5000);
    assert_eq!((run.events.len(), run.ticks_of(EventKind::Arrived)), (200, promises));
}

#[test]
fn two_hundred_booked_units_arrive_in_their_ticks_in_the_demo() {
    two_hundred_arrive_in_their_ticks(GridWorld::open("demo:grid").unwrap());
}

#[test]
#[ignore = "it needs the recorded maps, under $UNDERFOOT_SHARED"]
fn two_hundred_booked_units_arrive_in_their_ticks_on_a_games_map() {
    let shared = std::env::var("UNDERFOOT_SHARED").unwrap();
    two_hundred_arrive_in_their_ticks(
        GridWorld::open(format!("{shared}/grid/den520d.map")).unwrap(),
    );
}

#[test]
fn every_booked_unit_arrives_in_its_tick_or_is_told_that_it_will_not() {
    let mut kept = 0;
    for seed in 0..30 {
        let mut random = Random::new(seed);
        let (mut run, mut promises) =
            (Run::new(random_world::world(&mut random, 40, None)), BTreeMap::new());
        let is_edited = seed % 2 == 1;
        for id in 0..30 {
            let mover = run
                .world
                .mover(pick(&mut random, &PROFILES))
                .unwrap()
                .on_team(u16::from(id % 7 == 0));
            run.world.spawn(id, cell(&run.world, &mut random), &mover).ok();
        }
        for tick in 0..2000 {
            if tick < 60 {
                let (id, mut order) =
                    (random.below(30), Order::from(cell(&run.world, &mut random)));
                order.book = !random.one_in(3);
                let is_free = is_edited || !promises.contains_key(&id);
                if let Some(journey) = is_free
                    .then(|| run.world.goto(id, order, &mut run.scratch).ok()?.found())
                    .flatten()
                {
                    promises.remove(&id);
                    promises.extend(journey.booked.then(|| (id, run.world.tick() + journey.ticks)));
                }
                if is_edited && random.one_in(4) {
                    let edit = random_world::edit(&run.world, &mut random, true);
                    run.world.apply(&edit, &mut run.scratch, &mut Vec::new()).ok();
                }
            } else if promises.is_empty() {
                break;
            }
            run.step();
            for event in run.events.drain(..) {
                let Some(stated) = promises.remove(&event.id) else { continue };
                if event.kind == EventKind::BookingBroken && is_edited {
                    promises.extend(event.arrival.map(|tick| (event.id, tick)));
                } else {
                    assert_eq!(
                        (event.kind, event.tick),
                        (EventKind::Arrived, stated),
                        "seed {seed}"
                    );
                    kept += 1;
                }
            }
        }
        assert!(promises.is_empty(), "seed {seed}: {promises:?}");
    }
    assert!(kept > 200, "only {kept} bookings were kept");
}
