//! A game loop around a galaxy: orders in, events out, and a rollback when an order comes late.
//!
//! `cargo run --example space_game_loop`

use std::error::Error;

use underfoot::space::{
    Command, EventKind, Position, Scratch, Sector, Settings, SpaceWorld, Spawn,
};
use underfoot::{Simulation, Timeline};

const TRADER: u64 = 1;
const RAIDER: u64 = 2;
const WARP: f64 = 1000.0;

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings::default();
    settings.univmax = 10;
    let mut galaxy = SpaceWorld::new(settings)?;
    galaxy.spawn(TRADER, &Spawn::at(Position::new(0.5, 0.5)))?;
    galaxy.spawn(RAIDER, &Spawn::at(Position::new(7.5, 0.5)).flying(90.0, 9.0 * WARP))?;
    let plan = galaxy.goto(TRADER, Sector::new(4, -3), 8.0 * WARP)?;
    let promised = plan.found().ok_or("the port is out of reach")?.ticks;
    println!("The trader is due in tick {promised}.");

    // From here on every change goes through the timeline, which can take it back.
    let (mut timeline, mut scratch) = (Timeline::new(galaxy), Scratch::default());
    play_until(&mut timeline, 30, &mut scratch);

    println!("An order to stop the raider was given in tick 20, and has only now come in.");
    timeline.rewind(20, &mut scratch)?;
    let stop = Command::Stop { id: RAIDER };
    timeline.apply(stop, &mut scratch, &mut Vec::new())?;
    play_until(&mut timeline, promised, &mut scratch);

    for ship in timeline.world().agents() {
        println!("Ship {} is in sector {} with {} damage.", ship.id, ship.sector, ship.damage);
    }
    println!("Every machine now has the hash {}.", timeline.world().hash());
    Ok(())
}

fn play_until(timeline: &mut Timeline<SpaceWorld>, tick: u64, scratch: &mut Scratch) {
    while timeline.world().tick() < tick {
        timeline.step(1, scratch, |event| match event.kind {
            EventKind::Impact => println!("  tick {}: ship {} hits the edge", event.tick, event.id),
            EventKind::Arrived => println!("  tick {}: ship {} arrives", event.tick, event.id),
            _ => {}
        });
    }
}
