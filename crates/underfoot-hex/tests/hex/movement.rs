//! The rules of a tick.

use underfoot_core::Simulation;
use underfoot_hex::{
    Building, EventKind, Goal, Hex, HexWorld, Modifier, Refusal, Rotation, Scratch, TerrainId,
    VehicleState,
};

use crate::sketch::{TOWN, block, load, open_world};

const ORIGIN: Hex = Hex::new(0, 0);

/// A red cart, of a tile and a half a tick, that leaves the origin along some waypoints.
fn cart(waypoints: &[Hex]) -> HexWorld {
    let mut world = open_world(TOWN);
    world.spawn(1, Some(ORIGIN), "red").unwrap();
    world.follow(1, waypoints).unwrap();
    world
}

/// After each of some ticks: the x of vehicle 1, and its events.
fn watch(world: &mut HexWorld, ticks: usize) -> String {
    let tick = |_| {
        let mut events = Vec::new();
        world.step_with(&[], &mut events);
        let place =
            world.agent(1).unwrap().position.map_or("in".to_owned(), |tile| tile.x.to_string());
        events
            .iter()
            .filter(|event| event.id == 1)
            .fold(place, |text, event| format!("{text}:{:?}", event.kind))
    };
    (0..ticks).map(tick).collect::<Vec<_>>().join(" ")
}

#[test]
fn points_carry_over_from_tick_to_tick_and_round_corners() {
    let mut world = cart(&[ORIGIN, Hex::new(2, 0), Hex::new(2, 0), Hex::new(5, -3)]);
    assert_eq!(world.agent(1).unwrap().arrival, Some(4));
    assert_eq!(watch(&mut world, 5), "1 3 4 5:Arrived 5");
}

#[test]
fn a_crooked_leg_ends_the_trip() {
    let mut world = cart(&[Hex::new(1, 0), Hex::new(3, 1)]);
    assert_eq!(world.agent(1).unwrap().arrival, None);
    assert_eq!(watch(&mut world, 2), "1:Astray 1");
}

#[test]
fn a_blocked_vehicle_retries_and_then_gives_up() {
    let mut world = cart(&[Hex::new(4, 0)]);
    block(&mut world, [Hex::new(2, 0)]);
    assert_eq!(watch(&mut world.clone(), 4), "1:Blocked 1 1:GaveUp 1");
    assert_eq!(watch(&mut world, 2), "1:Blocked 1");
    assert_eq!(world.agent(1).unwrap().state, VehicleState::Blocked);
    world.set_tile(Hex::new(2, 0), TerrainId::OPEN).unwrap();
    assert_eq!(watch(&mut world, 2), "2 4:Arrived");
}

#[test]
fn another_vehicle_slows_a_step_but_the_vehicle_itself_does_not() {
    let mut world = cart(&[Hex::new(1, 0), ORIGIN]);
    world.set_speed(1, 2000).unwrap();
    assert_eq!(watch(&mut world.clone(), 1), "0:Arrived");
    world.spawn(2, Some(ORIGIN), "red").unwrap();
    assert_eq!(watch(&mut world, 5), "1 1 1 1 0:Arrived");
}

#[test]
fn modifiers_are_summed_before_the_limit_and_last_one_tick() {
    let mut world = cart(&[Hex::new(9, 0)]);
    let slow = |percent| (1, Modifier { percent, absolute: 0 });
    world.step_with(&[slow(-70), (7, Modifier::default()), slow(-70)], &mut Vec::new());
    assert_eq!(world.agent(1).unwrap().trip.unwrap().points, None);
    world.limit_speed(1, 900).unwrap();
    world.step_with(&[slow(-50)], &mut Vec::new());
    assert_eq!(world.agent(1).unwrap().trip.unwrap().points, Some(750));
    assert_eq!(watch(&mut world, 3), "1 2 3");
}

#[test]
fn a_vehicle_enters_only_from_where_a_tick_leaves_it() {
    for (speed, expected, arrival) in
        [(9000, "in:Entered", 1), (20_000, "30:Arrived", 1), (3000, "13", 3)]
    {
        let mut world = open_world(TOWN);
        world.spawn(1, Some(Hex::new(10, 23)), "red").unwrap();
        world.set_speed(1, speed).unwrap();
        world.follow(1, &[Hex::new(30, 23)]).unwrap();
        world.enter(1, Some(1)).unwrap();
        assert_eq!(world.agent(1).unwrap().arrival, Some(arrival));
        assert_eq!(watch(&mut world, 1), expected);
    }
}

