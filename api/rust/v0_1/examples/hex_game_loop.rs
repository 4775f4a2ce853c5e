//! A game loop on a hex map: a convoy is planned, a flood blocks it, and it is sent round.
//!
//! `cargo run --example hex_game_loop`

use std::error::Error;

use underfoot::Simulation;
use underfoot::hex::{
    EventKind, Goal, Hex, HexWorld, Map, Rules, Scratch, Terrain, TerrainId, VehicleType,
};

const TOWN: Hex = Hex::new(20, 0);
const WAGONS: u64 = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rules = Rules::default();
    let forest = rules.add_terrain(Terrain::new("forest", Some(2500)));
    let water = rules.add_terrain(Terrain::new("water", None));
    rules.vehicles.push(VehicleType::new("wagon", 1800));
    let is_wooded = |tile: Hex| tile.distance(Hex::new(-8, 0)) < 5;
    let map = Map::from_fn(64, 48, |tile| if is_wooded(tile) { forest } else { TerrainId::OPEN })?;
    let (mut world, mut scratch) = (HexWorld::new(&map, rules)?, Scratch::default());

    for id in 1..=WAGONS {
        world.spawn(id, Some(Hex::new(-20, id as i16)), "wagon")?;
        send(&mut world, id, &mut scratch)?;
    }

    let (mut events, mut arrived) = (Vec::new(), 0);
    while arrived < WAGONS {
        if world.tick() == 10 {
            println!("tick 10: the river floods");
            (-9..=9).try_for_each(|y| world.set_tile(Hex::new(10, y), water))?;
        }
        world.step(&mut scratch, &mut events);
        for event in events.drain(..) {
            println!(
                "tick {}: wagon {} is at {}: {:?}",
                event.tick, event.id, event.at, event.kind
            );
            match event.kind {
                EventKind::Blocked => send(&mut world, event.id, &mut scratch)?,
                EventKind::Arrived => arrived += 1,
                _ => {}
            }
        }
    }
    Ok(())
}

fn send(world: &mut HexWorld, id: u64, scratch: &mut Scratch) -> Result<(), Box<dyn Error>> {
    let journey =
        world.goto(id, Goal::Tile(TOWN), scratch)?.found().ok_or("the town is cut off")?;
    let due = world.tick() + journey.ticks.ok_or("the wagon cannot move")?;
    println!("tick {}: wagon {id} is due in tick {due}", world.tick());
    Ok(())
}
