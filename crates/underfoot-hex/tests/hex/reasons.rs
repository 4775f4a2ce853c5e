//! Why there is no route.

use underfoot_core::api::Served;
use underfoot_core::{Interrupt, World};
use underfoot_hex::{
    Building, BuildingType, Faction, Hex, HexWorld, Map, Mover, Rotation, Rules, Scratch,
    TerrainId, Zone,
};

const ISLAND: Hex = Hex::new(-60, -60);
const ENCLAVE: Hex = Hex::new(60, -60);
const YARD: Hex = Hex::new(-60, 60);

/// Three tiles are ringed by terrain, by a rival's zones and by a building. A wall has a far end.
fn world() -> HexWorld {
    let mut rules = Rules::default();
    rules.factions = vec![Faction::new("us"), Faction::new("them")];
    rules.zones = ENCLAVE.ring(4).map(|centre| Zone::new(centre, 1).owned_by("them")).collect();
    rules.building_types.push(BuildingType::new("wall", Hex::default().ring(3), 0));
    rules.buildings.push(Building::new("wall", YARD, Rotation::default()));
    let is_blocked = |tile: Hex| tile.distance(ISLAND) == 5 || (tile.x == 5 && tile.y.abs() <= 10);
    let map = Map::from_fn(2000, 2000, |tile| {
        if is_blocked(tile) { TerrainId::BLOCKED } else { TerrainId::OPEN }
    });
    HexWorld::new(&map.unwrap(), rules).unwrap()
}

#[test]
fn each_cause_is_named_without_searching_the_map() {
    let (world, origin) = (world(), Hex::default());
    let us = Mover::of(world.rules().faction_named("us"));
    for (from, to, expected, most_work) in [
        (origin, Hex::new(0, 1000), "the goal is off the map", 0),
        (Hex::new(0, 2000), origin, "the start is off the map", 0),
        (origin, Hex::new(5, 0), "the goal is on an obstacle (terrain `blocked`)", 0),
        (origin, YARD + Hex::new(3, 0), "the goal is inside building 1", 0),
        (origin, ENCLAVE + Hex::new(4, 0), "the goal is in the zone of faction `them`", 0),
        (ISLAND, origin, "the goal is cut off from the start by terrain", 0),
        (ENCLAVE, origin, "other factions' zones cut the goal off", 0),
        (origin, YARD, "the goal is cut off from the start by buildings", 20),
        (YARD, Hex::new(800, 0), "the goal is cut off from the start by buildings", 20),
    ] {
        let mut scratch = Scratch::default();
        assert_eq!(
            world.route(from, to, &us, &mut scratch).reason().unwrap().explain(world.rules()),
            expected
        );
        assert!(
            scratch.expansions() <= most_work,
            "{expected}: {} expansions",
            scratch.expansions()
        );
    }
}

#[test]
fn a_tight_range_is_told_one_that_is_enough() {
    let (world, scratch) = (world(), &mut Scratch::default());
    let mut within = |range| {
        world.route(Hex::new(4, 0), Hex::new(6, 0), &Mover::default().within(range), scratch)
    };
    assert_eq!(within(5).reason().unwrap().to_string(), "the range is too small; 11 is enough");
    assert_eq!(within(11).found().unwrap().cost, 23_000);
}

#[test]
fn an_interrupted_search_crosses_no_chunk() {
    let (world, interrupt) = (world(), Interrupt::default());
    let expansions = || {
        let mut scratch = Scratch::default();
        HexWorld::set_interrupt(&mut scratch, &interrupt);
        let _ = world.route(Hex::new(4, 0), Hex::new(6, 0), &Mover::default(), &mut scratch);
        world.planner().reachable(Hex::default(), 90_000, &Mover::default(), &mut scratch);
        scratch.expansions()
    };
    assert!(expansions() > 0);
    interrupt.raise();
    assert_eq!(expansions(), 0);
}
