//! A guard patrols a level that the game builds itself. A door shuts, and it takes the ladder.
//!
//! `cargo run --example mesh_patrol`

use std::error::Error;

use underfoot::mesh::{
    EventKind, Level, Link, MeshWorld, Profile, Rules, Scratch, Shape, Simulation, World,
};

const GUARD: u64 = 1;
const DOOR: u64 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    // Two yards, and a wide wall between them with a passage through it.
    let mut level = Level::default();
    level.add_box("yard", [0.0, -1.0, 0.0], [24.0, 0.0, 12.0])?;
    level.add_box("wall", [10.0, 0.0, 0.0], [13.0, 3.0, 3.0])?;
    level.add_box("wall", [10.0, 0.0, 4.2], [13.0, 3.0, 12.0])?;
    let mut guard = Profile::new("guard", 0.3, 1.8);
    guard.max_drop = 3.5;
    let mut world = MeshWorld::new(level, Rules::new([guard, Profile::new("ogre", 0.8, 2.8)]))?;
    world.set_link(1, Link::new("ladder", [9.4, 0.0, 10.0], [10.6, 3.0, 10.0]))?;
    let (west, east) = ([2.0, 0.0, 2.0], [22.0, 0.0, 2.0]);
    let (mut scratch, mut events) = (Scratch::default(), Vec::new());

    let ogre = world.mover("ogre")?;
    if world.route(east, west, &ogre, &mut scratch).found().is_none()
        && let Some(why) = world.explain(east, west, &ogre)
    {
        println!("the ogre stays outside: {why}");
    }

    world.spawn(GUARD, west, &world.mover("guard")?)?;
    let route = world.goto(GUARD, east, &mut scratch)?.found().ok_or("no route")?;
    println!("the guard means to walk {:.1} m in {} ticks", route.length(), route.ticks);
    loop {
        if world.tick() == 20 {
            world.set_obstacle(DOOR, Shape::cuboid([11.5, 0.0, 3.6], [0.2, 2.2, 1.2]))?;
            println!("tick 20: the door shuts");
        }
        world.step(&mut scratch, &mut events);
        for event in events.drain(..) {
            match (event.kind, event.link) {
                (EventKind::LinkEntered, Some(link)) => {
                    println!("tick {}: it takes a {}", event.tick, link.kind);
                }
                (EventKind::Arrived, _) => {
                    println!("tick {}: it has arrived", event.tick);
                    return Ok(());
                }
                (EventKind::Blocked, _) => return Err("the guard is shut in".into()),
                _ => {}
            }
        }
    }
}