#[test]
fn orders_that_make_no_sense_are_refused() {
    let (mut world, scratch) = (cart(&[]), &mut Scratch::default());
    world.spawn(2, None, "red/rock").unwrap();
    assert_eq!(world.enter(1, Some(2)), Err(Refusal::ForeignBuilding(2)));
    assert_eq!(world.extend(1, &[ORIGIN]), Err(Refusal::NotMoving(1)));
    assert_eq!(world.follow(2, &[ORIGIN]), Err(Refusal::Inside(2, 1)));
    assert_eq!(world.remove_building(1), Err(Refusal::Inside(2, 1)));
    assert_eq!(world.goto(2, Goal::Tile(ORIGIN), scratch), Err(Refusal::Immobile(2)));
    assert_eq!(world.spawn(3, None, "blue"), Err(Refusal::NoSpawnBuilding));
    let mut refusal = |at, profile| world.spawn(3, Some(at), profile).unwrap_err().to_string();
    assert_eq!(refusal(Hex::new(-50, 0), "red"), "at: -50,0 is in another faction's zone");
    assert_eq!(
        refusal(ORIGIN, "red/crat"),
        "profile: there is no vehicle `crat`; did you mean `cart`?"
    );
    assert_eq!(refusal(ORIGIN, ""), "profile: no faction was named; give one of: red, blue");
}

#[test]
fn an_exit_takes_the_first_free_tile_however_far_it_is() {
    let mut world = open_world(TOWN);
    (1..=2).for_each(|id| world.spawn(id, None, "red").unwrap());
    let centre = |bound: u64| bound / 2;
    assert_eq!(world.exit_with(1, centre), Ok(Hex::new(22, 20)));
    assert_eq!(world.exit_with(2, centre), Ok(Hex::new(22, 19)));

    let mut world = load(&format!("size = [1, 1]\n{TOWN}")).unwrap();
    world.set_building(1, Building::new("hut", Hex::new(900, 0), Rotation::default())).unwrap();
    (1..=2).for_each(|id| world.spawn(id, None, "red").unwrap());
    assert_eq!([world.exit(1), world.exit(2)], [Ok(ORIGIN), Err(Refusal::NoFreeTile)]);
}

#[test]
fn an_edit_that_is_taken_back_leaves_the_hash_as_it_was() {
    let mut world = cart(&[]);
    let before = world.hash();
    block(&mut world, [Hex::new(3, 3)]);
    assert_ne!(world.hash(), before);
    world.set_tile(Hex::new(3, 3), TerrainId::OPEN).unwrap();
    assert_eq!(world.hash(), before);
}

#[test]
fn a_vehicle_whose_building_is_gone_no_longer_enters_it() {
    let mut world = cart(&[]);
    world.enter(1, Some(1)).unwrap();
    world.remove_building(1).unwrap();
    let mut events = Vec::new();
    world.step_with(&[], &mut events);
    assert!(events.iter().all(|event| event.kind != EventKind::Entered));
    assert_eq!(world.agent(1).unwrap().entering, None);
}

#[test]
fn a_building_that_changes_hands_turns_its_visitors_away() {
    let mut world = cart(&[]);
    world.enter(1, Some(1)).unwrap();
    world.set_building(1, world.building(2).unwrap().clone()).unwrap();
    assert_eq!(world.agent(1).unwrap().entering, None);
}

#[test]
fn an_endless_trip_has_no_arrival_and_hinders_no_other_vehicle() {
    let shuttle = [Hex::new(9, 0), ORIGIN].repeat(1 << 19);
    let mut world = cart(&shuttle);
    assert_eq!(world.agent(1).unwrap().arrival, None);
    assert!(world.extend(1, &[ORIGIN]).is_err());
    world.spawn(2, Some(Hex::new(0, 5)), "red").unwrap();
    assert_eq!(world.follow(2, &[Hex::new(3, 5)]), Ok(()));
    assert_eq!(watch(&mut world, 7), "1 3 4 6 7 9 8");
    assert_eq!(world.extend(1, &[ORIGIN]), Ok(()));
    assert_eq!(watch(&mut world, 2), "6 5");
}
