//! A game loop around a voxel world: a wolf hunts a player, who walls it off and strikes it.
//!
//! `cargo run --example voxel_game_loop`

use std::error::Error;

use underfoot::Simulation;
use underfoot::minecraft;
use underfoot::voxel::{
    Cell, Class, Order, Player, Profile, Profiles, Scene, Scratch, Spawn, VoxelWorld,
};

const WOLF: u64 = 1;
const HERO: u64 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let meadow = Scene::new(format!("{}\n", "#".repeat(32)).repeat(9));
    let mut world = VoxelWorld::new(meadow.build(minecraft::blocks())?, Profiles::default());
    let (mut scratch, mut events) = (Scratch::default(), Vec::new());

    let mut wolf = Profile::new("game:wolf", Class::WalkerSmall);
    wolf.speed.sprint = 6.0;
    world.spawn(WOLF, &Spawn::new(wolf, Cell::new(1, 1, 4)))?;
    let mut hero = Player::at([16.5, 1.0, 4.5]).with_id(HERO);
    world.set_players(&[hero])?;
    let chase = world.goto(WOLF, Order::follow(HERO).sprinting(), &mut scratch)?;
    println!("The wolf sets off on a route of cost {}.", chase.found().ok_or("no route")?.cost);

    for tick in 1..=160 {
        // The game's own part of the tick: input, building and combat.
        if tick <= 80 {
            hero.position[0] += 0.1;
            world.set_players(&[hero])?;
        }
        if tick == 20 {
            println!("tick {tick}: the hero builds a fence");
            (0..8).try_for_each(|z| world.set_block(Cell::new(14, 1, z), "oak_fence"))?;
        }
        if tick == 120 {
            println!("tick {tick}: the hero strikes");
            world.knock(WOLF, [-12.0, 5.0, 0.0])?;
        }

        world.step(&mut scratch, &mut events);
        for event in events.drain(..) {
            println!("tick {}: agent {} has {:?}", event.tick, event.id, event.kind);
        }
        // What a game sends to its clients.
        for (id, [x, y, z], heading) in world.poses().filter(|_| tick % 20 == 0) {
            println!("  agent {id} is at {x:.1},{y:.1},{z:.1}, heading {heading:.0}");
        }
    }
    println!("Every machine now has the hash {}.", world.hash());
    Ok(())
}
