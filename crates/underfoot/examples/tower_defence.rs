//! A tower defence: creeps walk from the gate to the keep, and the player builds a maze of towers
//! that may never seal the way.
//!
//! `cargo run --example tower_defence`

use std::collections::BTreeMap;
use std::error::Error;

use underfoot::Simulation;
use underfoot::grid::{
    Building, Cell, EventKind, GridWorld, Map, Profile, Rules, Scratch, Terrain,
};

const MAP: &str = "
    ......,,,.......
    ......,,,.......
    ................
    ..........##....
    ..........##....";
const GATE: Cell = Cell::new(0, 2);
const KEEP: Cell = Cell::new(15, 2);
const CREEPS: u64 = 20;
const RANGE: u32 = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rules = Rules::default();
    rules.add_terrain(Terrain::new("mud", 3.0).symbols(","));
    rules.profiles.push(Profile::new("creep").speed(0.5).solid(false));
    let mut world = GridWorld::new(Map::from_text(MAP, &rules)?, rules)?;
    let (creep, mut scratch, mut events) = (world.mover("creep")?, Scratch::default(), Vec::new());

    // The player tries to wall off two whole columns, a tower at a time.
    let mut clicks = [4, 12].into_iter().flat_map(|x| (0..5).map(move |row| Cell::new(x, row)));
    let (mut towers, mut health) = (Vec::new(), BTreeMap::new());
    let (mut sent, mut killed, mut leaked) = (0, 0, 0);

    while killed + leaked < CREEPS {
        if world.tick().is_multiple_of(4) && sent < CREEPS {
            sent += 1;
            world.spawn(sent, GATE, &creep)?;
            world.goto(sent, KEEP, &mut scratch)?.found().ok_or("the way is sealed")?;
            health.insert(sent, 3 + sent);
        }
        if world.tick().is_multiple_of(5)
            && let Some(cell) = clicks.next()
        {
            // No creep may be walled in either.
            let creeps = world.positions().map(|(_, at)| at);
            let places: Vec<_> = [KEEP, GATE].into_iter().chain(creeps).collect();
            if world.would_block(&[cell], &places, &creep, &mut scratch).is_empty() {
                world.set_building(towers.len() as u64, Building::new(cell, 1, 1))?;
                towers.push(cell);
            } else {
                println!("tick {}: no tower may be built at {cell}", world.tick());
            }
        }

        // Each tower shoots the oldest creep that it can see.
        for &tower in &towers {
            let seen = world.visible(tower, RANGE, &mut scratch)?;
            let target = world.positions().find(|(_, at)| seen.contains(at));
            let Some((id, left)) = target.and_then(|(id, _)| Some((id, health.get_mut(&id)?)))
            else {
                continue;
            };
            *left -= 1;
            if *left == 0 {
                world.despawn(id)?;
                killed += 1;
            }
        }

        world.step(&mut scratch, &mut events);
        for event in events.drain(..).filter(|event| event.kind == EventKind::Arrived) {
            world.despawn(event.id)?;
            leaked += 1;
        }
    }
    println!("{} towers killed {killed} creeps, and {leaked} reached the keep", towers.len());
    Ok(())
}
